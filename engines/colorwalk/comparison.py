"""Compares the states of one cluster, all at once, with *rivals*: states that may dominate some of them."""

from typing import Any

import numpy as np
from numba import int64

from engines.colorwalk.clusters import CENSUS, take_census
from engines.colorwalk.graph import MOST_WORDS
from engines.colorwalk.lanes import (
    LANE_WORDS,
    LANES,
    Numbers,
    Rows,
    any_lane,
    flip_lane,
    has_lane,
    list_lanes,
    load,
    no_lanes,
    set_first_lanes,
    store,
)
from engines.core.intrinsics import prefetch, shift_right
from engines.core.jit import helper, inlined

# The regions that a rival lacks are looked up a group at a time, in a table of every subset of the group.
_GROUP = 6
_SUBSETS, _GROUPS_IN_WORD = 1 << _GROUP, -(-64 // _GROUP)
_AHEAD = 16  # rivals that are prefetched
MOST_RIVALS = 2 * LANES  # at a time

CLUSTER = np.dtype(
    [
        ("census", CENSUS),
        ("having_any", np.int64, (MOST_WORDS * _GROUPS_IN_WORD * _SUBSETS, LANE_WORDS)),  # of a subset
        ("standing", np.int64, (1, LANE_WORDS)),  # the lanes that nothing has yet dominated
        ("victims", np.int64, (MOST_RIVALS, LANE_WORDS)),  # the lanes that each rival may dominate
        ("rivals", np.int64, MOST_RIVALS + _AHEAD),
        ("anywhere", np.int64, MOST_WORDS),  # the union of the states
        ("is_tabled", np.int64, MOST_WORDS),
        ("words", np.int64, MOST_WORDS),  # in the order of their variety
        ("variety", np.int64, MOST_WORDS),
    ]
)
Cluster = Any  # one record of CLUSTER


@helper
def take_up(cluster: Cluster, states: Rows, places: Numbers) -> None:
    """Most comparisons end early if they begin with the words in which the cluster's states differ most."""
    size = take_census(cluster.census, states, places)
    set_first_lanes(cluster.standing, 0, size)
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
    """Narrow each rival's victims to those that it dominates. Keep the rivals with any, and count them.

    All go through one word before the next, which leaves no branch to mispredict.
    """
    rivals, victims, words = cluster.rivals, cluster.victims, states.shape[1]
    for word in cluster.words[:words]:
        if not _any_lacks(states, rivals[:count], word, cluster.anywhere[word]):
            continue
        if not cluster.is_tabled[word]:
            _table_word(cluster, word)
        table, left = cluster.having_any[word * _GROUPS_IN_WORD * _SUBSETS :], 0
        for at in range(count):
            prefetch(states, rivals[at + _AHEAD] * words + word)
            rival = rivals[np.uint64(left)] = rivals[at]
            lacking, ahead = ~states[np.uint64(rival), np.uint64(word)], no_lanes()
            for group in range(_GROUPS_IN_WORD):
                ahead |= load(table, group * _SUBSETS + (shift_right(lacking, _GROUP * group) & _SUBSETS - 1))
            lanes = load(victims, at) & ~ahead
            store(victims, left, lanes)
            left += any_lane(lanes)
        count = left
    return count


@helper
def face_rivals(cluster: Cluster, states: Rows, count: int) -> None:
    """Strike out the lanes that any of the first `count` rivals dominates."""
    standing = load(cluster.standing, 0)
    for at in range(count):
        store(cluster.victims, at, standing)
    for at in range(_compare(cluster, states, count)):
        standing &= ~load(cluster.victims, at)
    store(cluster.standing, 0, standing)


@helper
def face_one_another(cluster: Cluster, states: Rows, places: Numbers) -> None:
    """A lane that is struck out strikes no other, so one of two equal states is left."""
    count = list_lanes(cluster.standing, 0, cluster.rivals)
    for at in range(count):
        store(cluster.victims, at, load(cluster.standing, 0))
        flip_lane(cluster.victims, at, cluster.rivals[at])
        cluster.rivals[at] = places[cluster.rivals[at]]
    lane = 0
    for at in range(_compare(cluster, states, count)):
        while places[lane] != cluster.rivals[at]:
            lane += 1
        if has_lane(cluster.standing, 0, lane):
            store(cluster.standing, 0, load(cluster.standing, 0) & ~load(cluster.victims, at))
