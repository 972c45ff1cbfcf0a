"""The pair bound: the fewest moves left, judged by the goal robot and one helper.

Until a helper first stops it, the goal robot goes from wall to wall. That helper must reach the cell
behind the stop, and the goal robot must go on to the target: for both, count the moves of a robot
that may stop anywhere. The least of this over all helpers never overestimates, and no move lowers it
by more than one.

Every step below works on a whole row of a matrix, which compiles to vector instructions.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype, int16, void
from numpy.typing import NDArray

from engines.core.jit import helper, inlined, kernel
from engines.ricochet.board import CELLS
from engines.ricochet.engine.cache_lines import cache_aligned
from engines.ricochet.engine.sliding import (
    DOWN,
    PUZZLE,
    RIGHT,
    Cells,
    Puzzle,
    find_wall_obstacles,
    is_open,
    slide,
    step_of,
)
from engines.ricochet.engine.store import NEVER

_WIDTH = CELLS + 32  # room for a helper that is OFF_BOARD, in a whole number of cache lines
Matrix = NDArray[np.int16]  # CELLS by _WIDTH
MATRIX_TYPE = int16[:, ::1]
PAIR_BYTES = 2 * (2 * CELLS + 1) * _WIDTH


@inlined
def _wall_stop(puzzle: Puzzle, cell: int, direction: int) -> int:
    return slide(puzzle.wall_obstacles[cell], cell, direction)


@inlined
def _fill(row: Any, moves: int) -> None:
    for cell in range(_WIDTH):
        row[cell] = moves


@inlined
def _lower(row: Any, source: Any, extra_moves: int) -> bool:
    """Lower each entry of a row to the source's plus some moves, and say whether any fell."""
    fell = np.int16(0)
    for cell in range(_WIDTH):
        least = min(row[cell], np.int16(source[cell] + np.int16(extra_moves)))
        fell = np.int16(fell | least ^ row[cell])
        row[cell] = least
    return bool(fell)


@helper
def _find_distances(puzzle: Puzzle, distance: Matrix, nearest: Any) -> None:
    """The moves between any two cells for a robot that may stop anywhere."""
    for cell in range(CELLS):
        _fill(distance[cell], NEVER)
        distance[cell, cell] = 0
    changed = True
    while changed:
        changed = False
        for direction in (DOWN, RIGHT):
            for first in range(CELLS):
                if is_open(puzzle, first, direction ^ 1):
                    continue
                corridor = range(first, _wall_stop(puzzle, first, direction) + 1, step_of(direction))
                _fill(nearest, NEVER)
                for cell in corridor:
                    _lower(nearest, distance[cell], 0)
                for cell in corridor:
                    changed |= _lower(distance[cell], nearest, 1)


@helper
def _count_stops_by_helper(puzzle: Puzzle, bound: Matrix, distance: Matrix, cheapest: Any) -> None:
    """The bound if the goal robot's next slide ends at the helper. Walks back from each wall."""
    for direction in range(4):
        for last in range(CELLS):
            if is_open(puzzle, last, direction):
                continue
            _fill(cheapest, NEVER)
            cell = last
            while is_open(puzzle, cell, direction ^ 1):
                behind = cell - step_of(direction)
                _lower(bound[behind], cheapest, 1)
                _lower(cheapest, distance[cell], distance[behind, puzzle.target])
                cell = behind


@helper
def _count_stops_by_wall(puzzle: Puzzle, bound: Matrix) -> None:
    changed = True
    while changed:
        changed = False
        for cell in range(CELLS):
            for direction in range(4):
                if is_open(puzzle, cell, direction):
                    changed |= _lower(bound[cell], bound[_wall_stop(puzzle, cell, direction)], 1)


@kernel(void(from_dtype(PUZZLE), MATRIX_TYPE, MATRIX_TYPE))
def _build(puzzle: Puzzle, bound: Matrix, scratch: Matrix) -> None:
    find_wall_obstacles(puzzle)
    _find_distances(puzzle, scratch, scratch[CELLS])
    for cell in range(CELLS):
        _fill(bound[cell], 0 if cell == puzzle.target else NEVER)
    _count_stops_by_helper(puzzle, bound, scratch, scratch[CELLS])
    _count_stops_by_wall(puzzle, bound)


class PairTables(NamedTuple):
    bounds: Matrix  # by the goal robot's cell, then the helper's; NEVER where the target is out of reach
    distances: Matrix  # between two cells, for a robot that may stop anywhere


def pair_tables(puzzle: Puzzle) -> PairTables:
    """Also fills in the puzzle's `wall_obstacles`."""
    rows = cache_aligned(PAIR_BYTES // 8).view(np.int16).reshape(-1, _WIDTH)
    tables = PairTables(rows[:CELLS], rows[CELLS:])
    _build(puzzle, *tables)
    return tables


@inlined
def pair_bound(bounds: Matrix, cells: Cells) -> int:
    goal = cells[0]
    least: int = min(bounds[goal, cells[1]], bounds[goal, cells[2]], bounds[goal, cells[3]])
    return min(least, bounds[goal, cells[4]])
