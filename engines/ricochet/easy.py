"""Puzzles that are chosen by the plain rules, so that they open before anything is compiled.

In neither kind does the ricochet rule make a difference to par.
"""

from dataclasses import replace

from engines.core.seeded_random import SeededRandom
from engines.ricochet import State, rules
from engines.ricochet.board import ANY, coordinates
from engines.ricochet.daily import is_solved_within
from engines.ricochet.stop_anywhere import distances

MOVES = 3


def easy_puzzle(seed: int, robots: int, ricochet_rule: bool, barriers: bool = False) -> State:
    """It takes MOVES moves, and its robot must turn whether or not the ricochet rule says so.

    With `barriers`, it cannot be done so soon without them.
    """
    rng = SeededRandom(seed)
    while True:
        state = rules.deal(rng, robots, ricochet_rule, barriers)
        if state.target.colour == ANY:
            continue
        (x, y), (target_x, target_y) = map(
            coordinates, (state.robots[state.target.colour], state.target.cell)
        )
        bounds = distances(state.board, state.target)
        is_out_of_line = x != target_x and y != target_y and state.robots[state.target.colour] in bounds
        if (
            is_out_of_line
            and is_solved_within(MOVES, state, bounds)
            and not is_solved_within(MOVES - 1, state, bounds)
            and not (barriers and _is_easy_without_barriers(state))
        ):
            return state


def _is_easy_without_barriers(state: State) -> bool:
    board = replace(state.board, barriers=())
    return is_solved_within(MOVES, replace(state, board=board), distances(board, state.target))


def any_puzzle(seed: int, robots: int, ricochet_rule: bool, barriers: bool = False) -> State:
    """Of any length. No robot that may finish starts in line with the target."""
    rng = SeededRandom(seed)
    while rules.tracks_in_doubt(state := rules.deal(rng, robots, ricochet_rule=True, barriers=barriers)):
        pass
    return replace(state, ricochet_rule=ricochet_rule)
