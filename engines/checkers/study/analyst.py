"""Runs the many searches of one piece of study, and stops them all at one request."""

import math
import threading
from typing import Any

from engines.checkers import rules
from engines.checkers.engine.scores import DECISIVE, MAN, WIN
from engines.checkers.game import Checkers
from engines.checkers.state import Move, State
from engines.core import Limits, Line, Progress

DEFAULT_LIMITS = Limits(states=500_000)

# The score that gives odds of e to 1, as the evaluation was trained.
_CHANCE_SCALE = 60


class StoppedError(Exception):
    """The analyst was told to stop."""


class Analyst:
    """Searches within `limits`, from any number of threads. `options` go to `Checkers.search`.

    Once stopped it stays so, and every search raises StoppedError: make a new one for each job.
    """

    def __init__(self, limits: Limits = DEFAULT_LIMITS, **options: Any) -> None:
        self.progress = Progress()  # of the latest search, for a live display
        self._limits = limits
        self._options = options
        self._lock = threading.Lock()
        self._running: set[Progress] = set()
        self._stopped = False

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for progress in self._running:
                progress.stop()

    def best_line(self, state: State) -> Line[Move]:
        """The best play, scored for the side to move. It has no moves if the game is over."""
        return self.lines(state, 1)[0]

    def lines(self, state: State, count: int) -> tuple[Line[Move], ...]:
        """The best lines, at least one, each with its own first move."""
        if ending := rules.outcome(state):
            return (Line(moves=(), score=0 if ending.winner is None else -WIN),)
        with self._lock:
            if self._stopped:
                raise StoppedError
            self.progress = progress = Progress()
            self._running.add(progress)
        try:
            result = Checkers().search(
                state, limits=self._limits, progress=progress, lines=count, **self._options
            )
        finally:
            with self._lock:
                self._running.remove(progress)
        if self._stopped:
            raise StoppedError
        return result.lines or (Line(moves=result.moves, score=result.score or 0),)


def win_chance(score: int) -> float:
    """A score as a chance from 0 to 1, with a half for level play."""
    return (1 + math.tanh(score / _CHANCE_SCALE / 2)) / 2


def score_text(score: int) -> str:
    """In men, as `+0.25`, or `won` or `lost` where that is proven."""
    if abs(score) > DECISIVE:
        return "won" if score > 0 else "lost"
    return f"{score / MAN:+.2f}"


def lead(state: State, side: int) -> int:
    """How many more pieces a side has than the other."""
    return state.pieces(side).bit_count() - state.pieces(1 - side).bit_count()
