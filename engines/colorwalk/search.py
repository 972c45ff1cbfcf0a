"""Runs Color Walk's algorithms: it sets up their kernels, and keeps them within the limits.

Each algorithm finishes the board, greedily if it is stopped on the way.
"""

import os
import secrets
import sys
from collections.abc import Sequence
from functools import partial

import numpy as np

from engines.colorwalk import sweeps, walk
from engines.colorwalk.graph import Graph, graph_of
from engines.colorwalk.lanes import LANES, Numbers, Rows
from engines.colorwalk.rules import State
from engines.colorwalk.strategies import GREEDY, LOOK_AHEADS, STRATEGIES, Method, Stage
from engines.core import Limits, Progress, Result
from engines.core.counters import counters_of
from engines.core.intrinsics import aligned
from engines.core.options import Options
from engines.core.progress import report
from engines.core.watching import SearchSnapshot, count_states, showing, watcher_of
from engines.core.workers import map_on_threads

# A sweep's time grows with its width and with the square of the regions. This much takes under a second.
_ESTIMATE_EFFORT = 4 * 10**9
_FIRST_WIDTH, _WIDENING = 50, 8
# Each move of the gap takes about this many times the width to close.
_WIDTH_PER_MOVE = 4
_PROVABLE_GAP = 4
_WIDEST = 4_000_000  # any wider, and one pass over a layer would delay a stop
_CHILDREN_A_THREAD = 2 * LANES  # in a full layer; fewer are not worth sharing
_THREAD_BYTES = sweeps.WORKSPACE.itemsize
_THREADS_SHARE = 8  # threads after the first get at most one part in this many of the memory

_DEEPEST_UNWATCHED = 5  # a deeper look-ahead is slow enough to publish each of its moves


def search(state: State, algorithm: str, limits: Limits, progress: Progress, options: Options) -> Result[int]:
    graph = graph_of(state)
    player = _StrategyPlayer(graph, state)
    if algorithm not in STRATEGIES:
        solver = _SweepSolver(graph, player.finish(), limits, progress)
        return solver.beam(options["width"]) if algorithm == "beam" else solver.astar()
    for stage in STRATEGIES[algorithm].stages:
        player.play(stage, limits, progress, options["seed"])
    stopped_by = None if player.has_finished else progress.stopped_by
    moves = player.finish()
    report(progress, moves=moves)
    return Result(
        status="solved", moves=moves, depth=progress.depth, optimal=not moves, stopped_by=stopped_by
    )


def estimate(state: State, known: Sequence[int] | None, limits: Limits, progress: Progress) -> Result[int]:
    """`astar` with a bounded effort. It keeps a `known` solution unless it finds a shorter one."""
    graph = graph_of(state)
    widest = _ESTIMATE_EFFORT // int(graph["regions"]) ** 2
    known = known or _StrategyPlayer(graph, state).finish()
    return _SweepSolver(graph, known, limits, progress).astar(widest)


def _words_of(graph: Graph, bits: int) -> Numbers:
    """A bitset with room for the graph's regions and a flag for each colour."""
    words = -(-int(graph["regions"] + graph["colours"]) // 64)
    return np.frombuffer(bits.to_bytes(8 * words, "little"), "<i8")


def _first_layer(graph: Graph) -> Rows:
    left = graph["last_of_colour"][1 : graph["colours"] + 1].tolist()
    finished = sum(1 << flag for flag, last in enumerate(left, int(graph["regions"])) if not last)
    return _words_of(graph, finished | (1 << int(graph["horizon"][1])) - 1).reshape(1, -1)


def _threads(limits: Limits, progress: Progress) -> int:
    """Only one thread can be paced, and more than there are cores would wait for one another."""
    affordable = 1 + (limits.memory << 20) // (_THREADS_SHARE * _THREAD_BYTES)
    return 1 if watcher_of(progress) else min(limits.threads, os.cpu_count() or 1, affordable)


class _SweepSolver:
    """Runs sweeps to close the gap between the best solution, at first `known`, and the lower bound."""

    def __init__(self, graph: Graph, known: Sequence[int], limits: Limits, progress: Progress) -> None:
        self._graph, self._progress, self._counters = graph, progress, counters_of(progress)
        self._start, self._colours = _first_layer(graph), int(graph["colours"])
        self._threads = _threads(limits, progress)
        self._bytes = (limits.memory << 20) - (self._threads - 1) * _THREAD_BYTES
        self._workspaces = [aligned((1,), sweeps.WORKSPACE)[0] for _ in range(self._threads)]
        self._is_out_of_memory = False
        self._best, self._lower_bound = tuple(known), int(np.count_nonzero(graph["last_of_colour"][1:]))
        report(progress, depth=self._lower_bound, moves=self._best)
        count_states(progress, 1)  # the start

    def beam(self, width: int) -> Result[int]:
        """A wide beam starts with a narrow one, so that it has a good answer if it is stopped."""
        if width > 10 * _FIRST_WIDTH:
            self._sweep(_FIRST_WIDTH)
        self._sweep(width)
        return self._result()

    def astar(self, widest: int = sys.maxsize) -> Result[int]:
        """Ever wider beams improve the solution until the gap is small. A wide sweep then proves it.

        Room that a sweep does not need costs nothing, whereas a sweep that is just too narrow is wasted.
        """
        self._sweep(width := _FIRST_WIDTH)
        while not self._is_done and width * _WIDENING <= widest:
            growth = _WIDTH_PER_MOVE ** (self._gap + 2) if self._gap <= _PROVABLE_GAP else _WIDENING
            self._sweep(width := min(width * growth, widest))
        return self._result()

    @property
    def _gap(self) -> int:
        return len(self._best) - self._lower_bound

    @property
    def _is_done(self) -> bool:
        return not self._gap or self._is_out_of_memory or bool(self._progress.stopped_by)

    def _result(self) -> Result[int]:
        cause = self._progress.stopped_by or ("memory" if self._is_out_of_memory else None)
        return Result(
            status="solved",
            moves=self._best,
            depth=self._lower_bound,
            optimal=not self._gap,
            lower_bound=self._lower_bound,
            stopped_by=cause if self._gap else None,
        )

    def _sweep(self, width: int) -> None:
        """Sweep at that width, or the widest that memory allows, unless the search is over."""
        if self._is_done:
            return
        per_state = sweeps.bytes_per_state(self._colours, self._start.shape[1], len(self._best))
        widest = min(max(self._bytes // per_state, 1), _WIDEST)
        self._is_out_of_memory, width = width > widest, min(width, widest)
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
        """Its states at each depth are those that this sweep has kept."""
        line, status = sweeps.leading_line(sweep, self._colours), sweep.status[0]
        kept = dict(enumerate(np.diff(sweep.history_ends[: status["made"] + 1]).tolist(), 1))
        return SearchSnapshot(
            best=line, line=line, states_by_depth=kept, lower_bound=int(status["lower_bound"])
        )


def _first_node(graph: Graph, state: State) -> walk.Node:
    touching = _words_of(graph, (1 << int(graph["horizon"][1])) - 2)
    node = np.zeros(walk.CLEARED + 2 * len(touching), np.int64)
    node[walk.LEFT], node[walk.MADE], node[walk.CLEARED] = state.cells_left, state.moves_made, 1
    node[walk.TOUCHING :: 2] = touching
    return node


class _StrategyPlayer:
    """Plays a strategy's stages. `moves` are those played since `state`."""

    def __init__(self, graph: Graph, state: State) -> None:
        self.moves: list[int] = []
        self._graph, self._node = graph, _first_node(graph, state)
        self._walk = np.zeros(1, walk.WALK)[0]
        self._walk["last_colour"] = state.last_colour
        self._walk["states"] = 1  # the start

    @property
    def has_finished(self) -> bool:
        return not self._node[walk.LEFT]

    def play(self, stage: Stage, limits: Limits, progress: Progress, seed: int | None = None) -> None:
        """Play until the stage is over, the board is clear, or the search is stopped."""
        count, stride = 1, walk.MOVES_AT_A_TIME
        if stage.method in LOOK_AHEADS:
            depth = stage.depth if stage.fixed_depth else limits.depth or stage.depth
            count, stride = 1 + depth, 1 if depth > _DEEPEST_UNWATCHED else stride
            report(progress, depth=depth)
        elif stage.method >= Method.BREADTH_FIRST:
            count = min(walk.MOST_NODES, (limits.memory << 20) // self._node.nbytes)
        nodes = np.empty((count, len(self._node)), np.int64)
        nodes[0] = self._node
        self._node = nodes[0]
        counters, seed = counters_of(progress), secrets.randbits(63) if seed is None else seed
        with showing(progress, self._snapshot):
            while True:
                self._walk["until"] = min(stage.until, self._node[walk.MADE] + stride)
                walk.play_stage(
                    self._graph, self._walk, counters, nodes, stage.method.value, stage.skips, seed
                )
                self.moves, self._walk["count"] = self._committed(), 0
                report(progress, moves=self.moves)
                if self.has_finished or self._walk["stopped"] or self._node[walk.MADE] >= stage.until:
                    return

    def finish(self) -> tuple[int, ...]:
        """Clear what is left greedily. That takes milliseconds at most, so nothing stops or counts it."""
        self.play(GREEDY, Limits(), Progress())
        return tuple(self.moves)

    def _committed(self) -> list[int]:
        return [*self.moves, *self._walk["moves"][: self._walk["count"]].tolist()]

    def _snapshot(self) -> SearchSnapshot:
        best, trying = self._committed(), walk.line_to(self._walk, self._walk["ticked_at"])
        by_depth = {ply: states for ply, states in enumerate(self._walk["visits"].tolist()) if states}
        return SearchSnapshot(best=tuple(best), line=(*best, *trying), states_by_depth=by_depth)
