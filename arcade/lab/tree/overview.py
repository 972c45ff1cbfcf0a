"""The map of a whole tree: a row of dots for each depth."""

from bisect import bisect_right
from collections.abc import Callable

from arcade.drawing import Canvas
from arcade.lab.tree.drawing import Moment, dot
from arcade.lab.tree.layout import GUTTER
from arcade.ui.widgets.canvas_view import CanvasView
from engines.tracing.trace import Node, Trace

_COUNT_COLUMNS = 17


class OverviewPanel(CanvasView):
    """`moment` gives what to show, or None while there is no trace."""

    def __init__(self, moment: Callable[[], Moment | None]) -> None:
        super().__init__(self._draw_overview, "Every node, depth by depth", id="map")
        self._moment = moment
        self._overview: _Overview | None = None

    def _draw_overview(self, width: int, height: int) -> Canvas:
        if not (moment := self._moment()):
            return Canvas(0, 0)
        root = moment.focus.path[0]
        if not (self._overview and self._overview.root is root and self._overview.trace is moment.trace):
            self._overview = _Overview(moment.trace, root)
        return self._overview.draw(moment, width, height)


class _Overview:
    """Where a row has too many nodes, each dot stands for the first of its share."""

    def __init__(self, trace: Trace, root: Node) -> None:
        self.trace, self.root = trace, root
        self._levels = root.levels()
        self._visits = [
            sorted(step for step in map(trace.first_visit, level) if step is not None)
            for level in self._levels
        ]

    def draw(self, moment: Moment, width: int, height: int) -> Canvas:
        first = max(min(moment.focus.depth + 2, len(self._levels)) - height, 0)
        depths = range(first, min(first + height, len(self._levels)))
        canvas = Canvas(width, len(depths))
        for y, depth in enumerate(depths):
            self._draw_row(canvas, moment, y, depth)
        return canvas

    def _draw_row(self, canvas: Canvas, moment: Moment, y: int, depth: int) -> None:
        theme, level, path = moment.theme, self._levels[depth], moment.focus.path
        room = max(canvas.width - GUTTER - _COUNT_COLUMNS, 1)
        dots = min(len(level), room)
        columns = [GUTTER + (2 * place + 1) * room // (2 * dots) for place in range(dots)]
        canvas.write(0, y, f"{depth:>2}", theme.muted)
        for place, x in enumerate(columns):
            canvas.write(x, y, *dot(moment.mark(level[place * len(level) // dots]).status, theme))
        if depth < len(path):
            x = columns[level.index(path[depth]) * dots // len(level)]
            canvas.write(x, y, "◆", theme.accent, style="reverse")
        visited = f"{bisect_right(self._visits[depth], moment.step):,} of {len(level):,}"
        canvas.write(canvas.width - len(visited), y, visited, theme.muted)
