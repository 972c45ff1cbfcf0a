"""A question whose answer is too long for one line. Textual's text area is slow to load, so it is apart."""

from collections.abc import Callable

from textual.binding import Binding
from textual.widgets import TextArea

from arcade.ui.dialogs import Answer, Ask


class AskAtLength(Ask[Answer]):
    """The text wraps, and a paste keeps all its lines. Typing goes on from its end, or else `replaces` it."""

    BINDINGS = [Binding("enter", "submit", show=False, priority=True)]

    def __init__(
        self, heading: str, read: Callable[[str], Answer], text: str, message: str, *, replaces: bool = False
    ) -> None:
        super().__init__(heading, read, text, message)
        self.field = self._area = TextArea(text, compact=True, highlight_cursor_line=False)
        self._replaces = replaces

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end, select=self._replaces)

    def typed(self) -> str:
        return self._area.text

    def action_submit(self) -> None:
        self.on_input_submitted()
