"""The one loop that plays a game between players who need no screen."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from engines.core.game import Game, Outcome
from engines.core.playthrough import Playthrough
from engines.core.search import Verdict
from engines.core.seeded_random import SeededRandom

State = TypeVar("State")
Move = TypeVar("Move")

MOST_PLIES = 1000  # not every game ends by its own rules
TOO_LONG = Outcome(None, "the game reached its limit of plies")


def random_opening(game: Game[State, Move], state: State, plies: int, rng: SeededRandom) -> State:
    """The state after some random moves, none of which ends the game."""
    for _ in range(0 if game.outcome(state) else plies):
        after = game.play(state, rng.choice(game.moves(state)))
        state = state if game.outcome(after) else after
    return state


def play_out(
    game: Game[State, Move],
    start: State,
    players: Sequence[Callable[[State], Move | Outcome]],
    most_plies: int = MOST_PLIES,
) -> Playthrough[State, Move]:
    """A finished game. There is a player for each side, who gives a move or adjudicates with an Outcome."""
    played = Playthrough(game, start)
    while not played.outcome:
        answer = players[game.turn(played.state)](played.state) if played.cursor < most_plies else TOO_LONG
        if isinstance(answer, Outcome):
            played.declared = answer
        else:
            played.play(answer)
    return played


def verdict_for(side: int, played: Playthrough[State, Move]) -> Verdict:
    """How a game that was played out went for one side."""
    winner = played.outcome.winner if played.outcome else None
    return "draw" if winner is None else "win" if winner == side else "loss"
