import pytest

from engines.checkers.engine.perft import perft
from engines.checkers.engine.scores import WIN
from engines.checkers.state import VARIANTS
from engines.core import Limits
from engines.core.seeded_random import SeededRandom
from tests.engines.checkers.boards import GAME
from tests.engines.checkers.engine.positions import endings, scattered


def material(state, side):
    return 100 * state.pieces(side).bit_count() + 200 * (state.pieces(side) & state.kings).bit_count()


def negamax(state, depth, cuts, ply=0, alpha=-WIN, beta=WIN):
    """The score, the best move and the number of states, as baseline.py defines them."""
    if outcome := GAME.outcome(state):
        return 0 if outcome.winner is None else ply - WIN, None, 1
    if depth == 0:
        return material(state, state.turn) - material(state, 1 - state.turn), None, 1
    best, best_move, states = -WIN, None, 1
    for move in GAME.moves(state):
        score, _, visited = negamax(
            GAME.play(state, move), depth - 1, cuts, ply + 1, -beta, -max(alpha, best)
        )
        states += visited
        if -score > best:
            best, best_move = -score, move
        if cuts and best >= beta:
            break
    return best, best_move, states


def assert_agrees_with_plain_python(state, algorithm, depth):
    result = GAME.search(state, algorithm, limits=Limits(depth=depth))
    expected = negamax(state, depth, algorithm == "alphabeta")
    assert (result.score, result.best, result.states) == expected, state


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(("algorithm", "depth"), [("minimax", 2), ("alphabeta", 4)])
def test_scores_moves_and_counts_are_those_of_the_definition(variant, algorithm, depth):
    rng = SeededRandom(3)
    for _ in range(20):
        state = scattered(variant, rng, 1 + rng.below(9), 1 + rng.below(9), rng.below(6))
        assert_agrees_with_plain_python(state, algorithm, depth)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_draw_rule_ends_a_line_where_the_rules_end_it(variant):
    for state in endings(variant, 4, 12, [(1, 1), (2, 1), (1, 3), (4, 1), (2, 2), (3, 3)]):
        assert_agrees_with_plain_python(state, "alphabeta", 3)


def test_minimax_visits_every_line_and_alphabeta_finds_the_same_in_fewer():
    plain, cut = (GAME.search(GAME.deal(), name, limits=Limits(depth=7)) for name in ("minimax", "alphabeta"))
    assert plain.states == 1 + sum(perft(GAME.deal(), 7)) > 20 * cut.states
    assert (plain.score, plain.moves) == (cut.score, cut.moves)


def test_several_lines_have_their_exact_scores():
    state = GAME.parse("W:W18,22,23,27,K3:B7,9,11,12,K30")
    result = GAME.search(state, "alphabeta", limits=Limits(depth=4), lines=3)
    scores = {move: -negamax(GAME.play(state, move), 3, True, 1)[0] for move in GAME.moves(state)}
    assert [line.score for line in result.lines] == sorted(scores.values(), reverse=True)[:3]
    assert all(scores[line.moves[0]] == line.score for line in result.lines)


def test_a_limit_of_states_keeps_the_last_whole_depth():
    result = GAME.search(GAME.deal(), "minimax", limits=Limits(states=20_000))
    assert (result.status, result.stopped_by, result.depth, len(result.moves)) == ("stopped", "states", 5, 5)


def test_the_values_of_a_man_and_a_king_can_be_set():
    state, one_ply = GAME.parse("W:WK29,30:B1,2,3"), Limits(depth=1)
    assert GAME.search(state, "alphabeta", limits=one_ply).score == 300 - 2 * 100
    assert GAME.search(state, "minimax", limits=one_ply, man=80, king=130).score == 130 - 2 * 80
