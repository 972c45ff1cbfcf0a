"""The line above a tree: its tabs, and the numbers in its corner."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from rich.text import Text

from arcade.drawing import Theme
from arcade.lab.tree.reading import Reading
from arcade.ui.widgets.text import clickable, spread, tabs

_ARROW_COLUMNS = 2


def tab_line(readings: Sequence[Reading], chosen: int, corner: Text | str, width: int, theme: Theme) -> Text:
    """Each tab tells its search's work if all can. If even the names do not fit, they scroll."""
    names = [reading.name for reading in readings]
    totals = [f"{reading.name}: {reading.total}" if reading.total else reading.name for reading in readings]
    for labels in (totals, names):
        line = tabs(theme, labels, chosen, "choose_trace")
        if line.cell_len + len(corner) < width:
            return spread(line, corner, width)
    return line if line.cell_len <= width else _scrolled(line, names, chosen, width, theme)


def _scrolled(line: Text, names: Sequence[str], chosen: int, width: int, theme: Theme) -> Text:
    """As many whole tabs as fit, the chosen one among them, with an arrow at each end that has more."""
    starts = list(accumulate((len(f" {name}  ") for name in names), initial=0))
    room = width - 2 * _ARROW_COLUMNS
    first = next((index for index in range(chosen) if starts[chosen + 1] - starts[index] <= room), chosen)
    end = max(bisect_right(starts, starts[first] + room) - 1, chosen + 1)

    def arrow(glyph: str, index: int) -> Text | str:
        link = clickable(Text(glyph.ljust(_ARROW_COLUMNS), theme.accent), f"screen.choose_trace({index})")
        return link if index in range(len(names)) else ""

    return Text.assemble(arrow("◂", first - 1), line[starts[first] : starts[end]], arrow("▸", end))


def stepper(theme: Theme, keys: str, label: str, action: str) -> Text:
    """A click on either key runs the screen's action, with -1 or 1."""
    less, more = (
        clickable(Text(f" {key} ", f"bold {theme.accent}"), f"screen.{action}({step})")
        for key, step in zip(keys, (-1, 1), strict=True)
    )
    return Text.assemble(less, label, more)
