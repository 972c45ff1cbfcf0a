"""What particular games add to a trace: a puzzle's costs, bounds and repeats, and the value of a leaf."""

from collections.abc import Hashable, Sequence
from math import inf
from typing import Any

from engines import checkers, colorwalk, ricochet
from engines.checkers.engine.scores import MAN, WIN
from engines.checkers.game import KING_VALUE, MAN_VALUE
from engines.colorwalk.rules import cells_left, gain
from engines.core.query import AnyGame
from engines.core.seeded_random import SeededRandom
from engines.ricochet import Move, rules, stop_anywhere
from engines.ricochet.board import DIRECTIONS, Board, Target, build_walls, cell_at
from engines.tracing.minimax import LeafEvaluator
from engines.tracing.problems import MOST_NODES, PuzzleProblem, SearchSettings
from engines.tracing.trace import figure

_MOST_CELLS_KEPT = 1_000_000  # each node keeps a whole board


class ColorWalkProblem(PuzzleProblem):
    cost_is = "cells left after each move, added up"
    move_is = "colour {}"

    def __init__(self, game: AnyGame, start: colorwalk.State) -> None:
        super().__init__(game, start)
        self.most_nodes = min(MOST_NODES, _MOST_CELLS_KEPT // len(start.cells))

    @classmethod
    def deal_small(cls, game: AnyGame, rng: SeededRandom) -> Any:
        return game.deal(rng.below(2**32), columns=5, rows=4, colours=4)

    def moves(self, state: colorwalk.State, settings: SearchSettings) -> Sequence[int]:
        return [colour for colour in self.game.moves(state) if gain(state, colour)]

    def key(self, state: colorwalk.State, settings: SearchSettings) -> Hashable:
        return state.cells

    def cost(self, before: colorwalk.State, move: int, after: colorwalk.State) -> int:
        return cells_left(after)

    def bound(self, state: colorwalk.State) -> int:
        """Each colour that is left needs a pick."""
        return len(state.colours_left)


class RicochetProblem(PuzzleProblem):
    """With the matching settings, a trace visits the same states as the teaching solvers, dfs to astar."""

    cost_is = "cells travelled"
    small_nodes = 700
    _SMALL_SIDE, _SMALL_WALLS = 4, 5

    def __init__(self, game: AnyGame, start: ricochet.State) -> None:
        super().__init__(game, start)
        self._distances = stop_anywhere.distances(start.board, start.target)
        self._has_locks = start.last or any(map(start.board.has_loop, rules.tracks_in_doubt(start)))

    @classmethod
    def deal_small(cls, game: AnyGame, rng: SeededRandom) -> ricochet.State:
        """A 4x4 board with two helpers. The goal robot is not the first, so that every setting matters."""
        cells = rng.shuffled(cell_at(x, y) for x in range(cls._SMALL_SIDE) for y in range(cls._SMALL_SIDE))
        red, green, blue, *walled = cells[: 3 + cls._SMALL_WALLS]
        walls = build_walls(cls._SMALL_SIDE, [(cell, rng.choice(DIRECTIONS)) for cell in walled])
        board = Board(cls._SMALL_SIDE, walls)
        state = rules.new_state(board, {"red": red, "green": green, "blue": blue}, Target(walled[0], "green"))
        return cls.deal_small(game, rng) if rules.tracks_in_doubt(state) else state

    def moves(self, state: ricochet.State, settings: SearchSettings) -> Sequence[Move]:
        moves = rules.moves(state)
        if settings.goal_first:
            moves.sort(key=lambda move: move.robot != state.target.colour)
        return moves

    def key(self, state: ricochet.State, settings: SearchSettings) -> Hashable:
        """The last move counts only where it can bar a useful move. Helpers differ if there are barriers."""
        tracks, robots = rules.tracks_in_doubt(state), []
        last = state.last if self._has_locks and state.ricochet_rule else None
        for colour, cell in state.robots.items():
            lock = rules.AXES[state.heading] if last and last.robot == colour else 0
            robots.append((state.target.accepts(colour), cell, tracks.get(colour, ()), lock))
        return tuple(sorted(robots) if settings.interchangeable and not state.board.barriers else robots)

    def cost(self, before: ricochet.State, move: Move, after: ricochet.State) -> int:
        return len(rules.path(before, move)) - 1

    def bound(self, state: ricochet.State) -> float:
        cells = (cell for colour, cell in state.robots.items() if state.target.accepts(colour))
        return min((self._distances[cell] for cell in cells if cell in self._distances), default=inf)


def material(man: int = MAN_VALUE.default, king: int = KING_VALUE.default) -> LeafEvaluator:
    """Scores checkers on material, as its plain searches do. The values are in hundredths of a man."""

    def worth(state: checkers.State, side: int) -> int:
        pieces, kings = state.pieces(side).bit_count(), (state.pieces(side) & state.kings).bit_count()
        return man * (pieces - kings) + king * kings

    def evaluate(state: checkers.State) -> int:
        return worth(state, state.turn) - worth(state, 1 - state.turn)

    reason = f"so it counts {figure(man / MAN)} for a man and {figure(king / MAN)} for a king"
    return LeafEvaluator(evaluate, reason, WIN, MAN)
