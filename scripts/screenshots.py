"""Makes the manual's pictures from the real app: `python -m scripts.screenshots`."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from PIL import Image

from arcade.referee.launch import Launch
from engines.checkers import Checkers, Move, State, pdn
from engines.checkers.collection.collection import Collection
from engines.core.playthrough import play_out
from scripts import lab_pictures
from scripts.pictures import picture_of, save_picture
from tests.pilot import LARGE, SMALL, Person, at_the_arcade
from tools.checkers.match import EnginePlayer

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"
HARD_PUZZLE = "5ECB+42+73C95083+36"
_FRAME_SECONDS, _LAST_FRAME_MILLISECONDS = 0.05, 1500
_WATCHED = (("colorwalk", 5, 1000), ("ricochet", 2, 100_000), ("checkers", 1, 1000))  # with a seed and a pace
Reel = list[tuple[Image.Image, int]]  # each frame, and for how many milliseconds it shows


@asynccontextmanager
async def _new_visitor(*game: Any, **how: Any) -> AsyncIterator[Person]:
    with TemporaryDirectory() as home, patch.dict(os.environ, ARCADE_HOME=home):
        async with at_the_arcade(*game, speed=1, **how) as person:
            yield person


async def _still(person: Person, path: Path) -> None:
    await person.pilot.pause(0.5)
    save_picture(person.app, path)


async def _solved(person: Person) -> None:
    await person.until_sees("optimal ")
    await person.press("s")
    await person.until(lambda: person.screen.playthrough.moves)


async def _play_well(person: Person, moves: int) -> None:
    for _ in range(moves):
        await person.press("i")
        await person.until(lambda: person.referee.hint)
        person.referee.attempt(person.referee.hint)
        await person.until(lambda: not person.mode.engine_to_move)


async def _film(person: Person, reel: Reel, is_over: Callable[[], object]) -> None:
    """In real time: each frame is shown for as long as it took to come."""
    await person.until(lambda: (snapshot := person.mode.snapshot()) and snapshot.line)
    while True:
        began, is_last = time.monotonic(), is_over()
        await asyncio.sleep(_FRAME_SECONDS)
        picture = picture_of(person.app)
        reel.append(
            (picture, _LAST_FRAME_MILLISECONDS if is_last else round(1000 * (time.monotonic() - began)))
        )
        if is_last:
            return


async def _animation(path: Path) -> None:
    reel: Reel = []
    for game, seed, pace in _WATCHED:
        launch = Launch(options={"seed": seed})
        async with _new_visitor(
            game, mode="watch", launch=launch, size=SMALL, settings={"pace": pace}
        ) as person:
            await _film(person, reel, partial(_has_shown_enough, person))
    frames = [frame.quantize(255, dither=Image.Dither.NONE) for frame, _ in reel]
    frames[0].save(
        path, save_all=True, append_images=frames[1:], duration=[shown for _, shown in reel], loop=0
    )


def _has_shown_enough(person: Person) -> bool:
    """A puzzle's whole solution, or a duel's first move."""
    playthrough = person.screen.playthrough
    has_moved = playthrough.outcome or (playthrough.moves and not playthrough.game.is_puzzle)
    return bool(has_moved) and not person.view.motion


async def _stills(folder: Path) -> None:
    async with _new_visitor("ricochet", HARD_PUZZLE, size=LARGE) as person:
        await _solved(person)
        await person.press("end")
        await _still(person, folder / "ricochet.png")
    async with _new_visitor(
        "checkers", size=LARGE, settings={"depth": None, "time": 2, "noise": 0}
    ) as person:
        await _play_well(person, 6)
        await _still(person, folder / "checkers.png")
    async with _new_visitor("colorwalk", launch=Launch(options={"seed": 5}), size=LARGE) as person:
        await _solved(person)
        person.referee.seek(16)
        await person.press("t")
        await _still(person, folder / "colorwalk.png")
    async with _new_visitor("tictactoe", "XO./.../...", size=LARGE) as person:
        await person.press("w")
        await person.until_sees("win in")
        await _still(person, folder / "tictactoe.png")


def _engine_games(count: int) -> Iterator[pdn.Record]:
    game = Checkers()
    for number in range(count):
        names = ("Amateur", "Club") if number % 2 else ("Club", "Amateur")
        engines = [EnginePlayer(f"{name},book=true") for name in names]
        for side, engine in enumerate(engines):
            engine.start_game(2 * number + side)
        played = play_out(game, game.deal(), [partial(_move_of, engine) for engine in engines])
        tags = {"Event": "Engine match", **dict(zip(game.sides, names, strict=True))}
        yield pdn.Record.from_moves(played.start, played.moves, tags)


def _move_of(engine: EnginePlayer, state: State) -> Move:
    return engine.choose(state, None).moves[0]


async def _study(path: Path) -> None:
    """A game of a collection, with a comment, a variation and the explorer."""
    with TemporaryDirectory() as folder:
        pdn.write_file(file := Path(folder, "engines.pdn"), list(_engine_games(60)))
        launch = Launch(document=Collection(file))
        async with _new_visitor("checkers", mode="library", launch=launch, size=LARGE) as person:
            await person.press("enter", "X")
            for _ in range(2):
                await person.until_sees("Play ")
                await person.press("down", "right")
            await person.press("semicolon")
            await person.type("Another way to open. See how it has scored.")
            await person.until_sees("Play ")
            await _still(person, path)


async def main(folder: Path) -> None:
    await _stills(folder)
    await _study(folder / "checkers-study.png")
    await _animation(folder / "arcade.gif")
    await lab_pictures.main(folder)


if __name__ == "__main__":
    asyncio.run(main(FOLDER))
