"""The one history under every game: a start, its moves and a cursor."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from engines.core import Game, Outcome

State = TypeVar("State")
Move = TypeVar("Move")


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
