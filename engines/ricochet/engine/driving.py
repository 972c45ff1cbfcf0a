"""What the solver and the ladder share on the Python side: setting a kernel up, and reading its answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from engines.core import Progress, Result
from engines.core.progress import StopCause, report
from engines.core.watching import count_states, showing
from engines.ricochet.engine.lines import Lines
from engines.ricochet.engine.packing import pack
from engines.ricochet.engine.sightings import Sightings
from engines.ricochet.engine.sliding import BARRIER_BIT, GOAL_SLOT, PUZZLE, TURNS, Puzzle, find_obstacles
from engines.ricochet.engine.store import EXHAUSTED, OUT_OF_TRACKS, TOO_DEEP, Store
from engines.ricochet.rules import Move, State


@dataclass(frozen=True)
class Explored:
    """A solution, with the states that were searched to find it."""

    moves: tuple[Move, ...]
    puzzle: Puzzle
    store: Store
    has_tracks: bool = False  # whether its states carry one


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


@contextmanager
def watched(lines: Lines, store: Store, progress: Progress) -> Iterator[None]:
    """Count a store's roots, and show it to any watcher while it is searched."""
    sightings = Sightings(lines, progress)
    with showing(progress, lambda: sightings.of_store(store)):
        count_states(progress, int(store.passes["size"]))
        yield
