"""Tries every command and screen of an installed copy. Run it with that copy's Python, outside the checkout.

Deprecation warnings are errors, here and in the commands.
"""

import asyncio
import os
import subprocess
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

from textual.pilot import Pilot
from textual.widgets import Input

from arcade.app import Arcade
from arcade.cli.checkers import checkers
from arcade.games import spec_of
from arcade.ui.game_screen import GameScreen
from engines.core import Progress
from engines.core.files import asset
from engines.core.watching import Watcher
from engines.games import GAMES

PATIENCE = 600  # seconds, enough to compile on a slow machine
CLUB = Path("club.pdn")
HUB_LINES = b"hub\ninit\ngo think\n"  # the other commands read no input
COMMANDS = [
    *(f"describe {name}" for name in GAMES),
    *(f"solve {name} --seed 1 --depth 8 --export {name}.replay" for name in GAMES),
    "new colorwalk mine.py",
    "compare colorwalk --algorithm mine.py:pick,greedy --count 2",
    "bench tictactoe",
    "checkers perft --depth 3",
    "checkers tablebase --pieces 2",
    "checkers probe W:WK23,K27:B12",
    f"checkers games {CLUB}",
    f"checkers explore {CLUB}",
    f"checkers review {CLUB} --depth 4",
    "checkers gambits --plies 2 --depth 4",
    "checkers hub",
]


async def until(pilot: Pilot[None], condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await pilot.pause(0.05)


async def press(pilot: Pilot[None], key: str) -> None:
    """Solving and the lab are help, so a game with stars at stake asks first. The answer is yes."""
    screen = pilot.app.screen
    asks = key in ("s", "L") and isinstance(screen, GameScreen) and screen.referee.mode.cost_of_help()
    await pilot.press(key)
    if asks:
        await until(pilot, lambda: pilot.app.screen is not screen and pilot.app.focused)
        question = pilot.app.screen
        await pilot.press("down", "enter")
        await until(pilot, lambda: pilot.app.screen is not question)


async def play(name: str) -> None:
    async with Arcade(name).run_test() as pilot:
        await until(pilot, lambda: isinstance(pilot.app.screen, GameScreen))
        screen = pilot.app.screen
        assert isinstance(screen, GameScreen)
        await pilot.press("question_mark")
        await until(pilot, lambda: pilot.app.screen is not screen)
        await pilot.press("escape")
        await until(pilot, lambda: pilot.app.screen is screen)
        await press(pilot, "s")
        await until(pilot, lambda: screen.playthrough.cursor >= 2)
        print(f"{name}: {', '.join(screen.playthrough.texts[:2])}")


async def visit(name: str, mode: str, *keys: str) -> None:
    """Open a mode, or the menu if it is "", and its help. Then press keys that each open another screen."""
    app = Arcade(name, mode) if mode else Arcade()
    async with app.run_test() as pilot:
        await until(pilot, lambda: len(app.screen_stack) > bool(mode))
        if mode == "library":  # it asks for a file first
            await until(pilot, lambda: isinstance(app.focused, Input))
            await pilot.press(*CLUB.name, "enter")
            await until(pilot, lambda: "Ann" in app.export_screenshot())
        if mode == "enter":  # it asks for the players first
            await until(pilot, lambda: app.screen.is_modal and app.focused)
            await pilot.press("escape")
        for key in ("question_mark", *keys):
            await pilot.pause(0.2)
            beneath = app.screen
            await press(pilot, key)
            await until(pilot, lambda beneath=beneath: app.screen is not beneath)
            await pilot.pause(0.2)
            print(f"{name} {mode} {key}: {type(app.screen).__name__}".strip())
            if key == "question_mark":
                await pilot.press("escape")
                await until(pilot, lambda beneath=beneath: app.screen is beneath)


def visit_every_screen() -> None:
    for name in GAMES:
        for mode in (mode for mode, spec in spec_of(name).modes.items() if spec.label):
            asyncio.run(visit(name, mode))
        for bench in "12":
            asyncio.run(visit(name, "play", "L", bench))
        asyncio.run(visit(name, "play", "d"))
    for keys in ("D", "R", "L3", "L4"):
        asyncio.run(visit("", "", *keys))
    asyncio.run(visit("checkers", "library", "enter", "R"))


def run_every_command() -> None:
    """The commands that open the app are left out, because they need a terminal."""
    assert {f"checkers {name}" for name in checkers.commands} <= {" ".join(c.split()[:2]) for c in COMMANDS}
    for command in COMMANDS:
        words = [sys.executable, "-m", "arcade", *command.split()]
        done = subprocess.run(words, input=HUB_LINES, capture_output=True, check=False)
        assert done.returncode == 0 and b"Warning" not in done.stderr, (command, done.stderr.decode())
        print(f"arcade {command}")


def pace_a_search() -> None:
    """A paced kernel calls back into Python, and each system has its own calling convention."""
    game, progress = GAMES["tictactoe"], Progress()
    watcher = Watcher(progress, pace=100_000)
    result = game.search(game.deal(), "alphabeta", progress=progress, lines=9)
    assert len(watcher.latest.values) == 9
    print(f"paced: {result.states:,} states in {result.seconds:.2f} s")


if __name__ == "__main__":
    assert asset().name == "_assets", "this is the checkout, not an installed copy"
    warnings.simplefilter("error", DeprecationWarning)
    os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning"
    CLUB.write_text('[Black "Ann"] [White "Bob"] 1. 11-15 23-19 2. 8-11 22-17 1-0')
    run_every_command()
    pace_a_search()
    for game in GAMES:
        asyncio.run(play(game))
    visit_every_screen()
