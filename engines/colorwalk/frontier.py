"""The capped search behind `bfs`, `dfs` and `dijkstra`, which differ only in what a move costs.

The queue gives up first the node with the least `move_cost` x moves + cells left. A cost above the size of
any board makes that breadth first, and one as far below zero depth first.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64, void

from engines.colorwalk.graph import Graph
from engines.colorwalk.walk import (
    CLEARED,
    LEFT,
    MADE,
    STAGE,
    Nodes,
    Walk,
    commit,
    count_state,
    goes_on,
    play,
    scramble,
    useful_colours,
)
from engines.core.counters import Counters
from engines.core.intrinsics import lowest_bit
from engines.core.jit import helper, inlined, kernel

_NODE_BITS = 12
MOST_NODES = 1 << _NODE_BITS
_SLOTS = 2 * MOST_NODES

FRONTIER = np.dtype(
    [
        ("queued", np.int64),
        ("queue", np.int64, MOST_NODES),  # a binary heap of priorities, each with its node in the low bits
        ("parent", np.int32, MOST_NODES),
        ("colour", np.int32, MOST_NODES),
        ("line", np.int64, MOST_NODES),
        ("seen", np.int32, _SLOTS),  # a hash set of nodes; 0 is free
    ]
)
Frontier = Any  # one record of FRONTIER


def line_to(frontier: Frontier, node: int) -> list[int]:
    colours = []
    while node:
        colours.append(int(frontier["colour"][node]))
        node = frontier["parent"][node]
    return colours[::-1]


@helper
def _push(frontier: Frontier, entry: int) -> None:
    queue, at = frontier.queue, frontier.queued
    frontier.queued += 1
    while at and queue[(at - 1) >> 1] > entry:
        queue[at] = queue[(at - 1) >> 1]
        at = (at - 1) >> 1
    queue[at] = entry


@helper
def _pop(frontier: Frontier) -> int:
    frontier.queued -= 1
    queue, size = frontier.queue, frontier.queued
    first, entry, at = queue[0], queue[size], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and queue[child + 1] < queue[child]
        if entry <= queue[child]:
            break
        queue[at], at = queue[child], child
    queue[at] = entry
    return int(first & MOST_NODES - 1)


@inlined
def _clear_the_same(nodes: Nodes, one: int, other: int) -> bool:
    slot = CLEARED
    while slot < nodes.shape[1] and nodes[one, slot] == nodes[other, slot]:
        slot += 2
    return bool(slot >= nodes.shape[1])


@helper
def _is_new(frontier: Frontier, nodes: Nodes, node: int) -> bool:
    """Record a node, unless its position has been met in as few moves."""
    key = 0
    for word in nodes[node, CLEARED::2]:
        key = scramble(key ^ word)
    while frontier.seen[key % _SLOTS]:
        other = frontier.seen[key % _SLOTS]
        if _clear_the_same(nodes, node, other):
            if nodes[other, MADE] <= nodes[node, MADE]:
                return False
            break
        key += 1
    frontier.seen[key % _SLOTS] = node
    return True


@helper
def _explore(
    graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, frontier: Frontier, move_cost: int
) -> int:
    """Search until the nodes run out. Return the shortest finish found, or else the nearest to one."""
    frontier.seen[:] = 0
    frontier.queued, frontier.queue[0] = 1, 0
    count, best = 1, 0
    while frontier.queued and count + graph.colours <= len(nodes) and not walk.stopped:
        parent = _pop(frontier)
        if nodes[best, LEFT] == 0 and nodes[parent, MADE] + 1 >= nodes[best, MADE]:
            continue
        colours = useful_colours(graph, nodes[parent])
        while colours:
            frontier.parent[count], frontier.colour[count] = parent, lowest_bit(colours)
            play(graph, nodes[parent], lowest_bit(colours), nodes[count])
            count_state(walk, counters, count)
            colours &= colours - 1
            if _is_new(frontier, nodes, count):
                left, made = nodes[count, LEFT], nodes[count, MADE]
                if (left, made) < (nodes[best, LEFT], nodes[best, MADE]):
                    best = count
                _push(frontier, move_cost * made + left << _NODE_BITS | count)
                count += 1
    return best


@kernel(void(*STAGE, from_dtype(FRONTIER), int64))
def search_in_turns(
    graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, frontier: Frontier, move_cost: int
) -> None:
    """Play a finish if the search finds one; else take one step toward its best node, and search again."""
    while goes_on(walk, nodes[0]):
        node, length = _explore(graph, walk, counters, nodes, frontier, move_cost), 0
        finishes = nodes[node, LEFT] == 0
        while node:
            frontier.line[length] = frontier.colour[node]
            node, length = frontier.parent[node], length + 1
        while length and goes_on(walk, nodes[0]):
            length -= 1
            commit(graph, walk, nodes[0], frontier.line[length])
            if not finishes:
                break
