import pytest

from engines.checkers import rules
from engines.checkers.engine.perft import perft
from engines.checkers.state import VARIANTS
from engines.core import OptionError, Progress
from engines.core.seeded_random import SeededRandom
from tests.engines.checkers.boards import GAME
from tests.engines.checkers.engine.positions import scattered
from tests.playing import played_at_random


def plain_perft(state, depth):
    states, counts = [state], []
    for _ in range(depth):
        states = [rules.advance(before, move) for before in states for move in rules.moves(before)]
        counts.append(len(states))
    return counts


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        ("english", [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680]),
        ("russian", [7, 49, 302, 1469, 7482, 37986, 190146, 929899, 4570586]),
    ],
)
def test_the_start_has_its_published_counts(variant, counts):
    progress = Progress()
    assert perft(GAME.deal(variant=variant), 9, progress) == counts
    assert progress.states == counts[-1]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_kernels_count_what_the_rules_count_in_random_positions(variant):
    rng = SeededRandom(1)
    for _ in range(120):
        state = scattered(variant, rng, 1 + rng.below(10), 1 + rng.below(10), rng.below(8))
        assert perft(state, 3) == plain_perft(state, 3), GAME.format(state)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_kernels_count_what_the_rules_count_in_random_play(variant):
    rng = SeededRandom(2)
    for _ in range(5):
        for state in played_at_random(GAME, GAME.deal(variant=variant), rng).states[:-1]:
            assert perft(state, 2) == plain_perft(state, 2), GAME.format(state)


def test_a_stopped_count_gives_no_figures():
    progress = Progress()
    progress.stop()
    assert perft(GAME.deal(), 40, progress) == []


def test_a_depth_out_of_range_is_refused():
    with pytest.raises(OptionError, match="depth"):
        perft(GAME.deal(), 101)
