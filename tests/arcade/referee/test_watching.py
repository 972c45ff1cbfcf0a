"""Watch without a screen: it goes on by itself, with work that suits the pace."""

import re
import time
from itertools import pairwise
from types import SimpleNamespace

import pytest

from arcade.games.checkers.playing.game import CheckersGame, CheckersWatch
from arcade.games.colorwalk.modes import Solo, WalkWatch
from arcade.games.ricochet.puzzle import RobotPuzzle, RobotWatch
from arcade.games.tictactoe.modes import TicTacToeDuel, TicTacToeWatch
from arcade.referee.launch import Launch
from arcade.storage.settings import PACE
from engines.core import watching
from engines.core.playthrough import Playthrough
from tests.headless import refereeing

SEEDED = Launch(options={"seed": 3})


@pytest.fixture(autouse=True)
def held_back_for_no_time(monkeypatch):
    monkeypatch.setattr(
        watching, "time", SimpleNamespace(perf_counter=lambda: 0.0, sleep=lambda seconds: time.sleep(0))
    )


@pytest.mark.parametrize("mode", [TicTacToeWatch, WalkWatch, RobotWatch])
async def test_one_position_is_finished_after_another(mode):
    async with refereeing(mode, launch=SEEDED) as referee:
        finished = set()

        def hear(event):
            if referee.playthrough.outcome:
                finished.add(referee.mode)

        referee.listener = hear
        await referee.until(lambda: len(finished) == 2)
        assert len({each.playthrough.states[-1] for each in finished}) == 2
        assert referee.rows == []


@pytest.mark.parametrize("pace", [3, 10, 100, 1000, 10_000, 100_000])
@pytest.mark.parametrize("mode", [TicTacToeWatch, WalkWatch, RobotWatch, CheckersWatch])
async def test_the_first_search_is_some_seconds_of_work_at_its_pace(mode, pace):
    async with refereeing(mode, launch=SEEDED, pace=pace) as referee:
        searches = []
        referee.listener = lambda event: searches.append(event.new_position and referee.mode.engine.shown)
        await referee.until(lambda: any(each and each.query for each in searches))
        assert 0.5 <= next(each for each in searches if each and each.query).progress.states / pace <= 30


async def test_a_puzzle_that_is_too_deep_for_the_depth_is_passed_over():
    async with refereeing(RobotWatch, launch=SEEDED) as referee:
        await referee.until(lambda: referee.mode.engine.shown and referee.mode.engine.shown.query)
        first = referee.mode
        first.action_depth(-1)
        first.tuning.close()
        endings = set()
        referee.listener = lambda event: endings.add(first.engine.shown and first.engine.shown.ending)
        await referee.until(lambda: referee.mode is not first)
        assert "No solution within 5 moves" in endings and not first.playthrough.moves


def test_each_pace_is_about_three_times_the_last_and_the_released_ones_remain():
    *paces, full_speed = PACE.choices
    assert all(3 <= faster / slower < 3.5 for slower, faster in pairwise(paces))
    assert full_speed is None and {10, 1000, 100_000} <= set(paces)


async def test_a_pause_holds_a_replay_and_each_step_makes_one_move():
    async with refereeing(RobotWatch, launch=SEEDED) as referee:

        def pause_at_the_solution(event):
            if referee.replaying and not referee.pause.is_on:
                referee.do("pause")

        referee.listener = pause_at_the_solution
        await referee.until(lambda: referee.pause.is_on)
        for cursor in (0, 1, 2):
            await referee.until(lambda cursor=cursor: referee.playthrough.cursor == cursor)
            for _ in range(10):
                await referee.timing.sleep(1)
            assert referee.playthrough.cursor == cursor
            referee.do("step_once")
        first, referee.listener = referee.mode, lambda event: None
        referee.do("pause")
        await referee.until(lambda: referee.mode is not first)
        assert first.playthrough.outcome


@pytest.mark.parametrize(
    ("mode", "sentence"),
    [
        (RobotWatch, r"Nothing in 3 moves\. Trying 4\."),
        (WalkWatch, r"Choosing move \d+, by looking 4 moves ahead\."),
        (CheckersWatch, r"Black is looking \d moves ahead\. The best so far is \d+-\d+\."),
        (TicTacToeWatch, r"O is looking 8 moves ahead\.( The best so far is [abc][123]\.)?"),
    ],
)
async def test_a_sentence_says_what_the_search_is_doing(mode, sentence):
    async with refereeing(mode, launch=SEEDED) as referee:
        referee.do("pause")
        await referee.until(lambda: referee.mode.overlay.snapshot())
        overlay, run = referee.mode.overlay, referee.mode.engine
        overlay._watcher.hold_at = 1000
        await referee.until(lambda: run.shown and run.shown.progress.states >= 1000)
        await referee.until(lambda: overlay.snapshot() and re.fullmatch(sentence, overlay.narration()))
        await referee.until(lambda: run.top_speed(run.shown.query))


@pytest.mark.parametrize("mode", [TicTacToeDuel, Solo, RobotPuzzle, CheckersGame])
async def test_showing_the_search_in_a_game_plays_what_it_found_however_slow_the_pace(mode, monkeypatch):
    monkeypatch.setattr(watching, "time", time)
    monkeypatch.setattr("arcade.referee.duel._HINT_LIMITS", {"depth": 6})
    async with refereeing(mode, mode.game.deal(3), pace=1) as referee:
        referee.do("show_search")
        await referee.rest()
        playthrough = referee.playthrough
        assert referee.mode.assisted and (
            playthrough.outcome if mode.game.is_puzzle else playthrough.cursor == 2
        )


async def test_showing_the_search_in_a_replay_drops_none_of_its_moves():
    game = TicTacToeDuel.game
    launch = Launch.replay_of(Playthrough(game, game.deal(), [0, 1, 2]))
    async with refereeing(TicTacToeDuel, launch=launch) as referee:
        referee.pause_replay()
        referee.do("show_search")
        await referee.rest()
        assert referee.playthrough.moves == [0, 1, 2] and referee.hint is not None
