"""What the solver and the ladder share on the Python side: setting a kernel up, and reading its answer."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engines.core import Progress, Result
from engines.core.counters import counters_of
from engines.core.progress import StopCause, report
from engines.core.watching import count_states, showing
from engines.ricochet.rules import Move, State
from engines.ricochet.sightings import Sightings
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
    cause = "depth" if ending == TOO_DEEP else cause or progress.stopped_by
    return Result(status="stopped", depth=progress.depth, stopped_by=cause, lower_bound=max(lower_bound, 1))


def run_passes(
    advance: Callable[..., int], state: State, puzzle: Puzzle, store: Store, progress: Progress, *extras: Any
) -> Result[Move] | None:
    """Run a kernel, growing its store as needed. Returns None if it found a solution."""
    counters, sightings, cause = counters_of(progress), Sightings(state, puzzle, progress), None
    with showing(progress, lambda: sightings.of_store(store)):
        count_states(progress, int(store.passes["size"]))
        while (ending := advance(puzzle, store.passes, store.nodes, store.keys, counters, *extras)) == FULL:
            if cause := store.grow(progress):
                break
    return None if ending == FOUND else unsolved(ending, int(store.passes["limit"]), progress, cause)
