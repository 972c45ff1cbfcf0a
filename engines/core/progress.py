"""The block of live figures through which one thread watches and stops another's search."""

import threading
import time
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

StopCause = Literal["request", "time", "memory", "depth", "states"]

# The slots of the block that kernels share with Python.
STOP_SLOT, STATES_SLOT, STATE_LIMIT_SLOT, DEPTH_SLOT, STRIDE_SLOT, HOOK_SLOT = range(6)
# The stride: states between two ticks. Often enough to stop within a millisecond, too seldom to cost.
TICK_STATES = 1024
_NO_STATE_LIMIT = 2**62
_SHORTEST_WAIT = 0.001  # seconds


class Progress:
    """Live figures of one search. Any thread may read them, or call `stop`."""

    def __init__(self) -> None:
        self._block = array("q", [0, 0, _NO_STATE_LIMIT, 0, TICK_STATES, 0])
        self._watcher: Any = None  # see engines.core.watching
        self._cause: StopCause | None = None
        # The seconds so far and, while it runs, since when. They change together, so they are one value.
        self._stopwatch: tuple[float, float | None] = 0.0, None
        self.moves: tuple[Any, ...] = ()
        self.score: int | None = None
        self.lines: tuple[Any, ...] = ()

    @property
    def states(self) -> int:
        return self._block[STATES_SLOT]

    @property
    def depth(self) -> int:
        return self._block[DEPTH_SLOT]

    @property
    def seconds(self) -> float:
        counted, since = self._stopwatch
        return counted if since is None else counted + time.perf_counter() - since

    @property
    def stopped_by(self) -> StopCause | None:
        """Why the search must end early, or None while it may go on."""
        if self._cause is None and self.states >= self._block[STATE_LIMIT_SLOT]:
            return "states"
        return self._cause

    def stop(self, cause: StopCause = "request") -> None:
        """Make the search return soon with the best that it has. Works before it starts, too."""
        self._cause = self._cause or cause
        self._block[STOP_SLOT] = 1


def report(
    progress: Progress,
    *,
    depth: int | None = None,
    moves: Sequence[Any] | None = None,
    score: int | None = None,
    lines: Sequence[Any] | None = None,
) -> None:
    """Publish the best that a search has so far."""
    if depth is not None:
        progress._block[DEPTH_SLOT] = depth
    if moves is not None:
        progress.moves = tuple(moves)
    if score is not None:
        progress.score = score
    if lines is not None:
        progress.lines = tuple(lines)


def shared_block(progress: Progress) -> "array[int]":
    return progress._block


def limit_states(progress: Progress, states: int | None) -> None:
    progress._block[STATE_LIMIT_SLOT] = states or _NO_STATE_LIMIT


def run_stopwatch(progress: Progress, *, is_running: bool) -> None:
    progress._stopwatch = progress.seconds, time.perf_counter() if is_running else None


@contextmanager
def running(progress: Progress, seconds: float | None, states: int | None) -> Iterator[None]:
    """Time a search, and stop it at its limits."""
    limit_states(progress, states)
    progress._stopwatch, ended = (0.0, time.perf_counter()), threading.Event()
    if seconds:
        threading.Thread(target=_stop_in_time, args=(progress, seconds, ended), daemon=True).start()
    try:
        yield
    finally:
        run_stopwatch(progress, is_running=False)
        ended.set()


def _stop_in_time(progress: Progress, seconds: float, ended: threading.Event) -> None:
    """It may have to wait more than once, since a watcher stops the stopwatch while it holds a search."""
    while (left := seconds - progress.seconds) > 0:
        if ended.wait(max(left, _SHORTEST_WAIT)):
            return
    progress.stop("time")
