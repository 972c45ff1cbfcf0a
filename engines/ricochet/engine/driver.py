"""What the solver and the ladder share: setting up a kernel, and reading its lines and snapshots."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numba import float64, int64, void
from numpy.typing import NDArray

from engines.core import Progress, Result
from engines.core.jit import inlined, kernel
from engines.core.progress import StopCause, report
from engines.core.watching import SearchSnapshot, count_states, showing
from engines.ricochet.board import CELLS, DIRECTIONS, SIDE
from engines.ricochet.engine.history import (
    CHILDREN,
    CHILDREN_TYPE,
    HISTORY_TYPE,
    NO_HISTORY,
    NO_TRACKS,
    TRACKS_TYPE,
    Children,
    History,
    RuleHistory,
    Tracks,
    list_children,
)
from engines.ricochet.engine.sliding import (
    ALL_CELLS,
    BARRIER_BIT,
    GOAL_SLOT,
    PUZZLE,
    PUZZLE_TYPE,
    TURNS,
    Puzzle,
    cell_in,
    cells_of,
    find_obstacles,
    pack,
    slide,
    step_of,
    unpack_cells,
)
from engines.ricochet.engine.store import (
    EXHAUSTED,
    NEVER,
    NO_NODE,
    NODE,
    NODES_TYPE,
    OUT_OF_TRACKS,
    TOO_DEEP,
    Nodes,
    NodeStore,
)
from engines.ricochet.rules import Move, State

Depths = NDArray[np.float64]  # by cell


@dataclass(frozen=True)
class Explored:
    """A solution, with the states that were searched to find it."""

    moves: tuple[Move, ...]
    puzzle: Puzzle
    store: NodeStore


def set_up(state: State, goal_first: bool = True) -> tuple[Puzzle, list[int]]:
    """The puzzle for a kernel, and the roots of its search.

    With `goal_first` the goal robot is in slot 0, and on the vortex each robot gets a root in which it is
    that. Among barriers a slot must keep one colour, so the vortex has one root, in which any may finish.
    """
    board, robots = state.board, range(len(state.cells))
    goals = [robot for robot in robots if state.target.accepts(state.colours[robot])]
    if goal_first and not (goals[1:] and board.barriers):
        orders = [[goal, *(robot for robot in robots if robot != goal)] for goal in goals]
        takers = GOAL_SLOT
    else:
        orders, takers = [list(robots)], sum(1 << goal for goal in goals)
    puzzle = np.zeros(1, PUZZLE)[0]
    puzzle["count"], puzzle["takers"], puzzle["target"] = len(robots), takers, state.target.cell
    puzzle["walls"], puzzle["barrier_count"] = np.frombuffer(board.walls, np.uint8), len(board.barriers)
    for barrier in board.barriers:
        puzzle["walls"][barrier.cell] |= BARRIER_BIT
        for slot, robot in enumerate(orders[0]):
            if state.colours[robot] != barrier.colour:
                puzzle["turns"][slot, barrier.cell] = TURNS[barrier.slant]
    find_obstacles(puzzle)
    return puzzle, [pack(state, order) for order in orders]


def solved(moves: tuple[Move, ...], progress: Progress) -> Result[Move]:
    report(progress, depth=len(moves), moves=moves)
    return Result(status="solved", moves=moves, depth=len(moves), optimal=True, lower_bound=len(moves))


def already_finished(progress: Progress) -> Result[Move]:
    count_states(progress, 1)
    return solved((), progress)


def unsolved(
    ending: int, lower_bound: int, progress: Progress, cause: StopCause | None = None
) -> Result[Move]:
    if ending == EXHAUSTED:
        return Result(status="unsolvable", depth=progress.depth)
    causes: dict[int, StopCause] = {TOO_DEEP: "depth", OUT_OF_TRACKS: "memory"}
    cause = causes.get(ending) or cause or progress.stopped_by
    return Result(status="stopped", depth=progress.depth, stopped_by=cause, lower_bound=max(lower_bound, 1))


@kernel(void(PUZZLE_TYPE, HISTORY_TYPE, TRACKS_TYPE, CHILDREN_TYPE, int64[::1]))
def _replace_by_moves(
    puzzle: Puzzle, history: History, tracks: Tracks, children: Children, path: Any
) -> None:
    """Among barriers, a slide's two ends do not tell its direction. Two may even differ only in history."""
    state_bits = -1 if history.has_locks else ALL_CELLS
    for index in range(len(path) - 1):
        for child in range(list_children(puzzle, history, tracks, path[index] & state_bits, 1, children)):
            if children.states[child] == path[index + 1] & state_bits:
                path[index] = children.moves[child]
                break


@inlined
def _note_crossed(puzzle: Puzzle, before: int, slot: int, stop: int, depth: float, crossed: Depths) -> None:
    """Each cell of the slide gets the moves before it, and a fraction that grows along the slide."""
    cell, direction, steps = cell_in(before, slot), 0, 0
    while cell != stop and slide(puzzle, cells_of(puzzle, before), slot, cell, direction).stop != stop:
        direction += 1
    crossed[cell] = min(crossed[cell], depth)
    while cell != stop:
        cell, steps = cell + step_of(direction), steps + 1
        direction ^= puzzle.turns[slot, cell]
        crossed[cell] = min(crossed[cell], depth - 1 + min(steps / SIDE, 1.0))


@kernel(void(PUZZLE_TYPE, NODES_TYPE, int64, float64[::1], float64[::1]))
def _note_cells(puzzle: Puzzle, nodes: Nodes, first: int, reached: Depths, crossed: Depths) -> None:
    """Note the last slide of each node from `first` on, if its robot may finish."""
    for index in range(first, len(nodes)):
        node, depth = nodes[index], np.float64(nodes[index].depth)
        before = node.robots if node.parent == NO_NODE else nodes[node.parent].robots
        for slot in range(puzzle.count):
            start, stop = cell_in(before, slot), cell_in(node.robots, slot)
            if puzzle.takers >> slot & 1 and (start != stop or node.parent == NO_NODE):
                reached[stop] = min(reached[stop], depth)
                _note_crossed(puzzle, before, slot, stop, depth, crossed)


def _by_cell(depths: Depths) -> dict[int, float]:
    return {cell: depth for cell, depth in enumerate(depths.tolist()) if depth != NEVER}


class SearchReader:
    """Reads the lines and snapshots of one search. Make it before any of that search's states are counted."""

    def __init__(
        self, state: State, puzzle: Puzzle, progress: Progress, rule: RuleHistory | None = None
    ) -> None:
        self._state, self._puzzle, self._progress = state, puzzle, progress
        self._history, self._tracks = (rule.history, rule.tracks) if rule else (NO_HISTORY, NO_TRACKS)
        self._reached, self._crossed = np.full((2, CELLS), NEVER, np.float64)
        self._counted_before, self._noted = progress.states, 0
        self._by_depth: Counter[int] = Counter()

    def moves_along(self, path: Sequence[int]) -> tuple[Move, ...]:
        """The moves between packed states, of which the first is a root."""
        state, moves = self._state, np.array(path, np.int64)
        colours = [state.colours[state.cells.index(cell)] for cell in unpack_cells(path[0], len(state.cells))]
        _replace_by_moves(self._puzzle, self._history, self._tracks, np.empty(1, CHILDREN)[0], moves)
        return tuple(Move(colours[move // 4], DIRECTIONS[move % 4]) for move in moves[:-1].tolist())

    @contextmanager
    def showing(self, store: NodeStore, lag: int = 0) -> Iterator[None]:
        """Count a store's roots, and show it to any watcher. Its goal tests are `lag` passes behind."""
        with showing(self._progress, lambda: self._snapshot_of_store(store, lag)):
            count_states(self._progress, int(store.passes["size"]))
            yield

    def _snapshot_of_store(self, store: NodeStore, lag: int) -> SearchSnapshot:
        """Kernels store states in batches, which a slow pace counts one by one. Show only those counted."""
        counted = max(1, min(self._progress.states - self._counted_before, int(store.passes["size"])))
        first, self._noted = self._noted, counted
        self._by_depth += Counter(dict(enumerate(np.bincount(store.nodes["depth"][first:counted]).tolist())))
        snapshot = self._snapshot(store.nodes[:counted], first, store.path(counted - 1))
        bound = max(self._progress.depth - lag, 1)
        return replace(snapshot, states_by_depth=dict(self._by_depth), lower_bound=bound)

    def snapshot_of_path(self, path: list[int]) -> SearchSnapshot:
        """Depth-first search keeps no store, so its cells are those of the lines in its snapshots."""
        nodes = [(robots, depth - 1, depth, 0) for depth, robots in enumerate(path)]
        return self._snapshot(np.array(nodes, NODE), 0, path)

    def _snapshot(self, nodes: Nodes, first: int, path: list[int]) -> SearchSnapshot:
        _note_cells(self._puzzle, nodes, first, self._reached, self._crossed)
        line = self.moves_along(path)
        return SearchSnapshot(line=line, reached=_by_cell(self._reached), crossed=_by_cell(self._crossed))
