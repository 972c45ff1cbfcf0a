"""Alpha-beta in plain Python, with a person's evaluation at its leaves."""

from collections.abc import Sequence
from math import copysign, inf
from typing import Any

from engines.core.plugins.calls import Caller
from engines.core.plugins.limits import LARGEST_SCORE
from engines.core.progress import Progress, report
from engines.core.search import Line, Result
from engines.core.watching import SearchSnapshot, count_states, showing

# A win is worth _WIN less the plies until it comes, which is more than any evaluation.
_WIN, _LARGEST_EVALUATION = 1e15, 1e14
_WIN_SCORE = LARGEST_SCORE + 100_000

_Valued = tuple[float, tuple[Any, ...]]  # a value, and the line that leads to it


class _StoppedError(Exception):
    pass


class AlphaBeta:
    """Tries the first moves in the order given, and keeps the earliest of equals. It claims no verdict."""

    def __init__(
        self, caller: Caller, root: Any, moves: Sequence[Any], lines: int, progress: Progress
    ) -> None:
        self._caller, self._game, self._progress = caller, caller.game, progress
        self._root, self._first_moves, self._lines = root, moves, lines
        self._path: list[Any] = []
        self._ranked: list[_Valued] = []  # the first moves of this pass so far, the best first
        self._met_horizon = False

    def search(self, depths: Sequence[int]) -> Result[Any]:
        """A pass at each depth, until one sees how the game ends."""
        finished: list[_Valued] = []
        reached = 0
        with showing(self._progress, self._snapshot):
            for depth in depths:
                report(self._progress, depth=depth)
                try:
                    self._rank_first_moves(depth)
                except _StoppedError:
                    return self._result(finished or self._ranked, reached, is_stopped=True)
                finished, reached = self._ranked, depth
                result = self._result(finished, reached)
                report(self._progress, moves=result.moves, score=result.score, lines=result.lines)
                if not self._met_horizon or abs(finished[0][0]) > _LARGEST_EVALUATION:
                    break
        return result

    def _rank_first_moves(self, depth: int) -> None:
        self._ranked, self._met_horizon = [], False
        count_states(self._progress, 1)
        for move in self._first_moves:
            alpha = self._ranked[self._lines - 1][0] if len(self._ranked) >= self._lines else -inf
            valued = self._after(self._root, move, depth, alpha, inf)
            self._ranked = sorted([*self._ranked, valued], key=lambda other: -other[0])

    def _after(self, state: Any, move: Any, depth: int, alpha: float, beta: float) -> _Valued:
        """What a move is worth to the side that makes it."""
        if self._progress.stopped_by:
            raise _StoppedError
        self._path.append(move)
        count_states(self._progress, 1)
        value, line = self._negamax(self._game.play(state, move), depth - 1, -beta, -alpha)
        self._path.pop()
        return -value, (move, *line)

    def _negamax(self, state: Any, depth: int, alpha: float, beta: float) -> _Valued:
        if outcome := self._game.outcome(state):
            sign = 0 if outcome.winner is None else 1 if outcome.winner == self._game.turn(state) else -1
            return sign * (_WIN - len(self._path)), ()
        if not depth:
            self._met_horizon = True
            return max(-_LARGEST_EVALUATION, min(self._caller.number(state), _LARGEST_EVALUATION)), ()
        best: _Valued = -inf, ()
        for move in self._game.moves(state):
            valued = self._after(state, move, depth, max(alpha, best[0]), beta)
            best = valued if valued[0] > best[0] else best
            if best[0] >= beta:
                break
        return best

    def _snapshot(self) -> SearchSnapshot:
        return SearchSnapshot(line=tuple(self._path), values=tuple(map(_as_line, self._ranked)))

    def _result(self, ranked: list[_Valued], depth: int, *, is_stopped: bool = False) -> Result[Any]:
        lines = tuple(map(_as_line, ranked[: self._lines]))
        return Result(
            status="stopped" if is_stopped else "solved",
            moves=lines[0].moves if lines else (self._first_moves[0],),
            depth=depth,
            stopped_by=self._progress.stopped_by if is_stopped else None,
            score=lines[0].score if lines else None,
            lines=lines,
        )


def _as_line(valued: _Valued) -> Line[Any]:
    value, moves = valued
    is_decided = abs(value) > _LARGEST_EVALUATION
    size = _WIN_SCORE - len(moves) if is_decided else min(abs(value) * 100, LARGEST_SCORE)
    return Line(moves=moves, score=round(copysign(size, value)))
