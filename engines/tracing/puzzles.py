"""A game's puzzle as a search problem."""

from collections.abc import Sequence
from typing import Any

from engines.core.query import AnyGame
from engines.core.seeded_random import SeededRandom
from engines.tracing.problems import Problem, Switches


class Puzzle(Problem):
    """Any puzzle, by the Game contract alone. A subclass adds what it knows of one game."""

    small_nodes = 300  # the most that breadth-first search may take on a position that counts as small

    def __init__(self, game: AnyGame, start: Any) -> None:
        super().__init__(start)
        self.game = game

    @classmethod
    def deal_small(cls, game: AnyGame, rng: SeededRandom) -> Any:
        return game.deal(rng.below(2**32))

    def moves(self, state: Any, switches: Switches) -> Sequence[Any]:
        return self.game.moves(state)

    def play(self, state: Any, move: Any) -> Any:
        return self.game.play(state, move)

    def format_move(self, state: Any, move: Any) -> str:
        return self.game.format_move(state, move)

    def is_solved(self, state: Any) -> bool:
        outcome = self.game.outcome(state)
        return outcome is not None and outcome.winner == 0
