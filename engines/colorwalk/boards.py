"""New boards: dealt from a seed, or taken from Sam Koblenski's series. Their start is blank."""

import math
from typing import NamedTuple

from engines.colorwalk.rules import CLEARED, DIGITS, State, start_cell
from engines.core.seeded_random import SeededRandom


class Preset(NamedTuple):
    title: str
    columns: int
    rows: int
    colours: int

    @property
    def options(self) -> dict[str, int]:
        """The options that make `ColorWalk.deal` deal such a board."""
        return {"columns": self.columns, "rows": self.rows, "colours": self.colours}


COLOR_WALK = Preset("Color Walk", 30, 20, 5)
PRESETS = {
    "colorwalk": COLOR_WALK,
    "floodit": Preset("Flood-It", 14, 14, 6),
    "small": Preset("Small", 10, 8, 4),
    "large": Preset("Large", 48, 32, 6),
    "huge": Preset("Huge", 100, 100, 6),
}


def deal(seed: int, columns: int, rows: int, colours: int, start: str | None) -> State:
    """Only one cell starts cleared, so no board is dealt already solved."""
    rng, blank = SeededRandom(seed), start_cell(columns, rows, start)
    cells = "".join(DIGITS[rng.below(colours)] for _ in range(columns * rows - 1))
    return State(cells[:blank] + CLEARED + cells[blank:], columns, rows, colours)


def series_board(number: int) -> State:
    """The series draws board after board from one stream, and discards each corner's draw."""
    _, columns, rows, colours = COLOR_WALK
    corner = (number - 1) * columns * rows + 1
    draws = (10_000 * math.sin(corner + cell) % 1 for cell in range(1, columns * rows))
    return State(CLEARED + "".join(DIGITS[int(colours * draw)] for draw in draws), columns, rows, colours)
