"""The engine's dials, depth and pace, and the table of what each depth buys."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from rich.text import Text

from arcade.drawing import Theme
from arcade.drawing.text import compact, duration, valuation
from arcade.referee.searching import Searching
from arcade.referee.tuning import Row
from arcade.storage.settings import PACE
from arcade.ui.widgets.base import clickable, key_button, spread
from arcade.ui.widgets.text_panel import TextLines

AnySearching = Searching[Any, Any]
Cells = tuple[str, str, str, str]  # depth, states, time and result
_SHORTEST_BAR = 4


def _dial(theme: Theme, label: str, value: str, keys: str, action: str, width: int) -> Text:
    """A value between the two keys that change it."""
    lower, higher = (
        clickable(Text(key, f"bold {theme.accent}"), f"screen.{action}({step})")
        for key, step in zip((f"{keys[0]} ", f" {keys[1]}"), (-1, 1), strict=True)
    )
    return spread(Text(label, theme.muted), Text.assemble(lower, (value, "bold"), higher), width)


def depth_dial(theme: Theme, mode: AnySearching, width: int) -> Iterator[Text]:
    if mode.depth_ignorer():
        yield spread(Text("Depth", theme.muted), Text("unused", theme.muted), width)
        yield key_button(theme, "]", f"Use {mode.depth_algorithm}", "depth(1)")
    else:
        yield _dial(theme, "Depth", mode.tuning.text, "[]", "depth", width)


def pace_dial(theme: Theme, mode: AnySearching, width: int) -> Text:
    return _dial(theme, "Pace", PACE.choices[mode.settings[PACE.name]], "-+", "pace", width)


class DepthTable(TextLines):
    """States, time and result at the depths around the chosen one, with a bar on a scale of logarithms."""

    def __init__(self, mode: Callable[[], AnySearching]) -> None:
        super().__init__("What depth buys")
        self._mode = mode

    def lines(self, width: int) -> Iterator[Text]:
        theme, mode = self.theme, self._mode()
        rows, chosen, is_puzzle = mode.tuning.rows, mode.tuning.depth, mode.game.is_puzzle
        title = "Moves" if is_puzzle else f"For {mode.game.sides[mode.game.turn(mode.state)]}"
        table = [("", "States", "Time", title), *(_cells_of(row, is_puzzle) for row in rows)]
        heading, *texts = _aligned(table, width)
        yield from depth_dial(theme, mode, width)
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
        news = Text("Searching…" if mode.tuning.is_filling else "", theme.muted)
        yield spread(news, key_button(theme, "esc", "Close", "escape"), width)


def _cells_of(row: Row, is_puzzle: bool) -> Cells:
    """A value names no move, so the table is no help in a game."""
    result = row.result
    if result.stopped_by in ("time", "memory"):
        found = "slow" if result.stopped_by == "time" else "big"
    elif is_puzzle:
        found = str(len(result.moves)) if result.status == "solved" else "none"
    else:
        found = valuation(result)
    return str(row.depth), compact(result.states), duration(result.seconds), found


def _aligned(table: list[Cells], width: int) -> list[str]:
    """With less and less space between the columns and before the units, until it fits."""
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
