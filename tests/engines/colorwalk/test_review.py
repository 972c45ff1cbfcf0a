import pytest

from engines.colorwalk.review import review
from engines.core import IllegalMoveError, Limits, Progress
from tests.engines.colorwalk.plain import GAME, after, fewest_moves, finishes


@pytest.mark.parametrize("seed", range(4))
def test_a_review_blames_exactly_the_moves_that_bring_the_finish_no_nearer(seed):
    state = GAME.deal(seed, columns=6, rows=5, colours=4)
    moves = GAME.search(state, "random", seed=seed).moves[: None if seed % 2 else 6]
    judgements = review(state, moves).judgements
    assert [(each.number, each.played) for each in judgements] == list(enumerate(moves, 1))
    for judgement in judgements:
        fewest, played = fewest_moves(state), GAME.play(state, judgement.played)
        assert judgement.proven
        assert len(judgement.line) == fewest
        assert finishes(state, judgement.line)
        assert (judgement.better is not None) == (fewest_moves(played) == fewest)
        if judgement.better:
            assert fewest_moves(GAME.play(state, judgement.better)) == fewest - 1
        state = played


def test_the_mistakes_add_up_to_the_moves_over_par():
    state, progress = GAME.deal(series=1), Progress()
    found = review(state, GAME.search(state, "round-robin").moves, progress)
    assert len(found.mistakes) == 50 - 29
    assert all(judgement.proven for judgement in found.judgements)
    assert (progress.score, found.stopped_by) == (50, None)


def test_on_a_huge_board_only_a_useless_pick_is_proven_to_cost():
    state = GAME.deal(1, columns=100, rows=100, colours=6)
    colour = GAME.search(state, "greedy").best
    first, repeated = review(state, [colour, colour]).judgements
    assert not first.proven
    assert repeated.proven
    assert finishes(after(state, [colour]), repeated.line)
    assert repeated.better not in (None, colour)


def test_a_stopped_review_keeps_the_moves_that_it_has_judged():
    state = GAME.deal(series=1)
    moves = GAME.search(state, "greedy").moves
    whole, part = review(state, moves), review(state, moves, limits=Limits(states=5000))
    assert part.stopped_by == "states"
    assert 0 < len(part.judgements) < len(moves)
    assert part.judgements == whole.judgements[-len(part.judgements) :]


def test_a_review_refuses_an_illegal_move():
    with pytest.raises(IllegalMoveError):
        review(GAME.deal(1), [9])
