"""Each game of `engines.games` has a folder of its name here, with a `SPEC`."""

from importlib import import_module

from arcade.games.spec import GameSpec


def spec_of(name: str) -> GameSpec:
    found: GameSpec = import_module(f"{__name__}.{name}").SPEC
    return found
