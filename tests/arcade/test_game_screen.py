"""What all game screens share, tried on tic-tac-toe."""

import threading

import pytest

from arcade.background.jobs import THREAD_NAME
from arcade.drawing.text import compact
from arcade.referee.launch import Launch
from arcade.storage.replay import Replay
from tests.pilot import LARGE, at_the_arcade

TWO_PEOPLE = {"players": "people"}
ENDLESS_SEARCH = {"board": "4x4", "algorithm": "minimax", "depth": None, "time": None}
ANOTHER_ALGORITHM = ["o", "up", "right", "down", "down", "left"]  # the second under Advanced
PERFECT = {"depth": None}
WON = Replay("tictactoe", ".../.../...", {"in_a_row": 3}, ("a1", "b1", "a2", "b2", "a3"))


def searches_running():
    return [thread for thread in threading.enumerate() if thread.name == THREAD_NAME]


async def test_the_engine_obeys_the_depth_in_the_pane_and_it_is_kept(home):
    async with at_the_arcade("tictactoe", settings={"algorithm": "minimax"}) as person:
        await person.press("o", "right")
        assert person.sees("How many moves it looks")
        await person.press("escape", "enter")
        await person.until(lambda: person.screen.playthrough.cursor == 2)
        progress = person.mode.engine.shown.progress
        assert (progress.depth, progress.states) == (2, 1 + 8 + 8 * 7)
        await person.until_sees("65")  # the final figures stay
    assert "depth = 2" in (home / "settings.toml").read_text()


async def test_the_counter_rises_while_the_engine_thinks_and_the_move_is_already_drawn():
    async with at_the_arcade("tictactoe", settings=ENDLESS_SEARCH) as person:
        await person.press("enter")
        shown = set()

        def three_counts_seen():
            shown.update(line.split()[-1] for line in person.lines() if "States" in line)
            return len(shown - {"–", "0"}) >= 3

        await person.until(three_counts_seen)
        assert "engine" in person.referee.jobs and person.sees("1 b3")


@pytest.mark.parametrize("keys", [["x"], ["u"], ["n"], ANOTHER_ALGORITHM, ["q"], ["ctrl+c"]], ids="+".join)
async def test_a_search_is_stopped_and_its_move_never_played(keys):
    async with at_the_arcade("tictactoe", settings=ENDLESS_SEARCH) as person:
        screen, engine = person.screen, person.mode.engine
        await person.press("enter")
        await person.until(lambda: engine.shown and engine.shown.progress.states)
        progress, playthrough, threads = engine.shown.progress, screen.playthrough, searches_running()
        await person.press(*keys)
        if "o" in keys:  # another algorithm, so the engine answers afresh
            await person.until(lambda: len(playthrough.moves) == 2)
            assert engine.shown.query.algorithm == "alphabeta"
    for thread in threads:
        thread.join(60)
    assert progress.stopped_by == "request"
    assert threads and not any(thread.is_alive() for thread in threads)
    assert len(playthrough.moves) == 1 + ("o" in keys)


async def test_undo_and_redo_pass_over_the_engines_turn():
    async with at_the_arcade("tictactoe") as person:
        playthrough = person.screen.playthrough
        await person.press("enter")
        await person.until(lambda: playthrough.cursor == 2)
        await person.press("u")
        assert (playthrough.cursor, len(playthrough.moves)) == (0, 2)
        await person.press("U")
        await person.until(lambda: playthrough.cursor == 2)


@pytest.mark.parametrize("key", ["n", "r"])
async def test_a_new_game_started_by_accident_can_be_undone(key):
    async with at_the_arcade("tictactoe", settings=TWO_PEOPLE) as person:
        await person.press("enter", key, key)
        assert person.screen.playthrough.texts == []
        await person.press("u")
        assert person.screen.playthrough.texts == ["b2"]


async def test_a_replay_is_stepped_played_and_taken_over():
    async with at_the_arcade(
        "tictactoe", launch=Launch(playthrough=WON.playthrough(), is_replay=True)
    ) as person:
        playthrough = person.screen.playthrough
        for act, cursor in [
            (person.press("home"), 0),
            (person.press("full_stop", "full_stop"), 2),
            (person.click_text("‹"), 1),
            (person.click_text("»"), 5),
            (person.click_text("b2"), 4),
            (person.press("comma", "p"), 5),
        ]:
            await act
            await person.until(lambda cursor=cursor: playthrough.cursor == cursor)
        await person.until_sees("X wins")
        assert person.app.services.store.history() == []
        await person.press("comma", "comma", "t")
        await person.until_sees("Your move, as O.")
        assert playthrough.texts == ["a1", "b1", "a2"]


async def test_the_engine_plays_a_game_out_and_it_does_not_count():
    async with at_the_arcade("tictactoe", settings=PERFECT) as person:
        await person.press("s")
        await person.until_sees("A draw: ")  # the Engine panel says "A draw, proven" sooner
    (saved,) = person.app.services.store.history()
    assert (saved.result, saved.assisted) == ("draw", True)


async def test_autoplay_asked_for_while_the_engine_thinks_takes_the_persons_side_too():
    async with at_the_arcade("tictactoe", settings=ENDLESS_SEARCH) as person:
        await person.press("enter", "s", *ANOTHER_ALGORITHM)  # which ends the endless search
        await person.until(lambda: person.screen.playthrough.outcome)


async def test_a_hint_names_the_winning_move():
    async with at_the_arcade("tictactoe", "XX./OO./...") as person:
        await person.press("i")
        await person.until_sees("Try c3 (win in 1).")


async def test_moves_and_positions_can_be_typed_and_bad_ones_are_explained():
    async with at_the_arcade("tictactoe", settings=TWO_PEOPLE) as person:
        await person.press("v")
        await person.type("[b]OO./.../...")
        await person.until_sees("'[b]OO./.../...' is not 3 rows")
        await person.type("xx./oo./...")
        await person.press("slash")
        await person.type("C3")
        await person.until_sees("X wins")
        await person.press("c")
        assert person.app.clipboard == "XXX/OO./..."


async def test_an_export_asks_before_replacing_a_file(tmp_path):
    path = tmp_path / "game.replay"
    path.write_text("precious")
    async with at_the_arcade("tictactoe", launch=Launch(playthrough=WON.playthrough())) as person:
        for answer, expected in [("No", "precious"), ("Replace it", WON.to_text())]:
            await person.press("e")
            await person.type(str(path))
            await person.click_text(answer)
            await person.until(lambda: not person.sees("Are you sure?"))
            await person.until(lambda expected=expected: path.read_text() == expected)


async def test_the_board_grows_with_the_terminal_and_too_small_a_one_is_named():
    async with at_the_arcade("tictactoe") as person:
        small = person.view.board.widget.canvas.size
        await person.pilot.resize_terminal(*LARGE)
        await person.until(lambda: person.view.board.widget.canvas.height > small[1])
        await person.pilot.resize_terminal(70, 20)
        await person.until_sees("It is 70x20, and needs 80x24.")


async def test_help_has_the_rules_and_the_palette_has_every_action():
    async with at_the_arcade("tictactoe", size=LARGE) as person:
        commands = {command.title for command in person.app.get_system_commands(person.screen)}
        assert {"New", "Undo", "Hint", "Stop the engine", "Search deeper", "Switch theme"} <= commands
        await person.press("question_mark")
        await person.until_sees("X starts.")
        await person.press("escape", "ctrl+p", *"cell is")
        await person.until_sees("Key: V")
        await person.press("enter")
        await person.until_sees("draw")


@pytest.mark.parametrize("keys", [["n"], ["o", "down", "down", "right", "escape"]], ids=["new", "rules"])
async def test_the_engine_panel_forgets_the_last_game(keys):
    async with at_the_arcade("tictactoe", settings=PERFECT) as person:
        await person.press("enter")
        await person.until_sees("A draw, proven")
        await person.press(*keys)
        await person.until_sees("Not searching")
        assert not person.sees("A draw, proven") and not person.sees("States")


@pytest.mark.parametrize(
    ("game", "keys", "subject"),
    [
        ("tictactoe", ["enter"], "O's move"),
        ("colorwalk", [], "par"),
        ("ricochet", [], "par"),
        ("checkers", ["enter", "enter"], "evaluation"),
    ],
)
async def test_with_default_settings_every_game_shows_a_rate_and_whose_it_is(game, keys, subject):
    async with at_the_arcade(game, launch=Launch(options={"seed": 5})) as person:
        await person.press(*keys)
        await person.until(lambda: not person.referee.jobs)
        engine, progress = person.mode.engine, person.mode.engine.shown.progress
        is_brief = engine.shown.hides_its_speed
        speed = engine.top_speed(engine.shown.query) if is_brief else progress.states / progress.seconds
        await person.until_sees(f" {compact(speed)}/s")
        assert person.sees("Top speed" if is_brief else "Speed")
        assert person.sees(f" {progress.states:,}")
        await person.until_sees(f"Engine: {subject}")  # the title can come a frame after the figures


async def test_the_replay_bar_appears_when_there_is_something_to_replay():
    async with at_the_arcade("tictactoe", "XX./OO./...", settings=TWO_PEOPLE) as person:
        await person.press("j", "enter")
        await person.until_sees("O to move")
        assert not person.sees("▶ Play")
        await person.press("u")
        await person.until_sees("X to move")
        assert not person.sees("▶ Play")
        await person.press("U", "comma")
        await person.until_sees("▶ Play")
        await person.press("k", "k", "l", "enter")
        await person.until_sees("X wins")
        assert person.sees("p Replay") and not person.sees("▶ Play")


async def test_a_long_message_wraps_and_the_board_keeps_its_size():
    launch = Launch(playthrough=WON.playthrough(), is_replay=True)
    async with at_the_arcade("tictactoe", launch=launch) as person:
        await person.until_sees("▶ Play")
        size = person.view.board.widget.size
        person.referee.say("many words " * 10 + "the end")
        await person.until_sees("the end")
        await person.until(lambda: not person.sees("▶ Play") and person.view.board.widget.size == size)
        await person.press("escape")
        await person.until_sees("▶ Play")


async def test_the_settings_fold_what_a_player_can_do_without_and_fold_it_again_on_closing():
    async with at_the_arcade("checkers", settings={"evaluation": False}) as person:
        assert person.sees("Depth")
        await person.press("o")
        await person.until_sees("▸ Advanced")
        assert person.sees("Level") and not person.sees("Endgames")
        await person.pilot.resize_terminal(200, 55)
        await person.press("up", "right")
        await person.until_sees("▾ Advanced")
        await person.until(lambda: person.sees("Mistakes") and person.sees("Pace"))
        await person.press("escape")
        await person.until_sees("▸ Advanced")


async def test_stepping_the_players_past_you_second_lets_no_engine_move():
    async with at_the_arcade("tictactoe") as person:
        await person.press("o")
        await person.click_text("Players")
        while person.view.settings["players"] != "people":
            await person.press("right")
            assert not person.mode.engine.shown and not person.mode.assisted
        await person.press("escape", "enter", "right", "enter")
        assert person.screen.playthrough.texts == ["b2", "c2"]


async def test_an_unexpected_exception_fails_a_test(monkeypatch):
    with pytest.raises(ZeroDivisionError):
        async with at_the_arcade("tictactoe") as person:
            monkeypatch.setattr(type(person.referee), "action_restart", lambda _: 1 / 0)
            await person.press("r")
