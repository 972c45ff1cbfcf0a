"""The line above a tree: its tabs, and the numbers in its corner."""

from collections.abc import Sequence

from rich.text import Text

from arcade.drawing import Look
from arcade.lab.tree.reading import Reading
from arcade.ui.widgets.base import clickable, spread, tabs


def tab_line(readings: Sequence[Reading], chosen: int, corner: Text | str, width: int, look: Look) -> Text:
    """Each tab tells its search's work if all can. If even the names do not fit, they scroll."""
    names = [reading.name for reading in readings]
    totals = [f"{reading.name}: {reading.total}" if reading.total else reading.name for reading in readings]
    for labels in (totals, names):
        line = tabs(look, labels, chosen, "choose_trace")
        if line.cell_len + len(corner) < width:
            return spread(line, corner, width)
    if line.cell_len <= width:
        return line
    end = len(tabs(look, names[: chosen + 1], chosen, "choose_trace"))
    if end <= width - 2:
        line.truncate(width - 2)
        return line + clickable(Text(" ▸", look.accent), f"screen.choose_trace({chosen + 1})")
    return clickable(Text("◂ ", look.accent), f"screen.choose_trace({chosen - 1})") + line[end - width + 2 :]


def stepper(look: Look, keys: str, label: str, action: str) -> Text:
    """A click on either key runs the screen's action, with -1 or 1."""
    less, more = (
        clickable(Text(f" {key} ", f"bold {look.accent}"), f"screen.{action}({step})")
        for key, step in zip(keys, (-1, 1), strict=True)
    )
    return Text.assemble(less, label, more)
