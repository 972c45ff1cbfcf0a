"""Can a side give up a man in the opening and come out ahead? Finds every such offer and weighs it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import accumulate
from typing import Literal

from engines.checkers import rules
from engines.checkers.pdn import Record
from engines.checkers.state import SIDES, Move, State, Variant, opening_position
from engines.checkers.study.analyst import Analyst, lead, score_text
from engines.core import Line
from engines.core.workers import map_on_threads

MOST_PLIES = 8

Kind = Literal["sound", "exploits a blunder", "dubious", "unsound"]
KINDS: tuple[Kind, ...] = ("sound", "exploits a blunder", "dubious", "unsound")

# In hundredths of a man, for the side that offers: the least scores of a sound and a dubious gambit,
_SOUND, _DUBIOUS = -30, -60
# and the gift from the other side, in one move or in all, that makes it no real sacrifice.
_BLUNDER = 50
_SOON = 8  # plies
_MARKS: dict[Kind, str] = {"sound": "!", "exploits a blunder": "!", "dubious": "?!", "unsound": "?"}


@dataclass(frozen=True)
class Offer:
    """An opening whose last move gives up a man."""

    start: State
    moves: tuple[Move, ...]

    @property
    def side(self) -> int:
        return (self.start.turn + len(self.moves) - 1) % 2


@dataclass(frozen=True)
class Gambit:
    """An offer, weighed. `score` is for the side that makes it, and `blunder` indexes its moves."""

    offer: Offer
    score: int
    kind: Kind
    continuation: tuple[Move, ...]
    blunder: int | None

    @property
    def wins_it_back(self) -> bool:
        """Whether the expected play soon levels the material, so that the man was only lent."""
        line = self.offer.moves + self.continuation[:_SOON]
        states = list(accumulate(line, rules.advance, initial=self.offer.start))[
            len(self.offer.moves) + 2 :: 2
        ]
        return any(lead(state, self.offer.side) >= 0 and not rules.captures(state) for state in states)


def find_offers(variant: Variant, plies: int) -> list[Offer]:
    """The moves within `plies` that let a man be taken, from level material, with no recapture.

    Of the openings that reach one position only the first is kept, and none is followed once a man
    has been lost.
    """
    start = opening_position(variant, auto_draw=False)
    layer: dict[State, tuple[Move, ...]] = {start: ()}
    offers: dict[State, Offer] = {}
    for _ in range(plies):
        deeper: dict[State, tuple[Move, ...]] = {}
        for state, opening in layer.items():
            for move in rules.moves(state):
                after = rules.advance(state, move)
                if not move.captured and _loses_a_man(after):
                    offers.setdefault(after, Offer(start, (*opening, move)))
                if not lead(after, after.turn) or rules.captures(after):
                    deeper.setdefault(after, (*opening, move))
        layer = deeper
    return list(offers.values())


def _loses_a_man(state: State) -> bool:
    """Whether the side to move can capture and meet no capture in return."""
    return any(not rules.captures(rules.advance(state, capture)) for capture in rules.captures(state))


def weigh(
    offers: Sequence[Offer], analyst: Analyst, threads: int = 1, watch: Callable[[int], object] | None = None
) -> list[Gambit]:
    """The offers ranked by kind and then by score. `watch` is told how many are done."""
    best_line = cache(analyst.best_line)  # openings share their first positions
    gambits = []
    for gambit in map_on_threads(lambda offer: _weighed(offer, best_line), offers, threads):
        gambits.append(gambit)
        if watch:
            watch(len(gambits))
    return sorted(gambits, key=lambda gambit: (KINDS.index(gambit.kind), -gambit.score))


def _weighed(offer: Offer, best_line: Callable[[State], Line[Move]]) -> Gambit:
    offered = reduce(rules.advance, offer.moves, offer.start)
    score, line = -best_line(offered).score, best_line(offered).moves
    # A transposition can cut a line short, and it takes a few moves to show what the man has bought.
    while len(line) < _SOON and (more := best_line(reduce(rules.advance, line, offered)).moves):
        line += more
    if score < _SOUND:
        return Gambit(offer, score, "dubious" if score >= _DUBIOUS else "unsound", line, None)
    blunder = _earlier_blunder(offer, score, best_line)
    return Gambit(offer, score, "sound" if blunder is None else "exploits a blunder", line, blunder)


def _earlier_blunder(offer: Offer, score: int, best_line: Callable[[State], Line[Move]]) -> int | None:
    """The other side's worst move before the offer, if that side had already given the game away."""
    states = accumulate(offer.moves[:-1], rules.advance, initial=offer.start)
    scores = [best_line(state).score * (1 if state.turn == offer.side else -1) for state in states]
    scores[-1] = max(scores[-1], score)  # the search of the offer itself saw further
    gifts = {ply: scores[ply + 1] - scores[ply] for ply in range(len(offer.moves) - 2, -1, -2)}
    if gifts and max(scores[-1], *gifts.values()) >= _BLUNDER:
        return max(gifts, key=gifts.__getitem__)
    return None


def as_records(gambits: Sequence[Gambit]) -> Iterator[Record]:
    """Each gambit as a game: its opening, the offer with its verdict, and the play expected after it."""
    for rank, gambit in enumerate(gambits, 1):
        offer, side = gambit.offer, SIDES[gambit.offer.side]
        tags = {"Event": f"Gambit {rank}: {gambit.kind}, {score_text(gambit.score)} for {side}"}
        record = Record.from_moves(offer.start, offer.moves + gambit.continuation, tags)
        sacrifice = record.plies[len(offer.moves) - 1]
        sacrifice.mark = _MARKS[gambit.kind]
        sacrifice.comment = f"{side} gives up a man. The engine's estimate is {score_text(gambit.score)}."
        if gambit.blunder is not None:
            record.plies[gambit.blunder].mark = "??"
            record.plies[gambit.blunder].comment = "A blunder, on which the sacrifice leans."
        yield record
