"""Widgets made of a few lines of text."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip

from arcade.ui.widgets.base import ArcadeWidget


class TextLines(ArcadeWidget):
    """Shows what `lines` gives, each cut to fit.

    It paints by the line, and only lines that changed: Textual's general path for text takes
    milliseconds a widget, which the side bar cannot afford at each key.
    """

    _last_written: tuple[Size, list[Text]] | None = None

    def lines(self, width: int) -> Iterable[Text | str]:
        raise NotImplementedError

    def redraw(self) -> None:
        if self._last_written is None or self._last_written[0] != self.size:
            self.refresh(layout=self.styles.is_auto_height)
            return
        before, after = self._last_written[1], self._written(self.size.width)
        if len(before) != len(after):
            self.refresh(layout=self.styles.is_auto_height)
        else:
            self._last_written = self.size, after
            self.refresh_rows(y for y in range(len(after)) if before[y] != after[y])

    def refresh(self, *regions: Region, **how: Any) -> Self:
        if not regions:
            self._last_written = None
        return super().refresh(*regions, **how)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._written(width))

    def render_line(self, y: int) -> Strip:
        if self._last_written is None or self._last_written[0] != self.size:
            self._last_written = self.size, self._written(self.size.width)
        lines = self._last_written[1]
        return self.strip_of(lines[y].render(self.app.console) if y < len(lines) else ())

    def _written(self, width: int) -> list[Text]:
        lines = [Text.assemble(line) for line in self.lines(max(width, 1))]
        for line in lines:
            line.truncate(width, overflow="ellipsis")
        return lines


class TextPanel(TextLines):
    """`write(width)` gives the lines. The panel is as tall as they are."""

    def __init__(
        self, write: Callable[[int], Iterable[Text | str]], title: str = "", *, id: str | None = None
    ) -> None:
        super().__init__(title, id=id)
        self._write = write

    def lines(self, width: int) -> Iterable[Text | str]:
        return self._write(width)
