"""Reads moves back from packed states. Among barriers, the two ends of a slide do not tell its direction."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype, int64, void

from engines.core.jit import helper, kernel
from engines.ricochet.board import DIRECTIONS
from engines.ricochet.engine.history import (
    HISTORY,
    NO_HISTORY,
    NO_TRACKS,
    TRACKS_TYPE,
    History,
    Tracks,
    moved,
)
from engines.ricochet.engine.packing import cell_in, unpack_cells
from engines.ricochet.engine.sliding import PUZZLE, Puzzle, cells_of, slide
from engines.ricochet.rules import Move, State


@helper
def _move_between(puzzle: Puzzle, history: History, tracks: Tracks, before: int, after: int) -> int:
    """As 4 * slot + direction. Two slides may end on one cell, and differ only in their history."""
    for move in range(4 * puzzle.count):
        slot, direction = divmod(move, 4)
        start, stop = cell_in(before, slot), cell_in(after, slot)
        if start != stop:
            made = slide(puzzle, cells_of(puzzle, before), slot, start, direction)
            if made.stop == stop and (
                not history.has_locks
                or moved(puzzle, history, tracks, before, slot, direction, made) == after
            ):
                break
    return move


@kernel(void(from_dtype(PUZZLE), from_dtype(HISTORY), TRACKS_TYPE, int64[::1]))
def _replace_by_moves(puzzle: Puzzle, history: History, tracks: Tracks, path: Any) -> None:
    for index in range(len(path) - 1):
        path[index] = _move_between(puzzle, history, tracks, path[index], path[index + 1])


class Lines(NamedTuple):
    """All that is needed to read the lines of one search, which began at `state`."""

    state: State
    puzzle: Puzzle
    history: History = NO_HISTORY
    tracks: Tracks = NO_TRACKS

    def moves_along(self, path: Sequence[int]) -> tuple[Move, ...]:
        """The moves between packed states, of which the first is a root."""
        state, moves = self.state, np.array(path, np.int64)
        colours = [state.colours[state.cells.index(cell)] for cell in unpack_cells(path[0], len(state.cells))]
        _replace_by_moves(self.puzzle, self.history, self.tracks, moves)
        return tuple(Move(colours[move // 4], DIRECTIONS[move % 4]) for move in moves[:-1].tolist())
