"""Color Walk under the Game contract."""

from collections.abc import Sequence
from typing import Any

from engines.colorwalk import boards, notation, rules
from engines.colorwalk.boards import COLOR_WALK
from engines.colorwalk.rules import (
    CENTRE,
    FEWEST_COLOURS,
    LONGEST_SIDE,
    MOST_COLOURS,
    SHORTEST_SIDE,
    STARTS,
    State,
)
from engines.colorwalk.strategies import STRATEGIES
from engines.core import Game, OptionError, Outcome
from engines.core.options import SEED, Option, Options, plain
from engines.core.search import DEPTH, Algorithm

COLUMNS = Option(
    "columns", int, COLOR_WALK.columns, "Cells across", minimum=SHORTEST_SIDE, maximum=LONGEST_SIDE
)
ROWS = Option("rows", int, COLOR_WALK.rows, "Cells down", minimum=SHORTEST_SIDE, maximum=LONGEST_SIDE)
COLOURS = Option(
    "colours", int, None, "How many colours there are", minimum=FEWEST_COLOURS, maximum=MOST_COLOURS
)
START = Option(
    "start",
    str,
    None,
    "Where a deal or a board without dots starts (the corner, unless set)",
    choices=STARTS,
)
SERIES = Option("series", int, None, "Deal this board of the Color Walk series", minimum=1, maximum=100_000)
WIDTH = Option("width", int, 250, "States that the beam keeps after each move", minimum=1, maximum=500_000)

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
            return boards.deal(seed, *shape, options["start"])
        if shape != COLOR_WALK[1:]:
            raise OptionError("the series' boards are all 30x20 in 5 colours")
        if options["start"] == CENTRE:
            raise OptionError("the series' boards all start in the corner")
        return boards.series_board(options["series"])

    def format(self, state: State) -> str:
        return notation.format_position(state)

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

    def format_move(self, state: State, move: int) -> str:
        return str(move)
