"""A panel of running text, such as a game's comments, that scrolls when it is too long."""

from collections.abc import Callable, Iterable

from rich.text import Text

from arcade.ui.widgets.base import key_button
from arcade.ui.widgets.text_panel import TextLines


class Notes(TextLines):
    """`write()` gives the paragraphs. Its screen has the action `page_notes`."""

    def __init__(self, write: Callable[[], Iterable[Text]]) -> None:
        super().__init__("Notes")
        self._write = write
        self._wrapped: tuple[list[Text], int, list[Text]] = ([], 0, [])
        self._top = 0

    def lines(self, width: int) -> list[Text]:
        paragraphs = list(self._write()) or [Text("None on this move", self.look.muted)]
        if (paragraphs, width) != self._wrapped[:2]:
            wrapped = [line for text in paragraphs for line in text.wrap(self.app.console, width)]
            self._wrapped, self._top = (paragraphs, width, wrapped), 0
        lines = self._wrapped[2]
        if len(lines) <= self.size.height:
            return lines
        more = key_button(self.look, "pgdn", "More" if self._top < self._last_top else "Top", "page_notes")
        return [*lines[self._top : self._top + self._page], more]

    @property
    def _page(self) -> int:
        return max(self.size.height - 1, 1)

    @property
    def _last_top(self) -> int:
        return max(len(self._wrapped[2]) - self._page, 0)

    def turn_page(self) -> None:
        self._scroll_to_line(self._top + self._page if self._top < self._last_top else 0)

    def wheel_turned(self, step: int) -> None:
        self._scroll_to_line(self._top + step)

    def _scroll_to_line(self, top: int) -> None:
        self._top = max(min(top, self._last_top), 0)
        self.redraw()
