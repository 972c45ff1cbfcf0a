"""Where a position stands in the tablebases, and what they say of it.

There is a tablebase for each number of pieces. It has a slice for each balance of material, in which the
four groups of pieces are ranked separately, so some indexes stand for no position.

A tablebase is planes of one byte a position. The first has 0 for a draw, else 1 more than the plies until
the loser cannot move, which are odd when the mover wins. Each further plane has the plies that one of
the draw counters must have left for that win to come before any draw by counting moves.
"""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np

from engines.checkers.engine.board import BITS, Position, piece_count, turned
from engines.checkers.engine.draw_counters import DRAW_COUNTERS
from engines.checkers.engine.intrinsics import bytes_at
from engines.checkers.engine.scores import WIN
from engines.checkers.engine.tablebase_files import (
    FEWEST_PIECES,
    MOST_PIECES,
    Tablebase,
    group_sizes,
    position_count,
    slices,
)
from engines.core.intrinsics import count_bits, lowest_bit
from engines.core.jit import helper, inlined

DRAWN = 0
# The address of each tablebase, by its number of pieces, and the most pieces for which there is one.
TABLEBASES = np.dtype(
    [("russian", np.bool_), ("pieces", np.int64), ("address", np.int64, MOST_PIECES + 1)], align=True
)
Tablebases = Any  # one record of TABLEBASES


def _slice_layout() -> Any:
    """By the counts of the four groups: where the slice starts, and the sizes of its last three groups."""
    layout = np.zeros((MOST_PIECES,) * 4 + (4,), dtype=np.int64)
    for pieces in range(FEWEST_PIECES, MOST_PIECES + 1):
        for counts, start in slices(pieces):
            layout[counts] = start, *group_sizes(counts)[1:]
    return layout


_SLICES = _slice_layout()
_SIZES = np.array([position_count(pieces) for pieces in range(MOST_PIECES + 1)])
# What the nth piece of a group, on a bit, adds to the group's rank in the combinatorial number system.
_RANKS = np.array([[comb(bit - bit // 9, nth) for bit in range(BITS)] for nth in range(1, MOST_PIECES)])


@inlined
def _rank(group: int) -> int:
    rank = nth = 0
    while group:
        rank += _RANKS[nth, lowest_bit(group)]
        group &= group - 1
        nth += 1
    return rank


@helper
def index_of(position: Position) -> int:
    mover, waiter, kings = position
    # The waiter's men are seen from their own side, so that all men are on the first 28 squares.
    men, own_kings, other_men, other_kings = (
        mover & ~kings,
        mover & kings,
        turned(waiter & ~kings),
        waiter & kings,
    )
    layout = _SLICES[count_bits(men), count_bits(own_kings), count_bits(other_men), count_bits(other_kings)]
    index = (_rank(men) * layout[1] + _rank(own_kings)) * layout[2] + _rank(other_men)
    return int(layout[0] + index * layout[3] + _rank(other_kings))


@helper
def look_up(tablebases: Tablebases, position: Position) -> tuple[int, int]:
    """The position's byte of the first plane, and the draw counters that its win or loss needs."""
    if not position[0]:
        return 1, 0
    pieces = piece_count(position)
    planes, index = bytes_at(tablebases.address[pieces]), index_of(position)
    code, needed = np.int64(planes[index]), np.int64(0)
    if code != DRAWN:
        for counter in range(DRAW_COUNTERS if tablebases.russian else 1):
            needed |= np.int64(planes[(counter + 1) * _SIZES[pieces] + index]) << 8 * counter
    return int(code), int(needed)


@inlined
def score_of(code: int, ply: int) -> int:
    if code == DRAWN:
        return 0
    return ply + code - 1 - WIN if code & 1 else WIN - (ply + code - 1)


def attach(tablebases: Tablebases, variant: str, loaded: Sequence[Tablebase]) -> None:
    """Point a record at tablebases of two pieces and up, which stay loaded for the life of the process."""
    tablebases["russian"], tablebases["pieces"] = variant == "russian", len(loaded) + 1 if loaded else 0
    for pieces, tablebase in enumerate(loaded, FEWEST_PIECES):
        tablebases["address"][pieces] = np.frombuffer(tablebase, dtype=np.uint8).ctypes.data
