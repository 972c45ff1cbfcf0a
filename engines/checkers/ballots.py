"""The three-move openings of English checkers, or ballots, as `tools/checkers/openings.py` scored them.

The file has a line for each position three plies from the start: moves that reach it, then its score.
"""

from functools import cache
from typing import NamedTuple

from engines.checkers import notation, rules
from engines.checkers.state import State, opening_position
from engines.core.files import asset

PLIES = 3
MARGIN = 35  # hundredths of a man: an opening that gives either side more is not played


class Ballot(NamedTuple):
    """`name` is its moves, as in `9-13 21-17 5-9`. `score` is for White, who is to move."""

    name: str
    score: int


@cache
def move_orders() -> dict[State, list[str]]:
    """Every way to each position. The first, which has the lowest squares, names it in the file."""
    orders = {opening_position("english"): [""]}
    for _ in range(PLIES):
        earlier, orders = orders, {}
        for state, ways in earlier.items():
            for move in sorted(rules.moves(state), key=lambda move: move.path):
                longer = [f"{way} {notation.format_move(state, move)}".strip() for way in ways]
                orders.setdefault(rules.advance(state, move), []).extend(longer)
    return orders


@cache
def shipped() -> tuple[Ballot, ...]:
    rows = asset("books", "ballots.txt").read_text(encoding="ascii").splitlines()
    return tuple(Ballot(name, int(score)) for name, _, score in (row.rpartition(" ") for row in rows))


def playable() -> list[Ballot]:
    return [ballot for ballot in shipped() if abs(ballot.score) <= MARGIN]


def under_each_name(ballot: Ballot) -> list[Ballot]:
    """An opening by each move order that reaches its position."""
    names = next(names for names in move_orders().values() if ballot.name in names)
    return [Ballot(name, ballot.score) for name in names]
