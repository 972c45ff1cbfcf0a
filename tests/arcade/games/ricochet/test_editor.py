import json

import pytest
from textual import events

from engines.core import GameError
from engines.ricochet import edits
from engines.ricochet.board import Target
from tests.arcade.games.ricochet.hands import FOUR_MOVES, GAME, OPEN_BOARD, click_cell
from tests.pilot import LARGE, SMALL, at_the_arcade


async def test_a_position_is_set_up_by_keys_and_played():
    async with at_the_arcade("ricochet", FOUR_MOVES) as person:
        puzzle = person.view
        await person.press("E", "up", "enter")
        assert person.sees("207D+40+25B57BA9+4E")
        await person.press("b", "1", "1", "1", "enter")
        await person.until_sees("007D+40+25B57BA9+4E")
        await person.press("left", "5", "enter", "T", "down", "enter", "g")
        assert person.sees("007D+51+25B57BA924+5E")
        await person.press("u", "p")
        assert person.view is puzzle and GAME.format(puzzle.state) == "007D+50+25B57BA924+5E+B"


async def test_a_position_is_set_up_by_mouse_and_solved():
    async with at_the_arcade("ricochet", mode="setup", is_whole=True) as person:
        person.app.post_message(events.Paste(f" {FOUR_MOVES.lower()}\r\n"))
        await person.until_sees(FOUR_MOVES)
        await click_cell(person, 0xB5)
        await click_cell(person, 0x77)
        assert person.sees("Green is inside the closed centre")
        await click_cell(person, 0x00)
        vortex = next(target for target in person.view.state.board.targets if target.shape == "vortex")
        await person.click_text("T  goal")
        await click_cell(person, vortex.cell)
        assert person.sees("Get any robot to @")
        assert person.sees(f"207D+4F+35007BA9+{vortex.cell:02X}")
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
        await person.press("d")
        assert person.sees("needs printed targets")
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


async def test_walls_and_printed_targets_are_drawn_by_keys_and_kept_as_my_board():
    async with at_the_arcade("ricochet", OPEN_BOARD, mode="setup") as person:
        await person.press("w", "up")
        assert person.sees("edge is always a wall")
        await person.press("down", "w", "left", "enter", "down", "w", "right", "w", "right")
        await person.press("8", "enter", "right", "enter", "x", "left_square_bracket", "shift+down", "enter")
        drawn = json.loads(GAME.format(person.mode.state))
        assert (drawn["walls_east"], drawn["walls_south"]) == ([[0, 1]], [[1, 1]])
        assert drawn["printed_targets"] == [
            {"at": [1, 1], "robot": "red", "shape": "circle"},
            {"at": [2, 3], "robot": "red", "shape": "triangle"},
        ]
        await person.press("q")
        assert person.sees("is not kept")
        await person.press("escape", "d")
        await person.until_sees("0 of 2")
        assert json.loads(GAME.format(person.mode.state)) == drawn


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_a_click_draws_the_wall_under_it_and_a_second_rubs_it_out(size):
    async with at_the_arcade("ricochet", FOUR_MOVES, mode="setup", size=size) as person:
        await person.press("N")
        bare, grid = set(person.mode.state.board.inner_walls), person.view.board.grid
        (left, _), (x, y), (_, low) = grid.joint(2, 3), grid.middle(0x32), grid.joint(2, 4)
        for point, walls in [
            ((left, y), {(0x31, "right")}),
            ((x, low), {(0x31, "right"), (0x32, "down")}),
            ((left, y), {(0x32, "down")}),
        ]:
            await person.click_board(*point)
            await person.until(lambda walls=walls: set(person.mode.state.board.inner_walls) == bare | walls)


def test_a_board_of_quadrants_that_is_drawn_on_keeps_all_else_through_its_text():
    start = GAME.parse(FOUR_MOVES)
    drawn = GAME.parse(GAME.format(edits.with_wall_switched(start, 0x11, "up")))
    assert set(drawn.board.inner_walls) ^ set(start.board.inner_walls) == {(0x01, "down")}
    assert (drawn.board.targets, drawn.target, drawn.robots) == (
        start.board.targets,
        start.target,
        start.robots,
    )


def test_a_printed_target_moves_rather_than_doubles_and_keeps_its_robot_in_play():
    state = GAME.parse(OPEN_BOARD)
    for cell in (0x11, 0x22):
        state = edits.with_printed(state, Target(cell, "blue", "square"))
    assert state.board.targets == (Target(0x22, "blue", "square"),)
    with pytest.raises(GameError, match="a target for blue"):
        edits.without_robot(state, "blue")
    with pytest.raises(GameError, match="needs a green robot"):
        edits.with_printed(state, Target(0x11, "green", "circle"))
