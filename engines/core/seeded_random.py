"""Seeded randomness that stays the same in every release, which `random` does not promise."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TypeVar

from engines.core.options import SEED

Item = TypeVar("Item")
_MASK = 2**64 - 1


class SeededRandom:
    """The SplitMix64 generator."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def below(self, bound: int) -> int:
        self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = self._state
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
        return (mixed ^ mixed >> 31) * bound >> 64

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        remaining = list(items)
        return [remaining.pop(self.below(count)) for count in range(len(remaining), 0, -1)]


def shuffled_by(seed: int | None, items: Iterable[Item]) -> list[Item]:
    """The items in the order that a seed gives them, or in their own order without one."""
    return list(items) if seed is None else SeededRandom(seed).shuffled(items)


def daily_seed(day: date) -> int:
    """The same for everyone on a date: 20261225."""
    return int(day.strftime("%Y%m%d"))


def seed_for(seed: int, *numbers: int) -> int:
    """A seed of its own for a position or a move, whichever core gets to it and when."""
    for number in numbers:
        seed = SeededRandom(SeededRandom(seed).below(int(SEED.maximum)) + number).below(int(SEED.maximum))
    return seed
