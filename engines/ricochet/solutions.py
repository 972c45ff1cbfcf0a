"""All shortest solutions of a position. Importing this module loads the solver's kernels.

The solver's store is walked back from the finish, a depth at a time, which leaves the few positions that lie
on a shortest solution. That walk ignores the ricochet rule, so it may keep too many. The plain rules then
play forward through those positions alone.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numba import int64, void
from numpy.typing import NDArray

from engines.core import Limits, Line, Progress, Result
from engines.core.jit import kernel
from engines.core.progress import running
from engines.ricochet import rules
from engines.ricochet.board import DIRECTIONS
from engines.ricochet.engine.driver import Explored, already_finished, solved
from engines.ricochet.engine.sliding import (
    PUZZLE_TYPE,
    Puzzle,
    cell_in,
    cells_of,
    shifted,
    slide,
    unpack_cells,
    with_helpers_alike,
)
from engines.ricochet.engine.solver import explore
from engines.ricochet.engine.store import NODES_TYPE, WHOLE_KEY, Keys, Nodes, add_key, empty_keys, place_of
from engines.ricochet.rules import Move, State

Positions = NDArray[np.int64]  # packed
_CHUNK = 1 << 16  # nodes read between two looks at the stop flag
MOST_SOLUTIONS = 50
Slides = tuple[tuple[Move, int, int], ...]  # each with its start and its stop; sorted


@kernel(int64(PUZZLE_TYPE, NODES_TYPE, int64, int64[::1], int64[::1]))
def _find_parents(puzzle: Puzzle, nodes: Nodes, depth: int, children: Keys, parents: Positions) -> int:
    """List the nodes of a depth that lead to one of `children`. Returns how many."""
    count = 0
    for node in nodes:
        robots, is_parent = node.robots, False
        for move in range(4 * puzzle.count if node.depth == depth else 0):
            slot, cell = move // 4, cell_in(robots, move // 4)
            stop = slide(puzzle, cells_of(puzzle, robots), slot, cell, move % 4).stop
            if stop != cell:
                child = with_helpers_alike(puzzle, shifted(robots, slot, stop))
                is_parent |= children[place_of(children, child, WHOLE_KEY)] != 0
        parents[count] = robots
        count += is_parent
    return count


@kernel(void(PUZZLE_TYPE, int64[::1], int64[::1]))
def _add_all(puzzle: Puzzle, keys: Keys, positions: Positions) -> None:
    for position in positions:
        add_key(keys, with_helpers_alike(puzzle, position), WHOLE_KEY)


def _set_of(puzzle: Puzzle, positions: Positions) -> Keys:
    keys = empty_keys(4 * len(positions))
    _add_all(puzzle, keys, positions)
    return keys


def _cells_on_the_way(explored: Explored, progress: Progress) -> list[set[frozenset[int]]]:
    """Where the robots can stand after each move but the last of a shortest solution."""
    nodes, found, count = explored.store.filled, np.empty(_CHUNK, np.int64), int(explored.puzzle["count"])
    chunks = [nodes[start : start + _CHUNK] for start in range(0, len(nodes), _CHUNK)]
    # Whatever is stored at the last depth has a bound of 0, and so is finished.
    positions = np.concatenate([chunk["robots"][chunk["depth"] == len(explored.moves)] for chunk in chunks])
    stages: list[set[frozenset[int]]] = []
    for depth in range(len(explored.moves) - 1, 0, -1):
        children, parents = _set_of(explored.puzzle, positions), []
        for chunk in chunks:
            if progress.stopped_by:
                return []
            parents.append(found[: _find_parents(explored.puzzle, chunk, depth, children, found)].copy())
        positions = np.concatenate(parents)
        stages.append({frozenset(unpack_cells(robots, count)) for robots in positions.tolist()})
    return stages[::-1]


class _Route(NamedTuple):
    """Some first moves. Routes sort best first."""

    travelled: int
    changes_of_robot: int
    moves: tuple[Move, ...]


def shortest_solutions(
    state: State, *, limits: Limits | None = None, progress: Progress | None = None
) -> Result[Move]:
    """Solve, and list up to MOST_SOLUTIONS shortest solutions in the result's `lines`.

    A line's `score` is the cells travelled, and the lowest come first. Solutions that make the same
    slides in another order count as one.
    """
    limits, progress = limits or Limits(), progress or Progress()
    with running(progress, limits.time, limits.states):
        result = _solve(state, limits, progress)
    return replace(result, states=progress.states, seconds=progress.seconds)


def _solve(state: State, limits: Limits, progress: Progress) -> Result[Move]:
    if rules.outcome(state):
        return replace(already_finished(progress), lines=(Line(moves=(), score=0),))
    explored = explore(state, limits, progress, finishes_pass=True)
    if isinstance(explored, Result):
        return explored
    routes = _best_routes(state, _cells_on_the_way(explored, progress), progress)
    if not routes:
        length = len(explored.moves)
        return Result(status="stopped", depth=length, stopped_by=progress.stopped_by, lower_bound=length)
    lines = tuple(Line(moves=route.moves, score=route.travelled) for route in routes)
    return replace(solved(lines[0].moves, progress), lines=lines)


def _best_routes(start: State, stages: list[set[frozenset[int]]], progress: Progress) -> list[_Route]:
    """Play through the stages and on to the finish, keeping the best routes to each state."""
    reached: dict[State, dict[Slides, _Route]] = {start: {(): _Route(0, 0, ())}}
    finished: dict[Slides, _Route] = {}
    for stage in (*stages, set()):
        earlier, reached = reached, {}
        alike: dict[Hashable, State] = {}  # one stands for all that have the same future
        for state, routes in earlier.items():
            if progress.stopped_by:
                return []
            best = sorted(routes.items(), key=lambda item: item[1])[:MOST_SOLUTIONS]
            for move, after in _steps(state, stage):
                future = (after.cells, move.robot, after.heading, *rules.tracks_in_doubt(after).values())
                kept = alike.setdefault(future, after)
                _extend(best, state, move, reached.setdefault(kept, {}) if stage else finished)
    return sorted(finished.values())[:MOST_SOLUTIONS]


def _steps(state: State, stage: set[frozenset[int]]) -> Iterator[tuple[Move, State]]:
    """The legal moves that lead into a stage; for the empty one at the end, those that finish."""
    for robot, cell in state.robots.items():
        for direction in DIRECTIONS:
            stop = rules.stop(state, move := Move(robot, direction))
            fits = frozenset(state.cells) - {cell} | {stop} in stage if stage else stop == state.target.cell
            if fits and not rules.refused_move(state, move):
                after = rules.play(state, move)
                if stage or rules.outcome(after):
                    yield move, after


def _extend(
    routes: list[tuple[Slides, _Route]], state: State, move: Move, into: dict[Slides, _Route]
) -> None:
    path = rules.path(state, move)
    for slides, route in routes:
        changes = route.changes_of_robot + (bool(route.moves) and route.moves[-1].robot != move.robot)
        longer = _Route(route.travelled + len(path) - 1, changes, (*route.moves, move))
        key = tuple(sorted((*slides, (move, path[0], path[-1]))))
        into[key] = min(into.get(key, longer), longer)
