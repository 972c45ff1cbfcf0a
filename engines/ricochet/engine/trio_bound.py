"""The trio bound: the fewest moves left, judged by the goal robot and two helpers.

The first helper is the one that next stops the goal robot. Those two slide as they really would, until the
second helper first stops one of them. That helper, which may stop anywhere, must reach the cell behind the
stop, and the pair bound judges the rest. The least of this over all choices of the two is consistent.
As there, a slide that meets a barrier counts for each robot that might be making it.

It seldom beats the pair bound by more than two moves, so it is cut off there. The table then needs only two
bits for each cell of the second helper: the low one if it adds nothing, and the high one if it adds at
most one move. A row is one cache line, which matters more than the moves that are cut off.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64, void
from numpy.typing import NDArray

from engines.core.intrinsics import count_bits, prefetch, shift_right
from engines.core.jit import helper, inlined, kernel
from engines.ricochet.board import CELLS
from engines.ricochet.engine.cache_lines import LINE, cache_aligned, merge_line
from engines.ricochet.engine.packing import SLOTS, cell_in
from engines.ricochet.engine.pair_bound import MATRIX_TYPE, Matrix, PairTables
from engines.ricochet.engine.sliding import (
    PUZZLE,
    Puzzle,
    goal_slots,
    helper_slots,
    is_barrier,
    is_open,
    obstacles_of,
    slide,
    step_of,
    steps_to,
)
from engines.ricochet.engine.store import NEVER

Trios = NDArray[np.int64]  # a row for each cell of the goal robot and of the first helper
_CELLS_A_WORD = CELLS // LINE
_LOW_BITS = 0x5555_5555_5555_5555
TRIO_BYTES = CELLS * CELLS * LINE * 8
TRIO_ROBOTS = 4  # or five; with fewer, no search is slow enough
NO_TRIOS: Trios = np.empty(0, np.int64)


@inlined
def _row_of(goal: int, first: int) -> int:
    return (goal * CELLS + first) * LINE


@inlined
def _merge(trios: Trios, row: int, sources: Trios, source: int, excess: int) -> None:
    """Let a row take a way that is `excess` moves longer than its pair bound, and goes on as the source."""
    kept = (excess == 0) * -1 | (excess == 1) * _LOW_BITS
    merge_line(trios, row, sources, source, kept, excess & 1)


@helper
def _mark_cells(trios: Trios, row: int, moves: Any, allowed: int) -> None:
    """Mark the cells whose `moves` are at most those allowed, or one more."""
    for word in range(LINE):
        bits = 0
        for field in range(_CELLS_A_WORD):
            cell = word * _CELLS_A_WORD + field
            bits |= ((moves[cell] <= allowed) + 2 * (moves[cell] <= allowed + 1)) << 2 * field
        trios[row + word] |= bits


@inlined
def _count_stops_on_way(
    puzzle: Puzzle, pairs: Matrix, near: Trios, trios: Trios, goal: int, first: int, slot: int, direction: int
) -> bool:
    """The second helper stops a slide of the first, on any of its legs. Says whether it met a barrier."""
    row, allowed, cell = _row_of(goal, first), pairs[goal, first] - 1, first
    for legs in range(2 * puzzle.barrier_count + 1):
        step, steps = step_of(direction), steps_to(obstacles_of(puzzle, (goal,), cell), direction)
        for passed in range(1, steps):
            stop = cell + passed * step
            excess = pairs[goal, np.uint64(stop)] - allowed
            merge_line(trios, row, near, _row_of(excess if 0 <= excess < 2 else 2, stop + step), -1, 0)
        cell += steps * step
        if not (steps and is_barrier(puzzle, cell)):
            return legs > 0
        direction ^= puzzle.turns[slot, cell]
    return True


@inlined
def _count_stops_by_helpers(
    puzzle: Puzzle, pairs: Matrix, near: Trios, trios: Trios, goal: int, first: int
) -> None:
    """The ways on which the pair bound takes over after the next slide."""
    row, allowed = _row_of(goal, first), pairs[goal, first] - 1
    for direction in range(4):
        for slot in helper_slots(puzzle):
            if not _count_stops_on_way(puzzle, pairs, near, trios, goal, first, slot, direction):
                break
        for slot in goal_slots(puzzle):
            made = slide(puzzle, (first,), slot, goal, direction)
            if made.stop != goal and is_open(puzzle, made.stop, made.heading):
                _mark_cells(trios, row, pairs[made.stop], allowed)  # the second may be the next to stop it
            if not made.met_barrier:
                break


@inlined
def _count_slides(puzzle: Puzzle, pairs: Matrix, trios: Trios, goal: int, first: int) -> None:
    row, allowed = _row_of(goal, first), pairs[goal, first] - 1
    for direction in range(4):
        for slot in goal_slots(puzzle):
            made = slide(puzzle, (first,), slot, goal, direction)
            _merge(trios, row, trios, _row_of(made.stop, first), pairs[made.stop, first] - allowed)
            if not made.met_barrier:
                break
        for slot in helper_slots(puzzle):
            made = slide(puzzle, (goal,), slot, first, direction)
            _merge(trios, row, trios, _row_of(goal, made.stop), pairs[goal, made.stop] - allowed)
            if not made.met_barrier:
                break


@kernel(void(from_dtype(PUZZLE), MATRIX_TYPE, MATRIX_TYPE, int64[::1], int64[::1], int64[::1]))
def _build(puzzle: Puzzle, pairs: Matrix, distances: Matrix, order: Any, near: Trios, trios: Trios) -> None:
    """`order` has the rows by their pair bounds, so one sweep settles the low bits and a second the high.

    `near` has the rows of a second helper that must reach each cell, on ways 0, 1 and more moves in excess.
    """
    for excess in range(2):
        for cell in range(CELLS):
            _mark_cells(near, _row_of(excess, cell), distances[cell], -excess)
    for goal in range(CELLS):
        for first in range(CELLS):
            if goal == puzzle.target:
                _mark_cells(trios, _row_of(goal, first), pairs[goal], 0)
            elif pairs[goal, first] < NEVER:
                _count_stops_by_helpers(puzzle, pairs, near, trios, goal, first)
    for _ in range(2):
        for cells in order:
            _count_slides(puzzle, pairs, trios, cells >> 8, cells & 255)


def trio_bounds(puzzle: Puzzle, tables: PairTables) -> Trios:
    order = np.argsort(tables.bounds[:, :CELLS], axis=None, kind="stable")
    trios = cache_aligned(CELLS * CELLS * LINE)
    _build(puzzle, *tables, order, cache_aligned(3 * CELLS * LINE), trios)
    return trios


@inlined
def prefetch_rows(trios: Trios, robots: int) -> None:
    for first in range(1, TRIO_ROBOTS):
        prefetch(trios, _row_of(cell_in(robots, 0), cell_in(robots, first)))


@inlined
def _bound_with(pairs: Matrix, trios: Trios, robots: int, first: int, count: int) -> int:
    """With this slot's helper as the first, and the best of the others as the second."""
    row, bits = _row_of(cell_in(robots, 0), cell_in(robots, first)), 0
    for slot in range(1, count):
        if slot != first:
            second = cell_in(robots, slot)
            bits |= shift_right(trios[row + second // _CELLS_A_WORD], 2 * (second % _CELLS_A_WORD))
    bound: int = pairs[cell_in(robots, 0), cell_in(robots, first)] + 2 - count_bits(bits & 3)
    return bound


@inlined
def _least(pairs: Matrix, trios: Trios, robots: int, count: int) -> int:
    least = NEVER
    for first in range(1, count):
        least = min(least, _bound_with(pairs, trios, robots, first, count))
    return least


@inlined
def trio_bound(pairs: Matrix, trios: Trios, robots: int, count: int) -> int:
    """With a constant count, the loops unroll."""
    return (
        _least(pairs, trios, robots, SLOTS) if count == SLOTS else _least(pairs, trios, robots, TRIO_ROBOTS)
    )
