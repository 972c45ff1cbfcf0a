"""What the solver and the ladder share on the Python side: setting a kernel up, and reading its answer."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from engines.core import Progress, Result
from engines.core.counters import counters_of
from engines.core.progress import STATES_SLOT, StopCause, report
from engines.ricochet.board import SIDE
from engines.ricochet.packing import unpack_cells
from engines.ricochet.rules import Move, State
from engines.ricochet.sliding import PUZZLE, Puzzle
from engines.ricochet.store import EXHAUSTED, FOUND, FULL, TOO_DEEP, Store


def new_puzzle(state: State, takers: int, with_history: bool) -> Puzzle:
    puzzle = np.zeros(1, PUZZLE)[0]
    puzzle["count"], puzzle["takers"], puzzle["target"] = len(state.cells), takers, state.target.cell
    puzzle["history"] = with_history
    puzzle["walls"] = np.frombuffer(state.board.walls, np.uint8)
    return puzzle


def goal_first(state: State, goal: int) -> list[int]:
    """The robots' indexes, with this one moved to the front."""
    return [goal, *(robot for robot in range(len(state.cells)) if robot != goal)]


def moves_along(state: State, path: Sequence[int]) -> tuple[Move, ...]:
    """The moves between packed states, of which the first is `state`."""
    places = [unpack_cells(robots, len(state.cells)) for robots in path]
    colours = [state.colours[state.cells.index(cell)] for cell in places[0]]
    return tuple(
        Move(colour, _direction(stop - start))
        for before, after in pairwise(places)
        for colour, start, stop in zip(colours, before, after, strict=True)
        if start != stop
    )


def _direction(shift: int) -> str:
    if shift % SIDE == 0:
        return "down" if shift > 0 else "up"
    return "right" if shift > 0 else "left"


def solved(moves: tuple[Move, ...], progress: Progress) -> Result[Move]:
    report(progress, depth=len(moves), moves=moves)
    return Result(status="solved", moves=moves, depth=len(moves), optimal=True, lower_bound=len(moves))


def already_finished(progress: Progress) -> Result[Move]:
    counters_of(progress)[STATES_SLOT] += 1
    return solved((), progress)


def unsolved(
    ending: int, lower_bound: int, progress: Progress, cause: StopCause | None = None
) -> Result[Move]:
    if ending == EXHAUSTED:
        return Result(status="unsolvable", depth=progress.depth)
    cause = "depth" if ending == TOO_DEEP else cause or progress.stopped_by
    return Result(status="stopped", depth=progress.depth, stopped_by=cause, lower_bound=max(lower_bound, 1))


def run_passes(
    advance: Callable[..., int], puzzle: Puzzle, store: Store, progress: Progress, *extras: Any
) -> Result[Move] | None:
    """Run a kernel, growing its store as needed. Returns None if it found a solution."""
    counters = counters_of(progress)
    counters[STATES_SLOT] += store.passes["size"]
    cause = None
    while (ending := advance(puzzle, store.passes, store.nodes, store.keys, counters, *extras)) == FULL:
        if cause := store.grow(progress):
            break
    return None if ending == FOUND else unsolved(ending, int(store.passes["limit"]), progress, cause)
