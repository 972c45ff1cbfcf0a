"""Takes the pictures of docs/teaching.md from the real app: `python -m scripts.lab_pictures`."""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from arcade.lab.compare.screen import CompareScreen
from arcade.lab.tree.flights import FlightsScreen
from arcade.lab.tree.position import PositionScreen
from arcade.lab.tree.textbook import TextbookScreen
from scripts.pictures import picture_of
from tests.arcade.lab.benches import at_the_bench
from tests.pilot import LARGE, SMALL, Person

_COLOURS = 128  # few enough to keep the files small


async def _save(person: Person, path: Path) -> None:
    await person.pilot.pause(0.2)
    picture_of(person.app).quantize(_COLOURS).save(path, optimize=True)


async def _race(path: Path, game: str, **settings: object) -> None:
    async with at_the_bench(CompareScreen, game, size=SMALL, speed=1) as person:
        person.screen.setup.settings.adopt(settings)
        await person.press("r")
        await person.until_sees("Done in")
        await _save(person, path)


async def _trace(path: Path, bench: tuple[object, ...], size: tuple[int, int], keys: list[str]) -> None:
    async with at_the_bench(*bench, size=size, speed=1) as person:
        await person.until(lambda: person.screen.readings)
        for key in keys:
            await person.press(key)
            await person.until(lambda: not person.screen.jobs)
        await _save(person, path)


async def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as home, patch.dict(os.environ, ARCADE_HOME=home):
        await _trace(folder / "lab-textbook.png", (TextbookScreen,), SMALL, ["pagedown"] * 4)
        await _trace(folder / "lab-tree.png", (PositionScreen, "checkers"), LARGE, ["pagedown"] * 4)
        a_star = [*"aaaa", "w", *["space"] * 12]
        await _trace(folder / "lab-puzzle.png", (PositionScreen, "ricochet"), LARGE, a_star)
        await _trace(folder / "lab-flights.png", (FlightsScreen,), SMALL, [*"aaaa", "b", "end"])
        await _race(folder / "lab-colorwalk.png", "colorwalk", source="series", count=100)
        await _race(folder / "lab-ladder.png", "ricochet")
        await _race(folder / "lab-depths.png", "tictactoe")


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).resolve().parent.parent / "docs" / "images"))
