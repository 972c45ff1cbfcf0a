"""Tunes the search's constants together, by simultaneous perturbation (SPSA).

Each pair of games is between two engines whose constants are all nudged at random, in opposite directions.
The constants then move towards those of the side that scored more.
"""

from collections.abc import Iterator
from statistics import fmean

from engines.checkers.engine.constants import SearchConstants
from engines.core.seeded_random import SeededRandom
from tools.checkers.match import EnginePlayer, Seat, play_pair, sharp_openings

_NUDGE_SHARE, _LEAST_NUDGE = 1 / 3, 4
_FIRST_RATE = 0.1  # in nudges for each point of the score. It falls steadily to zero
# Time that is overspent is paid back within the game, or the constants would learn to take more of it.
_CORRECTION_RATE = 0.1


def _whole(values: list[float]) -> SearchConstants:
    return SearchConstants(*(max(round(value), 1) for value in values))


def as_settings(constants: SearchConstants) -> str:
    return ",".join(f"{name}={value}" for name, value in constants._asdict().items())


def tune(variant: str, seconds: float, pairs: int, seed: int) -> Iterator[SearchConstants]:
    """The constants after each pair. They begin as the shipped ones."""
    rng, openings = SeededRandom(seed), sharp_openings(variant, seed)
    values = [float(value) for value in SearchConstants()]
    sizes = [max(value * _NUDGE_SHARE, _LEAST_NUDGE) for value in values]

    def seat(nudges: list[float], sign: int) -> Seat:
        nudged = _whole([value + sign * nudge for value, nudge in zip(values, nudges, strict=True)])
        return Seat(EnginePlayer(f"pvs,{as_settings(nudged)}"), seconds, _CORRECTION_RATE)

    for pair in range(pairs):
        nudges = [size * rng.choice((-1, 1)) for size in sizes]
        opening = next(openings)
        lead = fmean(play_pair(opening, seat(nudges, 1), seat(nudges, -1), rng, adjudicate=True)) - 0.5
        rate = _FIRST_RATE * (1 - pair / pairs)
        values = [max(value + rate * lead * nudge, 1) for value, nudge in zip(values, nudges, strict=True)]
        yield _whole(values)
