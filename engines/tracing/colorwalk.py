"""Color Walk as a traced puzzle."""

from collections.abc import Hashable, Sequence
from typing import Any

from engines.colorwalk import State, rules
from engines.core.query import AnyGame
from engines.core.seeded_random import SeededRandom
from engines.tracing.problems import MOST_NODES, Switches
from engines.tracing.puzzles import Puzzle

_MOST_CELLS_KEPT = 1_000_000  # each node keeps a whole board


class FloodPuzzle(Puzzle):
    cost_is = "cells left after each move, added up"
    move_is = "colour {}"

    def __init__(self, game: AnyGame, start: State) -> None:
        super().__init__(game, start)
        self.most_nodes = min(MOST_NODES, _MOST_CELLS_KEPT // len(start.cells))

    @classmethod
    def deal_small(cls, game: AnyGame, rng: SeededRandom) -> Any:
        return game.deal(rng.below(2**32), columns=5, rows=4, colours=4)

    def moves(self, state: State, switches: Switches) -> Sequence[int]:
        return [colour for colour in rules.moves(state) if rules.gain(state, colour)]

    def key(self, state: State, switches: Switches) -> Hashable:
        return state.cells

    def cost(self, before: State, move: int, after: State) -> int:
        return rules.cells_left(after)

    def bound(self, state: State) -> int:
        """Each colour that is left needs a pick."""
        return len(state.colours_left)
