from dataclasses import replace

import pytest

from arcade.games.ricochet.my_board.chips import Chips
from arcade.games.ricochet.my_board.chips_view import Tray
from arcade.referee.launch import Launch
from engines.core import GameError
from engines.ricochet import edits
from engines.ricochet.board import Target, board_from_faces
from tests.arcade.games.ricochet.hands import FOUR_MOVES, GAME, OPEN_BOARD
from tests.headless import refereeing

START = GAME.parse(f"{FOUR_MOVES}+B")
FIRST = START.target
SECOND = next(chip for chip in START.board.targets if chip.name == "green triangle")


async def solve(referee, chip):
    referee.mode.turn_up(chip)
    await referee.rest()


async def test_each_chip_starts_where_the_last_answer_ended_even_if_its_replay_has_not():
    async with refereeing(Chips, START) as referee:
        await solve(referee, FIRST)
        end = referee.playthrough.state
        assert len(referee.playthrough.moves) == 4 and end.robots["red"] == FIRST.cell
        referee.seek(1)
        await solve(referee, SECOND)
        assert referee.playthrough.start.robots == end.robots
        assert referee.playthrough.outcome and referee.mode.session.played == {FIRST, SECOND}
        assert [(row.mode, row.result) for row in referee.rows] == [("chips", None)]


async def test_choosing_a_chip_twice_moves_no_robot_and_undo_puts_them_back():
    async with refereeing(Chips, START) as referee:
        await solve(referee, FIRST)
        solved = referee.mode.session
        await solve(referee, FIRST)
        assert referee.mode.session == solved
        referee.do("undo")
        assert (referee.playthrough.state, referee.mode.session.played) == (START, set())
        referee.do("redo")
        assert referee.playthrough.outcome
        referee.do("restart")
        assert (referee.playthrough.state.robots, referee.mode.session.played) == (
            solved.position.robots,
            set(),
        )


async def test_a_robot_is_corrected_and_one_whose_cell_it_takes_is_asked_about():
    async with refereeing(Chips, START) as referee:
        await solve(referee, FIRST)
        mode, ended = referee.mode, referee.playthrough.state.robots
        mode.place({"yellow": ended["blue"]})
        with pytest.raises(GameError, match="where the blue robot is"):
            mode.turn_up(SECOND)
        mode.place({"blue": 0xFF})
        await solve(referee, SECOND)
        assert referee.playthrough.start.robots == ended | {"yellow": ended["blue"], "blue": 0xFF}
        assert mode.session.played == {FIRST, SECOND}


async def test_a_chip_with_no_solution_says_so_and_the_rule_asks_for_a_new_answer():
    walled_in, straight = Target(0x30, "red", "square"), Target(0x03, "red", "circle")
    start = edits.with_printed(edits.with_printed(GAME.parse(OPEN_BOARD), walled_in), straight)
    for side in ("up", "right"):
        start = edits.with_wall_switched(start, walled_in.cell, side)
    async with refereeing(Chips, start) as referee:
        await solve(referee, walled_in)
        assert referee.mode.failure == "No solution, proven. Move a robot, or choose another chip."
        assert not referee.mode.session.played
        await solve(referee, straight)
        assert len(referee.playthrough.moves) == 3 and not referee.mode.failure
        referee.change_setting(referee.settings.setting("ricochet_rule"), False)
        await referee.rest()
        assert referee.playthrough.texts == ["red right"]


@pytest.mark.parametrize(
    ("text", "places"),
    [("A16, b16", {"green": 0x00, "blue": 0x01}), ("b b1 red p1", {"blue": 0xF1, "red": 0xFF})],
)
async def test_typed_cells_go_to_the_robots_in_turn_or_by_name(text, places):
    async with refereeing(Chips, START) as referee:
        assert referee.mode.read_places(text, "green") == places


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a cell for red"),
        ("a1 blue", "a cell for blue"),
        ("blue green a1", "'green' is not a cell"),
        ("a17", "from a1 to p16"),
        ("h8", "closed centre"),
        ("a1 a1", "same cell"),
        ("a1 red a2", "two cells"),
        ("s a1 a2", "no robot is left for a2"),
    ],
)
async def test_bad_cells_are_refused_with_their_cause(text, cause):
    async with refereeing(Chips, START) as referee:
        with pytest.raises(GameError, match=cause):
            referee.mode.read_places(text, "red")


async def stored_after_a_chip(start):
    async with refereeing(Chips, start) as referee:
        await solve(referee, FIRST)
        return referee.mode.session, referee.rows[0]


@pytest.mark.parametrize("start", [START, edits.with_wall_switched(START, 0, "down")], ids=["faces", "drawn"])
async def test_a_sitting_is_remembered_and_another_board_does_not_replace_it(start):
    session, saved = await stored_after_a_chip(start)
    async with refereeing(Chips, launch=Launch(saved=saved)) as referee:
        assert referee.mode.session == session and referee.playthrough.outcome and not referee.remark
        referee.do("undo")
        assert referee.playthrough.state.cells == session.start.cells and not referee.mode.session.played
        referee.do("redo")
        referee.mode.begin_at(edits.parked_on(board_from_faces([0, 7, 6, 5]), True))
        latest, earlier = referee.rows
        assert earlier == saved and latest.extra["unplaced"] == ["red", "green", "blue", "yellow"]


@pytest.mark.parametrize(
    ("extra", "moves"),
    [
        ({"played": "all"}, None),
        ({"played": [[1], None, 999]}, None),
        ({"unplaced": {"red": 1}}, None),
        ({"has_chip": "?"}, None),
        ({}, ("pink up",)),
        ({}, ("red down",)),
    ],
)
async def test_damage_beside_the_board_is_told_and_costs_no_more_than_itself(extra, moves):
    _, saved = await stored_after_a_chip(START)
    replay = replace(saved.replay, moves=moves or saved.replay.moves)
    async with refereeing(
        Chips, launch=Launch(saved=replace(saved, replay=replay, extra=saved.extra | extra))
    ) as referee:
        assert "damaged" in referee.remark[0] and referee.playthrough.start == START
        await referee.rest()
        assert referee.playthrough.outcome


def test_every_chip_is_within_four_arrows_of_every_other():
    tray = Tray(START.board)
    for chip in START.board.targets:
        near = {chip}
        for _ in range(4):
            near |= {tray.beside(each, *step) for each in near for step in ((0, 1), (0, -1), (1, 0), (-1, 0))}
        assert near == set(START.board.targets)
