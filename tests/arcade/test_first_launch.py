"""With an empty cache: what is compiled first, and what is answered meanwhile."""

import threading

import pytest

from arcade.background import tasks
from arcade.background.tasks import BackgroundTasks
from arcade.drawing.text import countdown
from arcade.games.checkers.playing.game import CheckersGame
from arcade.games.colorwalk import modes
from arcade.games.ricochet.puzzle import RobotPuzzle
from arcade.games.tictactoe.modes import TicTacToeDuel
from arcade.referee import engine
from engines.core import query
from tests.headless import refereeing


@pytest.fixture
def nothing_compiles(monkeypatch):
    def wait(self, game, module, progress):
        while not progress.stopped_by:
            threading.Event().wait(0.01)

    for module in (tasks, engine, modes):
        monkeypatch.setattr(module, "has_kernels", lambda name: False)
    monkeypatch.setattr(BackgroundTasks, "load_kernels", wait)
    monkeypatch.setattr(query, "_STAND_IN_SECONDS", None)


@pytest.mark.parametrize(("mode", "move"), [(TicTacToeDuel, "b2"), (CheckersGame, "11-15")])
async def test_the_first_opponent_replies(nothing_compiles, mode, move):
    async with refereeing(mode) as referee:
        referee.type(move)
        await referee.until(lambda: len(referee.playthrough.moves) == 2)


@pytest.mark.parametrize("mode", [modes.Solo, RobotPuzzle])
async def test_the_first_puzzle_has_its_par(nothing_compiles, mode):
    async with refereeing(mode) as referee:
        await referee.until(lambda: referee.mode.par.is_proven)
        assert referee.mode.par.length == len(mode.game.search(referee.playthrough.start).moves)


async def test_a_color_walk_board_of_another_size_is_dealt_as_asked(nothing_compiles):
    async with refereeing(modes.Solo, colours=4) as referee:
        assert referee.playthrough.start.colours == 4 and not referee.mode.par.is_proven


class FakeTask:
    def __init__(self, title, command, changed, then):
        self.note, self.done, self.then = title, threading.Event(), then

    def end(self):
        self.done.set()


def test_the_game_on_the_screen_is_compiled_first_and_no_more_at_once_than_allowed(
    nothing_compiles, monkeypatch
):
    monkeypatch.setattr(tasks, "_Task", FakeTask)
    monkeypatch.setattr(tasks, "_COMPILERS", 2)
    background = BackgroundTasks(lambda: None)

    def running():
        return {command[0] for command, task in background._started.items() if not task.done.is_set()}

    def finish(module, failure=None):
        background._started[module,].end()
        background._started[module,].then(failure)

    background._compile({name: name.upper() for name in "abcd"})
    assert (running(), background.note) == ({"a", "b"}, "Compiling A")
    background._compile({"d": "D"}, first=True)
    assert (running(), background.note) == ({"d", "a"}, "Compiling D")
    finish("d")
    assert (running(), background.note) == ({"a", "b"}, "Compiling A")
    finish("a", "no room on the disk")
    background._compile({"a": "A"}, first=True)
    assert running() == {"b", "c"}


@pytest.mark.parametrize(
    ("fraction", "seconds", "shown"),
    [(0, 1, "────────"), (0.25, 2, "━━──────  6 s left"), (0.5, 300, "━━━━──── 5 min left")],
)
def test_a_wait_has_a_bar_and_the_time_left(fraction, seconds, shown):
    assert countdown(fraction, seconds).rstrip() == shown
