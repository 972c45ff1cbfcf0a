"""The default solver: A* with the pair bound.

The history that the ricochet rule needs makes several states of each position, and seldom matters.
So the solver first ignores the rule. No solution can be shorter than the one it finds that way, and
only if that one breaks the rule does it search again with the history.
"""

from dataclasses import dataclass, replace

import numpy as np

from engines.core import Limits, Progress, Result
from engines.core.options import Options
from engines.ricochet import pair_bound, rules
from engines.ricochet.driving import already_finished, goal_first, new_puzzle, run_passes, solved
from engines.ricochet.packing import moves_along, pack
from engines.ricochet.rules import Move, State
from engines.ricochet.sliding import Puzzle
from engines.ricochet.solver_kernel import BATCH, advance
from engines.ricochet.store import SORT_HELPERS, Store

_GOAL_SLOT = 0b1  # as a set of slots


@dataclass(frozen=True)
class Explored:
    """A solution, with the states that were searched to find it."""

    moves: tuple[Move, ...]
    puzzle: Puzzle
    store: Store


def search(
    state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
) -> Result[Move]:
    if rules.outcome(state):
        return already_finished(progress)
    ending = explore(state, limits, progress)
    return solved(ending.moves, progress) if isinstance(ending, Explored) else ending


def explore(
    state: State, limits: Limits, progress: Progress, finishes_pass: bool = False
) -> Explored | Result[Move]:
    """Solve an unfinished state, or return the Result that says why not.

    With `finishes_pass`, the store ends up holding every state of every shortest solution.
    """
    puzzle = new_puzzle(state, _GOAL_SLOT, with_history=False)
    bounds = pair_bound.pair_bounds(puzzle)
    # On the vortex each robot gets a root in which it is the goal robot, and all share one search.
    goals = [robot for robot, colour in enumerate(state.colours) if state.target.accepts(colour)]

    def attempt(with_history: bool) -> Explored | Result[Move]:
        puzzle["history"] = with_history
        roots = [pack(state, goal_first(state, goal), _GOAL_SLOT, with_history) for goal in goals]
        store = Store(roots, SORT_HELPERS, limits.depth, limits.memory - pair_bound.MEGABYTES)
        batch = np.zeros(1, BATCH)[0]
        batch["finishes_pass"] = finishes_pass
        failure = run_passes(advance, state, puzzle, store, progress, bounds, batch)
        return failure or Explored(moves_along(state, store.path()), puzzle, store)

    at_least = 0
    if not any(state.cells[goal] == state.target.cell for goal in goals):
        ending = attempt(with_history=False)
        if isinstance(ending, Result) or _keeps_the_rules(state, ending.moves):
            return ending
        at_least = len(ending.moves)
        del ending  # its store would count against the memory limit
    ending = attempt(with_history=True)
    if isinstance(ending, Result) and ending.lower_bound is not None:
        return replace(ending, lower_bound=max(ending.lower_bound, at_least))
    return ending


def _keeps_the_rules(state: State, moves: tuple[Move, ...]) -> bool:
    """Whether a shortest solution without the ricochet rule is one under the state's rules too.

    It ends with a move of the goal robot, and only its first move can be a reversal.
    """
    if not state.ricochet_rule:
        return True
    goal = moves[-1].robot
    axes = state.axes[state.colours.index(goal)]
    for move in moves:
        axes |= rules.AXES[move.direction] if move.robot == goal else 0
    return axes == rules.BOTH_AXES and not rules.is_reversal(state, moves[0])
