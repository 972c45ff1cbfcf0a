"""A* in plain Python, guided by a person's heuristic."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Any

from engines.core.plugins.calls import Caller
from engines.core.plugins.rules import is_solved, key_of
from engines.core.progress import Progress, StopCause, report
from engines.core.search import Result
from engines.core.watching import SearchSnapshot, count_states, showing

_NODE_BYTES = 800  # with its state, its key and its place in the queue, but not a board's cells


@dataclass(frozen=True, slots=True)
class _Node:
    state: Any
    parent: "_Node | None" = None
    move: Any = None
    cost: int = 0

    @property
    def line(self) -> tuple[Any, ...]:
        node, moves = self, []
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return tuple(reversed(moves))


class AStar:
    """A state is opened again when a shorter way to it turns up, so the heuristic need not be consistent."""

    def __init__(self, caller: Caller, start: Any, megabytes: int, progress: Progress) -> None:
        self._caller, self._game, self._progress = caller, caller.game, progress
        self._most_nodes = megabytes * 2**20 // (_NODE_BYTES + len(self._game.format(start)))
        self._current = self._nearest = _Node(start)
        self._least_estimate = float("inf")
        self._costs = {key_of(start): 0}
        self._order = count()
        # By cost plus estimate; among equals, the nearest to the goal and then the oldest.
        self._frontier = [(0.0, 0.0, next(self._order), self._current)]

    def search(self) -> Result[Any]:
        with showing(
            self._progress, lambda: SearchSnapshot(line=self._current.line, best=self._nearest.line)
        ):
            count_states(self._progress, 1)
            while self._frontier:
                self._current = node = heappop(self._frontier)[-1]
                if node.cost > self._costs[key_of(node.state)]:
                    continue
                if is_solved(self._game, node.state):
                    self._nearest = node
                    report(self._progress, depth=node.cost, moves=node.line)
                    return Result(status="solved", moves=node.line, depth=node.cost)
                if cause := self._expand(node):
                    return Result(status="stopped", depth=self._progress.depth, stopped_by=cause)
        return Result(status="unsolvable", depth=self._progress.depth)  # no estimate ever drops a state

    def _expand(self, node: _Node) -> StopCause | None:
        report(self._progress, depth=max(self._progress.depth, node.cost + 1))
        for move in self._game.moves(node.state):
            if cause := self._progress.stopped_by:
                return cause
            self._current = child = _Node(self._game.play(node.state, move), node, move, node.cost + 1)
            key = key_of(child.state)
            if key not in self._costs or child.cost < self._costs[key]:
                self._costs[key] = child.cost
                self._enqueue(child)
            count_states(self._progress, 1)
        return "memory" if len(self._costs) > self._most_nodes else None

    def _enqueue(self, node: _Node) -> None:
        estimate = 0.0 if self._game.outcome(node.state) else self._caller.number(node.state)
        heappush(self._frontier, (node.cost + estimate, estimate, next(self._order), node))
        if estimate < self._least_estimate:
            self._nearest, self._least_estimate = node, estimate
            report(self._progress, moves=node.line)
