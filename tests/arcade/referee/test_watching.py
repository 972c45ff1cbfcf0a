"""Watch without a screen: it goes on by itself, with work that suits the pace."""

from types import SimpleNamespace

import pytest

from arcade.games.checkers.playing.game import CheckersWatch
from arcade.games.colorwalk.modes import WalkWatch
from arcade.games.ricochet.puzzle import RobotWatch
from arcade.games.tictactoe.modes import TicTacToeWatch
from arcade.referee.launch import Launch
from engines.core import watching
from tests.headless import refereeing

SEEDED = Launch(options={"seed": 3})


@pytest.fixture(autouse=True)
def held_back_for_no_time(monkeypatch):
    monkeypatch.setattr(
        watching, "time", SimpleNamespace(perf_counter=lambda: 0.0, sleep=lambda seconds: None)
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


@pytest.mark.parametrize("pace", [10, 1000, 100_000])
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
        referee.listener = lambda event: endings.add(first.engine.shown.ending)
        await referee.until(lambda: referee.mode is not first)
        assert "No solution within 4 moves" in endings and not first.playthrough.moves
