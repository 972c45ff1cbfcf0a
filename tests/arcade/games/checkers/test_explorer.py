"""The explorer beside the board."""

import pytest

from arcade.games.checkers.browsing.library import LibraryScreen
from arcade.games.checkers.requests import OpenGames
from engines.checkers import pdn
from engines.checkers.collection import indexer
from engines.checkers.collection.collection import Collection
from engines.checkers.openings import book_lines
from tests.arcade.games.checkers.moving import type_move
from tests.engines.checkers.boards import GAME, after
from tests.engines.checkers.collection.club import club_games
from tests.pilot import at_the_arcade

GAMES = """
[Event "One"] 1. 11-15 23-19 2. 9-13 22-18 1-0
[Event "Transposed"] 1. 9-13 23-19 2. 11-15 22-17 0-1
[Event "Three"] 1. 11-15 22-18 1/2-1/2
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "[b]club.pdn").write_text(GAMES)
    return tmp_path / "[b]club.pdn"


def at_the_library(path):
    return at_the_arcade("checkers", mode="library", launch=OpenGames(Collection(path)))


async def until_rows(person, *rows):
    """Each is a row of the table: its move, games, Black's wins, draws and White's wins."""
    await person.until(
        lambda: all(any(row in " ".join(line.split()) for line in person.lines()) for row in rows)
    )


async def test_the_arrows_walk_through_the_moves_and_enter_lists_their_games(path):
    async with at_the_library(path) as person:
        await person.press("X")
        await until_rows(person, "Played in [b]club.pdn", "All 3", "▸11-15 2 1 1 0", "9-13 1 0 0 1")
        await person.press("down")
        for move in ("9-13", "23-19", "11-15"):
            await until_rows(person, f"▸{move}")
            await person.press("right")
        await until_rows(person, "All 2", "22-18 1 1 0 0", "22-17 1 0 0 1")
        await person.click_text("All  ")
        await person.until_sees("2 of 3 games: those that reached the position.")
        await person.press("q", "left")
        await until_rows(person, "▸11-15 1 0 0 1")
        await person.press("enter")
        await person.until_sees("1 of 3 games: those that reached the position and went on 11-15.")
        await person.press("enter")
        assert person.mode.game_record.tags["Event"] == "Transposed" and person.mode.playthrough.cursor == 2
        await person.press("q", "q", "q")
        assert isinstance(person.screen, LibraryScreen)


async def test_a_search_by_moves_keeps_them_and_the_book_stands_beside_the_games(path):
    state = after(GAME.deal(), "11-15 23-19")
    book = {GAME.format_move(state, line.moves[0]): line.score for line in book_lines(state, None)}
    unplayed = next(move for move in book if move != "9-13")
    async with at_the_library(path) as person:
        await person.press("slash")
        await person.type("1. 11-15 23-19")
        await person.press("X")
        await until_rows(person, "Book", "▸9-13 1 1 0 0", f"{unplayed} 0 0 0 0 {book[unplayed] / 100:+.2f}")
        assert person.mode.playthrough.texts == ["11-15", "23-19"] and not person.screen.unsaved()
        await person.press("down", "enter")
        await person.until_sees("No game of the file has this move")
        await person.press("right")
        assert person.mode.playthrough.texts == ["11-15", "23-19", unplayed]
        await person.press("left", "left")
        await until_rows(person, "All 2", "▸23-19 1 1 0 0")
        await person.press("enter", "X")
        assert person.mode.playthrough.texts == ["11-15"]


async def test_in_an_open_game_it_follows_that_game_and_counts_what_is_saved(path):
    async with at_the_library(path) as person:
        await person.press("down", "enter", "X")
        await until_rows(person, "▸9-13 1 0 0 1")
        await person.press("right")
        assert person.mode.playthrough.cursor == 1 and not person.screen.unsaved()
        await type_move(person, "24-20")
        await until_rows(person, "All 0")
        await type_move(person, "11-16")
        await person.until_sees("No game reached this position")
        await person.press("P", "S", "enter")
        await until_rows(person, "All 1")
        await person.press("X")
        await person.until(lambda: not person.sees("Played in"))


async def test_a_game_of_ones_own_asks_for_a_file_which_is_indexed_meanwhile(path, monkeypatch):
    monkeypatch.setattr(indexer, "AT_ONCE", 1000)
    path.write_bytes(pdn.write_text(games := club_games(40)).encode())
    from_the_start = sum(game.start.variant == "english" for game in games)
    async with at_the_arcade("checkers", settings={"evaluation": False}) as person:
        await person.press("a", "a", "X")
        await person.type(str(path))
        await until_rows(person, f"All {from_the_start}")
