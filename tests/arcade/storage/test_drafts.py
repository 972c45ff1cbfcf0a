"""The drafts of each released format open in the app, whole."""

import shutil
from pathlib import Path

import pytest

from engines.checkers import pdn
from tests.pilot import at_the_arcade

SAMPLE = Path(__file__).parents[2] / "fixtures" / "store-format-3" / "games.sqlite"


@pytest.fixture(autouse=True)
def stored(home):
    home.mkdir()
    shutil.copy(SAMPLE, home)


async def test_an_annotated_game_opens_with_its_comments_and_its_file():
    async with at_the_arcade() as person:
        await person.click_text("Петров - Иванов, from club.pdn")
        await person.until_sees("Размен")
        record = person.mode.scoresheet.to_save()
        assert "1. c3-d4 {Хороший ход} f6-e5 {Размен} 2. d4xf6 g7xe5" in pdn.write_text([record])
        assert (record.origin.path.name, record.origin.dialect.encoding) == ("club.pdn", "cp1251")


async def test_a_checkers_board_opens():
    async with at_the_arcade() as person:
        await person.click_text("Checkers: A board that you set up")
        await person.until_sees("B:W21,24,25")


async def test_a_drawn_ricochet_board_opens_with_its_barriers():
    async with at_the_arcade() as person:
        await person.click_text("Ricochet Robots: A board that you set up")
        await person.until_sees("printed targets")
        assert [barrier.colour for barrier in person.mode.state.board.barriers] == ["green", "yellow", "red"]


async def test_a_board_that_was_being_found_opens_at_its_next_quarter():
    async with at_the_arcade() as person:
        await person.click_text("A board that you were finding")
        await person.until_sees("top right quarter")
        assert person.mode.answers.faces == (12, None, None, None)
