"""Duels with no screen, tried on tic-tac-toe."""

from arcade.games.tictactoe.modes import TicTacToeDuel
from arcade.games.tictactoe.settings import BOARD
from arcade.referee.duel import PLAYERS
from arcade.referee.launch import Launch
from arcade.storage.replay import Replay
from tests.headless import refereeing

FORK = "X.O/.O./..X"  # X wins by a1, unless O is perfect from the start


async def test_a_game_is_won_and_recorded():
    async with refereeing(TicTacToeDuel, FORK, depth=1) as referee:
        referee.type("a1")
        await referee.rest()
        referee.type("b1" if "a2" in referee.playthrough.texts else "a2")
        assert referee.mode.verdict(referee.playthrough.outcome) == "You win: 3 in a row."
        (saved,) = referee.rows
        assert (saved.result, saved.level, saved.assisted) == ("win", "3x3, depth 1", False)


async def test_a_game_is_recorded_under_its_own_board_and_seats():
    async with refereeing(TicTacToeDuel) as referee:
        referee.type("b2")
        referee.change_setting(BOARD, "4x4")
        referee.change_setting(PLAYERS, "people")
        assert [(saved.level, saved.extra) for saved in referee.rows] == [
            ("3x3, depth 1", {"players": "first"})
        ]


async def test_a_win_is_not_credited_to_a_depth_that_was_set_just_before_it():
    async with refereeing(TicTacToeDuel, FORK, depth=1) as referee:
        referee.type("a1")
        await referee.rest()
        referee.change_setting(referee.settings.setting("depth"), None)
        referee.type("b1" if "a2" in referee.playthrough.texts else "a2")
        assert referee.rows[0].level == "3x3, depth 1"


async def test_an_engine_that_changed_depth_is_recorded_as_mixed_even_after_resuming():
    async with refereeing(TicTacToeDuel, depth=1) as referee:
        referee.type("b2")
        await referee.rest()
        (saved,) = referee.rows
    async with refereeing(TicTacToeDuel, launch=Launch(saved=saved)) as referee:
        referee.do("depth", 1)
        referee.attempt(referee.mode.game.moves(referee.mode.state)[0])
        await referee.rest()
        assert [saved.level for saved in referee.rows] == ["3x3, mixed depths"]


async def test_the_engine_keeps_its_line_to_itself_unless_it_is_asked_for():
    async with refereeing(TicTacToeDuel, depth=None) as referee:
        referee.type("b2")
        await referee.rest()
        assert referee.mode.engine.shown.line_texts() == []
        referee.mode.action_hint()
        await referee.rest()
        assert len(referee.mode.engine.shown.line_texts()) > 1
        referee.attempt(referee.hint)
        await referee.rest()
        assert referee.mode.engine.shown.line_texts() == []
        referee.do("show_search")
        await referee.rest()
        referee.attempt(referee.hint)
        await referee.rest()
        assert len(referee.mode.engine.shown.line_texts()) > 1 and referee.rows[0].assisted


async def test_a_replay_that_is_taken_over_before_its_last_move_is_no_win_of_ones_own():
    won = Replay("tictactoe", ".../.../...", {}, ("a1", "b1", "a2", "b2", "a3"))
    async with refereeing(TicTacToeDuel, launch=Launch.replay_of(won.playthrough())) as referee:
        await referee.rest()
        assert referee.playthrough.at_end and referee.rows == []
        referee.do("step", -1)
        referee.type("a3")
        assert [(saved.result, saved.assisted) for saved in referee.rows] == [("win", True)]


async def test_a_saved_game_goes_on_at_its_own_depth():
    async with refereeing(TicTacToeDuel, depth=None) as referee:
        referee.type("b2")
        await referee.rest()
        (saved,) = referee.rows
    async with refereeing(TicTacToeDuel, launch=Launch(saved=saved), depth=1) as referee:
        assert referee.settings["depth"] is None


async def test_a_game_begun_while_the_search_is_shown_is_helped_from_its_start():
    async with refereeing(TicTacToeDuel) as referee:
        referee.do("show_search")
        referee.mode.action_new_game()
        assert referee.mode.assisted
