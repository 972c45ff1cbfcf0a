"""What a referee needs from outside: the settings, the store, background tasks and the time."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from arcade.background.tasks import BackgroundTasks
from arcade.storage.home import Tell
from arcade.storage.settings import DISPLAY, Settings, SettingsFile
from arcade.storage.store import Store


class Services:
    """`tell` warns of trouble with the person's files. Both callbacks may be called from any thread."""

    def __init__(self, home: Path, tell: Tell, tasks_changed: Callable[[], None] = lambda: None) -> None:
        self.settings_file = SettingsFile(home / "settings.toml", tell)
        self.preferences = Settings(self.settings_file, "display", DISPLAY)
        self.store = Store(home / "games.sqlite", tell)
        self.tasks = BackgroundTasks(tasks_changed)
        self.top_speeds: dict[tuple[str, str], float] = {}  # in states a second, by game and algorithm

    def close(self) -> None:
        self.tasks.close()
        self.store.close()


class Timing:
    """How a referee tells the time and waits. A screen adds its animation, and a test need not wait."""

    def now(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def painted(self) -> None:
        """Wait until the latest change is on the screen, so that no search or slow disk delays it."""
        await self.sleep(0)

    async def shown(self, pause: float = 0) -> None:
        """Wait until the latest move's animation has ended, and then for `pause` seconds."""
        await self.sleep(pause)


class Pause:
    """Holds up what the machine does by itself, while a person has paused it."""

    def __init__(self) -> None:
        self.is_on = False
        self._may_pass = asyncio.Event()

    def switch(self, *, is_on: bool) -> None:
        self.is_on = is_on
        if is_on:
            self._may_pass.clear()
        else:
            self._may_pass.set()

    def let_one_pass(self) -> None:
        self._may_pass.set()

    async def over(self) -> None:
        if self.is_on:
            await self._may_pass.wait()
            self._may_pass.clear()
