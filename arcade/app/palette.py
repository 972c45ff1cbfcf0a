"""The command palette: every action that has a key, found by its words."""

from collections.abc import Iterable

from rich.text import Text
from textual.app import SystemCommand

from arcade.ui.dialogs import Finder


class Palette(Finder[SystemCommand, SystemCommand]):
    """Textual's own searches in the background, so it misses keys typed ahead and fails on a hasty click."""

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
