"""The depth dial, and what each depth buys."""

import math
from collections.abc import Callable, Iterator

from rich.text import Text

from arcade.drawing import Theme
from arcade.drawing.text import compact, duration, valuation
from arcade.referee.tuning import DepthRow, Tuning
from arcade.ui.widgets.base import TextLines
from arcade.ui.widgets.text import dial, key_button, spread

Cells = tuple[str, str, str, str]  # depth, states, time and result
_SHORTEST_BAR = 4


def depth_dial(theme: Theme, tuning: Tuning, width: int) -> Iterator[Text]:
    if tuning.ignored_by():
        yield spread(Text("Depth", theme.muted), Text("unused", theme.muted), width)
        if tuning.depth_algorithm:
            yield key_button(theme, "]", f"Use {tuning.depth_algorithm}", "depth(1)")
    else:
        yield dial(theme, "Depth", tuning.text, "[]", "depth", width)


class DepthTable(TextLines):
    """States, time and result at the depths around the chosen one, with a bar on a scale of logarithms."""

    def __init__(self, tuning: Callable[[], Tuning]) -> None:
        super().__init__("What depth buys")
        self._tuning = tuning

    def lines(self, width: int) -> Iterator[Text]:
        theme, tuning = self.theme, self._tuning()
        mode = tuning.mode
        rows, chosen, is_puzzle = tuning.rows, tuning.depth, mode.game.is_puzzle
        title = "Moves" if is_puzzle else f"For {mode.game.sides[mode.game.turn(mode.state)]}"
        table = [("", "States", "Time", title), *(_cells_of(row, is_puzzle) for row in rows)]
        heading, *texts = _aligned(table, width)
        yield from depth_dial(theme, tuning, width)
        yield Text(heading, theme.muted)
        room = max(self.size.height - 3, 1)
        top = max(min(chosen - room // 2 - 1, len(rows) - room), 0)
        bar_room, most = width - len(heading) - 1, max((row.result.states for row in rows), default=0)
        for row, text in list(zip(rows, texts, strict=True))[top : top + room]:
            line = Text.assemble((text, theme.chosen if row.depth == chosen else ""))
            if bar_room >= _SHORTEST_BAR:
                length = round(bar_room * math.log(row.result.states + 1) / math.log(most + 2))
                line.append(" " + theme.glyph("■", "#") * length, theme.good)
            yield line
        news = Text("Searching…" if tuning.is_filling else "", theme.muted)
        yield spread(news, key_button(theme, "esc", "Close", "escape"), width)


def _cells_of(row: DepthRow, is_puzzle: bool) -> Cells:
    """The table names no move, so opening it does not count as help."""
    result = row.result
    if result.stopped_by in ("time", "memory"):
        found = "slow" if result.stopped_by == "time" else "big"
    elif is_puzzle:
        found = str(len(result.moves)) if result.status == "solved" else "none"
    else:
        found = valuation(result)
    return str(row.depth), compact(result.states), duration(result.seconds), found


def _aligned(table: list[Cells], width: int) -> list[str]:
    """The table's lines, with the spaces narrowed until they fit."""
    tight = [
        (depth, states.replace(" ", ""), time.replace(" ", ""), found) for depth, states, time, found in table
    ]
    short_heading = [("", "Seen", "Time", table[0][3].replace("Moves", "Len")), *tight[1:]]
    for rows, gap in ((table, "  "), (tight, "  "), (tight, " "), (short_heading, " ")):
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [gap.join(map(str.rjust, row, widths)) for row in rows]
        if len(lines[0]) <= width:
            break
    return lines
