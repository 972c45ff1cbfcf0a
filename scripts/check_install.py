"""Plays all four games with an installed copy. Run it with that copy's Python, outside the checkout."""

import asyncio
from collections.abc import Callable

from textual.pilot import Pilot

from arcade.app import Arcade
from arcade.ui.game_screen import GameScreen
from engines.core import Progress
from engines.core.files import asset
from engines.core.own.sources import algorithms_in
from engines.core.query import Query
from engines.core.watching import Watcher
from engines.games import GAMES

PATIENCE = 600  # seconds, enough to compile on a slow machine


async def until(pilot: Pilot[None], condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await pilot.pause(0.05)


async def play(name: str) -> None:
    async with Arcade(name).run_test() as pilot:
        await until(pilot, lambda: isinstance(pilot.app.screen, GameScreen))
        screen = pilot.app.screen
        assert isinstance(screen, GameScreen)
        await pilot.press("question_mark", "escape", "s")
        await until(pilot, lambda: screen.playthrough.cursor >= 2)
        print(f"{name}: {', '.join(screen.playthrough.texts[:2])}")


def run_starter() -> None:
    """A person's own algorithm, which needs the assets and a process of its own."""
    game, file = GAMES["colorwalk"], asset("starters", "colorwalk.py")
    own = algorithms_in(file, file.name)[0]
    result = Query(game, game.deal(1), own).run()
    assert result.status == "solved"
    print(f"{own.name}: {len(result.moves)} moves")


def pace_a_search() -> None:
    """A kernel that calls back into Python, which depends on the system's way of calling."""
    game, progress = GAMES["tictactoe"], Progress()
    watcher = Watcher(progress, pace=100_000)
    result = game.search(game.deal(), "alphabeta", progress=progress, lines=9)
    assert len(watcher.latest.values) == 9
    print(f"paced: {result.states:,} states in {result.seconds:.2f} s")


if __name__ == "__main__":
    assert asset().name == "_assets", "this is the checkout, not an installed copy"
    run_starter()
    pace_a_search()
    for game in GAMES:
        asyncio.run(play(game))
