"""Games for tests to look at, in which one player moves for every side."""

from engines.core.playthrough import MOST_PLIES, play_out


def self_played(game, start, choose, most_plies=MOST_PLIES):
    return play_out(game, start, [choose] * len(game.sides), most_plies)


def played_at_random(game, start, rng, most_plies=MOST_PLIES):
    return self_played(game, start, lambda state: rng.choice(game.moves(state)), most_plies)
