"""Widgets that keep what they have rendered, and render only the rows that change.

Textual works through the styles of every widget that a frame's changes overlap, changed or not, which
costs more than drawing the board does.
"""

from collections.abc import Iterable
from functools import cached_property

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.containers import Horizontal, Vertical
from textual.filter import LineFilter
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget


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
        strips[top + y] = Strip(content, old.cell_length)

    def shown_line(self, y: int) -> list[Segment]:
        """`render_line`, through the filters."""
        return self.surface.filtered(self.render_line(y))


class Row(Horizontal, RowCachedWidget):
    pass


class Column(Vertical, RowCachedWidget):
    pass
