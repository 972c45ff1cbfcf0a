"""Runs sweeps within the limits of memory and threads, and keeps what they find."""

import os
from collections.abc import Sequence
from functools import partial

import numpy as np

from engines.colorwalk import sweeps
from engines.colorwalk.graph import Graph
from engines.colorwalk.lanes import LANES, Rows, aligned
from engines.core import Limits, Progress, Result
from engines.core.counters import counters_of
from engines.core.progress import report
from engines.core.watching import SearchSnapshot, count_states, showing, watcher_of
from engines.core.workers import map_on_threads

_WIDEST = 4_000_000  # any wider, and one pass over a layer would delay a stop
_CHILDREN_A_THREAD = 2 * LANES  # in a full layer; fewer are not worth sharing
_HELPER_BYTES = sweeps.WORKSPACE.itemsize
_HELPERS_SHARE = 8  # threads after the first get at most one part in this many of the memory


def _start(graph: Graph) -> Rows:
    regions, colours = int(graph["regions"]), int(graph["colours"])
    reached = np.zeros(-(-(regions + colours) // 64) * 64, np.bool_)
    reached[: graph["horizon"][1]] = True
    reached[regions : regions + colours] = graph["last_of_colour"][1 : colours + 1] == 0
    return np.packbits(reached, bitorder="little").view(np.int64).reshape(1, -1)


def _threads(limits: Limits, progress: Progress) -> int:
    """Only one thread can be paced, and more than there are cores would wait for one another."""
    affordable = 1 + (limits.memory << 20) // (_HELPERS_SHARE * _HELPER_BYTES)
    return 1 if watcher_of(progress) else min(limits.threads, os.cpu_count() or 1, affordable)


class Solver:
    """Closes the `gap` between the best solution and the lower bound."""

    def __init__(self, graph: Graph, known: Sequence[int], limits: Limits, progress: Progress) -> None:
        self._graph, self._progress, self._counters = graph, progress, counters_of(progress)
        self._start, self._colours = _start(graph), int(graph["colours"])
        self._threads = _threads(limits, progress)
        self._bytes = (limits.memory << 20) - (self._threads - 1) * _HELPER_BYTES
        self._workspaces = [aligned((1,), sweeps.WORKSPACE)[0] for _ in range(self._threads)]
        self._is_cramped = False
        self._best, self._lower_bound = tuple(known), int(np.count_nonzero(graph["last_of_colour"][1:]))
        report(progress, depth=self._lower_bound, moves=self._best)
        count_states(progress, 1)  # the start

    @property
    def gap(self) -> int:
        return len(self._best) - self._lower_bound

    @property
    def is_done(self) -> bool:
        return not self.gap or self._is_cramped or bool(self._progress.stopped_by)

    def result(self) -> Result[int]:
        cause = self._progress.stopped_by or ("memory" if self._is_cramped else None)
        return Result(
            status="solved",
            moves=self._best,
            depth=self._lower_bound,
            optimal=not self.gap,
            lower_bound=self._lower_bound,
            stopped_by=cause if self.gap else None,
        )

    def sweep(self, width: int) -> None:
        """As near to that width as memory allows, unless there is no more to do."""
        if self.is_done:
            return
        per_state = sweeps.bytes_per_state(self._colours, self._start.shape[1], len(self._best))
        widest = min(max(self._bytes // per_state, 1), _WIDEST)
        self._is_cramped, width = width > widest, min(width, widest)
        sweep = sweeps.new_sweep(self._start, self._colours, width, len(self._best), self._lower_bound)
        threads = min(self._threads, width * self._colours // _CHILDREN_A_THREAD)
        with showing(self._progress, partial(self._snapshot, sweep)):
            made = self._go_on(sweep, 0, threads)
            while made:
                made = self._go_on(sweep, made, threads)
        status = sweep.status[0]
        self._lower_bound = int(status["lower_bound"])
        if status["to_beat"] < len(self._best):
            self._best = sweeps.leading_line(sweep, self._colours)
            report(self._progress, moves=self._best)

    def _go_on(self, sweep: sweeps.Sweep, made: int, threads: int) -> int:
        work = partial(sweeps.go_on, self._counters, self._graph, sweep, made)
        if threads > 1:
            return min(map_on_threads(work, self._workspaces[:threads], threads))
        return work(self._workspaces[0])

    def _snapshot(self, sweep: sweeps.Sweep) -> SearchSnapshot:
        line = sweeps.leading_line(sweep, self._colours)
        return SearchSnapshot(best=line, line=line)
