import json

import pytest
from textual import events

from engines.core import GameError
from engines.ricochet import edits
from tests.arcade.games.ricochet.hands import FOUR_MOVES, GAME, OPEN_BOARD, click_cell
from tests.pilot import at_the_arcade


async def test_a_position_is_set_up_by_keys_and_played():
    async with at_the_arcade("ricochet", FOUR_MOVES) as person:
        puzzle = person.view
        await person.press("E", "up", "enter")
        assert person.sees("207D+40+25B57BA9+4E")
        await person.press("right_square_bracket", "w")
        assert person.sees("037D+40+25B57BA9+4E")
        await person.press("left", "5", "enter", "T", "down", "enter", "g")
        assert person.sees("037D+51+25B57BA924+5E")
        await person.press("u", "p")
        assert person.view is puzzle and GAME.format(puzzle.state) == "037D+50+25B57BA924+5E"


async def test_a_position_is_set_up_by_mouse_and_solved():
    async with at_the_arcade("ricochet", mode="setup") as person:
        person.app.post_message(events.Paste(f" {FOUR_MOVES.lower()}\r\n"))
        await person.until_sees(FOUR_MOVES)
        await click_cell(person, 0xB5)
        await click_cell(person, 0x77)
        assert person.sees("Green is inside the closed centre")
        await click_cell(person, 0x00)
        vortex = next(target for target in person.view.state.board.targets if target.shape == "vortex")
        await person.click_text("target")
        await click_cell(person, vortex.cell)
        assert person.sees("Get any robot to @")
        await person.click_text("◂")
        assert person.sees(f"107D+4F+35007BA9+{vortex.cell:02X}")
        await person.click_text("Solve")
        await person.until_sees("The engine's way")


async def test_a_custom_board_loads_from_a_file_and_a_bad_one_costs_nothing(tmp_path):
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    good.write_text(json.dumps(json.loads(OPEN_BOARD), indent=2), encoding="utf-8-sig")
    bad.write_text(OPEN_BOARD.replace('"size": 4', '"size": 17'))
    async with at_the_arcade("ricochet", FOUR_MOVES, mode="setup") as person:
        await person.press("f")
        await person.type(str(bad))
        assert person.sees("from 4 to 16, not 17")
        await person.type(str(good))
        await person.until_sees("Custom board, 4x4")
        await person.press("w")
        assert person.sees("no quadrants")
        await person.press("p", "down", "right", "up")
        await person.until_sees("Solved in 3 moves")


def test_a_robot_put_on_another_changes_places_with_it():
    assert GAME.format(edits.with_robot(GAME.parse(FOUR_MOVES), "red", 0xB5)) == "207D+40+B5357BA9+4E"


def test_only_silver_leaves_a_board_of_quadrants():
    five = edits.with_robot(GAME.parse(FOUR_MOVES), "silver", 0)
    assert edits.without_robot(five, "silver") == GAME.parse(FOUR_MOVES)
    for colour in ("red", "green"):
        with pytest.raises(GameError):
            edits.without_robot(five, colour)
