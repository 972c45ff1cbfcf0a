import pytest

from engines.checkers import Checkers
from engines.core import Limits, OptionError
from engines.core.search import within_clock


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
