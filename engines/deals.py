"""The positions on which algorithms are compared."""

from typing import Any, TypeVar

from engines.colorwalk.game import SERIES
from engines.core import Game, Progress
from engines.core.options import SEED, Option, Options, pick, resolve
from engines.core.playthrough import random_opening
from engines.core.query import AnyGame, deal, declared_options
from engines.core.search import DEPTH
from engines.core.seeded_random import SeededRandom, seed_for
from engines.ricochet.game import BARRIERS, RICOCHET_RULE, ROBOTS, Ricochet

__all__ = ["deal_positions"]

State = TypeVar("State")

COUNT = Option("count", int, None, "How many positions", minimum=1, maximum=10_000)
DEFAULT_SEED = 1
LONGEST_PUZZLE = 6  # of Ricochet Robots, so that every rung of the ladder finishes
_SPREAD, _LONGEST_COMMON_PUZZLE = 2, 10
# The random moves that make the positions of a two-player game differ.
_OPENING_PLIES, _USUAL_OPENING_PLIES = {"tictactoe": 1, "checkers": 4}, 2


def deal_positions(
    game: Game[State, Any], count: int, seed: int = DEFAULT_SEED, **options: Any
) -> list[State]:
    """The positions of `arcade compare GAME --count COUNT --seed SEED`.

    The options are those of `deal` and, for the most moves that a Ricochet Robots puzzle takes, `depth`.
    """
    declared = declared_options(game)
    checked = resolve((*declared.rules, *declared.deal, DEPTH), options)
    given = {name: value for name, value in checked.items() if value is not None}
    return [
        position_at(game, SEED.check(seed), index, given, Progress()) for index in range(COUNT.check(count))
    ]


def position_at(game: AnyGame, seed: int, index: int, options: Options, progress: Progress) -> Any:
    """One of those positions. It may search, and is None if `progress` stops that."""
    options = {**options, SEED.name: seed_for(seed, index)}
    if isinstance(game, Ricochet):
        return _short_puzzle(options, progress)
    if SERIES.name in options:
        options[SERIES.name] += index
    plies = 0 if game.is_puzzle or not index else _OPENING_PLIES.get(game.name, _USUAL_OPENING_PLIES)
    return random_opening(game, deal(game, options), plies, SeededRandom(options[SEED.name]))


def _short_puzzle(options: Options, progress: Progress) -> Any:
    from engines.ricochet.puzzles import find_puzzle  # loads numba

    longest = options.get(DEPTH.name, LONGEST_PUZZLE)
    shortest = min(max(longest - _SPREAD, 1), _LONGEST_COMMON_PUZZLE)
    wanted = pick((SEED, RICOCHET_RULE, ROBOTS, BARRIERS), options)
    puzzle = find_puzzle(shortest, longest, progress=progress, **wanted)
    return puzzle.state if puzzle else None
