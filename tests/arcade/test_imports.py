"""What gets imported, since that decides how fast the menu is up and what the engines depend on."""

from tests.processes import run_python

LOADED = "import sys; print(*sorted({name.partition('.')[0] for name in sys.modules}))"


def test_the_menu_and_every_screen_load_without_numba_or_numpy():
    code = """
import arcade.app, arcade.cli, arcade.lab.screen, arcade.app.records, pkgutil
from arcade.games import cabinet_of
from engines.games import GAMES
for name in GAMES:
    for mode in cabinet_of(name).modes.values():
        pkgutil.resolve_name(mode.target)
"""
    assert {"numba", "numpy", "textual"} & set(run_python(code + LOADED).split()) == {"textual"}


def test_commands_load_without_textual():
    code = "import arcade.cli, arcade.games, engines.games as e; [*map(arcade.games.cabinet_of, e.GAMES)];"
    assert {"numba", "textual", "typer"} & set(run_python(code + LOADED).split()) == {"typer"}


def test_engines_import_nothing_of_the_front_end():
    code = """
import engines, importlib, pkgutil
for module in pkgutil.walk_packages(engines.__path__, "engines."):
    if ".training" not in module.name:
        importlib.import_module(module.name)
"""
    assert {"arcade", "rich", "textual", "numba"} & set(run_python(code + LOADED).split()) == {"numba"}
