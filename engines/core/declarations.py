"""What a Game declares about itself, for the front ends. It is kept out of the public API."""

from dataclasses import dataclass
from typing import Any

from engines.core.game import Game
from engines.core.options import Option
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.search import DEPTH

AnyGame = Game[Any, Any]
AnyAlgorithm = str | OwnAlgorithm  # a built-in one is known by its name


@dataclass(frozen=True)
class DeclaredOptions:
    rules: tuple[Option, ...]
    deal: tuple[Option, ...]
    search: tuple[Option, ...]
    algorithm: Option


def declared_options(game: AnyGame) -> DeclaredOptions:
    names = tuple(game.algorithms)
    algorithm = Option("algorithm", str, names[0], "How to search", choices=names)
    return DeclaredOptions(game._rule_options, game._deal_options, game._search_options, algorithm)


def description_of(game: AnyGame, algorithm: AnyAlgorithm) -> str:
    return algorithm.description if isinstance(algorithm, OwnAlgorithm) else game.algorithms[algorithm]


def tuned_by(game: AnyGame, algorithm: AnyAlgorithm) -> str | None:
    """The name of the limit or option that sets how hard an algorithm searches."""
    if isinstance(algorithm, OwnAlgorithm):
        return DEPTH.name if algorithm.kind == "evaluation" else None
    return game._algorithms[algorithm].tuned_by


def takes_depth(game: AnyGame, algorithm: AnyAlgorithm) -> bool:
    return tuned_by(game, algorithm) == DEPTH.name


def kernel_module(game: AnyGame, algorithm: AnyAlgorithm | None = None) -> str:
    """The module whose import compiles an algorithm, by default the game's first.

    For an algorithm in plain Python it is this module, which is loaded already and has nothing to compile.
    """
    if isinstance(algorithm, OwnAlgorithm):
        return __name__
    return game._algorithms[algorithm or next(iter(game._algorithms))].module or __name__


def kernel_modules(game: AnyGame) -> list[str]:
    """All of a game's kernel modules, the default algorithm's first. A game in plain Python has none."""
    return list(dict.fromkeys(each.module for each in game._algorithms.values() if each.module))
