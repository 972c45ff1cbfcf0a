"""Textual's command palette, guarded against two ways in which it ends the app."""

from typing import Any

from textual.command import CommandList, CommandPalette
from textual.worker import Worker


class Palette(CommandPalette):
    def run_worker(self, *work: Any, **how: Any) -> Worker[Any]:
        """A search of the commands fails if the palette closes just as it starts, and no longer matters."""
        return super().run_worker(*work, **{**how, "exit_on_error": False})

    def _action_command_list(self, action: str) -> None:
        """Paging fails while the list has no room."""
        if self.query_one(CommandList).scrollable_content_region or not action.startswith("page_"):
            super()._action_command_list(action)
