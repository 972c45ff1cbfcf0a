import os
from itertools import pairwise

import pytest

from engines.core.seeded_random import SeededRandom
from engines.ricochet.match import Match
from engines.ricochet.rivals import LEVELS, PATIENCE_SECONDS, TIMER_SECONDS
from engines.ricochet.ways import finishes, helpers_of, ways_to_see
from tests.engines.ricochet.boards import GAME
from tests.engines.ricochet.matches import Clock, new_match, play_out, settle_chip, turn_chip, ways_of

DEALS = [GAME.deal(seed) for seed in range(20)]
FALLIBLE = [name for name in LEVELS if name != "oracle"]


def thoughts(level):
    """For several seeds on each deal on which it bids: the ways, and what it finds."""
    for number, ways in enumerate(map(ways_of, DEALS)):
        for seed in range(10):
            if finds := list(LEVELS[level].finds(ways, SeededRandom(10 * number + seed))):
                yield ways, finds


def test_every_way_is_a_solution_with_no_idle_move_and_most_chips_have_a_longer_one():
    for state in DEALS:
        for way in ways_of(state):
            assert finishes(state, way)
            for helper in helpers_of(way):
                assert not finishes(state, [move for move in way if move.robot != helper])
    assert sum(len(ways[-1]) > len(ways[0]) for ways in map(ways_of, DEALS) if ways) > len(DEALS) / 2


def test_ways_are_seen_even_if_the_solver_gave_up():
    state = GAME.parse("207D+40+35B57BA9+4E")
    assert len(ways_to_see(state, ())[0]) == 4


@pytest.mark.parametrize("level", FALLIBLE)
def test_a_rival_finds_a_longer_way_first_and_then_ever_shorter_ones(level):
    for ways, finds in thoughts(level):
        assert len(finds[0].way) > len(ways[0]) or len(ways[-1]) == len(ways[0])
        assert all(find.way in ways and len(find.way) - find.moves in (0, 1) for find in finds)
        assert all(a.moves > b.moves and a.seconds < b.seconds for a, b in pairwise(finds))


@pytest.mark.parametrize("level", FALLIBLE)
def test_a_rival_improves_within_the_minute_bids_on_long_puzzles_and_now_and_then_miscounts(level):
    seen = list(thoughts(level))
    assert any(b.seconds - a.seconds < TIMER_SECONDS for _, finds in seen for a, b in pairwise(finds))
    assert sum(len(ways[0]) >= 9 for ways, _ in seen) > sum(len(ways_of(deal)[0]) >= 9 for deal in DEALS)
    assert 0 < sum(finds[0].moves < len(finds[0].way) for _, finds in seen) < len(seen) / 5


def test_the_lower_levels_favour_a_robot_alone():
    def share_alone(level):
        firsts = [finds[0].way for _, finds in thoughts(level)]
        return sum(not helpers_of(way) for way in firsts) / len(firsts)

    assert share_alone("novice") > share_alone("casual") > share_alone("expert")


def test_the_oracle_bids_the_optimum_at_once():
    match, _ = new_match(None, "oracle")
    best = turn_chip(match)
    assert match.catch_up()
    assert (match.bid_of(1).moves, match.seconds_left) == (len(best), TIMER_SECONDS)


@pytest.mark.parametrize("skips_the_wait", [False, True])
@pytest.mark.parametrize(("moves", "ranking"), [(30, [1, 0]), (2, [0])])
def test_a_rival_that_is_slower_than_the_timer_hurries_only_against_a_poor_bid(
    skips_the_wait, moves, ranking
):
    match, clock = new_match(None, "casual", seed=0)
    turn_chip(match)
    match.bid(0, moves)
    resumed = Match.from_fields(match.fields(), Clock())
    resumed.brief_rivals(ways_of(resumed.rounds[-1].start))
    resumed.end_bidding()
    clock.now = 0 if skips_the_wait else 1000
    match.end_bidding() if skips_the_wait else match.catch_up()
    assert [bid.player for bid in match.ranking] == ranking and resumed.ranking == match.ranking
    if bid := match.bid_of(1):
        assert TIMER_SECONDS / 2 < bid.seconds < TIMER_SECONDS and len(match.way_behind(bid)) - bid.moves in (
            0,
            1,
        )


def test_rivals_that_have_seen_nothing_give_up():
    match, clock = new_match(None, "expert")
    match.turn_chip()
    match.brief_rivals([])
    match.run(True)
    clock.now = PATIENCE_SECONDS - 1
    assert not match.rivals_gave_up
    clock.now += 1
    assert not match.catch_up() and match.rivals_gave_up


def test_a_newcomer_beats_the_lowest_rival():
    """This newcomer sees six moves, takes a minute over each chip, and always bids one too many."""
    leads = []
    for seed in range(2):
        match, clock = new_match(None, "novice", seed=seed)
        while match.phase != "over":
            best = turn_chip(match)
            clock.now += 60
            match.catch_up()
            if best and len(best) <= 6:
                match.bid(0, len(best) + 1)
            settle_chip(match)
        leads.append(match.scores[0] - match.scores[1])
    assert sum(leads) > len(leads)


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(lower, higher):
    """With MATCHES=50 and -s, it prints the figures of docs/performance.md."""
    scores = []
    for seed in range(int(os.environ.get("MATCHES", 1))):
        play_out(match := new_match(lower, higher, seed=seed)[0])
        scores.append(match.scores)
    wins, losses = sum(high > low for low, high in scores), sum(high < low for low, high in scores)
    low, high = (sum(side) / len(scores) for side in zip(*scores, strict=True))
    print(f"{higher} v {lower}: won {wins}, lost {losses} of {len(scores)}; chips {high:.1f} to {low:.1f}")
    assert wins > losses and high > low
