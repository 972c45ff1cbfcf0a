"""Dominance pruning: drops from a layer each state that a better-rated one dominates.

A state dominates another if it has reached every region that the other has. This shrinks a search tenfold
or more. Each kept state is compared with a whole block of states at once.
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

# A block is compared with at most this many of the kept states, so that the cost stays linear.
_MOST_COMPARED = 65_536
# Regions are looked up a group at a time, in an index of every subset of the group.
_GROUP = 6
_SUBSETS, _GROUPS_IN_WORD = 1 << _GROUP, -(-64 // _GROUP)

DOMINANCE = np.dtype(
    [
        ("block", np.int64, (64 * MOST_WORDS + _GROUP, LANE_WORDS)),
        ("holders", np.int64, (MOST_WORDS * _GROUPS_IN_WORD * _SUBSETS, LANE_WORDS)),  # of any of a subset
        ("standing", np.int64, (1, LANE_WORDS)),  # the lanes that no kept state dominates
        ("anywhere", np.int64, MOST_WORDS),  # the union of the block's states
        ("is_indexed", np.int64, MOST_WORDS),
    ]
)
Dominance = Any  # one record of DOMINANCE


@helper
def _fill_in_order(dominance: Dominance, states: Rows, ratings: Ratings) -> None:
    words = states.shape[1]
    dominance.anywhere[:words] = 0
    dominance.is_indexed[:words] = 0
    store(dominance.standing, 0, no_lanes())
    for lane in range(min(LANES, len(ratings))):
        place = ratings[lane] & PLACE_MASK
        fill_lane(dominance.block, lane, states, place)
        dominance.standing[0, lane >> 6] |= 1 << (lane & 63)
        for word in range(words):
            dominance.anywhere[word] |= states[place, word]
    transpose(dominance.block, words)


@helper
def _index_word(dominance: Dominance, word: int) -> None:
    dominance.is_indexed[word] = 1
    for group in range(_GROUPS_IN_WORD):
        first = (word * _GROUPS_IN_WORD + group) * _SUBSETS
        store(dominance.holders, first, no_lanes())
        for member in range(_GROUP):
            holders = load(dominance.block, 64 * word + _GROUP * group + member)
            for subset in range(first, first + (1 << member)):
                store(dominance.holders, subset + (1 << member), load(dominance.holders, subset) | holders)


@inlined
def _strike_dominated(dominance: Dominance, kept: Rows, row: int) -> None:
    dominated = load(dominance.standing, 0)
    for word in range(kept.shape[1]):
        lacking = dominance.anywhere[word] & ~kept[row, word]
        if lacking:
            if not dominance.is_indexed[word]:
                _index_word(dominance, word)
            for group in range(_GROUPS_IN_WORD):
                subset = shift_right(lacking, _GROUP * group) & _SUBSETS - 1
                dominated &= ~load(dominance.holders, (word * _GROUPS_IN_WORD + group) * _SUBSETS + subset)
            if not any_lane(dominated):
                return
    store(dominance.standing, 0, load(dominance.standing, 0) ^ dominated)


@kernel(int64(from_dtype(DOMINANCE), int64[::1], int64[:, ::1], int64[::1], int64[:, ::1]))
def drop_dominated(
    dominance: Dominance, counters: Counters, states: Rows, ratings: Ratings, kept: Rows
) -> int:
    """Fill `kept`, in the order of `ratings`, with the states that no earlier one dominates.

    Returns their number. Their ratings move to the front of `ratings`.
    """
    count = 0
    for first in range(0, len(ratings), LANES):
        _fill_in_order(dominance, states, ratings[first:])
        for row in range(min(count, _MOST_COMPARED)):
            _strike_dominated(dominance, kept, row)
        for lane in range(LANES):
            if has_lane(dominance.standing, 0, lane):
                ratings[count] = ratings[first + lane]
                for word in range(states.shape[1]):
                    kept[count, word] = states[ratings[count] & PLACE_MASK, word]
                _strike_dominated(dominance, kept, count)
                count += 1
                if count == len(kept):
                    return count
        if tick(counters, 0):
            break
    return count
