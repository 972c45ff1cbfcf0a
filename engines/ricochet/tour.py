"""Playing the targets of one board in turn, with the robots left where each solution ends."""

from engines.core import GameError
from engines.ricochet.board import Target
from engines.ricochet.rules import State, new_state


def targets_in_turn(state: State) -> list[Target]:
    """The position's own target, then the other printed ones, in the board's order."""
    if not state.board.targets:
        raise GameError(
            'this board has one target: a match needs a game ID, or a board with "printed_targets"'
        )
    return [state.target, *(target for target in state.board.targets if target != state.target)]


def retarget(state: State, target: Target) -> State:
    """The next round: the robots stay, and none of them has moved yet."""
    return new_state(state.board, state.robots, target, state.ricochet_rule)
