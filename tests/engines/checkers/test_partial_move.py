import random

import pytest

from engines.checkers import Checkers, rules
from engines.checkers.partial_move import PartialMove
from engines.core import IllegalMoveError

GAME = Checkers()


def entered(state, *squares):
    entry = PartialMove(state)
    for square in squares:
        entry = entry.pick(square)
    return entry


@pytest.mark.parametrize("variant", ["english", "russian"])
def test_every_route_can_be_entered_hop_by_hop(variant):
    rng = random.Random(1)
    for _ in range(5):
        state = GAME.deal(variant=variant)
        while not GAME.outcome(state):
            routes = rules.routes(state)
            assert all(entered(state, *route.path) == [route] for route in routes)
            state = GAME.play(state, rng.choice(routes))


def test_a_capture_may_end_where_it_began():
    state = GAME.parse("W:WK30:B17,18,25,26")
    assert entered(state, 29, 29) == list(GAME.moves(state))


def test_a_second_pick_puts_the_piece_back_or_takes_another():
    state = GAME.deal()
    assert entered(state, 10, 10).path == ()
    assert entered(state, 10, 9).path == (9,)


@pytest.mark.parametrize(
    ("position", "squares", "cause"),
    [
        ("B:W21-32:B1-12", [1], "the piece on 1 is blocked: you can move 9, 10, 11 or 12"),
        ("B:W21-32:B1-12", [21], "choose a piece first: you can move 9, 10, 11 or 12"),
        ("B:W21-32:B1-12", [11, 20], "the piece on 11 can go to 15 or 16, not 20"),
        ("W:Wc3,a1:Bh8", [22, 15], "the piece on c3 can go to b4 or d4, not e5"),
        ("W:W22,32:B18", [32], "a capture is compulsory: 22x15"),
    ],
)
def test_a_square_that_will_not_do_is_explained(position, squares, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        entered(GAME.parse(position), *(square - 1 for square in squares))
