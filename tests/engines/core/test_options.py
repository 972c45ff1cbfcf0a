import pytest

from engines.checkers import Checkers
from engines.core import Limits, OptionError
from engines.core.options import Option
from engines.core.search import within_clock
from engines.core.seeded_random import SeededRandom


@pytest.mark.parametrize("depth", [0, 101, 2.5, "3", True, float("nan"), float("inf"), [1]])
def test_a_bad_limit_is_refused_with_its_range(depth):
    with pytest.raises(OptionError, match="depth must be a whole number from 1 to 100"):
        Limits(depth=depth)


def test_values_come_back_in_their_proper_type():
    assert repr((Limits(depth=3.0).depth, Limits(time=2).time)) == "(3, 2.0)"
    assert (
        Option("variant", str, "english", "", choices=("english", "russian")).check(" Russian") == "russian"
    )


def test_random_numbers_are_splitmix64_so_seeds_never_change():
    rng = SeededRandom(1234567)
    assert [rng.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_without_a_clock_the_limits_stand():
    assert within_clock(Limits(depth=3)) == Limits(depth=3)


@pytest.mark.parametrize("increment", [0, 2, 600])
@pytest.mark.parametrize("clock", [0.01, 1, 180, 86_400])
def test_a_move_leaves_most_of_the_clock(clock, increment):
    assert 0 < within_clock(Limits(clock=clock, increment=increment)).time < clock / 2


def test_a_shorter_time_for_the_move_stands():
    assert within_clock(Limits(clock=900, time=2)).time == 2


@pytest.mark.parametrize("algorithm", ["pvs", "alphabeta"])
def test_a_spent_clock_still_gives_a_move(algorithm):
    game = Checkers()
    assert game.search(game.deal(), algorithm, limits=Limits(clock=0)).best in game.moves(game.deal())


def test_a_negative_clock_is_refused():
    with pytest.raises(OptionError, match="clock must be"):
        Limits(clock=-1)
