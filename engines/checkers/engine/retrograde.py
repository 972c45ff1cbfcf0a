"""Builds one tablebase from the smaller ones by retrograde analysis, back from the ends of games.

Captures are compulsory, so a position with one is settled at once by the smaller tablebases. The rest
are settled one distance at a time: a position is won as soon as a move leads to a lost one, and lost
once all of its moves lead to won ones. What is never settled is drawn.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import prod
from typing import Any

import numpy as np
from numba import from_dtype, int64, uint8, uint32, void
from numpy.typing import NDArray

from engines.checkers.engine import tablebase_files
from engines.checkers.engine.board import (
    BITS,
    BOARD,
    CROWNING_ROW,
    STEPS,
    Position,
    empty_squares,
    null_move,
    quiet_move,
    rotated,
    shifted,
)
from engines.checkers.engine.draw_counters import DRAW_COUNTERS, needed_before
from engines.checkers.engine.movegen import MOVE_LIST, capturers, count_moves
from engines.checkers.engine.tablebase_files import MOST_PIECES, Tablebase
from engines.checkers.engine.tablebase_packing import pack
from engines.checkers.engine.tablebase_probe import (
    DRAWN,
    LOST_NOW,
    TABLEBASES,
    attach,
    enough_for_both,
    entry_of,
    index_of,
    is_loss,
    is_stored,
    less_demanding,
    look_up,
)
from engines.core.intrinsics import lowest_bit
from engines.core.jit import helper, inlined, kernel, record

_CHUNK = 1 << 16  # indexes in one call of a kernel, so that progress is shown and Ctrl+C is heard
# For each position, `work` has the draw counters that it needs, and above them its unsettled moves.
_OPEN_MOVE = 1 << 8 * DRAW_COUNTERS
_NEEDED = _OPEN_MOVE - 1
# Each stage's share of the time, roughly.
_INITIALISING, _PROPAGATING, _SELECTING, _PACKING = 0.3, 0.6, 0.05, 0.05

_BUILD = record(smaller=TABLEBASES, sizes=(np.int64, 4), counts=(np.int64, 4), list=MOVE_LIST)
Build = Any  # one record of _BUILD, whose `sizes` and `counts` describe the slice at hand
Codes = NDArray[np.uint8]
Work = NDArray[np.uint32]
Groups = NDArray[np.int64]
_PASS = (from_dtype(_BUILD), int64[:, ::1], uint8[::1], uint32[::1], int64, int64, int64)


@cache
def _groups() -> Groups:
    """The bitboard of each group, by its number of pieces and its rank."""
    bits = [1 << bit for bit in range(BITS) if BOARD >> bit & 1]
    boards = [sorted(map(sum, combinations(bits, count))) for count in range(MOST_PIECES)]
    return np.array([row + [0] * (len(boards[-1]) - len(row)) for row in boards])


@inlined
def _position_at(build: Build, groups: Groups, rank: int) -> Position:
    """The position of a rank in the slice. It has no pieces if two would share a square."""
    rank, last = divmod(rank, build.sizes[3])
    rank, third = divmod(rank, build.sizes[2])
    first, second = divmod(rank, build.sizes[1])
    men, kings = groups[build.counts[0], first], groups[build.counts[1], second]
    other_men, other_kings = rotated(groups[build.counts[2], third]), groups[build.counts[3], last]
    if men & kings | other_men & other_kings | (men | kings) & (other_men | other_kings):
        return 0, 0, 0
    return men | kings, other_men | other_kings, kings | other_kings


@kernel(void(*_PASS))
def _initialise(
    build: Build, groups: Groups, codes: Codes, work: Work, start: int, first: int, end: int
) -> None:
    """Settle the positions that have a capture or no move, and count the moves of the others."""
    for index in range(first, end):
        position = _position_at(build, groups, index - start)
        if capturers(position, build.smaller.russian):
            codes[index], work[index] = look_up(build.smaller, position)
        elif position[0]:
            moves = count_moves(build.list, position, build.smaller.russian)
            codes[index], work[index] = DRAWN if moves else LOST_NOW, moves * _OPEN_MOVE


@inlined
def _back_up(codes: Codes, work: Work, index: int, code: int, needed: int) -> None:
    """Update the position at `index`, one of whose moves gives it the value `code`."""
    known, open_moves = work[index] & _NEEDED, work[index] & ~_NEEDED
    if is_loss(code):
        if codes[index] == DRAWN:
            work[index] = open_moves - _OPEN_MOVE | enough_for_both(known, needed)
            codes[index] = code if open_moves == _OPEN_MOVE else DRAWN
    elif codes[index] == DRAWN:
        codes[index], work[index] = code, open_moves | needed
    elif codes[index] == code:
        work[index] = open_moves | less_demanding(known, needed)


@helper
def _back_up_to_predecessors(
    codes: Codes, work: Work, after: Position, code: int, needed: int, russian: bool
) -> None:
    """Take back each quiet move that could have led to a settled position."""
    mover, opponent, kings = moved = null_move(after)
    pieces = mover
    while pieces:
        target = pieces & -pieces
        pieces ^= target
        for was_king in range(2):
            if (target & kings != 0) != was_king and (was_king or not target & CROWNING_ROW):
                continue
            for direction in range(len(STEPS) if was_king else 2):
                origin = shifted(target, STEPS[direction]) & empty_squares(moved)
                while origin:
                    before = mover ^ target | origin, opponent, kings & ~target | origin * was_king
                    if not capturers(before, russian):
                        move = quiet_move(lowest_bit(origin), lowest_bit(target))
                        needs = needed_before(needed, before, move, after, russian)
                        _back_up(codes, work, index_of(before), code + 1, needs)
                    flies = russian and was_king
                    origin = shifted(origin, STEPS[direction]) & empty_squares(moved) if flies else 0


@kernel(int64(*_PASS, int64))
def _propagate(
    build: Build, groups: Groups, codes: Codes, work: Work, start: int, first: int, end: int, code: int
) -> int:
    """Back up each position with this code to its predecessors, and return how many there are."""
    found = 0
    for index in range(first, end):
        if codes[index] == code:
            position = _position_at(build, groups, index - start)
            _back_up_to_predecessors(
                codes, work, position, code, work[index] & _NEEDED, build.smaller.russian
            )
            found += 1
    return found


@kernel(void(*_PASS))
def _select(build: Build, groups: Groups, codes: Codes, work: Work, start: int, first: int, end: int) -> None:
    """Leave in `work` the entries to be stored, and 0 for all others."""
    russian = build.smaller.russian
    for index in range(first, end):
        is_kept = codes[index] != DRAWN and is_stored(_position_at(build, groups, index - start), russian)
        work[index] = entry_of(codes[index], work[index] & _NEEDED, russian) if is_kept else 0


def _chunks(build: Build, pieces: int) -> Iterator[tuple[int, int, int]]:
    """Each chunk's slice start, first index and end. `build` describes its slice while it is in use."""
    for counts, start in tablebase_files.slices(pieces):
        sizes = tablebase_files.group_sizes(counts)
        build["counts"], build["sizes"] = counts, sizes
        end = start + prod(sizes)
        for first in range(start, end, _CHUNK):
            yield start, first, min(first + _CHUNK, end)


def solve(variant: str, smaller: Sequence[Tablebase], tablebase: bytearray) -> Iterator[float]:
    """Fill `tablebase` with the next one after `smaller`, yielding the fraction done as it goes."""
    pieces = len(smaller) + tablebase_files.FEWEST_PIECES
    size = tablebase_files.position_count(pieces)
    codes, work = np.zeros(size, dtype=np.uint8), np.zeros(size, dtype=np.uint32)
    build = np.zeros(1, _BUILD)[0]
    attach(build["smaller"], variant, smaller)

    for start, first, end in _chunks(build, pieces):
        _initialise(build, _groups(), codes, work, start, first, end)
        yield _INITIALISING * end / size

    code, propagated, waiting = 0, 0, True
    while waiting:
        code, waiting = code + 1, False
        for start, first, end in _chunks(build, pieces):
            if (codes[first:end] == code).any():
                propagated += _propagate(build, _groups(), codes, work, start, first, end, code)
                waiting = True
            waiting = waiting or bool(codes[first:end].max() > code)
            yield _INITIALISING + _PROPAGATING * propagated / size

    for start, first, end in _chunks(build, pieces):
        _select(build, _groups(), codes, work, start, first, end)
        yield _INITIALISING + _PROPAGATING + _SELECTING * end / size

    for part in pack(work, tablebase):
        yield 1 - _PACKING * (1 - part)
