"""The computer's players in a match: which ways each level notices, when, and how often it miscounts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.core.seeded_random import SeededRandom
from engines.ricochet.ways import Way, helpers_of

TIMER_SECONDS = 60
PATIENCE_SECONDS = 240  # after which a rival that has found nothing gives up
_FEWEST_MISCOUNTED = 5  # moves
_LUCKY_IDEAS = 25  # in 100 chips that a rival would otherwise give up
_POOR_BY = 2  # moves


class Find(NamedTuple):
    """A way that a rival notices. It bids `moves`, which is one too few if it has miscounted."""

    seconds: float
    moves: int
    way: Way


@dataclass(frozen=True)
class RivalLevel:
    """Each helper makes a way `helper_cost` times as slow to work out, and as unlikely to be tried."""

    description: str
    seconds_a_move: float
    helper_cost: float
    miscounts: int  # in 100 bids

    def finds(self, ways: Sequence[Way], rng: SeededRandom) -> Iterator[Find]:
        """Ever shorter ones among the ways, which are given shortest first."""
        if ways and not self.seconds_a_move:
            yield Find(0.0, len(ways[0]), ways[0])
            return
        seconds, patience = 0.0, float(PATIENCE_SECONDS)
        unseen = [way for way in ways if len(way) > len(ways[0])] or ways  # the best is never obvious
        while unseen:
            way = min(unseen, key=lambda way: self._cost(way) * _luck(rng))
            seconds += self.seconds_a_move * len(way) * self._cost(way) * _luck(rng)
            if seconds >= patience:
                if rng.below(100) >= _LUCKY_IDEAS:
                    return
                seconds = patience * (85 + rng.below(15)) / 100
            moves = len(way) - (len(way) >= _FEWEST_MISCOUNTED and rng.below(100) < self.miscounts)
            yield Find(round(seconds, 2), moves, way)
            unseen, patience = [way for way in ways if len(way) < moves], math.inf

    def _cost(self, way: Way) -> float:
        return self.helper_cost ** len(helpers_of(way))


def hurried(finds: Sequence[Find], first_bid: int, timer_started: float) -> Sequence[Find]:
    """If a rival's first find is well below the first bid but would miss the timer, it comes sooner."""
    if not finds or finds[0].moves > first_bid - _POOR_BY:
        return finds
    if (late := finds[0].seconds - timer_started) < TIMER_SECONDS:
        return finds
    seconds = timer_started + TIMER_SECONDS / 2 * (1 + late / PATIENCE_SECONDS)
    return [finds[0]._replace(seconds=min(round(seconds, 2), timer_started + TIMER_SECONDS - 1))]


def _luck(rng: SeededRandom) -> float:
    return (50 + rng.below(101)) / 100


LEVELS = {
    "novice": RivalLevel("Slow, seldom thinks of a helper, and often miscounts", 25, 2, 15),
    "casual": RivalLevel("Prefers one robot alone, and sometimes miscounts", 10, 1.7, 10),
    "keen": RivalLevel("Uses helpers, and often improves on its first bid", 6.5, 1.4, 5),
    "expert": RivalLevel("Quick, and usually finds the shortest way in time", 4, 1.2, 2),
    "oracle": RivalLevel("Bids the optimum at once", 0, 1, 0),
}
