"""What gets imported, since that decides how fast the menu is up and what the engines depend on."""

from arcade.games import spec_of
from arcade.games.screens import target_of
from engines.core import kernel_cache
from engines.games import GAMES
from tests.processes import run_python

LOADED = "import sys; print(*sorted({name.partition('.')[0] for name in sys.modules}))"


def test_the_menu_and_every_screen_load_without_numba_or_numpy():
    code = """
import arcade.app, arcade.cli, arcade.lab.screen, arcade.app.records, pkgutil
from arcade.games import spec_of
from engines.core import kernel_cache
from engines.games import GAMES
for name in GAMES:
    for mode in spec_of(name).modes.values():
        pkgutil.resolve_name(mode.target or "arcade.games.screens")
"""
    assert {"numba", "numpy", "textual"} & set(run_python(code + LOADED).split()) == {"textual"}


def test_commands_load_without_textual():
    code = "import arcade.cli, arcade.games, engines.games as e; [*map(arcade.games.spec_of, e.GAMES)];"
    code += "import arcade.cli.commands as c; c.arcade(['--help'], standalone_mode=False);"
    assert {"numba", "textual", "click"} & set(run_python(code + LOADED).split()) == {"click"}


def loaded_by(*arguments):
    code = f"""
import contextlib, sys, arcade.cli
sys.argv[1:] = {arguments}
with contextlib.suppress(SystemExit):
    arcade.cli.main()
print(*sys.modules)
"""
    return set(run_python(code).split())


def test_a_command_loads_no_other():
    loaded = loaded_by("describe", "tictactoe")
    assert "arcade.cli.describe" in loaded and not {"arcade.cli.solve", "arcade.cli.checkers"} & loaded


def test_the_version_needs_no_engine_and_the_menu_no_parser():
    assert {"click", "engines", "rich", "importlib.metadata"} & loaded_by("--version") == {"click"}
    assert {"click", "arcade.cli.launcher"} & loaded_by() == {"arcade.cli.launcher"}


def test_cached_kernels_load_without_the_rest_of_numbas_compiler():
    kernel_cache.load("engines.tictactoe.search")
    loaded = loaded_by("solve", "tictactoe", "XX./OO./...")
    assert {"numba", "numba.np.arraymath"} & loaded == {"numba"}


def test_every_mode_loads_without_textual():
    views = [target_of(spec, mode) for spec in map(spec_of, GAMES) for mode in spec.modes]
    modules = {kind.__module__ for view in views for kind in getattr(view, "mode_class", object).__mro__}
    assert len(modules) >= len(GAMES)
    assert "textual" not in run_python(f"import {', '.join(modules)};" + LOADED).split()
