"""A puzzle for a newcomer. It is chosen by the plain rules, so it opens before anything is compiled."""

from engines.core.dice import Dice
from engines.ricochet import State, rules
from engines.ricochet.board import ANY, coordinates
from engines.ricochet.daily import is_solved_within
from engines.ricochet.stop_anywhere import distances

MOVES = 3


def easy_puzzle(seed: int, robots: int, ricochet_rule: bool) -> State:
    """It takes MOVES moves, and its robot must turn whether or not the ricochet rule says so."""
    dice = Dice(seed)
    while True:
        state = rules.deal(dice, robots, ricochet_rule)
        if state.target.colour == ANY:
            continue
        (x, y), (target_x, target_y) = map(
            coordinates, (state.robots[state.target.colour], state.target.cell)
        )
        bounds = distances(state.board, state.target.cell)
        is_out_of_line = x != target_x and y != target_y and state.robots[state.target.colour] in bounds
        if (
            is_out_of_line
            and is_solved_within(MOVES, state, bounds)
            and not is_solved_within(MOVES - 1, state, bounds)
        ):
            return state
