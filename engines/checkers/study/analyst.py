"""Runs the searches of a review or a problem, which one request can stop, and interprets their scores."""

import math
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engines.checkers import rules
from engines.checkers.engine.scores import DECISIVE, LOGIT, MAN, WIN
from engines.checkers.game import Checkers
from engines.checkers.state import Move, State
from engines.core import Limits, Line, Progress
from engines.core.search import DEPTH

DEFAULT_LIMITS = Limits(states=500_000)

_DEEPER_TIMES, _DEEPER_PLIES = 5, 4
_DRAWN: Line[Move] = Line(moves=(), score=0, verdict="draw")
_LOST: Line[Move] = Line(moves=(), score=-WIN, verdict="loss", plies=0)


class StoppedError(Exception):
    """The analyst was told to stop."""


class Analyst:
    """Searches within `limits`, from any number of threads. `options` go to `Checkers.search`.

    `prepare` is given each position before it is searched, and may block: to await the tablebases, say.
    Once stopped it stays so, and every search raises StoppedError: make a new one for each job.
    """

    def __init__(
        self,
        limits: Limits = DEFAULT_LIMITS,
        *,
        prepare: Callable[[State], object] = lambda state: None,
        **options: Any,
    ) -> None:
        self.progress = Progress()  # of the latest search, for a live display
        self._limits = limits
        self._prepare = prepare
        self._options = options
        self._lock = threading.Lock()
        self._running: set[Progress] = set()
        self._stopped = False

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for progress in self._running:
                progress.stop()

    def best_line(self, state: State, *, deeper: bool = False) -> Line[Move]:
        """The best play, scored for the side to move. It has no moves if the game is over."""
        return self.lines(state, 1, deeper=deeper)[0]

    def lines(self, state: State, count: int, *, deeper: bool = False) -> tuple[Line[Move], ...]:
        """The best lines, at least one, each with its own first move. `deeper` widens the limits."""
        if ending := rules.outcome(state):
            return (_DRAWN if ending.winner is None else _LOST,)
        self._prepare(state)
        limits = _widened(self._limits) if deeper else self._limits
        with self._lock:
            if self._stopped:
                raise StoppedError
            self.progress = progress = Progress()
            self._running.add(progress)
        try:
            result = Checkers().search(state, limits=limits, progress=progress, lines=count, **self._options)
        finally:
            with self._lock:
                self._running.remove(progress)
        if self._stopped:
            raise StoppedError
        return result.lines or (Line(moves=result.moves, score=result.score or 0),)


def _widened(limits: Limits) -> Limits:
    return replace(
        limits,
        depth=limits.depth and min(limits.depth + _DEEPER_PLIES, int(DEPTH.maximum)),
        time=limits.time and limits.time * _DEEPER_TIMES,
        states=limits.states and limits.states * _DEEPER_TIMES,
    )


def win_chance(score: int) -> float:
    """A score as a chance from 0 to 1, with a half for level play."""
    return (1 + math.tanh(score / LOGIT / 2)) / 2


def fall(better_score: int, score: int) -> float:
    """How much of its winning chance a side loses between two scores."""
    return win_chance(better_score) - win_chance(score)


def score_text(score: int) -> str:
    """In men, as `+0.25`, or `won` or `lost` where that is proven."""
    if abs(score) > DECISIVE:
        return "won" if score > 0 else "lost"
    return f"{score / MAN:+.2f}"


def lead(state: State, side: int) -> int:
    """How many more pieces a side has than the other."""
    return state.pieces(side).bit_count() - state.pieces(1 - side).bit_count()


def has_won_material(start: State, state: State, side: int) -> bool:
    """Whether the side, which has just moved, has gained a lead in material and faces no capture."""
    return lead(state, side) > max(lead(start, side), 0) and not rules.captures(state)
