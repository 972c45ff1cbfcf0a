"""Shows a Canvas, centred, and reports the mouse in the canvas's own coordinates."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.strip import Strip

from arcade.drawing import Canvas
from arcade.drawing.canvas import PLAIN, Cell, CellStyle, style_of
from arcade.ui.widgets.base import RowCachedWidget

_MOST_RUNS = 4096


def _centred(canvas: Canvas, room: Size) -> Offset:
    spare = room - canvas.size
    return Offset(spare.width // 2, spare.height // 2)


def _end_of_change(old: list[Cell], new: list[Cell]) -> int:
    """The second cell of a wide glyph is empty, and goes with the first."""
    return next(x + 1 for x in reversed(range(len(new))) if old[x] != new[x] or not new[x].glyph)


class CanvasView(RowCachedWidget):
    """`draw(width, height)` is called when the size changes and after each `redraw`."""

    @dataclass
    class Clicked(Message):
        view: "CanvasView"
        x: int
        y: int

    @dataclass
    class Hovered(Message):
        """Once the mouse has left, both coordinates are negative."""

        view: "CanvasView"
        x: int
        y: int

    def __init__(self, draw: Callable[[int, int], Canvas], title: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id, classes="panel" if title else None)
        self.border_title = title or None
        self._draw = draw
        self._drawn: tuple[Size, Canvas] | None = None
        self.forget()

    @property
    def canvas(self) -> Canvas:
        if self._drawn is None or self._drawn[0] != self.surface.room:
            self._drawn = self.surface.room, self._draw(*self.surface.room)
        return self._drawn[1]

    @property
    def origin(self) -> Offset:
        """Where the canvas's top left lies within the widget."""
        return _centred(self.canvas, self.surface.room)

    def forget(self) -> None:
        super().forget()
        self._segment_of = lru_cache(maxsize=_MOST_RUNS)(self._shown_run)

    def redraw(self) -> None:
        """Draw again, and repaint each row that changed as far as its last change."""
        before, self._drawn, room = self._drawn, None, self.surface.room
        if before is None or before[0] != room or not room or before[1].size != self.canvas.size:
            self.refresh()
        else:
            for y, (old, new) in enumerate(zip(before[1].rows, self.canvas.rows, strict=True)):
                if old != new:  # Textual writes from the widget's left edge, whatever the region's
                    self.refresh(Region(0, self.origin.y + y, self.origin.x + _end_of_change(old, new), 1))

    def render_line(self, y: int) -> Strip:
        canvas, (left, top) = self.canvas, self.origin
        is_within = 0 <= y - top < canvas.height
        return self.strip_of([Segment(" " * left), *canvas.segments(y - top)] if is_within else ())

    def shown_line(self, y: int) -> list[Segment]:
        """A board is the same few runs of cells over and over, so each is styled and filtered once."""
        canvas, (left, top) = self.canvas, self.origin
        if (right := self.surface.room.width - left - canvas.width) < 0:
            return super().shown_line(y)
        runs = [(" " * left, PLAIN), *canvas.runs(y - top), (" " * right, PLAIN)]
        return [self._segment_of(*run) for run in runs if run[0]]

    def _shown_run(self, text: str, cell_style: CellStyle) -> Segment:
        return self.surface.filtered([Segment(text, self.surface.style + style_of(cell_style))])[0]

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self, *self._within_canvas(event)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Hovered(self, *self._within_canvas(event)))

    def on_leave(self) -> None:
        self.post_message(self.Hovered(self, -1, -1))

    def _within_canvas(self, event: events.MouseEvent) -> Offset:
        return event.get_content_offset_capture(self) - self.origin
