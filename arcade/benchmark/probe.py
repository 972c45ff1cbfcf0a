"""Runs the app at 120x40 on a terminal that discards what it is sent, and prints what it measures."""

import asyncio
import json
import os
import time
from collections.abc import Callable
from operator import is_
from statistics import median
from typing import Any

from textual import events
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver
from textual.pilot import Pilot

from arcade.app import Arcade
from arcade.background.jobs import Scope
from arcade.benchmark import benchmark_cases
from arcade.inputs.positions import read_query
from arcade.referee.launch import Launch
from arcade.referee.puzzle import Puzzle
from arcade.storage.settings import SPEED
from arcade.ui.board import Motion
from arcade.ui.game_screen import GameScreen
from arcade.ui.widgets.base import RowCachedWidget
from arcade.ui.widgets.moves import MoveList
from engines.core import Progress
from engines.core.playthrough import Playthrough
from engines.core.seeded_random import SeededRandom
from engines.games import GAMES

_SIZE = (120, 40)
_MOVES = 6
_KEYS = 40
_IDLE_SECONDS = 3


class _Terminal(HeadlessDriver):
    @property
    def is_headless(self) -> bool:
        return False  # so that every frame is rendered down to its escape codes


class _Probe(Arcade):
    def __init__(self, game: str, launch: Launch) -> None:
        super().__init__(game, "play", launch)
        self.driver_class = _Terminal
        self.painted, self.painted_at = asyncio.Event(), 0.0

    def post_display_hook(self) -> None:
        self.painted_at = time.perf_counter()
        self.painted.set()

    async def repaint_of(self, widget: RowCachedWidget) -> float:
        """The time at which the next frame that changes a widget has been sent to the terminal."""
        before = list(widget.surface.strips or ())
        while all(map(is_, before, widget.surface.strips or before)):
            self.painted.clear()
            await self.painted.wait()
        return self.painted_at


def _print(*figure: object) -> None:
    os.write(1, f"{json.dumps(figure)}\n".encode())  # Textual has replaced sys.stdout


async def _until(condition: Callable[[], object]) -> None:
    while not condition():
        await asyncio.sleep(0.01)


def _sample_game(name: str) -> Playthrough[Any, Any]:
    game, rng = GAMES[name], SeededRandom(1)
    playthrough = Playthrough(game, game.deal(1))
    while len(playthrough.moves) < _MOVES and not playthrough.outcome:
        playthrough.play(rng.choice(game.moves(playthrough.state)))
    return playthrough


async def _keep_searching(screen: GameScreen) -> None:
    """Run the game's benchmark cases over and over, under the engine panel."""
    cases = benchmark_cases(screen.view.game)
    queries = [read_query(screen.view.game, case, {}) for case in cases]
    slowest = await asyncio.to_thread(lambda: max(queries, key=lambda query: query.run().seconds))

    def search(progress: Progress) -> None:
        while not progress.stopped_by:
            slowest.run(progress)

    mode = screen.referee.mode
    mode.jobs.start("benchmark", lambda: mode.engine.run(search, "benchmark"), Scope.GAME)


async def _key_to_repaint(app: _Probe, screen: GameScreen) -> tuple[list[float], list[float]]:
    """Step back and forth through the game. The waits for the board, and for the list of moves beside it."""
    app.services.preferences.adopt({SPEED.name: 0})
    waits, whole_waits = [], []
    board, moves = screen.view.board.widget, screen.query_one(MoveList)
    for key, character in [("comma", ","), ("full_stop", ".")] * (_KEYS // 2):
        await asyncio.sleep(0.05)
        repaints = asyncio.gather(app.repaint_of(board), app.repaint_of(moves))
        await asyncio.sleep(0)  # so that both have noted the old rows before the key comes
        began = time.perf_counter()
        app.post_message(events.Key(key, character))
        painted = await repaints
        waits.append(painted[0] - began)
        whole_waits.append(max(painted) - began)
    return waits, whole_waits


async def _frames_a_second(app: _Probe, screen: GameScreen) -> float:
    app.services.preferences.adopt({SPEED.name: 0.5})
    screen.referee.seek(0)
    frames: set[Motion] = set()
    seconds = 0.0
    while not screen.playthrough.at_end:
        screen.referee.action_step(1)
        began = time.perf_counter()
        while motion := screen.animation.motion:
            frames.add(motion)
            await asyncio.sleep(0.002)
        seconds += time.perf_counter() - began
    return len(frames) / seconds


async def _idle_share() -> float:
    await asyncio.sleep(0.5)
    began = time.process_time()
    await asyncio.sleep(_IDLE_SECONDS)
    return (time.process_time() - began) / _IDLE_SECONDS


async def _game_screen(app: App[Any]) -> GameScreen:
    await _until(lambda: isinstance(app.screen, GameScreen) and app.screen.is_mounted)
    assert isinstance(app.screen, GameScreen)
    return app.screen


async def _await_first_answer(pilot: Pilot[Any]) -> None:
    """A puzzle's proven par, or the reply to a move that is made at once."""
    screen = await _game_screen(pilot.app)
    mode = screen.referee.mode
    if isinstance(mode, Puzzle):
        await _until(lambda: mode.par.is_proven)
    else:
        screen.referee.attempt(mode.game.moves(mode.state)[0])
        await _until(lambda: len(mode.playthrough.moves) > 1)
    os.write(1, b"painted\n")
    pilot.app.exit()


async def _measure_game(pilot: Pilot[Any]) -> None:
    app, screen = pilot.app, await _game_screen(pilot.app)
    assert isinstance(app, _Probe)
    await _keep_searching(screen)
    await _until(lambda: not app.services.tasks.note)
    waits, whole_waits = await _key_to_repaint(app, screen)
    _print("key to repaint, median", round(median(waits) * 1000), "ms")
    _print("key to repaint, worst", round(max(waits) * 1000), "ms")
    _print("key to side bar, median", round(median(whole_waits) * 1000), "ms")
    _print("animation", round(await _frames_a_second(app, screen)), "frames/s")
    screen.referee.jobs.cancel("benchmark")
    await _until(lambda: not screen.referee.jobs)
    _print("idle CPU", round(await _idle_share() * 100, 1), "%")
    app.exit()


def main(game: str, what: str) -> None:
    if what == "response":
        app = _Probe(game, Launch(playthrough=_sample_game(game), is_replay=True))
        app.run(size=_SIZE, auto_pilot=_measure_game)
    else:
        app = _Probe(game, Launch())
        app.run(size=_SIZE, auto_pilot=_await_first_answer)
    os._exit(app.return_code or 0)
