"""The kernel of a sweep, which goes through the game a move at a time, looking for a shorter solution.

A sweep keeps only the states whose bound allows them to beat the best solution known, and of those only
the best `width`. One that never has to drop a state for lack of room is breadth-first A*, and proves its
answer. Otherwise the best state that it dropped still gives a lower bound.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype, int64, typeof, types
from numpy.typing import NDArray

from engines.colorwalk import dominance, layers
from engines.colorwalk.dominance import LISTS, drop_dominated
from engines.colorwalk.graph import GRAPH_TYPE, Graph
from engines.colorwalk.lanes import DROPPED, FLAT, LANES, Block, Numbers, Rows
from engines.colorwalk.layers import BOUND_SHIFT, expand
from engines.colorwalk.steps import COUNT, STEP_WORDS, Step, Steps, claim, report_done, wait_until_done
from engines.core.counters import Counters, report_depth, tick
from engines.core.intrinsics import aligned
from engines.core.jit import helper, kernel, record

NO_RATING = 2**62  # worse than any
_STRIDE = 1 << 14  # places between two ticks
_SHORTLIST_PER_STATE = 3  # of the width: the most children that are compared for dominance
_STATES_A_CALL = 200_000  # states, after which the kernel returns so that Python can hear Ctrl+C
_EXPANDING, _SHORTLISTING, _CLOSING, _GATHERING, _DOMINANCE = range(5)

WORKSPACE = record(layers=layers.WORKSPACE, dominance=dominance.WORKSPACE)
Workspace = Any  # one record of WORKSPACE, for each thread

STATUS = record(
    to_beat=np.int64,  # the length of the best solution
    lower_bound=np.int64,
    least_dropped=np.int64,  # no solution by way of a state that had no room is shorter
    made=np.int64,  # moves to the newest layer
    leader=np.int64,  # its best state
)


class Sweep(NamedTuple):
    """What the threads share. Only as much of the arrays as a sweep uses is ever touched."""

    status: NDArray[Any]  # one record of STATUS
    steps: Steps  # for each layer
    kept: Rows  # the newest layer; its length is the width
    children: Rows
    ratings: Numbers
    places: Numbers
    spare: Numbers
    lists: Rows
    indexed: Numbers
    inverted_index: Block
    history: NDArray[np.int32]  # the places of each layer's states
    history_ends: Numbers  # by moves made


def bytes_per_state(colours: int, words: int, to_beat: int) -> int:
    """Of a sweep's width."""
    return 8 * (words + colours * (words + 3) + _SHORTLIST_PER_STATE * (words + LISTS)) + 4 * to_beat


def new_sweep(start: Rows, colours: int, width: int, to_beat: int, lower_bound: int) -> Sweep:
    words = start.shape[1]
    steps = aligned((to_beat, _DOMINANCE + dominance.STEPS, STEP_WORDS), np.int64, np.zeros)
    kept = np.empty((width, words), np.int64)
    kept[0], steps[0, _CLOSING, COUNT] = start, 1
    ratings, places, spare = np.empty((3, width * colours), np.int64)
    return Sweep(
        np.array([(to_beat, lower_bound, to_beat, 0, 0)], STATUS),
        steps,
        kept,
        np.empty((width * colours, words), np.int64),
        ratings,
        places,
        spare,
        *dominance.room_for(width * _SHORTLIST_PER_STATE, words),
        np.empty(width * to_beat, np.int32),
        np.zeros(to_beat, np.int64),
    )


def leading_line(sweep: Sweep, colours: int) -> tuple[int, ...]:
    """The moves to the best state of the newest layer."""
    moves, state = [], int(sweep.status["leader"][0])
    for first in sweep.history_ends[: sweep.status["made"][0]][::-1].tolist():
        state, colour = divmod(int(sweep.history[first + state]), colours)
        moves.append(colour + 1)
    return tuple(reversed(moves))


@helper
def _count_below(ratings: Numbers, limit: int) -> int:
    count = 0
    for at in range(len(ratings)):
        count += ratings[at] < limit
    return count


@helper
def _rating_of_rank(counters: Counters, ratings: Numbers, rank: int) -> int:
    """By bisection, which unlike a sort can stop at once."""
    low, high = NO_RATING, 0
    for at in range(len(ratings)):
        low, high = min(low, ratings[at]), max(high, ratings[at])
    while low < high and not tick(counters, 0):
        middle = (low + high + 1) >> 1
        if _count_below(ratings, middle) <= rank:
            low = middle
        else:
            high = middle - 1
    return low


@kernel(types.UniTuple(int64, 2)(FLAT, FLAT, FLAT, int64, FLAT))
def keep_best(
    counters: Counters, places: Numbers, ratings: Numbers, room: int, spare: Numbers
) -> tuple[int, int]:
    """Close up the places that are not DROPPED, in their order: all, or as many of the best as have room.

    Returns their number, and the best rating that had no room. If the search is stopped, neither holds.
    """
    count = 0
    for at in range(len(places)):
        place = places[count] = places[at]
        count += place != DROPPED
    if count <= room:
        return count, NO_RATING
    for at in range(count):
        if not at % _STRIDE and tick(counters, 0):
            return 0, NO_RATING
        spare[at] = ratings[places[at]]
    cut = _rating_of_rank(counters, spare[:count], room)
    kept, ties = 0, room - _count_below(spare[:count], cut)
    for at in range(count):
        places[kept] = places[at]
        kept += (spare[at] < cut) | ((spare[at] == cut) & (ties > 0))
        ties -= spare[at] == cut
    return kept, cut


@helper
def _gather(counters: Counters, step: Step, states: Rows, places: Numbers, kept: Rows) -> bool:
    """Copy the states at these places. False if the search was stopped."""
    first = claim(step) * LANES
    while first < len(places) and not tick(counters, 0):
        end = min(first + LANES, len(places))
        for at in range(first, end):
            for word in range(states.shape[1]):
                kept[np.uint64(at), word] = states[np.uint64(places[at]), word]
        report_done(step, end - first)
        first = claim(step) * LANES
    return wait_until_done(counters, step, len(places))


@helper
def _best_of(counters: Counters, sweep: Sweep, made: int, count: int, room: int) -> int:
    status = sweep.status[0]
    count, first_dropped = keep_best(counters, sweep.places[:count], sweep.ratings, room, sweep.spare)
    status.least_dropped = min(status.least_dropped, made + (first_dropped >> BOUND_SHIFT))
    return count


@helper
def _record_layer(counters: Counters, sweep: Sweep, made: int, count: int) -> int:
    """Note the layer and what it proves. Returns how many of its states go on: none once one is solved."""
    status, least_kept = sweep.status[0], sweep.status[0].to_beat
    if count:
        first, leader, best = sweep.history_ends[made - 1], 0, sweep.ratings[sweep.places[0]]
        for state in range(count):
            place = sweep.history[first + state] = sweep.places[state]
            if sweep.ratings[place] < best:
                leader, best = state, sweep.ratings[place]
        sweep.history_ends[made], status.made, status.leader = first + count, made, leader
        least_kept = made + (best >> BOUND_SHIFT)
    status.lower_bound = max(status.lower_bound, min(status.least_dropped, least_kept))
    report_depth(counters, status.lower_bound)
    if least_kept == made:
        status.to_beat, count = made, 0
    return count


@helper
def _next_layer(counters: Counters, graph: Graph, sweep: Sweep, made: int, work: Workspace) -> int:
    """Returns how many states go on: none if the sweep is over or stopped."""
    steps, parents, width = sweep.steps[made], sweep.steps[made - 1, _CLOSING, COUNT], len(sweep.kept)
    children, ratings, places = sweep.children, sweep.ratings, sweep.places
    step, layer, moves_left = steps[_EXPANDING], sweep.kept[:parents], len(sweep.steps) - 1 - made
    if not expand(counters, step, graph, layer, moves_left, children, ratings, places, work.layers):
        return 0

    step = steps[_SHORTLISTING]
    if claim(step) == 0:
        step[COUNT] = _best_of(counters, sweep, made, parents * graph.colours, width * _SHORTLIST_PER_STATE)
        if not tick(counters, 0):
            report_done(step, 1)
    if not wait_until_done(counters, step, 1):
        return 0
    shortlist = places[: step[COUNT]]
    room = sweep.lists, sweep.indexed, sweep.inverted_index
    if not drop_dominated(counters, steps[_DOMINANCE:], children, shortlist, *room, work.dominance):
        return 0

    step = steps[_CLOSING]
    if claim(step) == 0:
        count = _best_of(counters, sweep, made, len(shortlist), width)
        if not tick(counters, 0):
            step[COUNT] = _record_layer(counters, sweep, made, count)
            report_done(step, 1)
    if not wait_until_done(counters, step, 1):
        return 0
    kept = places[: step[COUNT]]
    return len(kept) if _gather(counters, steps[_GATHERING], children, kept, sweep.kept) else 0


_SWEEP = typeof(new_sweep(np.zeros((1, 1), np.int64), colours=1, width=1, to_beat=1, lower_bound=0))


@kernel(int64(FLAT, GRAPH_TYPE, _SWEEP, int64, from_dtype(WORKSPACE)))
def go_on(counters: Counters, graph: Graph, sweep: Sweep, made: int, work: Workspace) -> int:
    """Sweep on for a while from the layer after so many moves. Returns how far it got, or 0 at the end."""
    states = 0
    while states < _STATES_A_CALL:
        made += 1
        count = _next_layer(counters, graph, sweep, made, work)
        if not count:
            return 0
        states += count
    return made
