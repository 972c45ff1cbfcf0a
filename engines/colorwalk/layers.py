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
    DROPPED,
    FLAT,
    LANE_WORDS,
    LANES,
    ROWS,
    Lanes,
    Numbers,
    Rows,
    any_lane,
    count_lanes,
    fill_block,
    first_lanes,
    flip_lane,
    list_lanes,
    load,
    no_lanes,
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
def _spread(graph: Graph, work: Workspace, live: Lanes, low: int, high: int) -> Lanes:
    """Clear the reached regions of the colours that each lane picks, and so reach their neighbours.

    Returns the lanes that change. Only the `live` ones matter, and the others may hold anything.
    An unsigned index spares this hot loop numba's check for negative ones.
    """
    reached, clearing, front = work.reached, work.spare, graph.horizon[high]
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
def _play(graph: Graph, work: Workspace, live: Lanes) -> tuple[Lanes, int, int]:
    """Make each live lane's move. Returns the lanes in which that achieves anything, and their band.

    A colour that can be finished must be picked some time, and the sooner the better: it is the only child.
    """
    low, high = _band(work, live, 0, graph.regions)
    free = _find_finishing(graph, work, live, low)
    for colour in range(1, graph.colours + 1):
        store(work.picks, colour, load(work.trying, colour) & (free | load(work.finishing, colour)))
    changed = _spread(graph, work, live, low, high)
    low, high = _band(work, changed, low, int64(graph.horizon[high]))
    _fill_pockets(graph, work, low, high)
    for entry in range(graph.regions + graph.colours + 63 & -64):
        store(work.children, entry, load(work.reached, entry))
    return changed, low, high


@inlined
def _unsolved(graph: Graph, work: Workspace, live: Lanes) -> Lanes:
    lanes = no_lanes()
    for colour in range(1, graph.colours + 1):
        lanes |= ~load(work.reached, _flag(graph, colour))
    return lanes & live


@helper
def _play_relaxed(
    graph: Graph, work: Workspace, live: Lanes, low: int, high: int, most_moves: int
) -> tuple[Lanes, int]:
    """Rate a block by Aaron Puchert's relaxed game, which is never longer than the real one.

    A move finishes a colour if it can, and otherwise takes all colours at once. The moves are the bound. The
    regions not reached before each move add up to the summed distance. Returns the lanes whose bound is at
    most `most_moves`, and the part of the sum that all lanes share.
    """
    shared, unsolved = 0, _unsolved(graph, work, live)
    for digit in range(64):
        store(work.digits, digit, no_lanes())
    for _ in range(most_moves):
        if not any_lane(unsolved):
            break
        store(work.spare, 0, unsolved)
        tally(work.digits[BOUND_SHIFT:], work.spare, 1)

        low, high = _band(work, unsolved, low, high)
        for region in range(low, high):
            store(work.spare, region - low, ~load(work.reached, region))
        tally(work.digits, work.spare, high - low)
        shared += graph.regions - high

        free = _find_finishing(graph, work, unsolved, low)
        for colour in range(1, graph.colours + 1):
            store(work.picks, colour, free | load(work.finishing, colour))
        _spread(graph, work, live, low, high)
        high, unsolved = int64(graph.horizon[high]), _unsolved(graph, work, live)
    return live ^ unsolved, shared


@kernel(boolean(FLAT, FLAT, GRAPH_TYPE, ROWS, int64, ROWS, FLAT, FLAT, from_dtype(WORKSPACE)))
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
        fill_block(work.reached, parents[first:], work.parent_of[: count * colours])
        live, low, high = _play(graph, work, first_lanes(count * colours))
        visited = count_lanes(live)
        live, shared = _play_relaxed(graph, work, live, low, high, most_moves)

        transpose(work.children, words)
        transpose(work.digits, 1)
        lanes = work.listed[: list_lanes(live, work.listed)]
        places[base : base + count * colours] = DROPPED
        for lane in lanes:
            places[base + lane], ratings[base + lane] = base + lane, word_of(work.digits, lane, 0) + shared
        for word in range(words):
            for at in range(len(lanes)):
                children[np.uint64(base + lanes[at]), word] = word_of(work.children, lanes[at], word)
        if tick(counters, visited):
            return False
        report_done(step, count)
        first = claim(step) * batch
    return wait_until_done(counters, step, len(parents))
