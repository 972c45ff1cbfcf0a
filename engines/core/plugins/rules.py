"""Which kinds of function suit which games."""

from engines.core.plugins.decorators import Kind
from engines.core.search import Rules


def objection_to(kind: Kind, game: Rules) -> str | None:
    """Why a kind of function does not suit a game, to follow the function's name."""
    if kind == "heuristic" and not game.is_puzzle:
        return f"is a heuristic, which is for puzzles: {game.title} takes a strategy or an evaluation"
    if kind == "evaluation" and game.is_puzzle:
        return f"is an evaluation, which is for two players: {game.title} takes a strategy or a heuristic"
    return None
