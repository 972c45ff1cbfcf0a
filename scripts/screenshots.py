"""Makes the manual's pictures from the real app: `python -m scripts.screenshots`."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from PIL import Image

from arcade.referee.launch import Launch
from scripts import lab_pictures
from scripts.pictures import picture_of, save_picture
from tests.pilot import LARGE, SMALL, Person, at_the_arcade

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"
HARD_PUZZLE = "5ECB+42+73C95083+36"
_FRAME_MILLISECONDS = 70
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


async def _film(person: Person, reel: Reel, moves: range, frames_a_move: int) -> None:
    """Taking a picture is slower than a frame, so the animation is posed rather than followed."""
    screen = person.screen
    for cursor in moves:
        person.referee.seek(cursor)
        person.mode.action_step(1)
        motion = screen.animation.motion
        screen.animation.show(None)
        await person.until(lambda: not screen.animation._clock)
        for frame in range(1, frames_a_move + 1):
            is_last = frame == frames_a_move
            screen.animation.motion = None if is_last else replace(motion, fraction=frame / frames_a_move)
            screen.refresh_view()
            await person.pilot.pause()
            reel.append((picture_of(person.app), _FRAME_MILLISECONDS * (2 if is_last else 1)))
    reel[-1] = (reel[-1][0], 1500)


async def _animation(path: Path) -> None:
    reel: Reel = []
    async with _new_visitor(size=SMALL) as person:
        reel.append((picture_of(person.app), 2000))
    for game, frames_a_move in (("ricochet", 5), ("colorwalk", 2)):
        async with _new_visitor(game, launch=Launch(options={"seed": 5}), size=SMALL) as person:
            await _solved(person)
            await _film(person, reel, range(len(person.screen.playthrough.moves)), frames_a_move)
    frames = [frame.quantize(255, dither=Image.Dither.NONE) for frame, _ in reel]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=[time for _, time in reel], loop=0)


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


async def main(folder: Path) -> None:
    await _stills(folder)
    await _animation(folder / "arcade.gif")
    await lab_pictures.main(folder)


if __name__ == "__main__":
    asyncio.run(main(FOLDER))
