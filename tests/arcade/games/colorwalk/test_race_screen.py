from dataclasses import replace

import pytest

from arcade.referee.launch import Launch
from arcade.storage.records import tallies
from arcade.storage.replay import Replay
from arcade.storage.store import SavedGame
from tests.arcade.games.colorwalk.boards import GAME, TRAP, at_par, latest_result
from tests.pilot import at_the_arcade

SAVED = SavedGame(replay=Replay("colorwalk", TRAP, {"colours": 3}, ("1",)), mode="race", cursor=1)


@pytest.mark.parametrize(
    ("rival", "picks", "verdict", "result"),
    [
        ("beginner", "1232", "You win, 4 to 5.", "win"),
        ("perfect", "132", "A dead heat at 3 moves.", "draw"),
        ("perfect", "123", "Perfect wins in 3 moves.", "loss"),
    ],
)
async def test_a_race_ends_when_either_board_is_clear(rival, picks, verdict, result):
    async with at_par(mode="race", settings={"rival": rival}) as person:
        await person.press(*picks)
        await person.until_sees(verdict)
        saved = await latest_result(person)
        assert (saved.mode, saved.level, saved.result) == ("race", f"vs {rival.capitalize()}", result)
        assert tallies([saved])[0].streak == (result == "win")


async def test_the_rival_moves_with_you_on_its_own_board():
    async with at_par(mode="race", settings={"digits": True}) as person:
        screen = person.screen

        def digits():
            return sum(map(str.isdigit, str(screen.board.canvas)))

        assert digits() == 11 + 11
        await person.click_board(0, 1 + screen._layout_in(*screen.board.size).own.down // 2 + 1)
        await person.until_sees("Easy picks  1 . You are 2 cells behind.")
        assert digits() == 9 + 7
        assert person.sees("25%")
        assert person.sees("41%")
        await person.press("u")
        assert digits() == 11 + 11


async def test_where_only_one_board_fits_the_rivals_can_be_looked_at():
    start = GAME.parse("30x20:." + "1" * 29 + "2" * 570)
    async with at_par(start, mode="race", settings={"rival": "beginner", "digits": True}) as person:
        board = person.screen.board
        await person.press("2")
        assert set(str(board.canvas).split()) == {"1"}
        await person.click_text("m Peek")
        await person.until_sees("This is Beginner's board.")
        assert set(str(board.canvas).split()) == {"2"}


async def test_any_strategy_can_be_the_rival_and_a_change_restarts_the_race():
    async with at_par(mode="race", settings={"depth": 1}) as person:
        screen = person.screen
        await person.press("1", "A")
        await person.click_text("Starts the line of a few moves")
        await person.until(lambda: screen.rival and screen.level() == "vs lookahead 1")
        assert (screen.playthrough.moves, screen.rival.moves) == ([], [1, 2, 3, 2])
        await person.press("]", "]")
        await person.until(lambda: screen.rival and screen.rival.moves == [1, 3, 2])
        await person.press("u")
        await person.until_sees("vs Easy")
        assert screen.playthrough.moves == [1]


async def test_a_race_resumes_from_the_menu_with_the_same_rival_and_plan():
    async with at_par(mode="race", settings={"rival": "random"}) as person:
        await person.press("1")
        plan = person.screen.rival.moves
    async with at_the_arcade() as person:
        person.app.services.settings_file.set("colorwalk", "rival", "hard")
        await person.click_text("Continue")
        await person.until_sees("vs random")
        assert (person.screen.playthrough.moves, person.screen.rival.moves) == ([1], plan)


@pytest.mark.parametrize(
    "extra", [{"rival": "nobody", "depth": True, "line": "1"}, {"rival": [], "depth": "x", "line": "1x9"}]
)
async def test_a_damaged_save_falls_back_on_the_settings(extra):
    async with at_par(None, mode="race", launch=Launch(saved=replace(SAVED, extra=extra))) as person:
        assert person.screen.sitting.extra == {"rival": "easy", "depth": None, "line": "1232"}


async def test_a_race_finished_before_the_rival_has_planned_is_judged_afterwards():
    async with at_par(mode="race") as person:
        screen = person.screen
        screen.action_restart()
        for colour in (1, 3, 2):  # all in one turn of the event loop, so no plan can arrive
            screen.action_pick(colour)
        screen.save()
        assert "yet to finish" in screen.status()
        assert person.app.services.store.history() == []
        assert (await latest_result(person)).result == "win"
