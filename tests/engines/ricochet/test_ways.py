from functools import reduce

import pytest

from engines.core import Progress
from engines.ricochet import Move
from engines.ricochet.ways import find_fork
from tests.engines.ricochet.boards import GAME, drawn, finishes
from tests.engines.ricochet.matches import ways_of

TWO_WAYS = drawn(". . . .\n. R . .\n. . . .\n. . . .", [3, 0])


def way(line):
    return tuple(Move(*text.split()) for text in line.split(",") if text)


@pytest.mark.parametrize(
    ("route", "kept", "best"),
    [
        ("red up, red right", 2, "red up, red right"),
        ("red right, red up", 2, "red right, red up"),  # not the solver's, and as short
        ("red right", 1, "red right, red up"),
        ("red right, red down", 1, "red right, red up"),
        ("red left, red up, red right", 0, "red up, red right"),
        ("", 0, "red up, red right"),
    ],
)
def test_a_route_is_followed_for_as_long_as_any_shortest_way_shares_it(route, kept, best):
    assert find_fork(TWO_WAYS, way(route), way("red up, red right"), Progress()) == (kept, way(best))


@pytest.mark.parametrize("seed", range(8))
def test_the_fork_is_where_the_distance_to_the_target_first_fails_to_fall(seed):
    start = GAME.deal(seed)
    shortest, route = ways_of(start)[0], ways_of(start)[-1]
    kept, best = find_fork(start, route, shortest, Progress())
    assert finishes(start, best) and len(best) == len(shortest) and best[:kept] == route[:kept]
    if kept < len(route):
        astray = reduce(GAME.play, route[: kept + 1], start)
        assert kept + 1 + len(GAME.search(astray).moves) > len(shortest)


def test_a_search_that_is_stopped_proves_no_fork():
    start, progress = GAME.parse("207D+40+35B57BA9+4E"), Progress()
    shortest = ways_of(start)[0]
    progress.stop()
    other = next(move for move in GAME.moves(start) if move != shortest[0])
    assert find_fork(start, (other,), shortest, progress) is None
