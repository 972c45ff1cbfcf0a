"""Ricochet Robots as a traced puzzle."""

from collections.abc import Hashable, Sequence
from math import inf

from engines.core.query import AnyGame
from engines.core.seeded_random import SeededRandom
from engines.ricochet import Move, State, rules, stop_anywhere
from engines.ricochet.board import DIRECTIONS, Board, Target, build_walls, cell_at
from engines.tracing.problems import Switches
from engines.tracing.puzzles import Puzzle


class RobotPuzzle(Puzzle):
    """It follows the ladder, as docs/ricochet-engine.md describes that."""

    cost_is = "cells travelled"
    small_nodes = 700
    _SMALL_SIDE, _SMALL_WALLS = 4, 5

    def __init__(self, game: AnyGame, start: State) -> None:
        super().__init__(game, start)
        self._distances = stop_anywhere.distances(start.board, start.target)
        self._has_locks = start.last or any(map(start.board.has_loop, rules.tracks_in_doubt(start)))

    @classmethod
    def deal_small(cls, game: AnyGame, rng: SeededRandom) -> State:
        """Two helpers that can be swapped, and a goal robot whose moves do not come first anyway."""
        cells = rng.shuffled(cell_at(x, y) for x in range(cls._SMALL_SIDE) for y in range(cls._SMALL_SIDE))
        red, green, blue, *walled = cells[: 3 + cls._SMALL_WALLS]
        walls = build_walls(cls._SMALL_SIDE, [(cell, rng.choice(DIRECTIONS)) for cell in walled])
        board = Board(cls._SMALL_SIDE, walls)
        state = rules.new_state(board, {"red": red, "green": green, "blue": blue}, Target(walled[0], "green"))
        return cls.deal_small(game, rng) if rules.tracks_in_doubt(state) else state

    def moves(self, state: State, switches: Switches) -> Sequence[Move]:
        moves = rules.moves(state)
        if switches.goal_first:
            moves.sort(key=lambda move: move.robot != state.target.colour)
        return moves

    def key(self, state: State, switches: Switches) -> Hashable:
        """The last move seldom tells states apart. Barriers tell helpers apart."""
        tracks, robots = rules.tracks_in_doubt(state), []
        last = state.last if self._has_locks and state.ricochet_rule else None
        for colour, cell in state.robots.items():
            lock = rules.AXES[state.heading] if last and last.robot == colour else 0
            robots.append((state.target.accepts(colour), cell, tracks.get(colour, ()), lock))
        return tuple(sorted(robots) if switches.interchangeable and not state.board.barriers else robots)

    def cost(self, before: State, move: Move, after: State) -> int:
        return len(rules.path(before, move)) - 1

    def bound(self, state: State) -> float:
        cells = (cell for colour, cell in state.robots.items() if state.target.accepts(colour))
        return min((self._distances[cell] for cell in cells if cell in self._distances), default=inf)
