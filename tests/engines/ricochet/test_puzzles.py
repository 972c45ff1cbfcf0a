from dataclasses import replace
from datetime import date

import pytest

from engines.core import OptionError, Progress
from engines.core.seeded_random import SeededRandom
from engines.ricochet import Move, puzzles, rules
from engines.ricochet.puzzles import find_puzzle
from engines.ricochet.quick_puzzles import (
    DAILY_LONGEST,
    DAILY_SHORTEST,
    any_puzzle,
    daily_puzzle,
    easy_puzzle,
)
from engines.ricochet.solutions import shortest_solutions
from engines.ricochet.ways import theme_of
from tests.engines.ricochet.boards import GAME, drawn, finishes


@pytest.mark.parametrize(("shortest", "longest"), [(1, 3), (7, 7), (10, 12), (13, None)])
def test_a_puzzles_par_lies_in_the_band_and_is_the_optimum(shortest, longest):
    puzzle = find_puzzle(shortest, longest, seed=0)
    assert shortest <= len(puzzle.solution) <= (longest or 18)
    assert finishes(puzzle.state, puzzle.solution)
    assert len(GAME.search(puzzle.state, "astar").moves) == len(puzzle.solution)


def test_the_seed_and_options_decide_the_puzzle():
    first, second = (find_puzzle(5, 6, seed=seed, robots=5, ricochet_rule=False).state for seed in (1, 2))
    assert (GAME.format(first), first.ricochet_rule) == ("9C32+5F+7E1D490B86+A8", False)
    assert second != first


def test_a_stopped_hunt_gives_no_puzzle():
    progress = Progress()
    progress.stop()
    assert find_puzzle(13, seed=0, progress=progress) is None


@pytest.mark.parametrize(("shortest", "longest"), [(1, 1), (5, 4), (0, 3), (16, None)])
def test_a_band_that_cannot_be_met_is_refused(shortest, longest):
    with pytest.raises(OptionError):
        find_puzzle(shortest, longest, seed=0)


@pytest.mark.parametrize("ricochet_rule", [True, False])
def test_an_easy_puzzle_takes_three_moves(ricochet_rule):
    for seed in range(6):
        assert len(GAME.search(easy_puzzle(seed, 4 + seed % 2, ricochet_rule)).moves) == 3


def pars(state):
    """With the ricochet rule and without."""
    return {len(GAME.search(replace(state, ricochet_rule=rule)).moves) for rule in (True, False)}


@pytest.mark.parametrize("ricochet_rule", [True, False])
def test_the_rule_makes_no_difference_to_the_par_of_a_dealt_puzzle(ricochet_rule):
    seeds = [seed for seed in range(90) if len(pars(rules.deal(SeededRandom(seed), 4, True))) > 1]
    assert len(seeds) >= 3
    for seed in seeds:
        sought = find_puzzle(2, None, seed=seed, ricochet_rule=ricochet_rule).state
        for state in (sought, any_puzzle(seed, 4, ricochet_rule), easy_puzzle(seed, 4, ricochet_rule)):
            assert len(pars(state)) == 1 and state.ricochet_rule == ricochet_rule


def test_without_the_rule_a_puzzle_of_one_move_can_still_be_had():
    assert len(find_puzzle(1, 1, seed=0, ricochet_rule=False).solution) == 1


@pytest.mark.parametrize(("theme", "movers"), [("alone", {1}), ("one", {2}), ("more", {3, 4})])
@pytest.mark.parametrize(("shortest", "longest"), [(5, 7), (8, 10)])
def test_every_shortest_solution_has_the_theme(theme, movers, shortest, longest):
    for seed in range(3):
        puzzle = find_puzzle(shortest, longest, seed=seed, theme=theme)
        lines = shortest_solutions(puzzle.state).lines
        assert shortest <= len(puzzle.solution) <= longest
        assert {len({move.robot for move in line.moves}) for line in lines} <= movers


@pytest.mark.parametrize(
    ("line", "theme"),
    [
        ("red up, red right", "alone"),  # it stops at a robot that has not moved
        ("blue up, red up, red right", "one"),
        ("green down, red up, red right", None),  # green only steps aside
        ("blue right, green down, red right", "more"),  # blue stops green, which stops red
    ],
)
def test_a_blocker_is_a_robot_that_has_moved_and_then_stops_another(line, theme):
    start = drawn(". . . G\n. . . .\nR . . .\n. . B .", [2, 0])
    assert theme_of(start, tuple(Move(*text.split()) for text in line.split(","))) == theme


def test_a_theme_that_cannot_be_is_refused_and_one_too_rare_is_given_up(monkeypatch):
    with pytest.raises(OptionError, match="no puzzle with two or more blockers takes from 2 to 3"):
        find_puzzle(2, 3, seed=0, theme="more")
    with pytest.raises(OptionError, match="unknown theme"):
        find_puzzle(2, 3, seed=0, theme="many")
    monkeypatch.setattr(puzzles, "MOST_DEALS", 50)
    assert find_puzzle(13, seed=0, theme="alone") is None


def test_a_date_has_the_same_puzzle_in_every_release():
    puzzles = [GAME.format(daily_puzzle(date(2026, 12, day))) for day in (25, 26, 27)]
    assert puzzles == ["E970+42+AD919833+5C", "0B29+40+A7463F06+3B", "ADF0+42+89848DAA+48"]


def test_the_solver_agrees_that_it_is_neither_trivial_nor_endless():
    for month in range(1, 4):
        assert DAILY_SHORTEST <= len(GAME.search(daily_puzzle(date(2027, month, 1))).moves) <= DAILY_LONGEST
