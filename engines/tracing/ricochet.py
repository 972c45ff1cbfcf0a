"""Ricochet Robots as a traced puzzle."""

from collections.abc import Hashable, Sequence

from engines.core.declarations import AnyGame
from engines.core.dice import Dice
from engines.ricochet import Move, State, rules, stop_anywhere
from engines.ricochet.board import DIRECTIONS, Board, Target, build_walls, cell_at
from engines.tracing.puzzles import Puzzle


class RobotPuzzle(Puzzle):
    """It follows the ladder, as docs/ricochet-engine.md describes that."""

    cost_is = "cells travelled"
    _SMALL_SIDE, _SMALL_WALLS = 6, 7

    def __init__(self, game: AnyGame, start: State) -> None:
        super().__init__(game, start)
        self._distances = stop_anywhere.distances(start.board, start.target.cell)

    @classmethod
    def deal_small(cls, game: AnyGame, dice: Dice) -> State:
        cells = dice.shuffled(cell_at(x, y) for x in range(cls._SMALL_SIDE) for y in range(cls._SMALL_SIDE))
        red, blue, *walled = cells[: 2 + cls._SMALL_WALLS]
        walls = build_walls(cls._SMALL_SIDE, [(cell, dice.choice(DIRECTIONS)) for cell in walled])
        board = Board(cls._SMALL_SIDE, walls)
        return rules.new_state(board, {"red": red, "blue": blue}, Target(walled[0], "red"))

    def moves(self, state: State, *, refined: bool) -> Sequence[Move]:
        moves = rules.moves(state)
        return sorted(moves, key=lambda move: move.robot != state.target.colour) if refined else moves

    def key(self, state: State, *, refined: bool) -> Hashable:
        robots = []
        for colour, cell, axes in zip(state.colours, state.cells, state.axes, strict=True):
            is_taker = state.target.accepts(colour)
            lock = rules.AXES[state.last.direction] if state.last and state.last.robot == colour else 0
            robots.append((is_taker, cell, *((axes * is_taker, lock) if state.ricochet_rule else ())))
        return tuple(sorted(robots) if refined else robots)

    def cost(self, before: State, move: Move, after: State) -> int:
        return len(rules.path(before, move)) - 1

    def bound(self, state: State) -> int | None:
        cells = (cell for colour, cell in state.robots.items() if state.target.accepts(colour))
        return min((self._distances[cell] for cell in cells if cell in self._distances), default=None)
