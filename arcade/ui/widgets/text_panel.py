"""Widgets made of a few lines of text."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from arcade.ui.widgets.base import ArcadeWidget


class TextLines(ArcadeWidget):
    """Shows what `lines` gives, each cut to fit.

    It paints by the line, and only lines that changed: Textual's general path for text takes
    milliseconds a widget, which the side bar cannot afford at each key.
    """

    _last_written: list[Text] | None = None

    def lines(self, width: int) -> Iterable[Text | str]:
        raise NotImplementedError

    def redraw(self) -> None:
        if self._last_written is None:
            self.refresh(layout=self.styles.is_auto_height)
            return
        before, after = self._last_written, self._written(self.surface.room.width)
        if len(before) != len(after):
            self.refresh(layout=self.styles.is_auto_height)
        else:
            self._last_written = after
            self.refresh_rows(y for y in range(len(after)) if before[y] != after[y])

    def forget(self) -> None:
        super().forget()
        self._last_written = None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._written(width))

    def render_line(self, y: int) -> Strip:
        if self._last_written is None:
            self._last_written = self._written(self.surface.room.width)
        lines = self._last_written
        return self.strip_of(lines[y].render(self.app.console) if y < len(lines) else ())

    def _written(self, width: int) -> list[Text]:
        return [_cut(line, width) for line in self.lines(max(width, 1))]


def _cut(line: Text | str, width: int) -> Text:
    if isinstance(line, Text) and not line.style and line.cell_len <= width:
        return line
    whole = Text.assemble(line)  # its style as a span, which is all that `render` and `==` look at
    whole.truncate(width, overflow="ellipsis")
    return whole


class TextPanel(TextLines):
    """`write(width)` gives the lines. The panel is as tall as they are."""

    def __init__(
        self, write: Callable[[int], Iterable[Text | str]], title: str = "", *, id: str | None = None
    ) -> None:
        super().__init__(title, id=id)
        self._write = write

    def lines(self, width: int) -> Iterable[Text | str]:
        return self._write(width)
