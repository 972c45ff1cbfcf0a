"""What the solver and the ladder share on the Python side: setting a kernel up, and reading its answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from engines.core import Progress, Result
from engines.core.progress import StopCause, report
from engines.core.watching import count_states, showing
from engines.ricochet.engine.packing import pack
from engines.ricochet.engine.sightings import Sightings
from engines.ricochet.engine.sliding import PUZZLE, Puzzle
from engines.ricochet.engine.store import EXHAUSTED, OUT_OF_TRACKS, TOO_DEEP, Store
from engines.ricochet.rules import Move, State

GOAL_SLOT = 0b1  # as a set of slots


@dataclass(frozen=True)
class Explored:
    """A solution, with the states that were searched to find it."""

    moves: tuple[Move, ...]
    puzzle: Puzzle
    store: Store
    has_tracks: bool = False  # whether its states carry one


def new_puzzle(state: State, takers: int) -> Puzzle:
    puzzle = np.zeros(1, PUZZLE)[0]
    puzzle["count"], puzzle["takers"], puzzle["target"] = len(state.cells), takers, state.target.cell
    puzzle["walls"] = np.frombuffer(state.board.walls, np.uint8)
    return puzzle


def goal_roots(state: State) -> list[int]:
    """The state with its goal robot in slot 0. On the vortex each robot gets a root in which it is that."""
    robots = range(len(state.cells))
    goals = (robot for robot in robots if state.target.accepts(state.colours[robot]))
    return [pack(state, [goal, *(robot for robot in robots if robot != goal)]) for goal in goals]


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
def watched(state: State, puzzle: Puzzle, store: Store, progress: Progress) -> Iterator[None]:
    """Count a store's roots, and show it to any watcher while it is searched."""
    sightings = Sightings(state, puzzle, progress)
    with showing(progress, lambda: sightings.of_store(store)):
        count_states(progress, int(store.passes["size"]))
        yield
