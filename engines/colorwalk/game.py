"""Color Walk under the Game contract, and its new boards: from a seed, or from Sam Koblenski's series."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from engines.colorwalk import notation, rules
from engines.colorwalk.rules import CLEARED, DIGITS, LONGEST_SIDE, SHORTEST_SIDE, State
from engines.colorwalk.strategies import STRATEGIES
from engines.core import Game, OptionError, Outcome
from engines.core.decoding import PositionText
from engines.core.options import SEED, Option, Options, plain
from engines.core.search import DEPTH, Algorithm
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

COLUMNS = Option(
    "columns", int, COLOR_WALK.columns, "Cells across", minimum=SHORTEST_SIDE, maximum=LONGEST_SIDE
)
ROWS = Option("rows", int, COLOR_WALK.rows, "Cells down", minimum=SHORTEST_SIDE, maximum=LONGEST_SIDE)
COLOURS = Option(
    "colours",
    int,
    None,
    "How many colours there are",
    minimum=rules.FEWEST_COLOURS,
    maximum=rules.MOST_COLOURS,
)
START = Option(
    "start",
    str,
    None,
    "Where a deal or a board without dots starts (the corner, unless set)",
    choices=rules.STARTS,
)
SERIES = Option("series", int, None, "Deal this board of the Color Walk series", minimum=1, maximum=100_000)
WIDTH = Option("width", int, 250, "States that the beam keeps after each move", minimum=1, maximum=500_000)

_SERIES_PARS = (29, 30, 30, 30, 26, 26, 29, 26, 30, 29, 28, 28)  # of its first boards
_SEARCH = "engines.colorwalk.search"
ALGORITHMS = {
    "astar": Algorithm("Finds a shortest solution and proves it", _SEARCH, tuned_by=None),
    "beam": Algorithm(
        "Follows the best lines side by side; nearly always shortest", _SEARCH, tuned_by=WIDTH.name
    ),
    **{
        name: Algorithm(strategy.description, _SEARCH, tuned_by=DEPTH.name if strategy.looks_ahead else None)
        for name, strategy in STRATEGIES.items()
    },
}


class ColorWalk(Game[State, int]):
    """A move is a colour's number, from 1. A pick that clears nothing is legal, and counts."""

    name = "colorwalk"
    title = "Color Walk"
    _algorithms = ALGORITHMS
    _rule_options = (COLOURS, START)
    _deal_options = (COLUMNS, ROWS, SERIES)
    _search_options = (SEED, WIDTH)

    def _parse(self, text: str, options: Options) -> State:
        return notation.parse(text, options["colours"], options["start"])

    def _deal(self, seed: int, options: Options) -> State:
        shape = options["columns"], options["rows"], options["colours"] or COLOR_WALK.colours
        if options["series"] is None:
            return _random_board(seed, *shape, options["start"])
        if shape != COLOR_WALK[1:]:
            raise OptionError("the series' boards are all 30x20 in 5 colours")
        if options["start"] == rules.CENTRE:
            raise OptionError("the series' boards all start in the corner")
        return _series_board(options["series"])

    def positions_in(self, text: str) -> Iterator[PositionText]:
        return notation.join_rows(super().positions_in(text))

    def format(self, state: State) -> str:
        limit = "" if state.limit is None else f",{max(state.limit - state.moves_made, 0)}"
        return f"{state.columns}x{state.rows}:{state.cells}{limit}"

    def options(self, state: State) -> dict[str, Any]:
        return {"colours": state.colours}

    def moves(self, state: State) -> Sequence[int]:
        return rules.moves(state)

    def play(self, state: State, move: int) -> State:
        return rules.play(state, plain(move))

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state)

    def parse_move(self, state: State, text: str) -> int:
        return notation.parse_move(state, text)


def _random_board(seed: int, columns: int, rows: int, colours: int, start: str | None) -> State:
    """Only one cell starts cleared, so no board is dealt already solved."""
    rng, blank = SeededRandom(seed), rules.start_cell(columns, rows, start)
    cells = "".join(DIGITS[rng.below(colours)] for _ in range(columns * rows - 1))
    return State(cells[:blank] + CLEARED + cells[blank:], columns, rows, colours)


def _series_board(number: int) -> State:
    """The series draws board after board from one stream, and discards each corner's draw."""
    _, columns, rows, colours = COLOR_WALK
    corner = (number - 1) * columns * rows + 1
    draws = (10_000 * math.sin(corner + cell) % 1 for cell in range(1, columns * rows))
    return State(CLEARED + "".join(DIGITS[int(colours * draw)] for draw in draws), columns, rows, colours)


@cache
def boards_with_par() -> dict[State, int]:
    """Boards to play while the solver compiles, since plain Python would take longer still to prove a par."""
    return {_series_board(number): par for number, par in enumerate(_SERIES_PARS, 1)}
