"""What the app owns, and hands down to every screen and referee."""

from collections.abc import Callable
from pathlib import Path

from arcade.background.chores import BackgroundTasks
from arcade.storage.home import Tell
from arcade.storage.settings import DISPLAY, Settings
from arcade.storage.settings_file import SettingsFile
from arcade.storage.store import Store


class Services:
    """`tell` warns of trouble with the person's files. Both callbacks may be called from any thread."""

    def __init__(self, home: Path, tell: Tell, chores_changed: Callable[[], None] = lambda: None) -> None:
        self.settings_file = SettingsFile(home / "settings.toml", tell)
        self.preferences = Settings(self.settings_file, "display", DISPLAY)
        self.store = Store(home / "games.sqlite", tell)
        self.chores = BackgroundTasks(chores_changed)

    def close(self) -> None:
        self.chores.close()
        self.store.close()
