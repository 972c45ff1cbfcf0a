"""The opening books, and the three-move openings (ballots) of English tournaments.

A book has a line for each position: its FEN, then each sound move with its score, best first, as in
`11-15=4`. The file of ballots has a line for each position three plies from the start: the moves that
reach it, then its score. `tools/checkers/openings.py` makes both.
"""

from functools import cache
from typing import NamedTuple

from engines.checkers import notation, rules
from engines.checkers.state import Move, State, opening_position
from engines.core import Line
from engines.core.files import asset
from engines.core.seeded_random import shuffled_by

BALLOT_PLIES = 3
MARGIN = 35  # hundredths of a man: an opening that gives either side more is not played


@cache
def _book(variant: str) -> dict[str, list[str]]:
    rows = map(str.split, asset("books", f"{variant}.txt").read_text(encoding="ascii").splitlines())
    return {position: moves for position, *moves in rows}


def book_lines(state: State, seed: int | None) -> list[Line[Move]]:
    """The book's moves, if any: the best first, or in an order that the seed decides."""
    entries = (entry.split("=") for entry in _book(state.variant).get(notation.format_position(state), ()))
    found = [Line(moves=(notation.parse_move(state, move),), score=int(score)) for move, score in entries]
    return shuffled_by(seed, found)


class Ballot(NamedTuple):
    """`name` is its moves, as in `9-13 21-17 5-9`. `score` is for White, who is to move."""

    name: str
    score: int


@cache
def move_orders() -> dict[State, list[str]]:
    """Every way to each position. The first, which has the lowest squares, names it in the file."""
    orders = {opening_position("english"): [""]}
    for _ in range(BALLOT_PLIES):
        earlier, orders = orders, {}
        for state, ways in earlier.items():
            for move in sorted(rules.moves(state), key=lambda move: move.path):
                longer = [f"{way} {notation.format_move(state, move)}".strip() for way in ways]
                orders.setdefault(rules.advance(state, move), []).extend(longer)
    return orders


@cache
def shipped_ballots() -> tuple[Ballot, ...]:
    rows = asset("books", "ballots.txt").read_text(encoding="ascii").splitlines()
    return tuple(Ballot(name, int(score)) for name, _, score in (row.rpartition(" ") for row in rows))


def playable() -> list[Ballot]:
    return [ballot for ballot in shipped_ballots() if abs(ballot.score) <= MARGIN]


def under_each_name(ballot: Ballot) -> list[Ballot]:
    """The ballot once for each move order that reaches its position."""
    names = next(names for names in move_orders().values() if ballot.name in names)
    return [Ballot(name, ballot.score) for name in names]
