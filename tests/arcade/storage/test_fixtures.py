"""What people stored with a released version opens, whole. Never edit a folder of tests/fixtures/."""

import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name

import pytest

from arcade.games import spec_of
from arcade.games.checkers.playing.game import CheckersGame
from arcade.games.checkers.playing.match import MatchGame
from arcade.referee.launch import Launch
from arcade.storage.replay import Replay
from arcade.storage.settings import DISPLAY, Settings, SettingsFile
from engines.checkers import pdn
from engines.checkers.state import BLACK, WHITE
from engines.games import GAMES
from tests.headless import refereeing
from tests.pilot import at_the_arcade

FIXTURES = Path(__file__).parents[2] / "fixtures"
each_format = pytest.mark.parametrize("folder", sorted(FIXTURES.glob("format-*")), ids=lambda path: path.name)


def settings_of(section):
    if section not in GAMES:
        return DISPLAY
    targets = [resolve_name(mode_spec.target) for mode_spec in spec_of(section).modes.values()]
    modes = [getattr(target, "mode_class", target) for target in targets]
    return [setting for mode in modes for setting in getattr(mode, "own_settings", ())]


@each_format
def test_every_setting_keeps_its_value(folder, home):
    path = shutil.copytree(folder, home) / "settings.toml"
    stored = tomllib.loads(path.read_text())
    del stored["format"]
    for section, values in stored.items():
        read = Settings(SettingsFile(path, pytest.fail), section, settings_of(section)).values()
        assert {name: "none" if read[name] is None else read[name] for name in values} == values


@each_format
def test_every_replay_file_plays_to_its_end(folder):
    texts = [path.read_text() for path in folder.glob("*.replay")]
    assert len(texts) >= 4
    for text in texts:
        assert Replay.from_text(text).playthrough().texts == tomllib.loads(text)["moves"]


@each_format
async def test_every_saved_game_opens_where_it_was(folder, home):
    path = shutil.copytree(folder, home) / "games.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        (count,) = connection.execute("SELECT count(*) FROM games").fetchone()
    async with at_the_arcade() as person:
        games = person.app.services.store.history()
        assert len(games) == count
        for saved in games:
            person.open(saved.replay.game, saved.mode, Launch(saved=saved))
            await person.pilot.pause()
            playthrough = person.screen.playthrough
            assert (Replay.of(playthrough), playthrough.cursor) == (saved.replay, saved.cursor)
            assert person.mode.extra().keys() >= saved.extra.keys()
            await person.press("q")


async def test_a_timed_game_and_a_match_between_its_games_go_on_as_they_were_left(home):
    shutil.copytree(FIXTURES / "clock-and-match", home)
    async with refereeing(CheckersGame) as referee:
        second, first, timed = referee.rows
        assert referee.mode.timekeeper.clock.control.name == "5+3"
    assert first.extra["pdn_tags"] == {"Round": "1", "Opening": "11-15 23-19 8-11", "TimeControl": "300+3"}
    async with refereeing(CheckersGame, launch=Launch(saved=timed)) as referee:
        assert referee.mode.timekeeper.times() == {BLACK: 130.5, WHITE: 152}
    async with refereeing(MatchGame, launch=Launch(saved=second)) as referee:
        assert (referee.mode.round, referee.mode.points()) == (2, (0, 1))


@pytest.fixture
def drafts(home):
    shutil.copytree(FIXTURES / "store-format-3", home)


async def test_an_annotated_game_opens_with_its_comments_and_its_file(drafts):
    async with at_the_arcade() as person:
        await person.click_text("Петров - Иванов, from club.pdn")
        await person.until_sees("Размен")
        record = person.mode.scoresheet.to_save()
        assert "1. c3-d4 {Хороший ход} f6-e5 {Размен} 2. d4xf6 g7xe5" in pdn.write_text([record])
        assert (record.origin.path.name, record.origin.dialect.encoding) == ("club.pdn", "cp1251")


async def test_a_checkers_board_opens(drafts):
    async with at_the_arcade() as person:
        await person.click_text("Checkers: A board that you set up")
        await person.until_sees("B:W21,24,25")


async def test_a_drawn_ricochet_board_opens_with_its_barriers(drafts):
    async with at_the_arcade() as person:
        await person.click_text("Ricochet Robots: A board that you set up")
        await person.until_sees("printed targets")
        assert [barrier.colour for barrier in person.mode.state.board.barriers] == ["green", "yellow", "red"]


async def test_a_board_that_was_being_found_opens_at_its_next_quarter(drafts):
    async with at_the_arcade() as person:
        await person.click_text("A board that you were finding")
        await person.until_sees("top right quarter")
        assert person.mode.answers.faces == (12, None, None, None)
