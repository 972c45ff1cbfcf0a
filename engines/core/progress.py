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


class Progress:
    """Live figures of one search. Any thread may read them, or call `stop`."""

    def __init__(self) -> None:
        self._block = array("q", [0, 0, _NO_STATE_LIMIT, 0, TICK_STATES, 0])
        self._watcher: Any = None  # see engines.core.watching
        self._cause: StopCause | None = None
        self._began: float | None = None
        self._ended: float | None = None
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
        if self._began is None:
            return 0.0
        return (self._ended or time.perf_counter()) - self._began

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


@contextmanager
def running(progress: Progress, seconds: float | None, states: int | None) -> Iterator[None]:
    """Time a search, and stop it at its limits."""
    progress._block[STATE_LIMIT_SLOT] = states or _NO_STATE_LIMIT
    alarm = threading.Timer(seconds, progress.stop, ["time"]) if seconds else None
    progress._began, progress._ended = time.perf_counter(), None
    if alarm:
        alarm.daemon = True
        alarm.start()
    try:
        yield
    finally:
        progress._ended = time.perf_counter()
        if alarm:
            alarm.cancel()
