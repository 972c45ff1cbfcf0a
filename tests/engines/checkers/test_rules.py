import pytest

from engines.checkers import Move, rules
from engines.core import IllegalMoveError, Outcome
from tests.engines.checkers.boards import GAME, after, drawn, legal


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
