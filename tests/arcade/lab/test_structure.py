"""The lab knows the games only through their cabinets, and its screens hold what differs."""

import pytest

from arcade.lab.compare.screen import CompareScreen
from arcade.lab.screen import LabScreen
from arcade.lab.tree.flights import FlightsScreen
from arcade.lab.tree.position import PositionScreen
from arcade.lab.tree.textbook import TextbookScreen
from arcade.ui.screen import ArcadeScreen
from tests.processes import run_python


def loaded_after(code):
    return run_python(f"{code}\nimport sys; print(*sys.modules)").split()


def test_the_lab_loads_no_games_folder_and_nothing_above_itself():
    loaded = loaded_after("import arcade.lab.screen")
    assert {name for name in loaded if name.startswith(("arcade.games.", "arcade.app", "arcade.cli"))} == {
        "arcade.games.spec",
        "arcade.games.lab_kit",
    }


@pytest.mark.parametrize("screen", [LabScreen, CompareScreen, PositionScreen, TextbookScreen, FlightsScreen])
def test_a_screen_has_one_parent_and_is_at_most_three_deep(screen):
    family = [kind for kind in screen.__mro__ if issubclass(kind, ArcadeScreen)]
    assert len(family) <= 3 and all(len(kind.__bases__) == 1 for kind in family[:-1])


def test_the_kits_and_the_compare_command_load_neither_textual_nor_numba():
    code = """
import arcade.cli.compare_report
from arcade.games.lab_kit import kit_of
from engines.games import GAMES
list(map(kit_of, GAMES))
"""
    assert not {"textual", "numba"} & set(loaded_after(code))
