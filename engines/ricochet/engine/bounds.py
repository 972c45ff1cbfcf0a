"""The solver's lower bounds on the moves left, judged by the goal robot and one helper, or two.

The *pair bound*. Until a helper first stops it, the goal robot goes from wall to wall. That helper must reach
the cell behind the stop, and the goal robot must go on to the target. For both, count the moves of a robot
that may stop anywhere. The least of this over all helpers never overestimates, and no move lowers it by
more than one. Each step of building its table works on a whole row, which compiles to vector instructions.

The *trio bound*. The first helper is the one that next stops the goal robot. Those two slide as they really
would, until the second helper first stops one of them. That helper, which may stop anywhere, must reach the
cell behind the stop, and the pair bound judges the rest. The least of this over all choices is consistent.

One table serves all colours: a slide that meets a barrier counts for each robot that might be making it.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import int16, int64, void
from numpy.typing import NDArray

from engines.core.intrinsics import LINE, aligned_zeros, count_bits, merge_line, prefetch, shift_right
from engines.core.jit import helper, inlined, kernel
from engines.ricochet.board import CELLS
from engines.ricochet.engine.sliding import (
    OFF_BOARD,
    PUZZLE_TYPE,
    SLOTS,
    Cells,
    Puzzle,
    cell_in,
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


@kernel(void(PUZZLE_TYPE, MATRIX_TYPE, MATRIX_TYPE, int16[::1]))
def _build_pairs(puzzle: Puzzle, bound: Matrix, scratch: Matrix, corridor: Any) -> None:
    _find_distances(puzzle, scratch, scratch[CELLS], corridor)
    for cell in range(CELLS):
        _fill(bound[cell], 0 if cell == puzzle.target else NEVER)
    _count_stops_by_helper(puzzle, bound, scratch, scratch[CELLS], corridor)
    _count_stops_by_wall(puzzle, bound, scratch[CELLS])


class PairTables(NamedTuple):
    bounds: Matrix  # by the goal robot's cell, then the helper's; NEVER where the target is out of reach
    distances: Matrix  # between two cells, for a robot that may stop anywhere


def pair_tables(puzzle: Puzzle) -> PairTables:
    rows = aligned_zeros(PAIR_BYTES // 8).view(np.int16).reshape(-1, _WIDTH)
    tables = PairTables(rows[:CELLS], rows[CELLS:])
    _build_pairs(puzzle, *tables, np.empty(_LONGEST_CORRIDOR, np.int16))
    return tables


@inlined
def pair_bound(bounds: Matrix, cells: Cells) -> int:
    goal = cells[0]
    least: int = min(bounds[goal, cells[1]], bounds[goal, cells[2]], bounds[goal, cells[3]])
    return min(least, bounds[goal, cells[4]])


# The trio bound seldom beats the pair bound by more than two moves, so it is cut off there. Its table then
# needs only two bits for each cell of the second helper: the low one if that adds nothing, and the high one
# if it adds at most one move. A row is one cache line, which matters more than the moves that are cut off.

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


@kernel(void(PUZZLE_TYPE, MATRIX_TYPE, MATRIX_TYPE, int64[::1], int64[::1], int64[::1]))
def _build_trios(
    puzzle: Puzzle, pairs: Matrix, distances: Matrix, order: Any, near: Trios, trios: Trios
) -> None:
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
    trios = aligned_zeros(CELLS * CELLS * LINE)
    _build_trios(puzzle, *tables, order, aligned_zeros(3 * CELLS * LINE), trios)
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
    if count == SLOTS:
        return _least(pairs, trios, robots, SLOTS)
    return _least(pairs, trios, robots, TRIO_ROBOTS)
