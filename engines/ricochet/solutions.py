"""All shortest solutions of a position. Importing this module loads the solver's kernels.

The solver's store is walked back from the finish, which leaves the few states that lie on a shortest
solution. The plain rules then play forward through those alone.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engines.core import Limits, Line, Progress, Result
from engines.core.progress import running
from engines.ricochet import rules
from engines.ricochet.board import DIRECTIONS
from engines.ricochet.engine.driving import already_finished, solved
from engines.ricochet.engine.solver import explore
from engines.ricochet.engine.walking_back import cells_on_the_way
from engines.ricochet.rules import Move, State

MOST_SOLUTIONS = 50

Slides = tuple[tuple[Move, int, int], ...]  # each with its start and its stop; sorted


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
    routes = _best_routes(state, cells_on_the_way(explored, progress), progress)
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
