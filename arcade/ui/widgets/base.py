"""The base of the arcade's own widgets, which keep what they have rendered and render only changed rows.

Textual works through the styles of every widget that a frame's changes overlap, changed or not, which
costs more than drawing the board does.
"""

from collections.abc import Callable, Iterable
from functools import cached_property

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.binding import Binding
from textual.color import Color
from textual.containers import Horizontal, Vertical
from textual.filter import LineFilter
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from arcade.drawing import Theme
from arcade.referee.actions import Action
from arcade.referee.services import Services
from arcade.ui.host import host_of
from arcade.ui.widgets.strip import CompactStrip


class Surface:
    """What Textual is slow to work out about a widget. It holds until the whole widget is refreshed."""

    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self.strips: list[Strip] | None = None  # of all of it, frame and padding too
        self.crop = Region()
        self.stale_rows: set[int] = set()  # of its content

    @cached_property
    def room(self) -> Size:
        return self._widget.size

    @cached_property
    def offset(self) -> Offset:
        return self._widget.content_offset

    @cached_property
    def style(self) -> Style:
        return self._widget.rich_style

    @cached_property
    def _filters(self) -> tuple[list[LineFilter], Color]:
        return list(self._widget.get_line_filters()), self._widget.background_colors[1]

    def filtered(self, segments: Iterable[Segment]) -> list[Segment]:
        """As the terminal can show them."""
        (filters, background), shown = self._filters, list(segments)
        for line_filter in filters:
            shown = line_filter.apply(shown, background)
        return shown


class RowCachedWidget(Widget):
    _surface: Surface | None = None

    @property
    def theme(self) -> Theme:
        return host_of(self).drawing_theme

    @property
    def services(self) -> Services:
        return host_of(self).services

    @property
    def surface(self) -> Surface:
        self._surface = self._surface or Surface(self)
        return self._surface

    def _set_dirty(self, *regions: Region) -> None:
        """Textual's private step on every refresh and resize. It has no public hook for the second."""
        if regions:
            self.surface.stale_rows.update(y for region in regions for y in region.line_range)
        else:
            self.forget()
        super()._set_dirty(*regions)

    def forget(self) -> None:
        """All of it must be rendered again, perhaps at another size or in another style."""
        self._surface = None

    def render_lines(self, crop: Region) -> list[Strip]:
        surface = self.surface
        is_patchable = crop.offset == (0, 0) and crop.width >= surface.offset.x + surface.room.width
        if surface.strips is None or surface.crop != crop or (surface.stale_rows and not is_patchable):
            surface.strips, surface.crop = super().render_lines(crop), crop
        else:
            for y in surface.stale_rows:
                if 0 <= y < min(surface.room.height, len(surface.strips) - surface.offset.y):
                    self._patch(surface.strips, y)
        surface.stale_rows.clear()
        return surface.strips

    def _patch(self, strips: list[Strip], y: int) -> None:
        """Put a new row of content between the frame and padding that the old one had."""
        (left, top), width = self.surface.offset, self.surface.room.width
        old, content = strips[top + y], self.shown_line(y)
        if width < old.cell_length:
            content = [*old.crop(0, left), *content, *old.crop(left + width)]
        strips[top + y] = CompactStrip(content, old.cell_length)

    def shown_line(self, y: int) -> list[Segment]:
        """`render_line`, through the filters."""
        return self.surface.filtered(self.render_line(y))

    def strip_of(self, segments: Iterable[Segment]) -> Strip:
        """A line for `render_line`: as wide as the widget, and on its background."""
        width, style = self.surface.room.width, self.surface.style
        return Strip(Segment.apply_style(segments, style)).adjust_cell_length(width, style)

    def refresh_rows(self, rows: Iterable[int]) -> None:
        width = self.surface.room.width
        if regions := [Region(0, y, width, 1) for y in rows]:
            self.refresh(*regions)


class Row(Horizontal, RowCachedWidget):
    pass


class Column(Vertical, RowCachedWidget):
    pass


CURSOR_KEYS = (
    Binding("up,k", "cursor(0, -1)", show=False),
    Binding("down,j", "cursor(0, 1)", show=False),
    Binding("left,h", "cursor(-1, 0)", show=False),
    Binding("right,l", "cursor(1, 0)", show=False),
)


def binding_of(action: Action) -> Binding:
    return Binding(action.keys, action.call, action.label, show=action.in_footer, tooltip=action.tooltip)


class TextLines(RowCachedWidget):
    """Shows what `lines` gives, each cut to fit.

    It paints by the line, and only lines that changed: Textual's general path for text takes
    milliseconds a widget, which the side bar cannot afford at each key.
    """

    _last_written: list[Text] | None = None
    _laid_out: int | None = None  # how many lines the layout has made room for, if it asked

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        """With a title, the widget is a panel of the side bar."""
        super().__init__(id=id, classes="panel" if title else None)
        self.border_title = title or None
        self.auto_links = False  # links keep the colours that they are given

    def lines(self, width: int) -> Iterable[Text | str]:
        raise NotImplementedError

    def redraw(self) -> None:
        if self._last_written is None:
            self.refresh(layout=self.styles.is_auto_height)
            return
        before, after = self._last_written, self._written(self.surface.room.width)
        if len(before) != len(after) or self._laid_out not in (None, len(after)):
            self.refresh(layout=self.styles.is_auto_height)
        else:
            self._last_written = after
            self.refresh_rows(y for y in range(len(after)) if before[y] != after[y])

    def wheel_turned(self, step: int) -> None:
        """Down, if the step is positive."""

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _turn_wheel(self, event: events.MouseEvent) -> None:
        self.wheel_turned(1 if isinstance(event, events.MouseScrollDown) else -1)

    def forget(self) -> None:
        super().forget()
        self._last_written = None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._laid_out = len(self._written(width))
        return self._laid_out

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
