"""What a traced search needs to know of a puzzle beyond its rules: sameness, costs and a lower bound."""

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar

from engines.core.declarations import AnyGame
from engines.core.dice import Dice

MOST_NODES = 5_000


class Puzzle:
    """Any puzzle, by the Game contract alone. A subclass adds what it knows of one game.

    With `refined`, a method applies the ideas that the game's A* has and its simpler searches lack.
    """

    cost_is: ClassVar[str] = "moves"
    move_is: ClassVar[str] = "{}"  # a move's text, within a sentence

    def __init__(self, game: AnyGame, start: Any) -> None:
        self.game, self.start = game, start
        self.most_nodes = MOST_NODES

    @classmethod
    def deal_small(cls, game: AnyGame, dice: Dice) -> Any:
        return game.deal(dice.below(2**32))

    def is_solved(self, state: Any) -> bool:
        outcome = self.game.outcome(state)
        return outcome is not None and outcome.winner == 0

    def moves(self, state: Any, *, refined: bool) -> Sequence[Any]:
        return self.game.moves(state)

    def key(self, state: Any, *, refined: bool) -> Hashable:
        """Equal for states that are repeats of each other."""
        key: Hashable = state
        return key

    def cost(self, before: Any, move: Any, after: Any) -> int:
        """What a move costs cheapest-first search."""
        return 1

    def bound(self, state: Any) -> int | None:
        """No finish takes fewer moves. None if there can be no finish."""
        return 0 if self.is_solved(state) else 1
