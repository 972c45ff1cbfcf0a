"""Decides when a search on a clock stops: soon if its choice is easy, and late if it is hard."""

from engines.checkers.engine.workspace import Workspace

# Another depth is begun only before this part of the move's share of the clock has gone.
_OPTIMUM_PART = 0.6
# That part grows with the fraction of the states that went into refuting the other moves,
_LEAST_EFFORT_FACTOR, _EFFORT_WEIGHT = 0.4, 2.0
# with recent changes of the best move,
_INSTABILITY_DECAY = 0.6
# and with a falling score, up to a fall of this many hundredths of a man.
_LARGEST_FALL = 12


class TimeManager:
    """`share` is the seconds that the clock allows for an ordinary move."""

    def __init__(self, share: float) -> None:
        self._share = share
        self._best: int | None = None
        self._instability = 0.0
        self._scores: list[int] = []

    def should_stop(self, work: Workspace, seconds: float) -> bool:
        """Call it once after each depth."""
        best = int(work["ranking"][0])
        self._instability = self._instability * _INSTABILITY_DECAY + (best != self._best)
        self._best = best
        self._scores = [*self._scores[-2:], int(work["root"][best]["score"])]
        effort_on_others = 1 - int(work["root"][best]["effort"]) / max(1, int(work["states"]))
        effort_factor = _LEAST_EFFORT_FACTOR + _EFFORT_WEIGHT * effort_on_others
        fall = min(max(self._scores[0] - self._scores[-1], 0) / _LARGEST_FALL, 1)
        return seconds >= self._share * _OPTIMUM_PART * effort_factor * (1 + self._instability) * (1 + fall)
