"""A game that keeps the Game contract, and tells the lab nothing, works in the commands and in the lab."""

import pytest

from arcade.lab.compare.screen import CompareScreen
from arcade.lab.screen import LabScreen
from arcade.lab.tree.position import PositionScreen
from engines.core import GameError, Outcome
from engines.games import GAMES
from engines.tracing.frontier import METHODS, small_position, trace_search
from engines.tracing.minimax import ALGORITHMS, LeafEvaluator, game_tree, trace_minimax
from engines.tracing.problems import PuzzleProblem
from tests.arcade.lab.screens import at_the_lab_screen
from tests.command import arcade
from tests.toys import doubling, nim
from tests.toys.fixtures import toys  # noqa: F401

pytestmark = pytest.mark.usefixtures("toys")


def test_solve_answers_and_draws_the_toys():
    (duel,) = arcade("solve", "nim", "10 First", "--json").answers
    assert (duel["best"], duel["result"]) == ("2", "win")
    shown = arcade("solve", "doubling", "1 to 10").out
    assert "At 1, going to 10" in shown and "4 moves, optimal" in shown


@pytest.mark.parametrize("name", ["nim", "doubling"])
def test_describe_bench_and_new_work_or_say_what_is_missing(name, tmp_path):
    assert next(iter(GAMES[name].algorithms)) in arcade("describe", name).out
    (timed,) = arcade("bench", name, "--json").answers
    assert timed["states"] > 0 and "no cases of its own" in timed["id"]
    refused = arcade("new", name, tmp_path / "mine.py")
    assert refused.status == 1 and "has no starter file" in refused.err
    assert not (tmp_path / "mine.py").exists()
    assert "--match is for ricochet" in arcade("solve", name, "--match").err


def test_a_position_that_looks_like_a_file_name_is_read_by_its_game(monkeypatch):
    parse = nim.Nim._parse
    monkeypatch.setattr(nim.Nim, "_parse", lambda game, text, how: parse(game, text.replace(".", " "), how))
    assert arcade("solve", "nim", "10.First", "--json").answers[0]["best"] == "2"
    assert "cannot read heaps.txt" in arcade("solve", "nim", "heaps.txt").err


def test_compare_races_every_algorithm_of_a_duel_depth_by_depth():
    minimax, timid = arcade("compare", "nim", "20 First", "--json").answers
    assert (minimax["states_by_depth"], timid["states_by_depth"]) == ([4, 13, 40, 121], [1] * 4)
    assert "States against depth" in arcade("compare", "nim").out


def test_compare_plays_a_match_between_depths_and_algorithms():
    rows = arcade("compare", "nim", "--match", "--json").answers
    players = [(row["algorithm"], row["depth"], row["count"]) for row in rows]
    assert players == [("minimax", 1, 40), ("minimax", 3, 40), ("timid", None, 40)]
    assert rows[1]["wins"] > rows[0]["wins"] > rows[2]["wins"]


def test_compare_measures_a_puzzles_algorithms_against_the_optimum():
    bfs, greedy = arcade("compare", "doubling", "1 to 14", "--json").answers
    assert (bfs["mean"], greedy["mean"], greedy["gap"]) == (5, 9, 4)
    assert "10 positions" in arcade("compare", "doubling").out
    assert "Doubling has no matches" in arcade("compare", "doubling", "--match").err


@pytest.mark.parametrize(("title", "heading"), [("Nim", "States against depth"), ("Doubling", "How often")])
async def test_the_lab_offers_a_toy_and_compare_runs_it(title, heading):
    async with at_the_lab_screen(LabScreen, "tictactoe", size=(120, 40)) as person:
        await person.click_text(title)
        await person.press("1", "r")
        await person.until_sees("Done in")
        await person.until_sees(heading)
        assert [row.count for row in person.screen.comparison.standings] == [10, 10]


async def test_the_form_of_a_match_offers_depths_only_to_algorithms_that_take_them():
    async with at_the_lab_screen(CompareScreen, "nim") as person:
        await person.click_text("depths")
        await person.until_sees("[ ] minimax:9")
        assert person.sees("[x] timid") and not person.sees("timid:")
        await person.press("r")
        await person.until_sees("won  drawn  lost")
        await person.until_sees("Done in")


async def test_a_game_with_one_player_to_offer_says_that_a_match_needs_two(monkeypatch):
    monkeypatch.setattr(nim.Nim, "_algorithms", {"timid": nim.Nim._algorithms["timid"]})
    async with at_the_lab_screen(CompareScreen, "nim") as person:
        await person.click_text("depths")
        await person.press("r")
        await person.until_sees("Choose from 2 to 24 algorithms")


async def test_a_search_that_fails_is_reported_and_keeps_the_results_before_it(monkeypatch):
    def fussy(state, algorithm, *others, search=doubling.search):
        if algorithm == "greedy":
            raise GameError("greedy gave up")
        return search(state, algorithm, *others)

    monkeypatch.setattr(doubling, "search", fussy)
    async with at_the_lab_screen(CompareScreen, "doubling") as person:
        await person.press("r")
        await person.until_sees("Greedy gave up.")
        await person.until_sees("Stopped at 5%")


async def test_a_duels_tree_is_searched_to_the_depth_asked():
    async with at_the_lab_screen(PositionScreen, "nim") as person:
        await person.until_sees("Sticks: ")
        await person.press("v")
        await person.type("5 Second")
        await person.until_sees("Second is to move")
        await person.press("end")
        await person.until_sees("Second plays 1, which is worth +97.")
        await person.press("[")
        await person.until_sees("minimax: 8 leaves")


async def test_a_puzzles_tree_is_searched_in_every_order():
    async with at_the_lab_screen(PositionScreen, "doubling") as person:
        await person.until_sees("At 1, going to ")
        await person.press("v")
        await person.type("1 to 10")
        await person.until_sees("going to 10")
        for _ in METHODS:
            await person.press("end")
            await person.until_sees("Solved in 4 moves")
            await person.press("a")


class Endless(doubling.Doubling):
    def _deal(self, seed, options):
        return doubling.State(1, 10**100)


class Trivial(doubling.Doubling):
    def _deal(self, seed, options):
        return doubling.State(1, 1 + seed % 2)


class Hopeless(doubling.Doubling):
    def outcome(self, state):
        return super().outcome(state) and Outcome(None, "it was a trap")


@pytest.mark.parametrize(("game", "length"), [(Endless(), None), (Trivial(), 1), (Hopeless(), None)])
def test_a_puzzle_with_no_small_position_is_traced_all_the_same(game, length, monkeypatch):
    monkeypatch.setattr("engines.tracing.frontier._MOST_DEALS", 8)
    puzzle = PuzzleProblem(game, small_position(game, PuzzleProblem, 1))
    puzzle.most_nodes = 500
    assert [trace_search(puzzle, method).value for method in METHODS] == [length] * len(METHODS)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_side_that_moves_twice_maximises_twice(algorithm):
    class Again(nim.Nim):
        def play(self, state, move):
            after = super().play(state, move)
            return after._replace(turn=state.turn) if move == "3" and after.sticks else after

    trace = trace_minimax(game_tree(Again(), nim.State(4, 0), 4, LeafEvaluator()), algorithm)
    assert (trace.line, trace.value) == (["3", "1"], 98)
