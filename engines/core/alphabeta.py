"""Alpha-beta in plain Python, for any two-player game and any evaluation.

It is the default search of a game that has none of its own, and the search around a person's evaluation.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from math import copysign, inf
from typing import Any, NamedTuple

from engines.core.options import Options
from engines.core.progress import Progress, report
from engines.core.search import DEPTH, LARGEST_SCORE, Limits, Line, Result, Rules, Verdict, result_of
from engines.core.seeded_random import shuffled_by
from engines.core.watching import SearchSnapshot, count_states, showing

# A win is worth _WIN less the plies until it comes, which is more than any evaluation.
_WIN, _LARGEST_EVALUATION = 1e15, 1e14
_WIN_SCORE = LARGEST_SCORE + 100_000


class _Value(NamedTuple):
    """What a position is worth to one side, and the line that leads there.

    The two flags are proven from finished games alone, so they hold whatever the evaluation says.
    """

    value: float
    line: tuple[Any, ...] = ()
    cannot_lose: bool = False
    cannot_win: bool = False

    @property
    def is_decided(self) -> bool:
        return abs(self.value) > _LARGEST_EVALUATION

    @property
    def is_safe_draw(self) -> bool:
        return self.value == 0 and self.cannot_lose


class _SearchStoppedError(Exception):
    pass


class AlphaBetaSearch:
    """One search. Of equal moves it keeps the earliest, so the `seed` option shuffles the first moves.

    `evaluate` scores an unfinished state for its side to move. Without `prunes` this is plain minimax.
    Without `proves` it claims no verdict.
    """

    def __init__(
        self,
        game: Rules,
        evaluate: Callable[[Any], float],
        progress: Progress,
        options: Options,
        *,
        proves: bool,
        prunes: bool = True,
    ) -> None:
        self._game, self._evaluate, self._progress = game, evaluate, progress
        self._seed, self._lines = options.get("seed"), options.get("lines") or 1
        self._proves, self._prunes = proves, prunes
        self._path: list[Any] = []
        self._by_depth: Counter[int] = Counter()
        self._ranked: list[_Value] = []  # the first moves of this pass so far, the best first
        self._met_horizon = False

    def search(self, root: Any, limits: Limits) -> Result[Any]:
        """Under a limit of time or states it deepens a ply at a time, so that a stop leaves an answer."""
        if self._game.outcome(root):
            count_states(self._progress, 1)
            return self._result([self._negamax(root, 0, -inf, inf)], 0)
        moves = shuffled_by(self._seed, self._game.moves(root))
        last = limits.depth or int(DEPTH.maximum)
        finished: list[_Value] = []
        reached = 0
        with showing(self._progress, self._snapshot):
            for depth in range(1 if limits.time or limits.states else last, last + 1):
                report(self._progress, depth=depth)
                try:
                    self._rank_first_moves(root, moves, depth)
                except _SearchStoppedError:
                    cause = self._progress.stopped_by
                    if ranked := finished or self._ranked:
                        return replace(self._result(ranked, reached), status="stopped", stopped_by=cause)
                    return Result(status="stopped", moves=(moves[0],), stopped_by=cause)
                finished, reached = self._ranked, depth
                result = self._result(finished, reached)
                report(self._progress, moves=result.moves, score=result.score, lines=result.lines)
                if not self._met_horizon or self._is_settled(result):
                    break
        return result

    def _is_settled(self, result: Result[Any]) -> bool:
        """Whether a deeper pass could add nothing."""
        if self._proves:
            return bool(result.verdict) and all(line.verdict for line in result.lines)
        return self._ranked[0].is_decided

    def _rank_first_moves(self, root: Any, moves: list[Any], depth: int) -> None:
        self._ranked, self._met_horizon = [], False
        count_states(self._progress, 1)
        for move in moves:
            alpha = self._ranked[self._lines - 1].value if len(self._ranked) >= self._lines else -inf
            found = self._after(root, move, depth, alpha, inf)
            self._ranked = sorted([*self._ranked, found], key=self._preference, reverse=True)

    def _preference(self, found: _Value) -> tuple[float, bool]:
        """A proven draw comes before a move that only looks even."""
        return found.value, self._proves and found.is_safe_draw

    def _after(self, state: Any, move: Any, depth: int, alpha: float, beta: float) -> _Value:
        """What a move is worth to the side that makes it."""
        if self._progress.stopped_by:
            raise _SearchStoppedError
        self._path.append(move)
        self._by_depth[len(self._path)] += 1
        count_states(self._progress, 1)
        after = self._game.play(state, move)
        if self._game.turn(after) == self._game.turn(state):  # some games give a side another move
            value, line, cannot_lose, cannot_win = self._negamax(after, depth - 1, alpha, beta)
        else:
            value, line, cannot_win, cannot_lose = self._negamax(after, depth - 1, -beta, -alpha)
            value = -value
        self._path.pop()
        return _Value(value, (move, *line), cannot_lose, cannot_win)

    def _negamax(self, state: Any, depth: int, alpha: float, beta: float) -> _Value:
        """What a state is worth to its side to move. A value outside the window is only a bound."""
        if outcome := self._game.outcome(state):
            sign = 0 if outcome.winner is None else 1 if outcome.winner == self._game.turn(state) else -1
            return _Value(sign * (_WIN - len(self._path)), (), sign >= 0, sign <= 0)
        if not depth:
            self._met_horizon = True
            return _Value(max(-_LARGEST_EVALUATION, min(self._evaluate(state), _LARGEST_EVALUATION)))
        best, cannot_lose, cannot_win = _Value(-inf), False, True
        for move in self._game.moves(state):
            if self._prunes and best.value >= beta:
                cannot_win = False  # a move that is skipped might win
                break
            found = self._after(state, move, depth, max(alpha, best.value), beta)
            best = found if found.value > best.value else best
            cannot_lose |= found.cannot_lose
            cannot_win &= found.cannot_win
        return _Value(best.value, best.line, cannot_lose, cannot_win)

    def _snapshot(self) -> SearchSnapshot:
        values = tuple(map(self._as_line, self._ranked[: self._lines]))
        return SearchSnapshot(line=tuple(self._path), values=values, states_by_depth=dict(self._by_depth))

    def _result(self, ranked: list[_Value], depth: int) -> Result[Any]:
        """Its own verdict is for the position, and so heeds every first move."""
        best = self._as_line(ranked[0]._replace(cannot_win=all(found.cannot_win for found in ranked)))
        lines = tuple(self._as_line(found) for found in ranked[: self._lines] if found.line)
        return replace(result_of([best], depth), lines=lines)

    def _as_line(self, found: _Value) -> Line[Any]:
        plies = len(found.line)
        size = _WIN_SCORE - plies if found.is_decided else min(abs(found.value) * 100, LARGEST_SCORE)
        score = round(copysign(size, found.value))
        if self._proves and found.is_decided:
            verdict: Verdict = "win" if score > 0 else "loss"
            return Line(moves=found.line, score=score, verdict=verdict, plies=plies)
        is_draw = self._proves and found.cannot_lose and found.cannot_win
        return Line(moves=found.line, score=score, verdict="draw" if is_draw else None)
