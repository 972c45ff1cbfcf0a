"""The opening books: the sound moves of common positions, as `tools/checkers/openings.py` found them.

A book has a line for each position: its FEN, then each move with its score, best first, as in `11-15=4`.
"""

from functools import cache

from engines.checkers import notation
from engines.checkers.state import Move, State
from engines.core import Line
from engines.core.files import asset
from engines.core.seeded_random import SeededRandom


@cache
def _shipped(variant: str) -> dict[str, list[str]]:
    rows = map(str.split, asset("books", f"{variant}.txt").read_text(encoding="ascii").splitlines())
    return {position: moves for position, *moves in rows}


def lines(state: State, seed: int | None) -> list[Line[Move]]:
    """The book's moves, if any: the best first, or in an order that the seed decides."""
    entries = (entry.split("=") for entry in _shipped(state.variant).get(notation.format_position(state), ()))
    found = [Line(moves=(notation.parse_move(state, move),), score=int(score)) for move, score in entries]
    return found if seed is None else SeededRandom(seed).shuffled(found)
