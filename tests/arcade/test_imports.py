"""What gets imported, since that decides how fast the menu is up and what the engines depend on."""

from pkgutil import resolve_name

from arcade.games import spec_of
from engines.core import kernel_cache
from engines.games import GAMES
from tests.processes import run_python


def loaded_after(code):
    return set(run_python(f"{code}\nimport sys; print(*sys.modules)").split())


def test_the_menu_and_every_screen_load_without_numba_or_numpy():
    code = """
import arcade.app, arcade.cli, arcade.lab.screen, arcade.app.records, pkgutil
from arcade.games import spec_of
from engines.games import GAMES
for name in GAMES:
    for mode in spec_of(name).modes.values():
        pkgutil.resolve_name(mode.target or "arcade.games.screens")
"""
    assert {"numba", "numpy", "textual"} & loaded_after(code) == {"textual"}


def test_the_commands_the_lab_kits_and_every_mode_load_without_textual_or_numba():
    views = [
        resolve_name(mode.target) for name in GAMES for mode in spec_of(name).modes.values() if mode.target
    ]
    modules = {view.mode_class.__module__ for view in views if hasattr(view, "mode_class")}
    assert modules
    code = f"""
import {", ".join(modules)}
from arcade.cli.commands import arcade
from arcade.games.lab_kit import kit_of
from engines.games import GAMES
list(map(kit_of, GAMES))
arcade(["--help"], standalone_mode=False)
"""
    assert {"numba", "textual", "click"} & loaded_after(code) == {"click"}


def test_the_lab_loads_no_games_folder():
    folders = tuple(f"arcade.games.{name}" for name in GAMES)
    loaded = loaded_after("import arcade.lab.screen")
    assert "arcade.games.lab_kit" in loaded and not [name for name in loaded if name.startswith(folders)]


def loaded_by(*arguments):
    code = f"""
import contextlib, sys, arcade.cli
sys.argv[1:] = {arguments}
with contextlib.suppress(SystemExit):
    arcade.cli.main()
"""
    return loaded_after(code)


def test_a_command_loads_no_other():
    loaded = loaded_by("describe", "tictactoe")
    assert "arcade.cli.algorithms" in loaded and not {"arcade.cli.solve", "arcade.cli.checkers"} & loaded


def test_the_version_needs_no_engine_and_the_menu_no_parser():
    assert {"click", "engines", "rich", "importlib.metadata"} & loaded_by("--version") == {"click"}
    assert {"click", "arcade.cli.launcher"} & loaded_by() == {"arcade.cli.launcher"}


def test_cached_kernels_load_without_the_rest_of_numbas_compiler():
    kernel_cache.load("engines.tictactoe.search")
    loaded = loaded_by("solve", "tictactoe", "XX./OO./...")
    assert {"numba", "numba.np.arraymath"} & loaded == {"numba"}
