"""Orders a layer into clusters of like states, so that few need comparing for dominance.

A span of the order is split by a region that few of its states have reached, until it fits in a block. Those
states go first, so none dominates a state of an earlier cluster.
"""

from typing import Any

import numpy as np

from engines.colorwalk.graph import MOST_WORDS
from engines.colorwalk.lanes import LANE_WORDS, LANES, Numbers, Rows, count_lanes, fill_block
from engines.colorwalk.steps import COUNT, Step, claim, is_done, report_done
from engines.core.counters import Counters, tick
from engines.core.intrinsics import add_shared, fence, load_shared, prefetch, store_shared
from engines.core.jit import helper

# A split takes off about one state in this many: the rarer a region, the fewer states can dominate its own.
_RARITY = 10
_FULL_CLUSTER = LANES * 4 // 5  # what a split aims at, at least
_AHEAD = 32  # states, for which a split prefetches

CENSUS = np.dtype(
    [
        ("block", np.int64, (64 * MOST_WORDS, LANE_WORDS)),
        ("holders", np.int64, 64 * MOST_WORDS),  # how many of the block's states have each region
        ("sample", np.int64, LANES),
    ]
)
Census = Any  # one record of CENSUS

ENDS, _QUEUE, _SPARE, LISTS = range(4)
_END_SHIFT = 32  # a span in the queue is its start and its end


@helper
def take_census(census: Census, states: Rows, places: Numbers) -> int:
    """Fill the block with the states, or with an even sample if they are too many. Returns their number."""
    count, step = min(len(places), LANES), max(len(places), LANES)
    for lane in range(count):
        census.sample[lane] = places[lane * step // LANES]
    fill_block(census.block, states, census.sample[:count])
    for region in range(64 * states.shape[1]):
        census.holders[region] = count_lanes(census.block, region)
    return count


@helper
def _split(census: Census, states: Rows, places: Numbers, spare: Numbers) -> int:
    """Move to the front the states that have some rare region, and return their number."""
    take_census(census, states, places)
    wanted = min(max(LANES // _RARITY, LANES * _FULL_CLUSTER // len(places)), LANES // 2)
    pivot, least_miss = -1, LANES
    for region in range(64 * states.shape[1]):
        holders = census.holders[region]
        if 0 < holders < LANES and abs(holders - wanted) <= least_miss:
            pivot, least_miss = region, abs(holders - wanted)
    if pivot < 0:  # the sample's states are all one
        return len(places) // 2
    front, word = 0, pivot >> 6
    for at in range(len(places)):
        prefetch(states, places[min(at + _AHEAD, len(places) - 1)] * states.shape[1] + word)
        place = places[np.uint64(front)] = spare[np.uint64(at - front)] = places[at]
        front += states[np.uint64(place), word] >> (pivot & 63) & 1
    for at in range(len(places) - front):
        places[np.uint64(front + at)] = spare[at]
    return front


@helper
def clear_lists(lists: Rows, states: int) -> None:
    """Each thread may look one entry further into the queue than there are splits."""
    lists[ENDS, :states] = 0
    lists[_QUEUE, : max(states, LANES)] = 0


@helper
def form_clusters(
    counters: Counters, step: Step, states: Rows, order: Numbers, lists: Rows, census: Census
) -> bool:
    """Rearrange `order`. Where a cluster starts, the list of ENDS gets its end. False if stopped.

    The first task is the whole order, and each split queues its front as another.
    """
    queue = lists[_QUEUE]
    while True:
        task, span = claim(step), 0
        while not span:
            span = load_shared(queue, task - 1) if task else len(order) << _END_SHIFT
            fence()
            if is_done(step, len(order)):  # after the read, as the queue may by now be a later layer's
                return True
            if tick(counters, 0):
                return False
        start, end = span & (1 << _END_SHIFT) - 1, span >> _END_SHIFT
        while end - start > LANES:
            middle = start + _split(census, states, order[start:end], lists[_SPARE, start:end])
            fence()
            store_shared(queue, add_shared(step, COUNT, 1), start | middle << _END_SHIFT)
            start = middle
            if tick(counters, 0):
                return False
        lists[ENDS, start] = end
        report_done(step, end - start)
