"""Walks the variations of a record, and adds to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engines.checkers import Move
from engines.checkers.pdn.record import Ply, Record, Variation


class Branch(NamedTuple):
    variation: Variation
    first: int  # the ply of the game at which it takes over


@dataclass(frozen=True)
class VariationPath:
    """One line through a record, from start to end: the main line, then each variation entered."""

    branches: tuple[Branch, ...]

    @classmethod
    def main_line(cls, record: Record) -> "VariationPath":
        return cls((Branch(Variation(record.plies, record.comment), 0),))

    @property
    def plies(self) -> list[Ply]:
        line: list[Ply] = []
        for variation, first in self.branches:
            line[first:] = variation.plies
        return line

    @property
    def moves(self) -> list[Move]:
        return [ply.move for ply in self.plies]

    @property
    def fork(self) -> int | None:
        """The first ply that is off the main line."""
        return self.branches[1].first if self.branches[1:] else None

    def comments(self, cursor: int) -> list[str]:
        """What is written at the position after so many plies."""
        if cursor == 0:
            return [self.branches[0].variation.comment]
        opening = [variation.comment for variation, first in self.branches[1:] if first == cursor - 1]
        return [*opening[-1:], self.plies[cursor - 1].comment]

    def choices(self, index: int) -> list["VariationPath"]:
        """Every line that agrees with this one before the ply `index`, and has a move there."""
        trunk = VariationPath(
            (self.branches[0], *(branch for branch in self.branches[1:] if branch.first < index))
        )
        return list(trunk._spread(index)) if 0 <= index < len(trunk.plies) else []

    def playing(self, index: int, move: Move, *, keep_main_line: bool) -> "VariationPath":
        """The line with this move as its ply `index`. If the record has none, it gains one."""
        if index < len(self.plies) and self.moves[index].effect == move.effect:
            return self
        choices = self.choices(index)
        if known := next((path for path in choices if path.moves[index].effect == move.effect), None):
            return known
        if choices:
            return choices[0]._branched(index, [move])
        if keep_main_line and self.fork is None:  # PDN can go on from a game's end only by repeating a move
            return self._branched(index - 1, [self.moves[-1], move])
        self.branches[-1].variation.plies.append(Ply(move))
        return self

    def _spread(self, index: int) -> Iterator["VariationPath"]:
        yield self
        for variation in self.plies[index].variations:
            yield from VariationPath((*self.branches, Branch(variation, index)))._spread(index)

    def _branched(self, index: int, moves: list[Move]) -> "VariationPath":
        variation = Variation([Ply(move) for move in moves])
        self.plies[index].variations += (variation,)
        return VariationPath((*self.branches, Branch(variation, index)))
