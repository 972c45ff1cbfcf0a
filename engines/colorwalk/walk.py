"""The strategies' kernel. It chooses each move by a cycle, by chance, by a look-ahead or by a search.

A *node* is a position, as one flat row: the cells left, the moves made, then for each word of regions those
that are cleared and those that touch the cleared area. A *walk* is the game being played.
"""

from typing import Any

import numpy as np
from numba import boolean, float64, from_dtype, int64, void
from numpy.typing import NDArray

from engines.colorwalk.graph import GRAPH_TYPE, MOST_REGIONS, Graph
from engines.colorwalk.strategies import Method
from engines.core.counters import Counters, is_time_to_tick, tick
from engines.core.intrinsics import count_bits, lowest_bit, shift_right
from engines.core.jit import helper, inlined, kernel, record

Node = NDArray[np.int64]
Nodes = NDArray[np.int64]
LEFT, MADE, CLEARED, TOUCHING = range(4)
_FINISHED = 1e9  # outscores any line that leaves cells

MOVES_AT_A_TIME = 1024
_MOST_PLIES = 256  # more than any look-ahead has
_NODE_BITS = 12
MOST_NODES = 1 << _NODE_BITS
_SLOTS = 2 * MOST_NODES

WALK = record(
    states=np.int64,  # not yet reported
    stopped=np.int64,
    until=np.int64,  # the kernel returns once the game has this many moves
    last_colour=np.int64,
    choice=np.int64,  # of a look-ahead
    count=np.int64,
    moves=(np.uint8, MOVES_AT_A_TIME),
    ticked_at=np.int64,  # which of the nodes is being searched, during a tick
    visits=(np.int64, _MOST_PLIES),  # by how many moves ahead the state lies
    # By node, how it was reached:
    parent=(np.int16, MOST_NODES),
    colour=(np.uint8, MOST_NODES),
    # Of a capped search:
    queued=np.int64,
    queue=(np.int64, MOST_NODES),  # a binary heap of priorities, each with its node in the low bits
    seen=(np.int16, _SLOTS),  # a hash set of nodes; 0 is free
)
Walk = Any  # one record of WALK
# What each kernel takes first: the graph, the walk, the counters, and nodes with the walk's own at 0.
_STAGE = (GRAPH_TYPE, from_dtype(WALK), int64[::1], int64[:, ::1])


def line_to(walk: Walk, node: int) -> list[int]:
    colours = []
    while node:
        colours.append(int(walk["colour"][node]))
        node = walk["parent"][node]
    return colours[::-1]


@helper
def _report_states(walk: Walk, counters: Counters, node: int) -> None:
    walk.ticked_at = node
    walk.stopped = tick(counters, walk.states)
    walk.states = walk.ticked_at = 0


@inlined
def _count_state(walk: Walk, counters: Counters, node: int, ply: int) -> None:
    walk.states += 1
    walk.visits[np.uint8(min(ply, _MOST_PLIES - 1))] += 1
    if is_time_to_tick(counters, walk.states):
        _report_states(walk, counters, node)


@inlined
def _scramble(bits: int) -> int:
    for multiplier in (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D):
        bits = (bits ^ shift_right(bits, 31)) * multiplier
    return shift_right(bits, 32)


@inlined
def _words(node: Node) -> int:
    return (len(node) - CLEARED) >> 1


@helper
def _useful_colours(graph: Graph, node: Node) -> int:
    """A bit for each colour that clears something."""
    colours = 0
    for word in range(_words(node)):
        if node[TOUCHING + 2 * word]:
            for colour in range(1, graph.colours + 1):
                colours |= (node[TOUCHING + 2 * word] & graph.of_colour[colour, word] != 0) << colour
    return colours


@helper
def _play(graph: Graph, node: Node, colour: int, child: Node) -> None:
    """`child` may be `node` itself: no region touches another of its own colour."""
    for slot in range(len(node)):
        child[slot] = node[slot]
    child[MADE] += 1
    for word in range(_words(node)):
        regions = node[TOUCHING + 2 * word] & graph.of_colour[colour, word]
        child[CLEARED + 2 * word] |= regions
        child[TOUCHING + 2 * word] ^= regions
        while regions:
            region = 64 * word + lowest_bit(regions)
            regions &= regions - 1
            child[LEFT] -= graph.size[region]
            for neighbour in graph.target[graph.first_edge[region] : graph.first_edge[region + 1]]:
                slot = 2 * (neighbour >> 6)
                child[TOUCHING + slot] |= 1 << (neighbour & 63) & ~child[CLEARED + slot]


@inlined
def _visit(
    graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, parent: int, colour: int, child: int
) -> None:
    _play(graph, nodes[parent], colour, nodes[child])
    walk.parent[child], walk.colour[child] = parent, colour
    _count_state(walk, counters, child, nodes[child, MADE] - nodes[0, MADE])


@inlined
def _goes_on(walk: Walk, node: Node) -> bool:
    return bool(node[LEFT] and node[MADE] < walk.until and not walk.stopped)


@inlined
def _commit(graph: Graph, walk: Walk, node: Node, colour: int) -> None:
    _play(graph, node, colour, node)
    walk.moves[walk.count] = walk.last_colour = colour
    walk.count += 1


@helper
def _pick_blindly(graph: Graph, walk: Walk, node: Node, method: int, skips: bool, seed: int) -> int:
    """Chance depends only on the seed and the position, so a game taken up midway goes on the same way."""
    colours = _useful_colours(graph, node) if skips else (2 << graph.colours) - 2
    if method == Method.CYCLE:
        return lowest_bit(colours & -2 << walk.last_colour or colours)
    roll = _scramble(seed ^ _scramble(node[MADE] << 32 | node[LEFT]))
    for _ in range(roll % count_bits(colours)):
        colours &= colours - 1
    return lowest_bit(colours)


@helper
def _perimeter(graph: Graph, root: Node, node: Node) -> int:
    """The sides shared by the cells cleared since `root` and the cells that remain."""
    sides = 0
    for word in range(_words(node)):
        regions = node[CLEARED + 2 * word] & ~root[CLEARED + 2 * word]
        while regions:
            region = 64 * word + lowest_bit(regions)
            regions &= regions - 1
            for edge in range(graph.first_edge[region], graph.first_edge[region + 1]):
                neighbour = graph.target[edge]
                if node[TOUCHING + 2 * (neighbour >> 6)] >> (neighbour & 63) & 1:
                    sides += graph.contact[edge]
    return sides


@inlined
def _score(graph: Graph, root: Node, node: Node, method: int) -> float:
    area = float(root[LEFT] - node[LEFT])
    if node[LEFT] == 0:
        return float(_FINISHED - node[MADE])
    if method == Method.AREA:
        return area
    return _perimeter(graph, root, node) / (area if method == Method.PERIMETER_PER_CELL else 1.0)


@kernel(float64(*_STAGE, int64, int64))
def _best_line(graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, method: int, ply: int) -> float:
    """The score of the best line from `nodes[ply]`, as far as `nodes` has room.

    Its first move is left in `walk.choice`. Ties go to the lowest colour.
    """
    best, choice, colours = -1.0, 0, _useful_colours(graph, nodes[ply])
    while colours and not walk.stopped:
        _visit(graph, walk, counters, nodes, ply, lowest_bit(colours), ply + 1)
        if nodes[ply + 1, LEFT] == 0 or ply + 2 == len(nodes):
            score = _score(graph, nodes[0], nodes[ply + 1], method)
        else:
            score = _best_line(graph, walk, counters, nodes, method, ply + 1)
        if score > best:
            best, choice = score, lowest_bit(colours)
        colours &= colours - 1
    walk.choice = choice
    return best


# The capped search behind `bfs`, `dfs` and `dijkstra`, which differ only in what a move costs. The queue
# yields first the node with the least cost x moves + cells left. A cost above the size of any board makes
# that breadth first, and a negative one as large makes it depth first.

_MOVE_COSTS = MOST_REGIONS, -MOST_REGIONS, 25  # by method, from BREADTH_FIRST on


@helper
def _push(walk: Walk, entry: int) -> None:
    queue, at = walk.queue, walk.queued
    walk.queued += 1
    while at and queue[(at - 1) >> 1] > entry:
        queue[at] = queue[(at - 1) >> 1]
        at = (at - 1) >> 1
    queue[at] = entry


@helper
def _pop(walk: Walk) -> int:
    walk.queued -= 1
    queue, size = walk.queue, walk.queued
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
def _is_new(walk: Walk, nodes: Nodes, node: int) -> bool:
    """Record a node, unless its position has been met in as few moves."""
    key = 0
    for word in nodes[node, CLEARED::2]:
        key = _scramble(key ^ word)
    while walk.seen[key % _SLOTS]:
        other = walk.seen[key % _SLOTS]
        if _clear_the_same(nodes, node, other):
            if nodes[other, MADE] <= nodes[node, MADE]:
                return False
            break
        key += 1
    walk.seen[key % _SLOTS] = node
    return True


@helper
def _explore(graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, move_cost: int) -> int:
    """Search until the nodes run out. Return the shortest finish found, or else the nearest to one."""
    walk.seen[:] = 0
    walk.queued, walk.queue[0] = 1, 0
    count, best = 1, 0
    while walk.queued and count + graph.colours <= len(nodes) and not walk.stopped:
        parent = _pop(walk)
        if nodes[best, LEFT] == 0 and nodes[parent, MADE] + 1 >= nodes[best, MADE]:
            continue
        colours = _useful_colours(graph, nodes[parent])
        while colours:
            _visit(graph, walk, counters, nodes, parent, lowest_bit(colours), count)
            colours &= colours - 1
            if _is_new(walk, nodes, count):
                left, made = nodes[count, LEFT], nodes[count, MADE]
                if (left, made) < (nodes[best, LEFT], nodes[best, MADE]):
                    best = count
                _push(walk, move_cost * made + left << _NODE_BITS | count)
                count += 1
    return best


@helper
def _play_toward(graph: Graph, walk: Walk, nodes: Nodes, goal: int) -> None:
    """Play the whole line to a node that finishes the board, but only the first move toward any other."""
    at = 0
    while at != goal and _goes_on(walk, nodes[0]):
        child = goal
        while walk.parent[child] != at:
            child = walk.parent[child]
        _commit(graph, walk, nodes[0], walk.colour[child])
        at = goal if nodes[goal, LEFT] else child


@kernel(void(*_STAGE, int64, boolean, int64))
def play_stage(
    graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, method: int, skips: bool, seed: int
) -> None:
    """Play by one method until `walk.until`, the end of the game, or a stop."""
    _report_states(walk, counters, 0)
    while _goes_on(walk, nodes[0]):
        if method <= Method.RANDOM:
            _commit(graph, walk, nodes[0], _pick_blindly(graph, walk, nodes[0], method, skips, seed))
            _count_state(walk, counters, 0, 1)
        elif method < Method.BREADTH_FIRST:
            _best_line(graph, walk, counters, nodes, method, 0)
            if not walk.stopped:
                _commit(graph, walk, nodes[0], walk.choice)
        else:
            move_cost = _MOVE_COSTS[method - Method.BREADTH_FIRST]
            _play_toward(graph, walk, nodes, _explore(graph, walk, counters, nodes, move_cost))
    _report_states(walk, counters, 0)
