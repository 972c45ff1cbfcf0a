"""Watching a search: holding it to a pace that an eye can follow, and seeing what it is doing.

A watched kernel calls back into Python when it ticks. It is paused during the call, so its arrays can be
read safely, and a plain sleep slows it down. Neither changes which states it visits.
"""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from engines.core.progress import (
    HOOK_SLOT,
    STATES_SLOT,
    STRIDE_SLOT,
    TICK_STATES,
    Progress,
    run_stopwatch,
    shared_block,
)
from engines.core.search import Line

_Hook = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)
_STEPS_A_SECOND = 50  # of a paced search, unless it visits fewer states than that
_CATCH_UP_SECONDS = 0.1  # a search that has fallen further behind its pace does not race to make it up
_POLL_SECONDS = 0.02  # while it is paused


@dataclass(frozen=True, kw_only=True)
class SearchSnapshot:
    """A moment of a search. Every line starts from the position that is being searched."""

    line: tuple[Any, ...] = ()  # the moves to the state that is being searched
    best: tuple[Any, ...] = ()  # a puzzle's most promising line so far
    values: tuple[Line[Any], ...] = ()  # of the first moves that have one by now
    states_by_depth: Mapping[int, int] = field(default_factory=dict)
    lower_bound: int = 0  # no solution of a puzzle is shorter
    # In how few moves a piece that may finish has stopped on each cell, and has passed over each.
    reached: Mapping[int, float] = field(default_factory=dict)
    crossed: Mapping[int, float] = field(default_factory=dict)  # 1.5 is part of the way through the second


class Watcher:
    """Watches the search that is given `progress`. Any thread may use it."""

    def __init__(self, progress: Progress, pace: int | None = None) -> None:
        self._progress, self._block = progress, shared_block(progress)
        self.latest = SearchSnapshot()
        self._readers: dict[int, Callable[[], SearchSnapshot]] = {}  # by the thread that runs the kernel
        self._is_wanted = True
        self._due = 0.0
        self._hold_at: int | None = None
        self.has_held = False  # the search back, at any time
        self._failure: Exception | None = None
        self._hook = _Hook(self._on_tick)
        self.pace = pace
        progress._watcher = self

    @property
    def pace(self) -> int | None:
        """States a second, or None for full speed. It may be changed while the search runs."""
        return self._pace

    @pace.setter
    def pace(self, pace: int | None) -> None:
        self._pace = pace
        self._arm()

    @property
    def hold_at(self) -> int | None:
        """The count of states at which the search waits: 0 pauses it at once, and None lets it go on."""
        return self._hold_at

    @hold_at.setter
    def hold_at(self, states: int | None) -> None:
        self._hold_at = states
        self._arm()

    def step(self) -> None:
        """Let a paused search visit one more state."""
        self.hold_at = max(self._hold_at or 0, self._progress.states) + 1

    @property
    def _is_slowed(self) -> bool:
        return bool(self._pace) or self._hold_at is not None

    def snapshot(self) -> SearchSnapshot:
        """The latest snapshot. Asking for it makes the search take another."""
        self._is_wanted = True
        self._arm()
        return self.latest

    def _arm(self) -> None:
        self.has_held |= self._is_slowed
        if self._hold_at is None:
            pace = self._pace
            self._block[STRIDE_SLOT] = min(pace // _STEPS_A_SECOND or 1, TICK_STATES) if pace else TICK_STATES
        self._block[HOOK_SLOT] = ctypes.cast(self._hook, ctypes.c_void_p).value or 0

    def _on_tick(self, states: int) -> int:
        """Count new states at the pace, and return how many are left for the caller to count at once."""
        if self._is_slowed:
            run_stopwatch(self._progress, is_running=False)  # so that waiting uses up no limit on time
            while states and self._is_slowed and not self._progress.stopped_by:
                step = min(states, self._block[STRIDE_SLOT])
                self._block[STATES_SLOT] += step
                states -= step
                self._snapshot_if_wanted()
                self._keep_pace(step)
                self._wait_while_held()
            run_stopwatch(self._progress, is_running=True)
        if not self._is_slowed:
            self._block[HOOK_SLOT] = 0  # every call waits for the interpreter's lock, so make few
            self._snapshot_if_wanted()
            if self._is_slowed or self._is_wanted:  # by another thread, just now
                self._arm()
        return states

    def _keep_pace(self, states: int) -> None:
        if (pace := self._pace) and self._hold_at is None:
            now = time.perf_counter()
            self._due = max(self._due or now, now - _CATCH_UP_SECONDS) + states / pace
            if self._due > now:
                time.sleep(self._due - now)

    def _wait_while_held(self) -> None:
        progress = self._progress
        while (count := self._hold_at) is not None and progress.states >= count and not progress.stopped_by:
            self._block[STRIDE_SLOT] = 1
            self._snapshot_if_wanted()
            time.sleep(_POLL_SECONDS)
            self._arm()  # which restores the stride, if the hold has ended

    def _snapshot_if_wanted(self) -> None:
        if self._is_wanted and (read := self._readers.get(threading.get_ident())):
            self._is_wanted = False
            try:
                self.latest = read()
            except Exception as error:  # it cannot pass through a kernel, so `showing` raises it
                self._failure = error
                self._progress.stop()

    @contextmanager
    def _reading(self, read: Callable[[], SearchSnapshot]) -> Iterator[None]:
        self._readers[threading.get_ident()] = read
        try:
            yield
        finally:
            del self._readers[threading.get_ident()]
        if self._failure:
            raise self._failure
        self.latest = read()


def watcher_of(progress: Progress) -> Watcher | None:
    watcher: Watcher | None = progress._watcher
    return watcher


@contextmanager
def showing(progress: Progress, read: Callable[[], SearchSnapshot]) -> Iterator[None]:
    """For a search: if it is watched, `read` is called at some of this thread's ticks, and at the end."""
    if watcher := watcher_of(progress):
        with watcher._reading(read):
            yield
    else:
        yield


def count_states(progress: Progress, states: int) -> None:
    """The `tick` of Python code: count states that no kernel has, and keep to a watcher's pace."""
    if (watcher := watcher_of(progress)) and shared_block(progress)[HOOK_SLOT]:
        states = watcher._on_tick(states)
    shared_block(progress)[STATES_SLOT] += states


def states_by_pass(starts: Mapping[int, int], states: int) -> dict[int, int]:
    """For a search that begins afresh at each depth: `starts` has the count of states as each one began."""
    spans = pairwise([*starts.values(), states])
    return {depth: last - first for depth, (first, last) in zip(starts, spans, strict=True)}
