"""The kernels that choose one move after another: by a cycle, by chance, or by looking ahead.

A *node* is a position, as one flat row: the cells left, the moves made, then for each word of regions those
that are cleared and those that touch the cleared area. A *walk* is the game being played.
"""

from typing import Any

import numpy as np
from numba import boolean, float64, from_dtype, int64, void
from numpy.typing import NDArray

from engines.colorwalk.graph import GRAPH_TYPE, Graph
from engines.core.counters import Counters, is_time_to_tick, tick
from engines.core.intrinsics import count_bits, lowest_bit, shift_right
from engines.core.jit import helper, inlined, kernel

Node = NDArray[np.int64]
Nodes = NDArray[np.int64]
LEFT, MADE, CLEARED, TOUCHING = range(4)
AREA, PERIMETER, PERIMETER_PER_CELL = range(3)  # what a look-ahead wants most of
_FINISHED = 1e9  # outscores any line that leaves cells

MOVES_AT_A_TIME = 1024
_MOST_PLIES = 256  # more than any look-ahead has
WALK = np.dtype(
    [
        ("states", np.int64),  # not yet reported
        ("stopped", np.int64),
        ("until", np.int64),  # the age of the game, in moves, at which a kernel returns
        ("last_colour", np.int64),
        ("count", np.int64),
        ("ticked_at", np.int64),  # which of the nodes is under study, during a tick
        ("trying", np.uint8, _MOST_PLIES),  # by ply, the colours of a look-ahead's line
        ("moves", np.uint8, MOVES_AT_A_TIME),
    ],
    align=True,
)
Walk = Any  # one record of WALK
# What each stage's kernel takes first: the graph, the walk, the counters, and nodes with the walk's own at 0.
STAGE = (GRAPH_TYPE, from_dtype(WALK), int64[::1], int64[:, ::1])


@inlined
def count_state(walk: Walk, counters: Counters, node: int) -> None:
    walk.states += 1
    if is_time_to_tick(counters, walk.states):
        walk.ticked_at = node
        walk.stopped = tick(counters, walk.states)
        walk.states = walk.ticked_at = 0


@inlined
def scramble(bits: int) -> int:
    for multiplier in (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D):
        bits = (bits ^ shift_right(bits, 31)) * multiplier
    return shift_right(bits, 32)


@inlined
def _words(node: Node) -> int:
    return (len(node) - CLEARED) >> 1


@helper
def useful_colours(graph: Graph, node: Node) -> int:
    """A bit for each colour that clears something."""
    colours = 0
    for word in range(_words(node)):
        if node[TOUCHING + 2 * word]:
            for colour in range(1, graph.colours + 1):
                colours |= (node[TOUCHING + 2 * word] & graph.of_colour[colour, word] != 0) << colour
    return colours


@helper
def play(graph: Graph, node: Node, colour: int, child: Node) -> None:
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
def goes_on(walk: Walk, node: Node) -> bool:
    return bool(node[LEFT] and node[MADE] < walk.until and not walk.stopped)


@inlined
def commit(graph: Graph, walk: Walk, node: Node, colour: int) -> None:
    play(graph, node, colour, node)
    walk.moves[walk.count] = walk.last_colour = colour
    walk.count += 1


@kernel(void(*STAGE, boolean, boolean, int64))
def play_blindly(
    graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, cycles: bool, skips: bool, seed: int
) -> None:
    """Pick colours in a cycle or by chance.

    Chance depends only on the seed and the position, so a game taken up in the middle goes on the same way.
    """
    node = nodes[0]
    while goes_on(walk, node):
        colours = useful_colours(graph, node) if skips else (2 << graph.colours) - 2
        if cycles:
            colours = colours & -2 << walk.last_colour or colours
        else:
            roll = scramble(seed ^ scramble(node[MADE] << 32 | node[LEFT]))
            for _ in range(roll % count_bits(colours)):
                colours &= colours - 1
        commit(graph, walk, node, lowest_bit(colours))
        count_state(walk, counters, 0)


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
def _score(graph: Graph, root: Node, node: Node, score: int) -> float:
    area = float(root[LEFT] - node[LEFT])
    if node[LEFT] == 0:
        return float(_FINISHED - node[MADE])
    if score == AREA:
        return area
    return _perimeter(graph, root, node) / (area if score == PERIMETER_PER_CELL else 1.0)


@kernel(float64(*STAGE, int64, int64, int64))
def _best_line(
    graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, score: int, ply: int, colour: int
) -> float:
    """The score of the best line that goes on from `nodes[ply]` with a colour, as far as `nodes` has room."""
    node = nodes[ply + 1]
    play(graph, nodes[ply], colour, node)
    walk.trying[np.uint8(ply)] = colour
    count_state(walk, counters, ply + 1)
    if node[LEFT] == 0 or ply + 2 == len(nodes):
        return _score(graph, nodes[0], node, score)
    best, colours = 0.0, useful_colours(graph, node)
    while colours and not walk.stopped:
        best = max(best, _best_line(graph, walk, counters, nodes, score, ply + 1, lowest_bit(colours)))
        colours &= colours - 1
    return best


@kernel(void(*STAGE, int64))
def look_ahead(graph: Graph, walk: Walk, counters: Counters, nodes: Nodes, score: int) -> None:
    """Play the first move of the best line, again and again. Ties go to the lowest colour."""
    while goes_on(walk, nodes[0]):
        best, choice, colours = -1.0, 0, useful_colours(graph, nodes[0])
        while colours:
            value = _best_line(graph, walk, counters, nodes, score, int64(0), lowest_bit(colours))
            if value > best:
                best, choice = value, lowest_bit(colours)
            colours &= colours - 1
        if not walk.stopped:
            commit(graph, walk, nodes[0], choice)


@kernel(void(from_dtype(WALK), int64[::1]))
def report_states(walk: Walk, counters: Counters) -> None:
    walk.stopped = tick(counters, walk.states)
    walk.states = 0
