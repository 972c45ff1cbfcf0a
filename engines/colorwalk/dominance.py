"""Dominance pruning: drops from a layer each state that another dominates.

A state dominates another if it has reached every region that the other has. This shrinks a search tenfold
or more. The layer is put in clusters, and each is compared only with the earlier states that have the rare
regions which all of it has. An inverted index finds those.
"""

from typing import Any

import numpy as np
from numba import boolean, from_dtype, int64

from engines.colorwalk.clusters import ENDS, LISTS, Census, clear_lists, form_clusters, take_census
from engines.colorwalk.comparison import CLUSTER, MOST_RIVALS, face_one_another, face_rivals, take_up
from engines.colorwalk.lanes import (
    LANE_WORDS,
    LANES,
    Block,
    Numbers,
    Rows,
    aligned,
    any_lane,
    fill_block,
    has_lane,
    list_lanes,
    load,
    set_first_lanes,
    store,
)
from engines.colorwalk.layers import DROPPED
from engines.colorwalk.steps import COUNT, Step, Steps, claim, report_done, wait_until_done
from engines.core.counters import Counters, tick
from engines.core.intrinsics import load_shared, store_shared
from engines.core.jit import helper, inlined, kernel

_FEWEST_INDEXED = 2 * LANES  # states
_COMMONEST_KEY = 0.8  # a region that a greater share of the states have is not worth indexing
_MOST_KEYS, _KEYS_AT_ONCE = 128, 8  # that are looked up for one cluster
_PREPARING, _CLUSTERING, _INDEXING, _THINNING, STEPS = range(5)

WORKSPACE = np.dtype(
    [("found", np.int64, (1, LANE_WORDS)), ("keys", np.int64, _MOST_KEYS), ("cluster", CLUSTER)]
)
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
def _find_rivals(
    work: Workspace, index: Block, keys: int, order: Numbers, block: int, rivals: Numbers
) -> int:
    """Of the states `found` in one block of the order, list those with all the keys, and count them."""
    found, blocks = load(work.found, 0), _blocks_of(order)
    for at in range(keys):
        found &= load(index, work.keys[at] * blocks + block)
        if at % _KEYS_AT_ONCE == _KEYS_AT_ONCE - 1 and not any_lane(found):
            return 0
    store(work.found, 0, found)
    count = 0
    for at in range(list_lanes(work.found, 0, rivals)):
        place = rivals[np.uint64(count)] = load_shared(order, block * LANES + rivals[at])
        # Whatever it dominates, so does a state that is kept: it is no matter which thread is first here.
        count += place != DROPPED
    return count


@helper
def _thin_cluster(
    work: Workspace, states: Rows, order: Numbers, start: int, end: int, indexed: Numbers, index: Block
) -> None:
    cluster, count = work.cluster, 0
    take_up(cluster, states, order[start:end])
    keys = _choose_keys(work, indexed, end - start)
    for first in range(0, start, LANES):
        set_first_lanes(work.found, 0, start - first)
        count += _find_rivals(work, index, keys, order, first // LANES, cluster.rivals[count:])
        if count > MOST_RIVALS - LANES or first + LANES >= start:
            face_rivals(cluster, states, count)
            count = 0
    face_one_another(cluster, states, order[start:end])
    for lane in range(end - start):
        is_kept = has_lane(cluster.standing, 0, lane)
        store_shared(order, start + lane, order[start + lane] if is_kept else DROPPED)


@helper
def _rank_regions(census: Census, states: Rows, order: Numbers, indexed: Numbers) -> int:
    """List the regions worth indexing, rarest first, and return their number."""
    sampled, holders, count = take_census(census, states, order), census.holders, 0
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
        clear_lists(lists, len(order))
        if len(order) > _FEWEST_INDEXED:
            step[COUNT] = _rank_regions(census, states, order, indexed)
        report_done(step, 1)
    if not wait_until_done(counters, step, 1):
        return False
    indexed = indexed[: step[COUNT]]
    if not form_clusters(counters, steps[_CLUSTERING], states, order, lists, census):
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
