"""Negamax on bitboards: plain, with alpha-beta, and with a table of positions.

`mover` and `waiter` are the cells of the side to move and of the side that has just moved. A win
scores WIN less the marks on the board when it comes: sooner is better, and a position's score does
not depend on the path to it, so the table needs no adjusting. The horizon scores 0, like a draw.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64
from numpy.typing import NDArray

from engines.core.counters import counters_of, is_time_to_tick, tick
from engines.core.intrinsics import count_bits, lowest_bit, shift_right
from engines.core.jit import inlined, kernel
from engines.core.progress import Progress

WIN = 100
MOST_CELLS = 16
SYMMETRIES = 8
TABLE_BITS = 17
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D

SEARCH = np.dtype(
    [
        ("all_cells", np.int64),
        ("states", np.int64),  # not yet reported
        ("stopped", np.int64),
        ("cuts", np.int64),  # whether alpha-beta may skip moves
        ("unnoted", np.int64),  # states that may go by with no note of the path: none, if it is watched
        ("path", np.int64, MOST_CELLS),  # by depth left, the marked cells of the line under study
        ("ticked_at", np.int64),  # the depth left at the tick under way
        ("has_line", np.uint8, 1 << MOST_CELLS),  # by a side's cells
        ("mirrored", np.int32, (SYMMETRIES, 2, 256)),  # by symmetry, half of the board, and its cells
        ("table", [("key", np.uint32), ("low", np.int8), ("high", np.int8)], 1 << TABLE_BITS),
    ],
    align=True,
)
Search = Any  # one record of SEARCH
# The counters, seen as a record: an array argument would add seven words to every recursive call.
LIVE = np.dtype([("counters", np.int64, counters_of(Progress()).shape)])
Live = Any
_NEGAMAX = int64(from_dtype(SEARCH), from_dtype(LIVE), int64, int64, int64, int64, int64)


@inlined
def _count_state(search: Search, live: Live, marked: int, depth: int) -> None:
    search.states += 1
    if search.states >= search.unnoted:
        search.path[np.uint8(depth)] = marked
        if is_time_to_tick(live.counters, search.states):
            search.ticked_at = depth
            search.stopped = tick(live.counters, search.states)
            search.states, search.ticked_at = 0, MOST_CELLS


@inlined
def _has_line(search: Search, cells: int) -> bool:
    return bool(search.has_line[np.uint16(cells)])  # unsigned, so numba skips its check for a negative index


@inlined
def _is_leaf(search: Search, mover: int, waiter: int, depth: int) -> bool:
    return bool(depth == 0 or _has_line(search, waiter) or mover | waiter == search.all_cells)


@inlined
def _leaf_score(search: Search, mover: int, waiter: int) -> int:
    return count_bits(mover | waiter) - WIN if _has_line(search, waiter) else 0


@kernel(_NEGAMAX)
def negamax(search: Search, live: Live, mover: int, waiter: int, depth: int, alpha: int, beta: int) -> int:
    """Minimax, or alpha-beta if `search.cuts`: a score outside the window is then only a bound."""
    _count_state(search, live, mover | waiter, depth)
    if _is_leaf(search, mover, waiter, depth):
        return _leaf_score(search, mover, waiter)
    best = -WIN
    free = search.all_cells & ~(mover | waiter)
    while free and not search.stopped:
        cell = free & -free
        free ^= cell
        if _is_leaf(search, waiter, mover | cell, depth - 1):  # most states are, and a call costs more
            search.states += 1
            score = -_leaf_score(search, waiter, mover | cell)
        else:
            score = -negamax(search, live, waiter, mover | cell, depth - 1, -beta, -max(alpha, best))
        best = max(best, score)
        if search.cuts and best >= beta:
            break
    return best


@inlined
def _mirror(images: NDArray[np.int32], cells: int) -> int:
    return int(images[0, cells & 255]) | int(images[1, cells >> 8])


@inlined
def _canonical_key(search: Search, mover: int, waiter: int) -> int:
    """The same number for a position and for all of its turns and reflections."""
    key = 1 << 2 * MOST_CELLS
    for symmetry in range(SYMMETRIES):
        images = search.mirrored[symmetry]
        key = min(key, _mirror(images, mover) << MOST_CELLS | _mirror(images, waiter))
    return key


@inlined
def _completing_cells(search: Search, side: int, free: int) -> int:
    found = 0
    while free:
        cell = 1 << lowest_bit(free)
        free ^= cell
        if _has_line(search, side | cell):
            found |= cell
    return found


@inlined
def _cells_worth_trying(search: Search, mover: int, waiter: int, depth: int) -> int:
    """A winning cell if there is one, else the cells that must be blocked, else all."""
    free: int = search.all_cells & ~(mover | waiter)
    wins = _completing_cells(search, mover, free)
    if wins:
        return wins & -wins
    blocks = _completing_cells(search, waiter, free) if depth > 1 else 0
    return blocks if blocks else free


@inlined
def _first_bounds(search: Search, mover: int, waiter: int) -> tuple[int, int]:
    """A side cannot win if even all the free cells would give it no line."""
    low = -WIN if _has_line(search, search.all_cells & ~mover) else 0
    high = WIN if _has_line(search, search.all_cells & ~waiter) else 0
    return low, high


@kernel(_NEGAMAX)
def negamax_with_table(
    search: Search, live: Live, mover: int, waiter: int, depth: int, alpha: int, beta: int
) -> int:
    """Alpha-beta that keeps bounds on each position's score.

    One search always meets a position at the same depth, so entries need not record it.
    """
    _count_state(search, live, mover | waiter, depth)
    if _is_leaf(search, mover, waiter, depth):
        return _leaf_score(search, mover, waiter)
    key = _canonical_key(search, mover, waiter)
    entry = search.table[shift_right(key * _HASH_MULTIPLIER, 64 - TABLE_BITS)]
    low, high = (
        (int(entry.low), int(entry.high)) if entry.key == key else _first_bounds(search, mover, waiter)
    )
    if low >= beta or low == high:
        return low
    if high <= alpha:
        return high

    best = -WIN
    cells = _cells_worth_trying(search, mover, waiter, depth)
    while cells and best < beta and not search.stopped:
        cell = cells & -cells
        cells ^= cell
        floor = max(alpha, best)
        best = max(best, -negamax_with_table(search, live, waiter, mover | cell, depth - 1, -beta, -floor))

    entry.key = key
    entry.low = best if best > alpha else low
    entry.high = best if best < beta else high
    return best
