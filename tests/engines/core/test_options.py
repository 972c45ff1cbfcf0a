import pytest

from engines.core import Limits, OptionError
from engines.core.options import Option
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


def test_dice_are_splitmix64_so_seeds_never_change():
    rng = SeededRandom(1234567)
    assert [rng.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]
