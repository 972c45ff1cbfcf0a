"""The command palette, which finds every action by its words, and the menu's settings."""

from collections.abc import Iterable

from rich.text import Text
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding

from arcade.games.screens import target_of
from arcade.games.spec import GameSpec
from arcade.referee.services import Services
from arcade.storage.settings import Settings
from arcade.ui.dialogs import Dialog, Finder
from arcade.ui.host import ThemeChanged
from arcade.ui.widgets.settings_pane import SettingsPane


class CommandPalette(Finder[SystemCommand, SystemCommand]):
    """Textual's own palette searches in the background, so it misses keys typed ahead and quick clicks."""

    def __init__(self, commands: Iterable[SystemCommand]) -> None:
        super().__init__("All commands", "Type a few letters of a command", classes="-broad")
        self._commands = list(commands)

    def matching(self, typed: str) -> list[SystemCommand]:
        def has_words(text: str) -> bool:
            return all(word in text.casefold() for word in typed.split())

        found = [command for command in self._commands if has_words(f"{command.title} {command.help}")]
        return sorted(found, key=lambda command: not has_words(command.title))

    def row(self, item: SystemCommand) -> Text:
        return Text.assemble(item.title, (f"  {item.help}", "dim"))

    def chosen(self, item: SystemCommand) -> None:
        self.answer(item)


class SettingsDialog(Dialog[None]):
    """One game's depth, and the settings of the whole arcade."""

    BINDINGS = [Binding("o,q", "cancel", show=False)]

    def __init__(self, spec: GameSpec, services: Services) -> None:
        super().__init__(f"Settings: {spec.game.title}")
        of_a_game = target_of(spec, "play").mode_class.all_settings()
        depth = [setting for setting in of_a_game if setting.is_depth]
        self._settings = Settings(services.settings_file, spec.game.name, depth, services.preferences)

    def compose_body(self) -> ComposeResult:
        yield SettingsPane(self._settings, title="")

    def on_settings_pane_changed(self) -> None:
        self.app.post_message(ThemeChanged())
