"""Which moves of a game cost a move against perfect play.

A pick never makes a board harder, so it either brings the finish one move nearer or costs exactly one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from engines.colorwalk import rules
from engines.colorwalk.rules import State
from engines.core import Limits, Progress, kernel_cache
from engines.core.progress import StopCause, report, running


@dataclass(frozen=True)
class MoveJudgement:
    """Of the move `played`, the `number`th from 1. `line` is the shortest finish known before it.

    If the move cost one, `better` is the colour that starts that line. Unless `proven`, the verdict only
    compares the best finishes that were found before and after the move.
    """

    number: int
    played: int
    better: int | None
    proven: bool
    line: tuple[int, ...]


@dataclass(frozen=True)
class WalkReview:
    """`judgements` are in the order of play. A review works backwards, so a stopped one lacks the first."""

    judgements: tuple[MoveJudgement, ...]
    stopped_by: StopCause | None = None

    @property
    def mistakes(self) -> tuple[MoveJudgement, ...]:
        return tuple(judgement for judgement in self.judgements if judgement.better is not None)


def review(
    start: State, moves: Sequence[int], progress: Progress | None = None, limits: Limits | None = None
) -> WalkReview:
    """Judge a game, finished or not. `progress.score` counts the moves judged so far.

    This loads the kernels. Raises IllegalMoveError.
    """
    progress, limits = progress or Progress(), limits or Limits()
    estimate = kernel_cache.load("engines.colorwalk.search").estimate
    judgements: list[MoveJudgement] = []
    with running(progress, limits.time, limits.states):
        states = []
        for state in accumulate(moves, rules.play, initial=start):
            if progress.stopped_by:
                return WalkReview((), progress.stopped_by)
            states.append(state)
        after = estimate(states[-1], None, limits, progress)
        for number in range(len(moves), 0, -1):
            played = moves[number - 1]
            if states[number - 1].cells == states[number].cells:
                before, proven = after, True
            else:
                before = estimate(states[number - 1], (played, *after.moves), limits, progress)
                proven = before.lower_bound > len(after.moves) or after.lower_bound >= len(before.moves)
            if progress.stopped_by:
                return WalkReview(tuple(reversed(judgements)), progress.stopped_by)
            better = before.best if before.best != played else None
            judgements.append(MoveJudgement(number, played, better, proven, before.moves))
            report(progress, score=len(judgements))
            after = before
    return WalkReview(tuple(reversed(judgements)))
