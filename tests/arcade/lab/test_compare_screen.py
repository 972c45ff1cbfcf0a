import csv
import threading
import time
from itertools import count

from arcade.background.jobs import THREAD_NAME
from arcade.lab.compare.screen import CompareScreen
from engines.core.query import Query
from engines.games import GAMES
from tests.arcade.lab.screens import at_the_lab_screen
from tests.headless import is_written
from tests.own import SOURCE


def has_threads():
    return any(thread.name == THREAD_NAME for thread in threading.enumerate())


def stall_after(monkeypatch, searches):
    """Every later search waits until it is stopped, so the comparison cannot end by itself."""
    run, begun = Query.run, count()

    def stalling(query, progress):
        is_late = next(begun) >= searches
        while is_late and not progress.stopped_by:
            time.sleep(0.01)
        return run(query, progress)

    monkeypatch.setattr(Query, "run", stalling)


async def test_a_comparison_runs_and_its_worst_game_replays_and_it_exports(tmp_path):
    async with at_the_lab_screen(CompareScreen, "colorwalk") as person:
        screen = person.screen
        screen.setup.settings.adopt({"source": "series", "count": 2})
        await person.click_text("[x] dijkstra")
        await person.click_text("Run")
        await person.until_sees("Done in")
        rows = screen.comparison.standings
        assert [row.entrant.name for row in rows] == ["round-robin", "greedy", "lookahead", "beam", "astar"]
        assert rows[0].lengths[50] >= 1  # the series' first board
        await person.until_sees(f"{rows[1].mean:.2f}")

        await person.press("e", "enter")
        await person.type(str(tmp_path / "race.csv"))
        await person.until(lambda: is_written(tmp_path / "race.csv"))
        sheet = csv.DictReader((tmp_path / "race.csv").read_text().splitlines())
        assert [float(row["mean"]) for row in sheet] == [row.mean for row in rows]

        await person.press("j", "enter", "j", "enter")
        await person.until(lambda: hasattr(person.screen, "playthrough"))
        assert len(person.screen.playthrough.moves) == max(rows[1].lengths)
        assert person.screen.playthrough.final_outcome


async def test_a_comparison_stopped_midway_keeps_its_results(monkeypatch):
    stall_after(monkeypatch, 8)
    async with at_the_lab_screen(CompareScreen, "colorwalk", speed=1) as person:
        screen = person.screen
        screen.setup.settings.adopt({"count": 2})
        await person.press("r")
        await person.until(lambda: screen.comparison.done == 8 and person.sees("move "))
        await person.click_text("x Stop")
        await person.until_sees("Stopped at")
        assert all(row.count == 1 and not row.unfinished for row in screen.comparison.standings)
        await person.until_sees(f"{screen.comparison.standings[0].mean:.2f}")
        await person.until(lambda: not has_threads())


async def test_running_again_drops_the_comparison_before_and_leaving_stops_one(monkeypatch):
    async with at_the_lab_screen(CompareScreen, "checkers") as person:
        screen = person.screen
        screen.setup.settings.adopt({"count": 2, "depth": 3})
        with monkeypatch.context() as patch:
            stall_after(patch, 0)
            await person.press("r")
            await person.until(lambda: screen.comparison.searches)
        screen.setup.settings.adopt({"depth": 2})
        await person.press("r")
        await person.until_sees("Done in")
        await person.until(lambda: not has_threads())
        assert [len(row.states_by_depth) for row in screen.comparison.standings] == [2, 2, 2]

        stall_after(monkeypatch, 0)
        await person.press("r")
        await person.until(lambda: screen.comparison.searches)
        await person.press("q")
        await person.until(lambda: not has_threads())


async def test_a_file_gives_the_positions_and_its_text_stays_text(tmp_path):
    (tmp_path / "cases").write_text('{"id": "[red]x", "position": "X../.O./..."}\n[bold]\n')
    async with at_the_lab_screen(CompareScreen, "tictactoe") as person:
        await person.press("f")
        await person.type(str(tmp_path / "missing"))
        await person.until_sees("there is no file")
        await person.type(str(tmp_path / "cases"))
        await person.until_sees("1 position refused. Line 2:")
        await person.press("p")
        await person.until_sees("(position [red]x)")


async def test_a_match_needs_two_players_and_then_shows_wins_draws_and_losses():
    async with at_the_lab_screen(CompareScreen, "tictactoe") as person:
        await person.click_text("depths")
        for name in ("alphabeta:1", "alphabeta:2"):
            await person.click_text(f"[x] {name}")
        await person.press("r")
        await person.until_sees("Choose from 2 to 24 algorithms")
        await person.press("space", "r")
        await person.until_sees("Done in")
        await person.until_sees("won  drawn  lost")
        assert [row.count for row in person.screen.comparison.standings] == [20, 20]


async def test_a_persons_own_are_listed_as_they_are_edited_and_compared_and_audited(home):
    (home / "algorithms").mkdir(parents=True)
    (home / "algorithms" / "mine.py").write_text("def [red](")
    async with at_the_lab_screen(
        CompareScreen, "colorwalk", GAMES["colorwalk"].parse("3x2:.12321")
    ) as person:
        await person.until_sees("mine.py, line 1: SyntaxError")
        (home / "algorithms" / "mine.py").write_text(SOURCE)
        await person.until_sees("The [bold]first")
        for name in ("three", "loud"):
            await person.click_text(f"[ ] mine.py:{name}")
        await person.press("r")
        await person.until_sees("mine.py:three overestimates in 2 of the 4 positions")
        await person.until_sees("mine.py:loud failed 1 time: mine.py, line")
        await person.press("p")
        await person.click_text("Smallest mistake: it says 3 where 1 will do")
        await person.until(lambda: hasattr(person.screen, "playthrough"))
        assert len(person.screen.playthrough.state.colours_left) == 1
