"""When a search on a clock has thought enough: soon if its choice is plain, and late if it is hard."""

from engines.checkers.engine.workspace import Workspace

# The next depth is begun only before this part of the move's share of the clock has gone. It is scaled by:
_USUAL_PART = 0.6
# the part of the states that went into refuting the other moves;
_LEAST_RIVALRY, _RIVALRY_WEIGHT = 0.4, 2.0
# how lately the best move changed;
_DOUBT_WEIGHT, _DOUBT_KEPT = 1.0, 0.6
# and how far the score has fallen, in hundredths of a man.
_ALARMING_FALL = 12


class Pace:
    def __init__(self, share: float) -> None:
        self._share = share
        self._best: int | None = None
        self._doubt = 0.0
        self._scores: list[int] = []

    def has_thought_enough(self, work: Workspace, seconds: float) -> bool:
        """Ask after each depth."""
        best = int(work["ranking"][0])
        self._doubt = self._doubt * _DOUBT_KEPT + (best != self._best)
        self._best = best
        self._scores = [*self._scores[-2:], int(work["root"][best]["score"])]
        rivalry = 1 - int(work["root"][best]["effort"]) / max(1, int(work["states"]))
        alarm = min(max(self._scores[0] - self._scores[-1], 0) / _ALARMING_FALL, 1)
        difficulty = (
            (_LEAST_RIVALRY + _RIVALRY_WEIGHT * rivalry) * (1 + _DOUBT_WEIGHT * self._doubt) * (1 + alarm)
        )
        return seconds >= self._share * _USUAL_PART * difficulty
