"""Puzzles that are chosen by the plain rules, so that they open at once, even before anything is compiled.

Everyone must get the same daily puzzle on a date, so nothing that decides its choice may ever change.
In the other two kinds, the ricochet rule makes no difference to par.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from engines.core.seeded_random import SeededRandom, daily_seed
from engines.ricochet import Move, State, rules
from engines.ricochet.board import ANY, DIRECTIONS, coordinates
from engines.ricochet.stop_anywhere import distances

EASY_MOVES = 3
DAILY_SHORTEST, DAILY_LONGEST = 6, 12  # moves
_FEWEST_LEGS = 4  # straight lines from the robot to the target; with fewer, the proof is slow


def daily_puzzle(day: date) -> State:
    """The first of the day's deals that is proven to take from DAILY_SHORTEST to DAILY_LONGEST moves."""
    rng = SeededRandom(daily_seed(day))
    while True:
        state = rules.deal(rng, robots=4, ricochet_rule=True)
        if state.target.colour == ANY:
            continue
        bounds = distances(state.board, state.target)
        if (
            bounds.get(state.robots[state.target.colour], 0) >= _FEWEST_LEGS
            and _gets_there_alone(state)
            and not _is_solved_within(DAILY_SHORTEST - 1, state, bounds)
        ):
            return state


def _gets_there_alone(start: State) -> bool:
    """Whether the target's robot needs no help and at most DAILY_LONGEST moves. Help may still be quicker."""
    robot, layer = start.target.colour, [start]
    seen = {start.robots[robot]}
    for _ in range(DAILY_LONGEST):
        earlier, layer = layer, []
        for state in earlier:
            for move in (Move(robot, direction) for direction in DIRECTIONS):
                if (stop := rules.stop(state, move)) == start.target.cell:
                    return True
                if stop not in seen and not rules.is_reversal(state, move):
                    seen.add(stop)
                    layer.append(rules.play(state, move))
    return False


def _is_solved_within(moves: int, state: State, bounds: Mapping[int, int]) -> bool:
    if bounds[state.robots[state.target.colour]] > moves:
        return False
    return bool(rules.outcome(state)) or any(
        _is_solved_within(moves - 1, rules.play(state, move), bounds) for move in rules.moves(state)
    )


def easy_puzzle(seed: int, robots: int, ricochet_rule: bool, barriers: bool = False) -> State:
    """It takes EASY_MOVES moves, and its robot must turn whether or not the ricochet rule says so.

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
            and _is_solved_within(EASY_MOVES, state, bounds)
            and not _is_solved_within(EASY_MOVES - 1, state, bounds)
            and not (barriers and _is_easy_without_barriers(state))
        ):
            return state


def _is_easy_without_barriers(state: State) -> bool:
    board = replace(state.board, barriers=())
    return _is_solved_within(EASY_MOVES, replace(state, board=board), distances(board, state.target))


def any_puzzle(seed: int, robots: int, ricochet_rule: bool, barriers: bool = False) -> State:
    """Of any length. No robot that may finish starts in line with the target."""
    rng = SeededRandom(seed)
    while rules.tracks_in_doubt(state := rules.deal(rng, robots, ricochet_rule=True, barriers=barriers)):
        pass
    return replace(state, ricochet_rule=ricochet_rule)
