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
    LANE_WORDS,
    LANES,
    Block,
    Numbers,
    Rows,
    any_lane,
    count_lanes,
    fill_block,
    flip_lane,
    has_lane,
    list_lanes,
    load,
    no_lanes,
    set_first_lanes,
    store,
)
from engines.colorwalk.layers import DROPPED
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

# Clustering. A span of the order is split by a region that few of its states have reached, until it fits in
# a block. Those states go first, so no state dominates one of an earlier cluster.

# A split takes off about one state in this many: the rarer a region, the fewer states can dominate its own.
_RARITY = 10
_FULL_CLUSTER = LANES * 4 // 5  # what a split aims at, at least
_STATES_AHEAD = 32  # states, for which a split prefetches

CENSUS = record(
    block=(np.int64, (64 * MOST_WORDS, LANE_WORDS)),
    holders=(np.int64, 64 * MOST_WORDS),  # how many of the block's states have each region
    sample=(np.int64, LANES),
)
Census = Any  # one record of CENSUS

ENDS, _QUEUE, _SPARE, LISTS = range(4)
_END_SHIFT = 32  # a span in the queue is its start and its end


@helper
def _take_census(census: Census, states: Rows, places: Numbers) -> int:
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
    _take_census(census, states, places)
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
        prefetch(states, places[min(at + _STATES_AHEAD, len(places) - 1)] * states.shape[1] + word)
        place = places[np.uint64(front)] = spare[np.uint64(at - front)] = places[at]
        front += states[np.uint64(place), word] >> (pivot & 63) & 1
    for at in range(len(places) - front):
        places[np.uint64(front + at)] = spare[at]
    return front


@helper
def _clear_lists(lists: Rows, states: int) -> None:
    """Each thread may look one entry further into the queue than there are splits."""
    lists[ENDS, :states] = 0
    lists[_QUEUE, : max(states, LANES)] = 0


@helper
def _form_clusters(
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


# Comparing. A cluster's states are compared all at once with *candidates*: states that may dominate them.

# The regions that a candidate lacks are looked up a group at a time, in a table of every subset of the group.
_GROUP = 6
_SUBSETS, _GROUPS_IN_WORD = 1 << _GROUP, -(-64 // _GROUP)
_CANDIDATES_AHEAD = 16  # that are prefetched
MOST_CANDIDATES = 2 * LANES  # at a time

CLUSTER = record(
    census=CENSUS,
    having_any=(np.int64, (MOST_WORDS * _GROUPS_IN_WORD * _SUBSETS, LANE_WORDS)),  # of a subset
    surviving=(np.int64, (1, LANE_WORDS)),  # the lanes that nothing has yet dominated
    dominated=(np.int64, (MOST_CANDIDATES, LANE_WORDS)),  # the lanes that each candidate may dominate
    candidates=(np.int64, MOST_CANDIDATES + _CANDIDATES_AHEAD),
    anywhere=(np.int64, MOST_WORDS),  # the union of the states
    is_tabled=(np.int64, MOST_WORDS),
    words=(np.int64, MOST_WORDS),  # in the order of their variety
    variety=(np.int64, MOST_WORDS),
)
Cluster = Any  # one record of CLUSTER


@helper
def _load_cluster(cluster: Cluster, states: Rows, places: Numbers) -> None:
    """Load a cluster. The words in which its states differ most go first, so comparisons end early."""
    size = _take_census(cluster.census, states, places)
    set_first_lanes(cluster.surviving, 0, size)
    for word in range(states.shape[1]):
        variety = anywhere = 0
        for bit in range(64):
            holders = cluster.census.holders[64 * word + bit]
            variety += holders * (size - holders)
            anywhere |= int64(holders > 0) << bit
        cluster.anywhere[word], cluster.is_tabled[word] = anywhere, 0
        at = word
        while at and cluster.variety[at - 1] < variety:
            cluster.words[at], cluster.variety[at] = cluster.words[at - 1], cluster.variety[at - 1]
            at -= 1
        cluster.words[at], cluster.variety[at] = word, variety


@helper
def _table_word(cluster: Cluster, word: int) -> None:
    table, cluster.is_tabled[word] = cluster.having_any, 1
    for group in range(_GROUPS_IN_WORD):
        first = (word * _GROUPS_IN_WORD + group) * _SUBSETS
        store(table, first, no_lanes())
        for member in range(min(_GROUP, 64 - _GROUP * group)):
            having = load(cluster.census.block, 64 * word + _GROUP * group + member)
            for subset in range(first, first + (1 << member)):
                store(table, subset + (1 << member), load(table, subset) | having)


@inlined
def _any_lacks(states: Rows, places: Numbers, word: int, regions: int) -> bool:
    at = 0
    while at < len(places) and not regions & ~states[places[at], word]:
        at += 1
    return at < len(places)


@helper
def _compare(cluster: Cluster, states: Rows, count: int) -> int:
    """Narrow each candidate's lanes to those that it dominates. Keep and count the candidates with any.

    All go through one word before the next, which leaves no branch to mispredict.
    """
    candidates, dominated, words = cluster.candidates, cluster.dominated, states.shape[1]
    for word in cluster.words[:words]:
        if not _any_lacks(states, candidates[:count], word, cluster.anywhere[word]):
            continue
        if not cluster.is_tabled[word]:
            _table_word(cluster, word)
        table, left = cluster.having_any[word * _GROUPS_IN_WORD * _SUBSETS :], 0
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
def _compare_with_candidates(cluster: Cluster, states: Rows, count: int) -> None:
    """Strike out the lanes that any of the first `count` candidates dominates."""
    surviving = load(cluster.surviving, 0)
    for at in range(count):
        store(cluster.dominated, at, surviving)
    for at in range(_compare(cluster, states, count)):
        surviving &= ~load(cluster.dominated, at)
    store(cluster.surviving, 0, surviving)


@helper
def _compare_within(cluster: Cluster, states: Rows, places: Numbers) -> None:
    """A lane that is struck out strikes no other, so one of two equal states is left."""
    count = list_lanes(cluster.surviving, 0, cluster.candidates)
    for at in range(count):
        store(cluster.dominated, at, load(cluster.surviving, 0))
        flip_lane(cluster.dominated, at, cluster.candidates[at])
        cluster.candidates[at] = places[cluster.candidates[at]]
    lane = 0
    for at in range(_compare(cluster, states, count)):
        while places[lane] != cluster.candidates[at]:
            lane += 1
        if has_lane(cluster.surviving, 0, lane):
            store(cluster.surviving, 0, load(cluster.surviving, 0) & ~load(cluster.dominated, at))


# The inverted index, and the kernel that takes a layer through all three parts.

_FEWEST_INDEXED = 2 * LANES  # states
_COMMONEST_KEY = 0.8  # a region that a greater share of the states have is not worth indexing
_MOST_KEYS, _KEYS_AT_ONCE = 128, 8  # that are looked up for one cluster
_PREPARING, _CLUSTERING, _INDEXING, _THINNING, STEPS = range(5)

WORKSPACE = record(found=(np.int64, (1, LANE_WORDS)), keys=(np.int64, _MOST_KEYS), cluster=CLUSTER)
Workspace = Any  # one record of WORKSPACE
_WORKSPACE, _ROWS, _FLAT = from_dtype(WORKSPACE), int64[:, ::1], int64[::1]


@inlined
def _blocks_of(order: Numbers) -> int:
    return -(-len(order) // LANES)


@helper
def _choose_keys(work: Workspace, indexed: Numbers, size: int) -> int:
    """Note the rarest of the indexed regions that the whole cluster has, and return their number."""
    count = 0
    for key in range(len(indexed)):
        work.keys[count] = key
        count += work.cluster.census.holders[indexed[key]] == size
        if count == _MOST_KEYS:
            break
    return count


@helper
def _find_candidates(
    work: Workspace, index: Block, keys: int, order: Numbers, block: int, candidates: Numbers
) -> int:
    """Of the states `found` in one block of the order, list those with all the keys, and count them."""
    found, blocks = load(work.found, 0), _blocks_of(order)
    for at in range(keys):
        found &= load(index, work.keys[at] * blocks + block)
        if at % _KEYS_AT_ONCE == _KEYS_AT_ONCE - 1 and not any_lane(found):
            return 0
    store(work.found, 0, found)
    count = 0
    for at in range(list_lanes(work.found, 0, candidates)):
        place = candidates[np.uint64(count)] = load_shared(order, block * LANES + candidates[at])
        # A dropped state can be skipped, as a kept one dominates all that it does. So a race is harmless.
        count += place != DROPPED
    return count


@helper
def _thin_cluster(
    work: Workspace, states: Rows, order: Numbers, start: int, end: int, indexed: Numbers, index: Block
) -> None:
    cluster, count = work.cluster, 0
    _load_cluster(cluster, states, order[start:end])
    keys = _choose_keys(work, indexed, end - start)
    for first in range(0, start, LANES):
        set_first_lanes(work.found, 0, start - first)
        count += _find_candidates(work, index, keys, order, first // LANES, cluster.candidates[count:])
        if count > MOST_CANDIDATES - LANES or first + LANES >= start:
            _compare_with_candidates(cluster, states, count)
            count = 0
    _compare_within(cluster, states, order[start:end])
    for lane in range(end - start):
        is_kept = has_lane(cluster.surviving, 0, lane)
        store_shared(order, start + lane, order[start + lane] if is_kept else DROPPED)


@helper
def _rank_regions(census: Census, states: Rows, order: Numbers, indexed: Numbers) -> int:
    """List the regions worth indexing, rarest first, and return their number."""
    sampled, holders, count = _take_census(census, states, order), census.holders, 0
    for region in range(64 * states.shape[1]):
        if 0 < holders[region] < sampled * _COMMONEST_KEY:
            at = count
            while at and holders[indexed[at - 1]] > holders[region]:
                indexed[at] = indexed[at - 1]
                at -= 1
            indexed[at] = region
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


@kernel(boolean(_FLAT, _ROWS, _ROWS, _FLAT, _ROWS, _FLAT, _ROWS, _WORKSPACE))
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
    census, step = work.cluster.census, steps[_PREPARING]
    if claim(step) == 0:
        _clear_lists(lists, len(order))
        if len(order) > _FEWEST_INDEXED:
            step[COUNT] = _rank_regions(census, states, order, indexed)
        report_done(step, 1)
    if not wait_until_done(counters, step, 1):
        return False
    indexed = indexed[: step[COUNT]]
    if not _form_clusters(counters, steps[_CLUSTERING], states, order, lists, census):
        return False
    if len(indexed) and not _build_index(
        counters, steps[_INDEXING], states, order, indexed, index, census.block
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
