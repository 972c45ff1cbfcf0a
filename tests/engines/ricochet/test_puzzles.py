import pytest

from engines.core import OptionError, Progress
from engines.ricochet.easy import easy_puzzle
from engines.ricochet.puzzles import find_puzzle
from tests.engines.ricochet.boards import GAME, finishes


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
    for seed in range(15):
        assert len(GAME.search(easy_puzzle(seed, 4 + seed % 2, ricochet_rule)).moves) == 3
