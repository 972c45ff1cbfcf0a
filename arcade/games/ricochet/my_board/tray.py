"""A board's chips, laid out in rows by colour, with those that have been played marked."""

from collections.abc import Collection, Iterator

from rich.text import Text

from arcade.drawing import Theme
from arcade.games.ricochet.symbols import ink_of, shape
from arcade.ui.widgets.base import clickable
from engines.ricochet.board import ANY, COLOURS, SHAPES, VORTEX, Board, Target

_ORDER = (*SHAPES, VORTEX)
_MOST_ROWS = 6  # on the screen; only a custom board can have more


class Tray:
    def __init__(self, board: Board) -> None:
        self.rows: list[list[Target]] = []
        for colour in (*COLOURS, ANY):
            chips = [chip for chip in board.targets if chip.colour == colour]
            chips.sort(key=lambda chip: _ORDER.index(chip.shape))
            self.rows += [chips[first : first + len(SHAPES)] for first in range(0, len(chips), len(SHAPES))]

    def _row_of(self, chip: Target) -> int:
        return next(number for number, row in enumerate(self.rows) if chip in row)

    def beside(self, chip: Target, across: int, down: int) -> Target:
        """The rows and the columns both go round."""
        number = self._row_of(chip)
        row, column = self.rows[(number + down) % len(self.rows)], self.rows[number].index(chip)
        return row[(column + across) % len(row) if across else min(column, len(row) - 1)]

    def lines(self, played: Collection[Target], pointed: Target | None, theme: Theme) -> Iterator[Text]:
        first = max(0, self._row_of(pointed) - _MOST_ROWS + 1) if pointed else 0
        for row in self.rows[first : first + _MOST_ROWS]:
            colour = row[0].colour
            buttons = (_button(chip, chip in played, chip == pointed, theme) for chip in row)
            yield Text.assemble((f"{colour:<7}", ink_of(colour, theme)), *buttons)


def _button(chip: Target, is_played: bool, is_pointed: bool, theme: Theme) -> Text:
    face = shape(chip, theme) + (theme.glyph("✓", "x") if is_played else " ")
    style = theme.muted if is_played else f"bold {ink_of(chip.colour, theme)}"
    text = Text(f"‹{face}›", f"{style} reverse") if is_pointed else Text(f" {face} ", style)
    return clickable(text, f"screen.chip({chip.cell})")
