"""Each game of `engines.games` has a folder of its name here, with a `CABINET`."""

from importlib import import_module

from arcade.games.cabinet import Cabinet


def cabinet_of(name: str) -> Cabinet:
    found: Cabinet = import_module(f"{__name__}.{name}").CABINET
    return found
