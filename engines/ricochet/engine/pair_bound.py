"""The pair bound: the fewest moves left, judged by the goal robot and one helper.

Until a helper first stops it, the goal robot goes from wall to wall. That helper must reach the cell
behind the stop, and the goal robot must go on to the target: for both, count the moves of a robot
that may stop anywhere. The least of this over all helpers never overestimates, and no move lowers it
by more than one.

One table serves all colours. Where a slide meets a barrier, it counts for the best of the robots that might
be making it.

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
    OFF_BOARD,
    PUZZLE,
    Cells,
    Puzzle,
    goal_slots,
    is_barrier,
    is_open,
    slide,
    step_of,
)
from engines.ricochet.engine.store import NEVER

_WIDTH = CELLS + 32  # room for a helper that is OFF_BOARD, in a whole number of cache lines
Matrix = NDArray[np.int16]  # CELLS by _WIDTH
MATRIX_TYPE = int16[:, ::1]
_LONGEST_CORRIDOR = 4 * CELLS + 1  # twice round a loop that crosses itself on every cell
PAIR_BYTES = 2 * (2 * CELLS + 1) * _WIDTH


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


@inlined
def _may_begin_corridor(puzzle: Puzzle, cell: int, direction: int) -> bool:
    """A corridor begins at a wall, unless it is a loop of barriers."""
    return bool(not is_open(puzzle, cell, direction ^ 1) or is_barrier(puzzle, cell))


@helper
def _list_corridor(puzzle: Puzzle, slot: int, first: int, direction: int, corridor: Any) -> tuple[int, bool]:
    """The cells that a robot passes from wall to wall, or twice round a loop. They serve in both directions.

    Returns how many there are, which is 0 if it begins elsewhere, and whether a barrier is among them.
    """
    cell, heading, length, laps, met_barrier = first, direction, 0, 0, False
    while True:
        corridor[length], length = cell, length + 1
        if is_barrier(puzzle, cell):
            laps += (cell, heading) == (first, direction)
            heading, met_barrier = heading ^ puzzle.turns[slot, cell], True
            if laps > 2:
                return length, True
        if not is_open(puzzle, cell, heading):
            return 0 if is_open(puzzle, first, direction ^ 1) else length, met_barrier
        cell += step_of(heading)


@inlined
def _join(puzzle: Puzzle, distance: Matrix, nearest: Any, corridor: Any) -> bool:
    """Put a corridor's cells one move apart, and say whether any distance fell."""
    _fill(nearest, NEVER)
    for cell in corridor:
        _lower(nearest, distance[cell], 0)
    fell = False
    for cell in corridor:
        if not is_barrier(puzzle, cell):
            fell |= _lower(distance[cell], nearest, 1)
    return fell


@helper
def _find_distances(puzzle: Puzzle, distance: Matrix, nearest: Any, corridor: Any) -> None:
    """The moves between any two cells for a robot that may stop anywhere."""
    for cell in range(CELLS):
        _fill(distance[cell], NEVER)
        distance[cell, cell] = NEVER if is_barrier(puzzle, cell) else 0
    changed = True
    while changed:
        changed = False
        for direction in range(4):
            for first in range(CELLS):
                for slot in range(puzzle.count if _may_begin_corridor(puzzle, first, direction) else 0):
                    length, met_barrier = _list_corridor(puzzle, slot, first, direction, corridor)
                    if length > 1 and first <= corridor[length - 1]:  # from one of its ends only
                        changed |= _join(puzzle, distance, nearest, corridor[:length])
                    if not met_barrier:
                        break


@helper
def _count_stops_by_helper(
    puzzle: Puzzle, bound: Matrix, distance: Matrix, cheapest: Any, corridor: Any
) -> None:
    """The bound if the goal robot's next slide ends at the helper. Walks back along each corridor."""
    for direction in range(4):
        for last in range(CELLS):
            for slot in goal_slots(puzzle) if _may_begin_corridor(puzzle, last, direction) else range(0):
                length, met_barrier = _list_corridor(puzzle, slot, last, direction, corridor)
                _fill(cheapest, NEVER)
                for index in range(1, length):
                    cell, behind = corridor[index - 1], corridor[index]
                    _lower(bound[behind], cheapest, 1)
                    _lower(cheapest, distance[cell], distance[behind, puzzle.target])
                if not met_barrier:
                    break


@helper
def _count_stops_by_wall(puzzle: Puzzle, bound: Matrix, fell_in: Any) -> None:
    """Sweeps until no row falls. A row is read again only if it `fell_in` this sweep or the last."""
    _fill(fell_in, 0)
    sweep = last_fall = 0
    while last_fall == sweep:
        sweep += 1
        for cell in range(CELLS):
            for direction in range(4):
                for slot in goal_slots(puzzle):
                    stop, _, met_barrier = slide(puzzle, (OFF_BOARD,), slot, cell, direction)
                    if stop != cell and fell_in[stop] >= sweep - 1 and _lower(bound[cell], bound[stop], 1):
                        fell_in[cell] = last_fall = sweep
                    if not met_barrier:
                        break


@kernel(void(from_dtype(PUZZLE), MATRIX_TYPE, MATRIX_TYPE, int16[::1]))
def _build(puzzle: Puzzle, bound: Matrix, scratch: Matrix, corridor: Any) -> None:
    _find_distances(puzzle, scratch, scratch[CELLS], corridor)
    for cell in range(CELLS):
        _fill(bound[cell], 0 if cell == puzzle.target else NEVER)
    _count_stops_by_helper(puzzle, bound, scratch, scratch[CELLS], corridor)
    _count_stops_by_wall(puzzle, bound, scratch[CELLS])


class PairTables(NamedTuple):
    bounds: Matrix  # by the goal robot's cell, then the helper's; NEVER where the target is out of reach
    distances: Matrix  # between two cells, for a robot that may stop anywhere


def pair_tables(puzzle: Puzzle) -> PairTables:
    rows = cache_aligned(PAIR_BYTES // 8).view(np.int16).reshape(-1, _WIDTH)
    tables = PairTables(rows[:CELLS], rows[CELLS:])
    _build(puzzle, *tables, np.empty(_LONGEST_CORRIDOR, np.int16))
    return tables


@inlined
def pair_bound(bounds: Matrix, cells: Cells) -> int:
    goal = cells[0]
    least: int = min(bounds[goal, cells[1]], bounds[goal, cells[2]], bounds[goal, cells[3]])
    return min(least, bounds[goal, cells[4]])
