"""The kernel that takes a layer of states one move further, and rates the children.

A state here is the set of regions *reached* (cleared, or touching the cleared area), and after those a flag
for each colour that is finished. That is all that its future depends on: a reached region that is not yet
cleared goes with the next pick of its colour. Having reached more never hurts, so a state that another of
its layer contains can be dropped.
"""

from typing import Any

import numpy as np
from numba import boolean, from_dtype, int64

from engines.colorwalk.graph import GRAPH_TYPE, MOST_WORDS, Graph
from engines.colorwalk.lanes import (
    LANE_WORDS,
    LANES,
    Lanes,
    Numbers,
    Rows,
    any_lane,
    count_lanes,
    flip_lane,
    list_lanes,
    load,
    no_lanes,
    set_first_lanes,
    set_word,
    store,
    tally,
    transpose,
    word_of,
)
from engines.colorwalk.rules import MOST_COLOURS
from engines.colorwalk.steps import Step, claim, report_done, wait_until_done
from engines.core.counters import Counters, tick
from engines.core.jit import helper, inlined, kernel, record

# The lowest rating is the best. It has the bound, then the summed distance.
BOUND_SHIFT = 32
DROPPED = -1  # in a list of places

_BLOCK = (np.int64, (64 * MOST_WORDS, LANE_WORDS))
_BY_COLOUR = (np.int64, (MOST_COLOURS + 1, LANE_WORDS))
WORKSPACE = record(
    children=_BLOCK,  # a copy of `reached`, which the relaxed game spoils
    reached=_BLOCK,
    spare=_BLOCK,
    digits=(np.int64, (64, LANE_WORDS)),  # of each lane's rating
    trying=_BY_COLOUR,  # the lanes that are there to try each colour
    picks=_BY_COLOUR,  # the lanes that pick it
    finishing=_BY_COLOUR,  # the lanes that can finish it
    live=(np.int64, (1, LANE_WORDS)),  # the lanes that still matter; the others hold anything
    parent_of=(np.int64, LANES),
    listed=(np.int64, LANES),
)
Workspace = Any  # one record of WORKSPACE


@inlined
def _flag(graph: Graph, colour: int) -> int:
    return int(graph.regions + colour - 1)


@helper
def _band(work: Workspace, lanes: Lanes, low: int, high: int) -> tuple[int, int]:
    """Narrow a band until all these lanes have reached all regions before it, and none has any after it."""
    while low < high and not any_lane(lanes & ~load(work.reached, low)):
        low += 1
    while high > low and not any_lane(lanes & load(work.reached, high - 1)):
        high -= 1
    return low, high


@helper
def _find_finishing(graph: Graph, work: Workspace, undecided: Lanes, low: int) -> Lanes:
    """Note the first colour that each lane can finish in one pick, and return the lanes that have none."""
    for colour in range(1, graph.colours + 1):
        lanes = undecided & ~load(work.reached, _flag(graph, colour))
        region = graph.last_of_colour[colour]
        while region >= low and any_lane(lanes):
            lanes &= load(work.reached, region)
            region = graph.previous_of_colour[region]
        store(work.finishing, colour, lanes)
        undecided ^= lanes
    return undecided


@helper
def _spread(graph: Graph, work: Workspace, low: int, high: int) -> Lanes:
    """Clear the reached regions of the colours that each lane picks, and so reach their neighbours.

    Returns the lanes that change. An unsigned index spares this hot loop numba's check for negative ones.
    """
    reached, clearing, live, front = work.reached, work.spare, load(work.live, 0), graph.horizon[high]
    store(work.picks, 0, no_lanes())
    for region in range(graph.rear[low], graph.horizon[front]):
        store(clearing, region, load(reached, region) & load(work.picks, graph.colour[np.uint16(region)]))
    changed = no_lanes()
    for region in range(low, front):
        lanes, beside = load(reached, region), no_lanes()
        if any_lane(live & ~lanes):
            for edge in range(graph.first_edge[np.uint16(region)], graph.first_edge[np.uint16(region + 1)]):
                beside |= load(clearing, graph.target[np.uint16(edge)])
            store(reached, region, lanes | beside)
            changed |= beside & ~lanes
    for colour in range(1, graph.colours + 1):
        finished = load(work.finishing, colour) & load(work.picks, colour)
        store(reached, _flag(graph, colour), load(reached, _flag(graph, colour)) | finished)
        changed |= finished
    return changed


@helper
def _fill_pockets(graph: Graph, work: Workspace, low: int, high: int) -> None:
    """Count as reached each enclosed region whose witness is not, so that more states dominate others.

    It leads nowhere, the pick that reaches its witness reaches it too, and both then go together.
    """
    for region in range(low, high):
        lanes = ~(load(work.reached, region) | load(work.reached, graph.witness[region]))
        for edge in range(graph.first_edge[region], graph.first_edge[region + 1]):
            lanes &= load(work.reached, graph.target[np.uint16(edge)])
        store(work.reached, region, load(work.reached, region) | lanes)


@helper
def _play(graph: Graph, work: Workspace) -> tuple[int, int]:
    """Make each live lane's move. It stays live if that achieves anything. Returns the children's band.

    A colour that can be finished must be picked some time, and the sooner the better: it is the only child.
    """
    live = load(work.live, 0)
    low, high = _band(work, live, int64(0), graph.regions)
    free = _find_finishing(graph, work, live, low)
    for colour in range(1, graph.colours + 1):
        store(work.picks, colour, load(work.trying, colour) & (free | load(work.finishing, colour)))
    changed = _spread(graph, work, low, high)
    store(work.live, 0, changed)
    low, high = _band(work, changed, low, int64(graph.horizon[high]))
    _fill_pockets(graph, work, low, high)
    for entry in range(graph.regions + graph.colours + 63 & -64):
        store(work.children, entry, load(work.reached, entry))
    return low, high


@inlined
def _unsolved(graph: Graph, work: Workspace) -> Lanes:
    lanes = no_lanes()
    for colour in range(1, graph.colours + 1):
        lanes |= ~load(work.reached, _flag(graph, colour))
    return lanes & load(work.live, 0)


@helper
def _play_relaxed(graph: Graph, work: Workspace, low: int, high: int, most_moves: int) -> int:
    """Rate a block by Aaron Puchert's relaxed game, which is never longer than the real one.

    A move finishes a colour if it can, and otherwise takes all colours at once. The moves are the bound, and
    a lane stays live if that is at most `most_moves`. The regions not reached before each move add up to the
    summed distance. Returns the part of that sum which all lanes share.
    """
    shared, unsolved = 0, _unsolved(graph, work)
    for digit in range(64):
        store(work.digits, digit, no_lanes())
    for _ in range(most_moves):
        if not any_lane(unsolved):
            break
        store(work.spare, 0, unsolved)
        tally(work.digits[BOUND_SHIFT:], work.spare, int64(1))

        low, high = _band(work, unsolved, low, high)
        for region in range(low, high):
            store(work.spare, region - low, ~load(work.reached, region))
        tally(work.digits, work.spare, high - low)
        shared += graph.regions - high

        free = _find_finishing(graph, work, unsolved, low)
        for colour in range(1, graph.colours + 1):
            store(work.picks, colour, free | load(work.finishing, colour))
        _spread(graph, work, low, high)
        high, unsolved = int64(graph.horizon[high]), _unsolved(graph, work)
    store(work.live, 0, load(work.live, 0) ^ unsolved)
    return shared


@helper
def _hand_over(
    work: Workspace, shared: int, base: int, children: Rows, ratings: Numbers, places: Numbers
) -> None:
    """Write out the live lanes. The first lane's place is `base`."""
    transpose(work.children, children.shape[1])
    transpose(work.digits, int64(1))
    lanes = work.listed[: list_lanes(work.live, 0, work.listed)]
    places[:] = DROPPED
    for lane in lanes:
        places[lane], ratings[lane] = base + lane, word_of(work.digits, lane, 0) + shared
    for word in range(children.shape[1]):
        for at in range(len(lanes)):
            children[np.uint64(lanes[at]), word] = word_of(work.children, lanes[at], word)


_ROWS, _FLAT = int64[:, ::1], int64[::1]


@kernel(boolean(_FLAT, _FLAT, GRAPH_TYPE, _ROWS, int64, _ROWS, _FLAT, _FLAT, from_dtype(WORKSPACE)))
def expand(
    counters: Counters,
    step: Step,
    graph: Graph,
    parents: Rows,
    most_moves: int,
    children: Rows,
    ratings: Numbers,
    places: Numbers,
    work: Workspace,
) -> bool:
    """Write and rate the children that might be solved in `most_moves`, and list their places among DROPPED.

    A child's *place* is its parent's times the number of colours, plus its colour less one. False if stopped.
    """
    colours, words, batch = graph.colours, parents.shape[1], LANES // graph.colours
    work.trying[:] = 0
    for lane in range(min(batch, len(parents)) * colours):
        work.parent_of[lane] = lane // colours
        flip_lane(work.trying, 1 + lane % colours, lane)
    first = claim(step) * batch
    while first < len(parents):
        count, base = min(batch, len(parents) - first), first * colours
        for word in range(words):
            for lane in range(count * colours):
                set_word(work.reached, lane, word, parents[np.uint64(first + work.parent_of[lane]), word])
        transpose(work.reached, words)
        set_first_lanes(work.live, 0, count * colours)
        low, high = _play(graph, work)
        visited = count_lanes(work.live, 0)
        shared = _play_relaxed(graph, work, low, high, most_moves)

        end = base + count * colours
        _hand_over(work, shared, base, children[base:end], ratings[base:end], places[base:end])
        if tick(counters, visited):
            return False
        report_done(step, count)
        first = claim(step) * batch
    return wait_until_done(counters, step, len(parents))
