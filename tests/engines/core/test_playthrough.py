from engines.checkers import Checkers
from engines.core import Outcome
from engines.core.playthrough import MOST_PLIES, TOO_LONG, play_out
from engines.tictactoe import TicTacToe

GAME = TicTacToe()


def first(state):
    return GAME.moves(state)[0]


def last(state):
    return GAME.moves(state)[-1]


def test_each_side_is_moved_by_its_own_player_whoever_begins():
    played = play_out(GAME, GAME.parse(".../.X./..."), [first, last])
    assert (played.moves, played.outcome.winner) == ([8, 0, 7, 1, 6], 1)


def test_a_player_may_adjudicate():
    resignation = Outcome(0, "O resigned")
    played = play_out(GAME, GAME.deal(), [first, lambda state: resignation])
    assert (played.moves, played.outcome) == ([0], resignation)


def test_a_win_on_the_last_ply_allowed_is_a_win():
    assert play_out(GAME, GAME.deal(), [first, last], 5).outcome.winner == 0
    assert play_out(GAME, GAME.deal(), [first, last], 4).outcome is TOO_LONG


def test_a_game_that_its_rules_never_end_is_drawn_at_the_limit():
    game = Checkers()

    def shuffle(state):
        return next(move for move in game.moves(state) if set(move.path) in ({31, 26}, {0, 5}))

    played = play_out(game, game.parse("W:WK32:BK1", auto_draw=False), [shuffle, shuffle])
    assert (len(played.moves), played.outcome.winner) == (MOST_PLIES, None)
