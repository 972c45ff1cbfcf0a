"""The offer of the five-piece tables. Three pieces stand in for five, in a real process."""

import os
from contextlib import asynccontextmanager

import pytest

from arcade.games.checkers import tablebase_dialog
from engines.checkers.engine import tablebase, tablebase_files
from engines.core import kernel_cache
from engines.core.files import cache_folder
from tests.pilot import at_the_arcade

NO_ENGINE = {"players": "people", "evaluation": False}
BUILD = ("down", "enter")


@pytest.fixture
def tables_asked_for():
    """Here they are really built."""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty one for tables, in a cache that shares the kernels of the usual one."""
    kernel_cache.load("engines.checkers.engine.retrograde")
    try:
        (tmp_path / "kernels").symlink_to(cache_folder() / "kernels", target_is_directory=True)
    except OSError:
        pytest.skip("needs symbolic links")
    monkeypatch.setenv("ARCADE_CACHE", str(tmp_path))
    monkeypatch.setattr(tablebase_dialog, "MOST_PIECES", 3)
    return tablebase_files.folder()


@pytest.fixture
def builder(tmp_path, monkeypatch):
    """Puts a program in the place of the one that builds tables."""

    def install(program):
        (tmp_path / "builder.py").write_text(program)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
        monkeypatch.setattr(tablebase, "__name__", "builder")

    return install


@asynccontextmanager
async def at_the_offer(variant="english"):
    async with at_the_arcade("checkers", settings=NO_ENGINE | {"variant": variant}) as person:
        await person.press("T")
        await person.until_sees("Build the five-piece tables")
        yield person


async def test_the_cost_is_told_first_and_a_hasty_enter_builds_nothing():
    async with at_the_offer("russian") as person:
        assert all(map(person.sees, ("tables: Russian", "minute or two", "1.2 GB", "71 MB")))
        await person.press("enter")
        assert person.view
        await person.press("T")
        assert person.sees("Not now") and not person.sees("Stop building")


async def test_accepting_builds_the_tables_of_the_rules_being_played():
    async with at_the_offer("russian") as person:
        await person.press(*BUILD)
        await person.until_sees("The Russian five-piece tables are ready.")
        await person.until_sees("safe to delete")
    assert len(tablebase_files.ready("russian")) == 2 and not tablebase_files.ready("english")


async def test_building_shows_its_progress_goes_on_during_play_and_can_be_stopped(builder, folder):
    builder("import threading; print(0.4); threading.Event().wait()")
    folder.mkdir()
    (folder / ".english-3.v2.0badf00d.tmp").touch()
    async with at_the_offer() as person:
        await person.press(*BUILD)
        await person.until_sees("─  40%")
        await person.press("enter", "enter", "enter")
        await person.until(lambda: person.screen.playthrough.cursor == 1)
        await person.until_sees("Building five-piece tables ━━━─────")
        await person.press("T")
        await person.click_text("Stop building")
        await person.until_sees("Build the five-piece tables")
        assert "five-piece" not in person.app.services.tasks.note
        assert not person.sees("not built") and not list(folder.iterdir())


async def test_a_failure_is_explained_and_a_second_try_can_succeed(folder):
    folder.write_text("a file where the folder should be")
    async with at_the_offer() as person:
        await person.press(*BUILD)
        await person.until_sees("tables were not built: cannot")
        folder.unlink()
        await person.until_sees("Build the five-piece tables")
        await person.press("end", "enter")
        await person.until(lambda: tablebase.is_built("english", 3))


async def test_a_builder_that_dies_without_a_word_is_reported(builder):
    builder("import os; print(0.4); os._exit(9)")
    async with at_the_offer() as person:
        await person.press(*BUILD)
        await person.until_sees("lack of memory")


async def test_the_palette_leads_to_the_offer():
    async with at_the_arcade("checkers", settings=NO_ENGINE) as person:
        await person.burst("ctrl+p", *"endgame", "enter")
        await person.until_sees("Build the five-piece tables")
