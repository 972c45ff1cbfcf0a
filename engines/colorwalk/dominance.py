"""Dominance pruning: drops from a layer each state that another dominates.

A state dominates another if it has reached every region that the other has. This shrinks a search tenfold
or more. The layer is put in clusters of like states. Each cluster is compared only with the earlier states
that have the rare regions which all of its own states have. An inverted index finds those.
"""

from typing import Any

import numpy as np
from numba import boolean, from_dtype, int64

from engines.colorwalk.graph import MOST_WORDS
from engines.colorwalk.lanes import (
    DROPPED,
    FLAT,
    LANE_WORDS,
    LANES,
    ROWS,
    Block,
    Lanes,
    Numbers,
    Rows,
    any_lane,
    count_lanes,
    fill_block,
    first_lanes,
    flip_lane,
    has_lane,
    list_lanes,
    load,
    no_lanes,
    store,
)
from engines.colorwalk.steps import COUNT, Step, Steps, claim, is_done, report_done, wait_until_done
from engines.core.counters import Counters, tick
from engines.core.intrinsics import (
    add_shared,
    aligned,
    fence,
    load_shared,
    prefetch,
    shift_right,
    store_shared,
)
from engines.core.jit import helper, inlined, kernel, record

# The regions that a candidate lacks are looked up a group at a time, in a table of every subset of the group.
_GROUP = 6
_SUBSETS, _GROUPS_IN_WORD = 1 << _GROUP, -(-64 // _GROUP)
_CANDIDATES_AHEAD = 16  # that are prefetched
_MOST_CANDIDATES = 2 * LANES  # at a time
_MOST_KEYS, _KEYS_AT_ONCE = 128, 8  # indexed regions that are looked up for one cluster

WORKSPACE = record(
    block=(np.int64, (64 * MOST_WORDS, LANE_WORDS)),  # a cluster, or a sample of more states
    having_any=(np.int64, (MOST_WORDS * _GROUPS_IN_WORD * _SUBSETS, LANE_WORDS)),  # of a subset
    dominated=(np.int64, (_MOST_CANDIDATES, LANE_WORDS)),  # the lanes that each candidate may dominate
    holders=(np.int64, 64 * MOST_WORDS),  # how many of the block's states have each region
    sample=(np.int64, LANES),
    keys=(np.int64, _MOST_KEYS),
    candidates=(np.int64, _MOST_CANDIDATES + _CANDIDATES_AHEAD),
    anywhere=(np.int64, MOST_WORDS),  # the union of the cluster's states
    is_tabled=(np.int64, MOST_WORDS),
    likeness=(np.int64, MOST_WORDS),  # minus the differences between its states, in each word
    words=(np.int64, MOST_WORDS),  # in the order of their likeness
)
Workspace = Any  # one record of WORKSPACE


@inlined
def _insert_sorted(items: Numbers, count: int, item: int, keys: Numbers) -> None:
    """Add to the first `count` items, which are in the order of their keys."""
    while count and keys[items[count - 1]] > keys[item]:
        items[count] = items[count - 1]
        count -= 1
    items[count] = item


# Clustering. A span of the order is split by a region that few of its states have reached, until it fits in
# a block. Those states go first, so no state dominates one of an earlier cluster.

# A split takes off about one state in this many: the rarer a region, the fewer states can dominate its own.
_RARITY = 10
_FULL_CLUSTER = LANES * 4 // 5  # what a split aims at, at least
_STATES_AHEAD = 32  # states, for which a split prefetches

ENDS, _QUEUE, _SPARE, LISTS = range(4)
_END_SHIFT = 32  # a span in the queue is its start and its end


@helper
def _take_census(work: Workspace, states: Rows, places: Numbers) -> int:
    """Fill the block with the states, or with an even sample if they are too many. Returns their number."""
    count, step = min(len(places), LANES), max(len(places), LANES)
    for lane in range(count):
        work.sample[lane] = places[lane * step // LANES]
    fill_block(work.block, states, work.sample[:count])
    for region in range(64 * states.shape[1]):
        work.holders[region] = count_lanes(load(work.block, region))
    return count


@helper
def _split(work: Workspace, states: Rows, places: Numbers, spare: Numbers) -> int:
    """Move to the front the states that have some rare region, and return their number."""
    _take_census(work, states, places)
    wanted = min(max(LANES // _RARITY, LANES * _FULL_CLUSTER // len(places)), LANES // 2)
    pivot, least_miss = -1, LANES
    for region in range(64 * states.shape[1]):
        holders = work.holders[region]
        if 0 < holders < LANES and abs(holders - wanted) <= least_miss:
            pivot, least_miss = region, abs(holders - wanted)
    if pivot < 0:  # the sample's states are all one
        return len(places) // 2
    front, word = 0, pivot >> 6
    for at in range(len(places)):
        prefetch(states, places[min(at + _STATES_AHEAD, len(places) - 1)] * states.shape[1] + word)
        place = places[np.uint64(front)] = spare[np.uint64(at - front)] = places[at]
        front += states[np.uint64(place), word] >> (pivot & 63) & 1
    for at in range(len(places) - front):
        places[np.uint64(front + at)] = spare[at]
    return front


@helper
def _form_clusters(
    counters: Counters, step: Step, states: Rows, order: Numbers, lists: Rows, work: Workspace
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
            middle = start + _split(work, states, order[start:end], lists[_SPARE, start:end])
            fence()
            store_shared(queue, add_shared(step, COUNT, 1), start | middle << _END_SHIFT)
            start = middle
            if tick(counters, 0):
                return False
        lists[ENDS, start] = end
        report_done(step, end - start)


# Comparing. A cluster's states are compared all at once with *candidates*: states that may dominate them.


@helper
def _load_cluster(work: Workspace, states: Rows, places: Numbers) -> None:
    """Load a cluster. The words in which its states differ most go first, so comparisons end early."""
    size = _take_census(work, states, places)
    for word in range(states.shape[1]):
        likeness = anywhere = 0
        for bit in range(64):
            holders = work.holders[64 * word + bit]
            likeness -= holders * (size - holders)
            anywhere |= int64(holders > 0) << bit
        work.anywhere[word], work.likeness[word], work.is_tabled[word] = anywhere, likeness, 0
        _insert_sorted(work.words, word, word, work.likeness)


@helper
def _table_word(work: Workspace, word: int) -> None:
    table, work.is_tabled[word] = work.having_any, 1
    for group in range(_GROUPS_IN_WORD):
        first = (word * _GROUPS_IN_WORD + group) * _SUBSETS
        store(table, first, no_lanes())
        for member in range(min(_GROUP, 64 - _GROUP * group)):
            having = load(work.block, 64 * word + _GROUP * group + member)
            for subset in range(first, first + (1 << member)):
                store(table, subset + (1 << member), load(table, subset) | having)


@inlined
def _any_lacks(states: Rows, places: Numbers, word: int, regions: int) -> bool:
    at = 0
    while at < len(places) and not regions & ~states[places[at], word]:
        at += 1
    return at < len(places)


@helper
def _compare(work: Workspace, states: Rows, count: int) -> int:
    """Narrow each candidate's lanes to those that it dominates. Keep and count the candidates with any.

    All go through one word before the next, which leaves no branch to mispredict.
    """
    candidates, dominated, words = work.candidates, work.dominated, states.shape[1]
    for word in work.words[:words]:
        if not _any_lacks(states, candidates[:count], word, work.anywhere[word]):
            continue
        if not work.is_tabled[word]:
            _table_word(work, word)
        table, left = work.having_any[word * _GROUPS_IN_WORD * _SUBSETS :], 0
        for at in range(count):
            prefetch(states, candidates[at + _CANDIDATES_AHEAD] * words + word)
            candidate = candidates[np.uint64(left)] = candidates[at]
            lacking, ahead = ~states[np.uint64(candidate), np.uint64(word)], no_lanes()
            for group in range(_GROUPS_IN_WORD):
                ahead |= load(table, group * _SUBSETS + (shift_right(lacking, _GROUP * group) & _SUBSETS - 1))
            lanes = load(dominated, at) & ~ahead
            store(dominated, left, lanes)
            left += any_lane(lanes)
        count = left
    return count


@helper
def _compare_with_candidates(work: Workspace, surviving: Lanes, states: Rows, count: int) -> Lanes:
    """The surviving lanes that none of the first `count` candidates dominates."""
    for at in range(count):
        store(work.dominated, at, surviving)
    for at in range(_compare(work, states, count)):
        surviving &= ~load(work.dominated, at)
    return surviving


@helper
def _compare_within(work: Workspace, surviving: Lanes, states: Rows, places: Numbers) -> Lanes:
    """A lane that is struck out strikes no other, so one of two equal states is left."""
    count = list_lanes(surviving, work.candidates)
    for at in range(count):
        store(work.dominated, at, surviving)
        flip_lane(work.dominated, at, work.candidates[at])
        work.candidates[at] = places[work.candidates[at]]
    lane = 0
    for at in range(_compare(work, states, count)):
        while places[lane] != work.candidates[at]:
            lane += 1
        if has_lane(surviving, lane):
            surviving &= ~load(work.dominated, at)
    return surviving


# The inverted index, and the kernel that takes a layer through all three parts.

_FEWEST_INDEXED = 2 * LANES  # states
_COMMONEST_KEY = 0.8  # a region that a greater share of the states have is not worth indexing
_PREPARING, _CLUSTERING, _INDEXING, _THINNING, STEPS = range(5)


@inlined
def _blocks_of(order: Numbers) -> int:
    return -(-len(order) // LANES)


@helper
def _choose_keys(work: Workspace, indexed: Numbers, size: int) -> int:
    """Note the rarest of the indexed regions that the whole cluster has, and return their number."""
    count = 0
    for key in range(len(indexed)):
        work.keys[count] = key
        count += work.holders[indexed[key]] == size
        if count == _MOST_KEYS:
            break
    return count


@helper
def _add_candidates(
    work: Workspace, count: int, index: Block, keys: int, order: Numbers, first: int, size: int
) -> int:
    """Add to `count` candidates the states with all the keys in a block of the order. Returns the total."""
    found, blocks = first_lanes(size), _blocks_of(order)
    for at in range(keys):
        found &= load(index, work.keys[at] * blocks + first // LANES)
        if at % _KEYS_AT_ONCE == _KEYS_AT_ONCE - 1 and not any_lane(found):
            return count
    for at in range(list_lanes(found, work.sample)):
        place = work.candidates[np.uint64(count)] = load_shared(order, first + work.sample[at])
        # A dropped state can be skipped, as a kept one dominates all that it does. So a race is harmless.
        count += place != DROPPED
    return count


@helper
def _thin_cluster(
    work: Workspace, states: Rows, order: Numbers, start: int, end: int, indexed: Numbers, index: Block
) -> None:
    _load_cluster(work, states, order[start:end])
    keys, surviving, count = _choose_keys(work, indexed, end - start), first_lanes(end - start), 0
    for first in range(0, start, LANES):
        count = _add_candidates(work, count, index, keys, order, first, min(start - first, LANES))
        if count > _MOST_CANDIDATES - LANES or first + LANES >= start:
            surviving, count = _compare_with_candidates(work, surviving, states, count), 0
    surviving = _compare_within(work, surviving, states, order[start:end])
    for lane in range(end - start):
        store_shared(order, start + lane, order[start + lane] if has_lane(surviving, lane) else DROPPED)


@helper
def _rank_regions(work: Workspace, states: Rows, order: Numbers, indexed: Numbers) -> int:
    """List the regions worth indexing, rarest first, and return their number."""
    sampled, holders, count = _take_census(work, states, order), work.holders, 0
    for region in range(64 * states.shape[1]):
        if 0 < holders[region] < sampled * _COMMONEST_KEY:
            _insert_sorted(indexed, count, region, holders)
            count += 1
    return count


@helper
def _build_index(
    counters: Counters, step: Step, states: Rows, order: Numbers, indexed: Numbers, index: Block, block: Block
) -> bool:
    """For each indexed region, the states that have it in each block of the order. False if stopped."""
    blocks, task = _blocks_of(order), claim(step)
    while task < blocks and not tick(counters, 0):
        fill_block(block, states, order[task * LANES : (task + 1) * LANES])
        for key in range(len(indexed)):
            store(index, key * blocks + task, load(block, indexed[key]))
        report_done(step, 1)
        task = claim(step)
    return wait_until_done(counters, step, blocks)


def room_for(states: int, words: int) -> tuple[Rows, Numbers, Block]:
    """The arrays that `drop_dominated` needs for up to so many states."""
    lists, indexed = np.empty((LISTS, max(states, LANES)), np.int64), np.empty(64 * words, np.int64)
    return lists, indexed, aligned((-(-states // LANES) * 64 * words, LANE_WORDS), np.int64)


@kernel(boolean(FLAT, ROWS, ROWS, FLAT, ROWS, FLAT, ROWS, from_dtype(WORKSPACE)))
def drop_dominated(
    counters: Counters,
    steps: Steps,
    states: Rows,
    order: Numbers,
    lists: Rows,
    indexed: Numbers,
    index: Block,
    work: Workspace,
) -> bool:
    """Rearrange a list of places, and make DROPPED those of dominated states. False if stopped.

    Of equal states one stays.
    """
    step = steps[_PREPARING]
    if claim(step) == 0:
        lists[ENDS, : len(order)] = 0
        lists[_QUEUE, : max(len(order), LANES)] = 0  # each thread may look one entry past the last split
        if len(order) > _FEWEST_INDEXED:
            step[COUNT] = _rank_regions(work, states, order, indexed)
        report_done(step, 1)
    if not wait_until_done(counters, step, 1):
        return False
    indexed = indexed[: step[COUNT]]
    if not _form_clusters(counters, steps[_CLUSTERING], states, order, lists, work):
        return False
    if len(indexed) and not _build_index(
        counters, steps[_INDEXING], states, order, indexed, index, work.block
    ):
        return False
    step = steps[_THINNING]
    first = claim(step) * LANES
    while first < len(order) and not tick(counters, 0):
        for start in range(first, min(first + LANES, len(order))):
            if lists[ENDS, start]:
                _thin_cluster(work, states, order, start, lists[ENDS, start], indexed, index)
        report_done(step, 1)
        first = claim(step) * LANES
    return wait_until_done(counters, step, _blocks_of(order))
