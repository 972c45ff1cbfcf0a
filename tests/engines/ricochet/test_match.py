import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.core import IllegalMoveError, OptionError, UnreadableError
from engines.ricochet import Move, rules
from engines.ricochet.board import Target
from engines.ricochet.match import Bid, Match
from tests.engines.ricochet.boards import GAME, drawn
from tests.engines.ricochet.matches import (
    AWARDED,
    Clock,
    new_match,
    play_out,
    settle_chip,
    turn_chip,
    ways_of,
)


def take_chip(match, player):
    best = turn_chip(match)
    match.bid(player, len(best))
    match.end_bidding()
    match.show(best)


def order(match):
    return [bid.player for bid in match.ranking]


def test_the_first_bid_starts_a_one_minute_timer():
    match, clock = new_match(None, None)
    turn_chip(match)
    clock.now = 500
    assert not match.catch_up() and match.seconds_left is None
    match.bid(0, 9)
    clock.now += 59
    match.bid(1, 12)
    assert (match.phase, match.seconds_left) == ("bidding", 1)
    clock.now += 1
    with pytest.raises(IllegalMoveError, match="bidding has ended"):
        match.bid(1, 3)
    assert (match.phase, order(match)) == ("showing", [0, 1])


def test_a_paused_clock_does_not_count():
    match, clock = new_match(None)
    turn_chip(match)
    match.bid(0, 9)
    clock.now = 10
    match.run(False)
    clock.now = 1000
    match.run(True)
    assert not match.catch_up() and match.seconds_left == 50


def test_a_bid_can_be_lowered_but_not_raised():
    match, _ = new_match(None)
    turn_chip(match)
    match.bid(0, 9)
    match.bid(0, 8)
    with pytest.raises(IllegalMoveError, match="only be lowered"):
        match.bid(0, 10)
    with pytest.raises(OptionError, match="from 1 to 99"):
        match.bid(0, 0)
    assert [bid.moves for bid in match.ranking] == [8]


def test_equal_bids_go_to_fewer_chips_and_then_to_the_earlier_bid():
    match, _ = new_match(None, None, None, None)
    take_chip(match, 0)
    turn_chip(match)
    for player, moves in ((1, 9), (3, 7), (0, 6), (2, 6), (1, 6)):
        match.bid(player, moves)
    assert order(match) == [2, 1, 0, 3]


def test_the_winner_takes_the_chip_and_the_robots_stay():
    match, _ = new_match(None, None)
    best = turn_chip(match)
    end = match.rounds[-1].start
    for move in best:
        end = GAME.play(end, move)
    match.bid(1, len(best) + 2)
    match.end_bidding()
    match.show(best)
    match.turn_chip()
    assert (match.scores, len(match.pile)) == ([0, 1], 16)
    assert match.rounds[-1].start.cells == end.cells != match.start.cells
    assert not any(match.rounds[-1].start.axes)


def test_a_solution_must_finish_within_the_bid_or_the_next_bidder_tries():
    match, _ = new_match(None, None)
    best = turn_chip(match)
    match.bid(0, len(best) - 1)
    match.bid(1, len(best))
    match.end_bidding()
    for moves in (best, best[:-1]):
        with pytest.raises(IllegalMoveError, match="within the bid"):
            match.show(moves)
    match.fail()
    match.show(best)
    assert match.scores == [0, 1]


def test_an_unsolved_chip_goes_back_and_comes_up_again():
    match, _ = new_match(None)
    turn_chip(match)
    unsolved = match.rounds[-1].start.target
    match.bid(0, 1)
    match.end_bidding()
    match.fail()
    assert unsolved in match.pile and match.position == match.start
    while match.phase != "over":
        take_chip(match, 0)
    assert match.scores == [17] and [past.start.target for past in match.rounds].count(unsolved) == 2


def test_the_match_ends_when_no_chip_that_is_left_gets_solved():
    match, _ = new_match(None, None)
    take_chip(match, 1)
    while match.phase != "over":
        match.turn_chip()
        match.end_bidding()
    assert (len(match.rounds), match.leaders) == (17, [1])


def test_without_the_ricochet_rule_a_chip_whose_robot_is_there_already_waits():
    start = GAME.parse("0765+42+00019303+93", ricochet_rule=False)
    match, _ = new_match(None, start=start)
    while match.phase != "over":
        match.turn_chip()
        match.end_bidding()
    assert len(match.rounds) == 16 and start.target not in [past.start.target for past in match.rounds]


@pytest.mark.parametrize(("players", "chips"), [(2, 8), (3, 6), (4, 5)])
def test_a_short_match_ends_early(players, chips):
    match, _ = new_match(*[None] * players, is_short=True)
    while match.phase != "over":
        take_chip(match, 0)
    assert match.scores[0] == chips


def test_a_match_is_played_for_the_printed_targets_that_have_a_robot_and_outlasts_an_unsolvable_one():
    start = drawn(". . . .\nR . . .\n. . . ._\n. B .| .", [3, 0])
    red, green, walled_in = Target(0x03, "red", "circle"), Target(0, "green", "circle"), Target(0x33, "any")
    match, _ = new_match(None, "oracle", start=with_targets(start, red, green, walled_in))
    assert match.pile == [red, walled_in]
    play_out(match)
    assert (match.scores, match.pile) == ([0, 1], [walled_in])
    with pytest.raises(OptionError, match="printed targets"):
        new_match(None, start=with_targets(start, green))


def with_targets(state, *targets):
    return replace(state, board=replace(state.board, targets=targets))


def mid_match():
    match, clock = new_match(None, "expert", "oracle")
    best = turn_chip(match)
    match.bid(0, 1)
    match.end_bidding()
    match.fail(best[:1])
    match.show(best)
    turn_chip(match)
    clock.now += 1
    match.bid(0, 30)
    return match


def resumed(fields):
    match = Match.from_fields(json.loads(json.dumps(fields)), clock := Clock())
    match.brief_rivals(ways_of(match.rounds[-1].start))
    match.run(True)
    return match, clock


@pytest.mark.parametrize("is_caught_up", [True, False])
@pytest.mark.parametrize("seconds", [0, 30, 50, 70, 200])
def test_a_saved_match_goes_on_as_it_would_have(seconds, is_caught_up):
    match, clock = new_match(None, "novice", "keen", "expert")
    turn_chip(match)
    settle_chip(match)
    turn_chip(match)
    clock.now += seconds
    if is_caught_up:
        match.catch_up()
    again, _ = resumed(match.fields())
    for each in (match, again):
        settle_chip(each)
    assert again.rounds == match.rounds and len(match.rounds[-1].bids) > 1


def test_a_failed_try_is_stored():
    match = mid_match()
    assert resumed(match.fields())[0].rounds[0].shown == match.rounds[0].shown
    assert [len(way) for way in match.rounds[0].shown.values()] == [1, len(match.rounds[0].solution)]


def test_a_chip_that_was_awarded_by_a_ruling_is_kept_but_the_same_moves_alone_win_nothing():
    match, _ = resumed(AWARDED)
    assert match.scores == [1, 0] and not rules.outcome(match.position)
    assert match.fields()["rounds"] == AWARDED["rounds"]
    match, _ = resumed({**AWARDED, "rounds": [{**AWARDED["rounds"][0], "solution": []}]})
    with pytest.raises(IllegalMoveError, match="do not reach the target"):
        match.show([Move(*text.split()) for text in AWARDED["rounds"][0]["solution"]])


def at_first_chip(seconds, bids, closed=False, tries=()):
    chip = {"bids": bids, "closed": closed, "tries": tries, "solution": []}
    table = {"position": GAME.format(GAME.deal(1)), "ricochet_rule": True, "players": [None, "expert"]}
    return {**table, "seed": 1, "short": False, "seconds": seconds, "rounds": [chip]}


def test_a_match_resumed_in_mid_bidding_keeps_its_bids_and_no_bid_is_made_in_its_past():
    match, _ = resumed(at_first_chip(200.0, [[0, 30, 190.0]]))
    match.catch_up()
    first, *rivals = match.rounds[0].bids
    assert (first, match.seconds_left) == (Bid(0, 30, 190.0), 50)
    assert rivals and all(bid.seconds == 200 for bid in rivals)


def test_a_rival_shows_the_shortest_way_for_a_saved_bid_that_is_none_of_its_finds():
    par = len(turn_chip(new_match(None)[0]))
    match, _ = resumed(at_first_chip(20.0, [[1, par, 14.25], [0, 1, 20.0]], closed=True, tries=[[]]))
    match.show(match.way_behind(match.showing))
    assert match.scores == [0, 1] and match.rounds[0].tries == [()]


def test_a_saved_match_that_breaks_the_rules_is_refused():
    fields = mid_match().fields()
    fields["rounds"][0]["solution"].pop()
    with pytest.raises(UnreadableError, match="damaged: those moves do not reach"):
        Match.from_fields(fields, Clock())


@settings(max_examples=150)
@given(st.data(), st.none() | st.integers() | st.floats() | st.text() | st.lists(st.integers(), max_size=3))
def test_damaged_fields_load_or_give_our_own_error(data, junk):
    part = fields = mid_match().fields()
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and part[key] and data.draw(st.booleans())):
            break
        part = part[key]
    part[key] = junk
    with suppress(UnreadableError):
        match = Match.from_fields(fields, Clock())
        assert sum(match.scores) + len(match.pile) == len(match.start.board.targets)
