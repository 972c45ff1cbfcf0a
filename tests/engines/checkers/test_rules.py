from dataclasses import replace

import pytest

from engines.checkers import Move, rules
from engines.checkers.rules import plies_to_draw
from engines.checkers.state import LONG_DIAGONAL
from engines.core import IllegalMoveError, Outcome
from tests.engines.checkers.boards import GAME, after, drawn, legal
from tests.playing import self_played


def perft(state, depth):
    moves = rules.moves(state)
    return len(moves) if depth == 1 else sum(perft(rules.advance(state, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("state", "counts"),
    [
        (GAME.deal(), [7, 49, 302, 1469, 7361]),
        (GAME.deal(variant="russian"), [7, 49, 302, 1469, 7482]),
        (GAME.parse("B:W9,10,11,16,18,K19,26,27:B1,7,K31,K32"), [8, 20, 72, 465, 2362]),
        (GAME.parse("B:Wa7,b2,b6,c7,d2,f4,g3,h6:Be3,Kg1"), [2, 8, 78, 428, 3085]),
    ],
)
def test_the_move_tree_has_its_known_size(state, counts):
    assert [perft(state, depth) for depth in range(1, 6)] == counts


def test_black_starts_in_english_and_white_in_russian():
    assert GAME.sides[GAME.turn(GAME.deal())] == "Black"
    assert GAME.sides[GAME.turn(GAME.deal(variant="russian"))] == "White"


BETWEEN_TWO = """
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . b . . .
    . . . w . . . .
    . . b . . . . .
    . . . . . . . w
    . . . . . . . .
"""


def test_english_men_capture_only_forwards():
    assert legal(drawn("english", "W", BETWEEN_TWO)) == {"18x11"}


def test_russian_men_capture_both_ways():
    assert legal(drawn("russian", "W", BETWEEN_TWO)) == {"d4:f6", "d4:b2"}


def test_capturing_is_compulsory():
    with pytest.raises(IllegalMoveError, match="compulsory"):
        GAME.play(drawn("english", "W", BETWEEN_TWO), Move((27, 23)))


def test_the_shorter_capture_may_be_chosen_but_each_is_played_to_its_end():
    picture = """
        . . . . . . . .
        . . . . . . . .
        . . . . . b . .
        . . . . . . . .
        . b . b . . . .
        . . w . . . . .
        . . . . . . . .
        . . . . . . . .
    """
    assert legal(drawn("english", "W", picture)) == {"22x13", "22x15x8"}


def test_english_kings_step_and_russian_kings_fly():
    assert legal(GAME.parse("W:WK29:B4")) == {"29-25"}
    assert legal(GAME.parse("W:WKa1:Bh8")) == {f"a1-{end}" for end in ("b2", "c3", "d4", "e5", "f6", "g7")}


def test_a_flying_king_must_land_where_the_capture_goes_on():
    picture = """
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . b . .
        . . b . . . . .
        . . . . . . . .
        W . . . . . . .
    """
    assert legal(drawn("russian", "W", picture)) == {"a1:e5:g3", "a1:e5:h2"}


AT_THE_BACK_ROW = """
    . . . . . . . .
    . . b . b . . .
    . w . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
"""


def test_an_english_man_crowned_in_mid_capture_stops():
    assert GAME.format(after(drawn("english", "W", AT_THE_BACK_ROW), "9x2")) == "B:WK2:B7"


def test_a_russian_man_crowned_in_mid_capture_goes_on_as_a_king():
    state = drawn("russian", "W", AT_THE_BACK_ROW)
    assert legal(state) == {"b6:d8:f6", "b6:d8:g5", "b6:d8:h4"}
    assert GAME.format(after(state, "b6:h4")) == "B:WKh4:B"


def test_captured_pieces_stay_until_the_move_ends_and_are_not_jumped_twice():
    picture = """
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . b . . . .
        . . W . . . . .
        . b . . . . . .
        . . . . . . . .
    """
    assert all(len(move.captured) == 1 for move in GAME.moves(drawn("russian", "W", picture)))


def test_a_round_trip_may_end_on_its_own_square_and_both_ways_round_are_one_move():
    picture = """
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . b . b . . . .
        . . . . . . . .
        . b . b . . . .
        . . W . . . . .
    """
    state = drawn("english", "W", picture)
    assert len(GAME.moves(state)) == 1
    assert [GAME.format(GAME.play(state, route)) for route in rules.routes(state)] == ["B:WK30:B"] * 2


@pytest.mark.parametrize(
    ("fen", "reason"), [("W:W29:B22,25", "White cannot move"), ("W:W:B1", "White has no pieces left")]
)
def test_a_side_with_no_move_loses(fen, reason):
    assert GAME.outcome(GAME.parse(fen)) == Outcome(1, reason)


THERE_AND_BACK = "32-27 1-6 27-32 6-1 "


def wander(state, allowed=lambda state, move: True):
    """Moves kings about, never into a capture or a repetition, until a rule ends the game."""
    seen = set()

    def choose(state):
        seen.add(state.placement)
        king_moves = [m for m in GAME.moves(state) if state.kings >> m.path[0] & 1 and allowed(state, m)]
        options = ((move, rules.advance(state, move)) for move in king_moves)
        return next(move for move, s in options if s.placement not in seen and not rules.captures(s))

    played = self_played(GAME, state, choose)
    return len(played.moves), played.outcome.reason


def test_the_third_repetition_draws_and_the_second_does_not():
    twice = after(GAME.parse("W:WK32:BK1"), THERE_AND_BACK)
    assert GAME.outcome(twice) is None
    thrice = after(twice, THERE_AND_BACK)
    assert GAME.outcome(thrice).winner is None
    assert not GAME.moves(thrice)
    with pytest.raises(IllegalMoveError, match="third time"):
        GAME.play(thrice, rules.moves(thrice)[0])


def test_without_auto_draw_the_game_goes_on():
    state = after(GAME.parse("W:WK32:BK1", auto_draw=False), THERE_AND_BACK * 30)
    assert GAME.outcome(state) is None
    assert GAME.parse(GAME.format(state), **GAME.options(state)) == state


def test_english_draws_after_forty_moves_with_no_capture_and_no_man_moved():
    assert wander(GAME.parse("W:WK29,K30,K32:BK1,K2,K4")) == (80, "40 moves with no capture and no man moved")


def test_moving_a_man_starts_the_count_again():
    state = after(GAME.parse("W:WK32,21:BK1"), "32-27 1-6")
    assert (plies_to_draw(state), plies_to_draw(after(state, "21-17"))) == (78, 80)


def test_russian_draws_after_fifteen_moves_of_kings_alone():
    assert wander(GAME.parse("W:WKc1,Ke1:BKb8,Kf8")) == (30, "15 moves with no capture and no man moved")


def test_three_kings_get_fifteen_moves_to_take_a_lone_king_even_if_a_man_moves():
    state = after(GAME.parse("W:WKc1,Ke1,Kg1,a3:BKb8"), "a3-b4")
    assert wander(state) == (29, "the kings did not catch a lone king in 15 moves")


@pytest.mark.parametrize("fen", ["W:WKc1:BKb8", "W:WKc1,a3:BKb8", "W:WKc1,Ke1:BKb8"])
def test_one_or_two_pieces_get_five_moves_against_a_lone_king(fen):
    assert wander(GAME.parse(fen)) == (10, "a lone king held out for 5 moves")


def test_three_pieces_get_five_moves_only_while_the_lone_king_holds_the_long_diagonal():
    state = GAME.parse("W:WKc1,a3,h2:BKh8")
    assert wander(state, lambda at, move: at.turn == 0 or LONG_DIAGONAL >> move.path[-1] & 1)[0] == 10
    assert plies_to_draw(after(state, "c1-d2 h8-g7 d2-e1 g7-h6")) == 26


@pytest.mark.parametrize(("fen", "moves"), [("W:WKc1,a3:BKb8,h6", 30), ("W:WKc1,a3,g1:BKb8,h6,h8", 60)])
def test_an_ending_with_kings_is_drawn_if_nothing_is_captured_or_crowned(fen, moves):
    state = after(replace(GAME.parse(fen), material_plies=2 * moves - 2), "a3-b4")
    assert GAME.outcome(state) is None
    assert GAME.outcome(after(state, "b8-a7")).reason == f"{moves} moves with no capture and no crowning"


def test_crowning_starts_that_count_again():
    state = replace(GAME.parse("W:WKc1,e7:BKb8,h4"), material_plies=59)
    assert GAME.outcome(after(state, "e7-f8")) is None


def test_a_win_on_the_last_ply_beats_the_draw():
    state = replace(GAME.parse("W:WK13,K14:B5"), history=((0, 0, 0),) * 79)
    assert GAME.outcome(after(state, "13-9")).winner == 0
