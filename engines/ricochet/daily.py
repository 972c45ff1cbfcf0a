"""The day's puzzle. It is chosen by the plain rules, so it opens at once, even before anything is compiled.

Everyone must get the same puzzle on a date, so nothing that decides the choice may ever change.
"""

from collections.abc import Mapping
from datetime import date

from engines.core.seeded_random import SeededRandom, daily_seed
from engines.ricochet import Move, State, rules
from engines.ricochet.board import ANY, DIRECTIONS
from engines.ricochet.stop_anywhere import distances

SHORTEST, LONGEST = 6, 12  # moves
_FEWEST_LEGS = 4  # straight lines from the robot to the target; with fewer, the proof is slow


def daily_puzzle(day: date) -> State:
    """The first of the day's deals that is proven to take from SHORTEST to LONGEST moves."""
    rng = SeededRandom(daily_seed(day))
    while True:
        state = rules.deal(rng, robots=4, ricochet_rule=True)
        if state.target.colour == ANY:
            continue
        bounds = distances(state.board, state.target)
        if (
            bounds.get(state.robots[state.target.colour], 0) >= _FEWEST_LEGS
            and _gets_there_alone(state)
            and not is_solved_within(SHORTEST - 1, state, bounds)
        ):
            return state


def _gets_there_alone(start: State) -> bool:
    """Whether the target's robot needs no help and at most LONGEST moves. Help may still be quicker."""
    robot, layer = start.target.colour, [start]
    seen = {start.robots[robot]}
    for _ in range(LONGEST):
        earlier, layer = layer, []
        for state in earlier:
            for move in (Move(robot, direction) for direction in DIRECTIONS):
                if (stop := rules.stop(state, move)) == start.target.cell:
                    return True
                if stop not in seen and not rules.is_reversal(state, move):
                    seen.add(stop)
                    layer.append(rules.play(state, move))
    return False


def is_solved_within(moves: int, state: State, bounds: Mapping[int, int]) -> bool:
    if bounds[state.robots[state.target.colour]] > moves:
        return False
    return bool(rules.outcome(state)) or any(
        is_solved_within(moves - 1, rules.play(state, move), bounds) for move in rules.moves(state)
    )
