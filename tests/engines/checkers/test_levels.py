from itertools import islice

import pytest

from engines.checkers.engine import tablebase
from engines.checkers.levels import LEVELS, accepts_draw, to_finish
from engines.checkers.state import BLACK, VARIANTS, WHITE
from engines.core import Limits, Result
from tests.engines.checkers.boards import GAME
from tests.playing import self_played
from tools.checkers.match import EnginePlayer, Seat, play_match


def points(variant, first, second, pairs):
    tallies = play_match(variant, Seat(EnginePlayer(first)), Seat(EnginePlayer(second)), 1, adjudicate=False)
    return sum(next(islice(tallies, pairs - 1, None)).points) / (2 * pairs)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_lowest_level_loses_to_a_plain_search_and_a_middling_one_beats_it(variant):
    assert points(variant, LEVELS[0].name, "alphabeta,depth=4", 2) < 0.3
    assert points(variant, LEVELS[4].name, "alphabeta,depth=4", 2) > 0.7


def test_a_search_with_noise_sees_a_short_combination_that_pruning_would_hide():
    state = GAME.parse("B:W17,21,25,26,27,28,29,30,32:B1,2,3,4,5,6,8,9,19")
    found = GAME.search(state, limits=Limits(depth=3), noise=60, purpose="play")
    assert GAME.format_move(state, found.best) == "19-23"


@pytest.mark.parametrize("level", LEVELS[2:], ids=lambda level: level.name)
@pytest.mark.parametrize(
    "position", ["W:WK29,K30:BK1", "W:WK4,K21:BK32", "W:WK22,K27:BK13", "W:WKa1,Kc1,Ke1:BKf8"]
)
def test_from_casual_up_a_won_ending_is_won_against_the_longest_defence(tables, level, position):
    def choose(state):
        if state.turn == BLACK:
            return tablebase.probe(state).best
        limits = Limits(depth=level.depth, states=100_000)
        return GAME.search(state, limits=limits, seed=state.quiet_plies, purpose="play", **level.options).best

    assert self_played(GAME, GAME.parse(position), choose).final_outcome.winner == WHITE


def test_a_level_that_gave_its_extra_king_back_keeps_to_the_win(tables):
    state, casual = GAME.parse("W:WK27:BK22"), LEVELS[2]
    for seed in range(10):
        found = GAME.search(state, limits=Limits(depth=2), seed=seed, purpose="play", **casual.options)
        assert tablebase.probe(GAME.play(state, found.best)).verdict == "loss"


@pytest.mark.parametrize(
    ("position", "finishes"),
    [
        ("W:WK29,K30:BK1", True),
        ("B:WK29,K30:BK1", False),
        ("W:WK29,K30:BK1,K2", False),
        ("W:W21-32:B1-8", False),
    ],
)
def test_a_low_level_stays_gentle_until_it_has_all_but_won(position, finishes):
    casual = LEVELS[2]
    limits, options = to_finish(GAME.parse(position), Limits(depth=casual.depth), casual.options)
    assert (limits.depth > casual.depth, options["noise"] == 0) == (finishes, finishes)


@pytest.mark.parametrize(
    ("position", "score", "verdict", "side", "accepts"),
    [
        ("B:W21-32:B1-12", 0, None, BLACK, False),  # all to play for
        ("B:W21-32:B1-12", -90, None, BLACK, True),
        ("B:W21-32:B1-12", -90, None, WHITE, False),
        ("B:W21-24:B1-4", 5, None, BLACK, True),
        ("B:W21-24:B1-4", 60, None, BLACK, False),
        ("B:W21-32:B1-12", 0, "draw", WHITE, True),
        ("B:W21:B1-4", 29_990, "win", BLACK, False),
        ("B:W21:B1-4", 29_990, "win", WHITE, True),
        ("B:W21:B1-4", None, None, WHITE, False),
    ],
)
def test_a_draw_offer_is_judged_on_its_merits(position, score, verdict, side, accepts):
    result = Result(status="solved", score=score, verdict=verdict)
    assert accepts_draw(result, GAME.parse(position), side) == accepts
