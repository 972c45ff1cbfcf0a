"""What this package needs of a Game, which cannot be imported here since it uses this package."""

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Protocol

from engines.core.plugins.decorators import Kind


class Rules(Protocol):
    name: ClassVar[str]
    title: ClassVar[str]

    @property
    def is_puzzle(self) -> bool: ...
    def turn(self, state: Any) -> int: ...
    def format(self, state: Any) -> str: ...
    def moves(self, state: Any) -> Sequence[Any]: ...
    def play(self, state: Any, move: Any) -> Any: ...
    def outcome(self, state: Any) -> Any: ...


def is_solved(game: Rules, state: Any) -> bool:
    outcome = game.outcome(state)
    return outcome is not None and outcome.winner == 0


def key_of(state: Hashable) -> Hashable:
    """Equal for states with the same future. A state that also records its past has a `_key` without it."""
    return getattr(state, "_key", state)


def objection_to(kind: Kind, game: Rules) -> str | None:
    """Why a kind of function does not suit a game, to follow the function's name."""
    if kind == "heuristic" and not game.is_puzzle:
        return f"is a heuristic, which is for puzzles: {game.title} takes a strategy or an evaluation"
    if kind == "evaluation" and game.is_puzzle:
        return f"is an evaluation, which is for two players: {game.title} takes a strategy or a heuristic"
    return None
