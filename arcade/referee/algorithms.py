"""The choice of an algorithm: the game's own, and those in the person's folder."""

from dataclasses import replace

from arcade.inputs.algorithms import Listing, list_algorithms
from arcade.storage.home import home_folder
from arcade.storage.settings import Setting
from engines.core.declarations import AnyGame, declared_options


def own_algorithms(game: AnyGame) -> Listing:
    return list_algorithms(game, home_folder())


def with_own(setting: Setting, game: AnyGame) -> Setting:
    return replace(setting, own=lambda: own_algorithms(game).algorithms)


def algorithm_setting(game: AnyGame, *, advanced: bool = False) -> Setting:
    names, option = {name: name for name in game.algorithms}, declared_options(game).algorithm
    built_in = Setting.of(
        option, "Algorithm", names, option.default, notes=game.algorithms, advanced=advanced
    )
    return with_own(built_in, game)
