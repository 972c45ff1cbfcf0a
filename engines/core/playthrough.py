"""A game's history (a start, its moves and a cursor), and playing a game out without a screen."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from engines.core.game import Game, Outcome
from engines.core.search import Verdict
from engines.core.seeded_random import SeededRandom

State = TypeVar("State")
Move = TypeVar("Move")

MOST_PLIES = 1000  # not every game ends by its own rules
TOO_LONG = Outcome(None, "the game reached its limit of plies")


class Playthrough(Generic[State, Move]):
    """`states[n]` is the state after `n` moves. Moves past the cursor are there to redo or replay."""

    def __init__(self, game: Game[State, Move], start: State, moves: Iterable[Move] = ()) -> None:
        self.game = game
        self.states = [start]
        self.moves: list[Move] = []
        self.texts: list[str] = []
        self.cursor = 0
        self.declared: Outcome | None = None  # an end that the board does not show, such as resigning
        self.continue_with(moves)

    @property
    def start(self) -> State:
        return self.states[0]

    @property
    def state(self) -> State:
        return self.states[self.cursor]

    @property
    def played(self) -> list[Move]:
        return self.moves[: self.cursor]

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.moves)

    @property
    def final_outcome(self) -> Outcome | None:
        return self.declared or self.game.outcome(self.states[-1])

    @property
    def outcome(self) -> Outcome | None:
        """How the game stands at the cursor."""
        return self.final_outcome if self.at_end else None

    def continue_with(self, moves: Iterable[Move]) -> None:
        """Replace all that follows the cursor, which stays. An illegal move changes nothing."""
        line, states, texts = list(moves), [self.state], []
        for move in line:
            states.append(self.game.play(states[-1], move))
            texts.append(self.game.format_move(states[-2], move))
        self.states[self.cursor :], self.moves[self.cursor :], self.texts[self.cursor :] = states, line, texts
        self.declared = None

    def play(self, move: Move) -> None:
        self.continue_with([move])
        self.cursor += 1

    def seek(self, cursor: int) -> None:
        self.cursor = max(0, min(cursor, len(self.moves)))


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
