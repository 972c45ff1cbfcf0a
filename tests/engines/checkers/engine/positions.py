"""Seeded random positions and games."""

from engines.checkers import State, rules
from engines.checkers.state import CROWNING_ROWS, bitboard
from engines.core.seeded_random import SeededRandom
from tests.engines.checkers.boards import GAME
from tests.playing import self_played


def scattered(variant, rng, white_count, black_count, kings_in_ten=5):
    squares = rng.shuffled(range(32))[: white_count + black_count]
    white, black = bitboard(squares[:white_count]), bitboard(squares[white_count:])
    kings = bitboard(square for square in squares if rng.below(10) < kings_in_ten)
    kings |= white & CROWNING_ROWS[0] | black & CROWNING_ROWS[1]
    return State(variant, white, black, kings, rng.below(2))


def wander(state, rng):
    """The states of a game in which nobody offers a capture if it can be helped, so that draws come."""

    def choose(state):
        moves = rules.moves(state)
        safe = [move for move in moves if not rules.captures(rules.advance(state, move))]
        return rng.choice(safe or moves)

    return self_played(GAME, state, choose).states


def endings(variant, seed, count, sizes):
    """The last few unfinished states of wandering games between the given numbers of pieces."""
    rng = SeededRandom(seed)
    games = (wander(scattered(variant, rng, *rng.choice(sizes), 7), rng) for _ in range(count))
    return [state for game in games for state in game[-5:-1]]
