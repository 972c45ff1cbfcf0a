"""Shows a Canvas, centred, and reports the mouse in the canvas's own coordinates."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.strip import Strip

from arcade.drawing import Canvas
from arcade.ui.widgets.base import ArcadeWidget


def _centred(canvas: Canvas, room: Size) -> Offset:
    spare = room - canvas.size
    return Offset(spare.width // 2, spare.height // 2)


class CanvasView(ArcadeWidget):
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
        super().__init__(title, id=id)
        self._draw = draw
        self._drawn: tuple[Size, Canvas] | None = None

    @property
    def canvas(self) -> Canvas:
        if self._drawn is None or self._drawn[0] != self.size:
            self._drawn = self.size, self._draw(*self.size)
        return self._drawn[1]

    @property
    def origin(self) -> Offset:
        """Where the canvas's top left lies within the widget."""
        return _centred(self.canvas, self.size)

    def redraw(self) -> None:
        """Draw again, and repaint only the rows that changed."""
        before, self._drawn = self._drawn, None
        if before is None or before[0] != self.size or not self.size or before[1].size != self.canvas.size:
            self.refresh()
        else:
            rows = zip(before[1].rows, self.canvas.rows, strict=True)
            self.refresh_rows(y for y, (old, new) in enumerate(rows, start=self.origin.y) if old != new)

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        left, top = _centred(canvas, self.size)
        is_within = 0 <= y - top < canvas.height
        return self.strip_of([Segment(" " * left), *canvas.segments(y - top)] if is_within else ())

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self, *self._within_canvas(event)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Hovered(self, *self._within_canvas(event)))

    def on_leave(self) -> None:
        self.post_message(self.Hovered(self, -1, -1))

    def _within_canvas(self, event: events.MouseEvent) -> Offset:
        return event.get_content_offset_capture(self) - self.origin
