"""The rungs of Randy Coulman's talk "Shall We Play A Game?", each one idea ahead of the one before.

docs/ricochet-engine.md states exactly which states each rung visits and counts.
"""

from dataclasses import replace

import numpy as np

from engines.core import Limits, Progress, Result
from engines.core.counters import counters_of
from engines.core.options import Options
from engines.core.progress import TICK_STATES, report
from engines.core.watching import count_states, showing, watcher_of
from engines.ricochet import ladder_kernels, rules, stop_anywhere
from engines.ricochet.board import ANY
from engines.ricochet.driving import (
    already_finished,
    goal_first,
    new_puzzle,
    run_passes,
    solved,
    unsolved,
)
from engines.ricochet.ladder_kernels import DESCENT, IDEAS, LONGEST_PATH, Descent, Ideas
from engines.ricochet.packing import moves_along, pack
from engines.ricochet.rules import Move, State
from engines.ricochet.sightings import Sightings
from engines.ricochet.sliding import Puzzle
from engines.ricochet.store import FOUND, KEEP_ORDER, NEVER, SORT_ALL, SORT_HELPERS, STOPPED, TOO_DEEP, Store

_RUNGS = ("dfs", "bfs", "goal-first", "early-goal", "wall-stops", "sorted-helpers", "astar")


def search(
    state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
) -> Result[Move]:
    if rules.outcome(state):
        return already_finished(progress)
    climbed = _RUNGS[: _RUNGS.index(algorithm) + 1]
    order = list(range(len(state.cells)))
    if "goal-first" in climbed and state.target.colour != ANY:
        order = goal_first(state, state.colours.index(state.target.colour))
    takers = sum(state.target.accepts(state.colours[robot]) << slot for slot, robot in enumerate(order))
    puzzle = new_puzzle(state, takers, state.ricochet_rule)
    root = pack(state, order, takers, state.ricochet_rule)
    if "bfs" not in climbed:
        descent, sightings = np.zeros(1, DESCENT)[0], Sightings(state, puzzle, progress)
        descent["path"][0], descent["unwatched"] = root, 0 if watcher_of(progress) else TICK_STATES
        with showing(
            progress, lambda: sightings.of_path(descent["path"][: descent["ticked_at"] + 1].tolist())
        ):
            return _deepen(state, puzzle, descent, limits, progress)

    sorting = SORT_ALL if state.target.colour == ANY else SORT_HELPERS
    store = Store([root], sorting if "sorted-helpers" in climbed else KEEP_ORDER, limits.depth, limits.memory)
    failure = run_passes(ladder_kernels.advance, state, puzzle, store, progress, _ideas(state, climbed))
    if failure is None:
        return solved(moves_along(state, store.path()), progress)
    if "early-goal" not in climbed and failure.lower_bound and failure.stopped_by != "depth":
        return replace(failure, lower_bound=max(failure.lower_bound - 1, 1))  # the tests lag by a pass
    return failure


def _ideas(state: State, climbed: tuple[str, ...]) -> Ideas:
    ideas = np.zeros(1, IDEAS)[0]
    ideas["early_goal"], ideas["wall_stops"] = "early-goal" in climbed, "wall-stops" in climbed
    if "astar" in climbed:
        distances = stop_anywhere.distances(state.board, state.target.cell)
        ideas["bounded"], ideas["distances"] = True, NEVER
        ideas["distances"][list(distances)] = list(distances.values())
    return ideas


def _deepen(
    state: State, puzzle: Puzzle, descent: Descent, limits: Limits, progress: Progress
) -> Result[Move]:
    """Iterative deepening, by which depth-first search finds a shortest solution."""
    counters, deepest = counters_of(progress), limits.depth or LONGEST_PATH
    for limit in range(1, deepest + 1):
        report(progress, depth=limit)
        ending = ladder_kernels.depth_first(puzzle, descent, counters, 0, limit)
        count_states(progress, int(descent["states"]))
        descent["states"] = 0
        if ending == FOUND:
            return solved(moves_along(state, descent["path"][: limit + 1].tolist()), progress)
        if ending != TOO_DEEP:
            return unsolved(ending, limit, progress)
        if progress.stopped_by:
            return unsolved(STOPPED, limit + 1, progress)
    return unsolved(TOO_DEEP, deepest + 1, progress)
