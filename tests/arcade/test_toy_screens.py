"""A game made by the guide in docs/architecture.md works in the menu and on the game screen."""

import pytest

from arcade.lab.screen import LabScreen
from tests.pilot import LARGE, at_the_arcade
from tests.toys.fixtures import toys  # noqa: F401

pytestmark = pytest.mark.usefixtures("toys")


async def test_a_toy_duel_goes_from_the_menu_to_the_lab_and_the_records():
    async with at_the_arcade(size=LARGE) as person:
        await person.until_sees("last stick")
        await person.press("5", "v")
        await person.type("5 First")
        await person.until_sees("Your move, as First.")
        await person.press("enter")
        await person.until(lambda: person.screen.playthrough.cursor == 2)
        await person.burst("/", str(person.mode.state.sticks), "enter")
        await person.until_sees("You win: the last stick is taken.")
        await person.press("L")
        assert isinstance(person.screen, LabScreen)
        await person.press("q", "q", "R")
        await person.until_sees("1 game finished")
        await person.press("enter")
        await person.until_sees("First wins")


async def test_a_toy_puzzle_gets_a_par_a_hint_and_a_solution():
    async with at_the_arcade("doubling", "1 to 10") as person:
        await person.press("i")
        await person.until_sees("Try a: then 3 more.")
        await person.press("s")
        await person.until_sees("Solved in 4 moves: perfect.")
