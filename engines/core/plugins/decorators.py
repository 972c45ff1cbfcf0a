"""The decorators that say what a person's function is for. They leave it a plain function."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Kind = Literal["strategy", "heuristic", "evaluation"]

_MARK = "_algorithm_kind"


def strategy(function: Function) -> Function:
    """Marks `function(game, state)` as giving the move to make now, in any game."""
    return _marked(function, "strategy")


def heuristic(function: Function) -> Function:
    """Marks `function(game, state)` as estimating the moves left in a puzzle, for A*."""
    return _marked(function, "heuristic")


def evaluation(function: Function) -> Function:
    """Marks `function(game, state)` as scoring a position for the side to move, for alpha-beta."""
    return _marked(function, "evaluation")


def _marked(function: Function, kind: Kind) -> Function:
    setattr(function, _MARK, kind)
    return function


def kind_of(function: object) -> Kind | None:
    kind: Kind | None = getattr(function, _MARK, None)
    return kind
