"""Plays a strategy: hands each of its stages to the kernel that carries it out."""

import secrets

import numpy as np

from engines.colorwalk import frontier, walk
from engines.colorwalk.graph import MOST_REGIONS, Graph
from engines.colorwalk.rules import State
from engines.colorwalk.strategies import GREEDY, Method, Score, Stage
from engines.core import Limits, Progress
from engines.core.counters import Counters, counters_of
from engines.core.progress import report
from engines.core.watching import SearchSnapshot, showing

_SCORES = {
    Score.AREA: walk.AREA,
    Score.PERIMETER: walk.PERIMETER,
    Score.PERIMETER_PER_CELL: walk.PERIMETER_PER_CELL,
}
_MOVE_COSTS = {Method.BREADTH_FIRST: MOST_REGIONS, Method.DEPTH_FIRST: -MOST_REGIONS, Method.BEST_FIRST: 25}
_DEEPEST_UNWATCHED = 5  # a deeper look-ahead is slow enough to publish each of its moves


def _start(graph: Graph, state: State) -> walk.Node:
    node = np.zeros(walk.CLEARED + 2 * (graph["regions"] // 64 + 1), np.int64)
    node[walk.LEFT], node[walk.MADE], node[walk.CLEARED] = graph["cells_left"], state.moves_made, 1
    touching = np.zeros(64 * len(node[walk.TOUCHING :: 2]), np.bool_)
    touching[1 : graph["horizon"][1]] = True
    node[walk.TOUCHING :: 2] = np.packbits(touching, bitorder="little").view(np.int64)
    return node


class Player:
    """A game in the making. `moves` are those played since `state`."""

    def __init__(self, graph: Graph, state: State) -> None:
        self.moves: list[int] = []
        self._graph, self._node = graph, _start(graph, state)
        self._walk = np.zeros(1, walk.WALK)[0]
        self._frontier = np.empty(1, frontier.FRONTIER)[0]
        self._walk["last_colour"] = state.last_colour
        self._walk["states"] = 1  # the start

    @property
    def has_finished(self) -> bool:
        return not self._node[walk.LEFT]

    def play(self, stage: Stage, limits: Limits, progress: Progress, seed: int | None = None) -> None:
        """Play until the stage is over, the board is clear, or the search is stopped."""
        nodes = np.empty((self._nodes_for(stage, limits), len(self._node)), np.int64)
        nodes[0] = self._node
        self._node, stride = nodes[0], walk.MOVES_AT_A_TIME
        if stage.method is Method.LOOK_AHEAD:
            report(progress, depth=len(nodes) - 1)
            if len(nodes) - 1 > _DEEPEST_UNWATCHED:
                stride = 1
        counters, seed = counters_of(progress), secrets.randbits(63) if seed is None else seed
        walk.report_states(self._walk, counters)
        with showing(progress, lambda: self._snapshot(stage)):
            while not (self.has_finished or self._walk["stopped"] or self._node[walk.MADE] >= stage.until):
                self._walk["until"] = min(stage.until, self._node[walk.MADE] + stride)
                self._run_kernel(stage, counters, nodes, seed)
                self.moves, self._walk["count"] = self._committed(), 0
                walk.report_states(self._walk, counters)
                report(progress, moves=self.moves)

    def finish(self) -> tuple[int, ...]:
        """Clear what is left greedily. That takes milliseconds at most, so nothing stops or counts it."""
        self.play(GREEDY, Limits(), Progress())
        return tuple(self.moves)

    def _committed(self) -> list[int]:
        return [*self.moves, *self._walk["moves"][: self._walk["count"]].tolist()]

    def _snapshot(self, stage: Stage) -> SearchSnapshot:
        best, node = self._committed(), self._walk["ticked_at"]
        if stage.method is Method.LOOK_AHEAD:
            trying = self._walk["trying"][:node].tolist()
        else:
            trying = frontier.line_to(self._frontier, node)
        return SearchSnapshot(best=tuple(best), line=(*best, *trying))

    def _nodes_for(self, stage: Stage, limits: Limits) -> int:
        if stage.method in _MOVE_COSTS:
            return min(frontier.MOST_NODES, (limits.memory << 20) // self._node.nbytes)
        return 1 + (stage.depth if stage.fixed_depth else limits.depth or stage.depth)

    def _run_kernel(self, stage: Stage, counters: Counters, nodes: walk.Nodes, seed: int) -> None:
        shared = self._graph, self._walk, counters, nodes
        if stage.method is Method.LOOK_AHEAD:
            walk.look_ahead(*shared, _SCORES[stage.score])
        elif stage.method in _MOVE_COSTS:
            frontier.search_in_turns(*shared, self._frontier, _MOVE_COSTS[stage.method])
        else:
            walk.play_blindly(*shared, stage.method is Method.CYCLE, stage.skips, seed)
