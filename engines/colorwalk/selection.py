"""The kernels that keep the best of a layer."""

import numpy as np
from numba import int64, types

from engines.colorwalk.lanes import LANES, Numbers, Rows, prefetch_row
from engines.colorwalk.layers import DROPPED
from engines.colorwalk.steps import Step, claim, report_done, wait_until_done
from engines.core.counters import Counters, tick
from engines.core.jit import helper, kernel

NO_RATING = 2**62  # worse than any
_STRIDE = 1 << 14  # places between two ticks
_FLAT = int64[::1]


@helper
def _count_below(ratings: Numbers, limit: int) -> int:
    count = 0
    for at in range(len(ratings)):
        count += ratings[at] < limit
    return count


@helper
def _rating_of_rank(counters: Counters, ratings: Numbers, rank: int) -> int:
    """By bisection, which unlike a sort can stop at once."""
    low, high = NO_RATING, 0
    for at in range(len(ratings)):
        low, high = min(low, ratings[at]), max(high, ratings[at])
    while low < high and not tick(counters, 0):
        middle = (low + high + 1) >> 1
        if _count_below(ratings, middle) <= rank:
            low = middle
        else:
            high = middle - 1
    return low


@kernel(types.UniTuple(int64, 2)(_FLAT, _FLAT, _FLAT, int64, _FLAT))
def keep_best(
    counters: Counters, places: Numbers, ratings: Numbers, room: int, spare: Numbers
) -> tuple[int, int]:
    """Close up the places that are not DROPPED, in their order: all, or as many of the best as have room.

    Returns their number, and the best rating that had no room. If the search is stopped, neither holds.
    """
    count = 0
    for at in range(len(places)):
        place = places[count] = places[at]
        count += place != DROPPED
    if count <= room:
        return count, NO_RATING
    for at in range(count):
        if not at % _STRIDE and tick(counters, 0):
            return 0, NO_RATING
        spare[at] = ratings[places[at]]
    cut = _rating_of_rank(counters, spare[:count], room)
    kept, ties = 0, room - _count_below(spare[:count], cut)
    for at in range(count):
        places[kept] = places[at]
        kept += (spare[at] < cut) | ((spare[at] == cut) & (ties > 0))
        ties -= spare[at] == cut
    return kept, cut


@helper
def gather(counters: Counters, step: Step, states: Rows, places: Numbers, kept: Rows) -> bool:
    """Copy the states at these places. False if the search was stopped."""
    first = claim(step) * LANES
    while first < len(places) and not tick(counters, 0):
        end = min(first + LANES, len(places))
        for place in places[first:end]:
            prefetch_row(states, place)
        for at in range(first, end):
            for word in range(states.shape[1]):
                kept[np.uint64(at), word] = states[np.uint64(places[at]), word]
        report_done(step, end - first)
        first = claim(step) * LANES
    return wait_until_done(counters, step, len(places))
