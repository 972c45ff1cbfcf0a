"""Drops from a layer each state that a better-rated one contains, which shrinks a search tenfold or more.

A kept state is compared with a whole block at once: it contains those that have no region which it lacks.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.colorwalk.graph import MOST_WORDS
from engines.colorwalk.lanes import (
    LANE_WORDS,
    LANES,
    Rows,
    any_lane,
    fill_lane,
    has_lane,
    load,
    no_lanes,
    store,
    transpose,
)
from engines.colorwalk.layers import PLACE_MASK, Ratings
from engines.core.counters import Counters, tick
from engines.core.intrinsics import shift_right
from engines.core.jit import helper, inlined, kernel

# A block is compared with at most this many of the kept states, so that the cost of sifting stays linear.
_MOST_COMPARED = 65_536
# Regions are looked up a group at a time, in a table of every subset of the group.
_GROUP = 6
_SUBSETS, _GROUPS_IN_WORD = 1 << _GROUP, -(-64 // _GROUP)

SIEVE = np.dtype(
    [
        ("block", np.int64, (64 * MOST_WORDS + _GROUP, LANE_WORDS)),
        ("holders", np.int64, (MOST_WORDS * _GROUPS_IN_WORD * _SUBSETS, LANE_WORDS)),  # of any of a subset
        ("standing", np.int64, (1, LANE_WORDS)),  # the lanes that no kept state contains
        ("anywhere", np.int64, MOST_WORDS),  # the union of the block's states
        ("is_tabled", np.int64, MOST_WORDS),
    ]
)
Sieve = Any  # one record of SIEVE


@helper
def _fill_in_order(sieve: Sieve, states: Rows, ratings: Ratings) -> None:
    words = states.shape[1]
    sieve.anywhere[:words] = 0
    sieve.is_tabled[:words] = 0
    store(sieve.standing, 0, no_lanes())
    for lane in range(min(LANES, len(ratings))):
        place = ratings[lane] & PLACE_MASK
        fill_lane(sieve.block, lane, states, place)
        sieve.standing[0, lane >> 6] |= 1 << (lane & 63)
        for word in range(words):
            sieve.anywhere[word] |= states[place, word]
    transpose(sieve.block, words)


@helper
def _table_word(sieve: Sieve, word: int) -> None:
    sieve.is_tabled[word] = 1
    for group in range(_GROUPS_IN_WORD):
        table = (word * _GROUPS_IN_WORD + group) * _SUBSETS
        store(sieve.holders, table, no_lanes())
        for member in range(_GROUP):
            holders = load(sieve.block, 64 * word + _GROUP * group + member)
            for subset in range(table, table + (1 << member)):
                store(sieve.holders, subset + (1 << member), load(sieve.holders, subset) | holders)


@inlined
def _strike_contained(sieve: Sieve, kept: Rows, row: int) -> None:
    contained = load(sieve.standing, 0)
    for word in range(kept.shape[1]):
        lacking = sieve.anywhere[word] & ~kept[row, word]
        if lacking:
            if not sieve.is_tabled[word]:
                _table_word(sieve, word)
            for group in range(_GROUPS_IN_WORD):
                subset = shift_right(lacking, _GROUP * group) & _SUBSETS - 1
                contained &= ~load(sieve.holders, (word * _GROUPS_IN_WORD + group) * _SUBSETS + subset)
            if not any_lane(contained):
                return
    store(sieve.standing, 0, load(sieve.standing, 0) ^ contained)


@kernel(int64(from_dtype(SIEVE), int64[::1], int64[:, ::1], int64[::1], int64[:, ::1]))
def sift(sieve: Sieve, counters: Counters, states: Rows, ratings: Ratings, kept: Rows) -> int:
    """Fill `kept`, in the order of `ratings`, with the states that no earlier one contains.

    Returns their number. Their ratings move to the front of `ratings`.
    """
    count = 0
    for first in range(0, len(ratings), LANES):
        _fill_in_order(sieve, states, ratings[first:])
        for row in range(min(count, _MOST_COMPARED)):
            _strike_contained(sieve, kept, row)
        for lane in range(LANES):
            if has_lane(sieve.standing, 0, lane):
                ratings[count] = ratings[first + lane]
                for word in range(states.shape[1]):
                    kept[count, word] = states[ratings[count] & PLACE_MASK, word]
                _strike_contained(sieve, kept, count)
                count += 1
                if count == len(kept):
                    return count
        if tick(counters, 0):
            break
    return count
