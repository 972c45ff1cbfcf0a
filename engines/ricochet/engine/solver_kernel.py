"""A* in the passes that store.py describes, which threads may share. Slot 0 holds the goal robot.

On the vortex among barriers, each robot in turn is judged as if it were in that slot.

Above its cells, a node has a bit for each slide that it has yet to try, numbered 4 * slot + direction.

A key stands for up to 16 states: it is named by the helpers' cells and the goal robot's row, and has a bit
for each column that the goal robot has reached.

The work goes in batches, one step at a time for the whole batch, so that reads from memory overlap. A
choice that the processor could not predict is made by writing an entry in any case, and counting it or not.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.core.counters import Counters, report_depth, tick
from engines.core.intrinsics import add_to_field, lowest_bit, prefetch, shift_right, swap_shared
from engines.core.jit import helper, inlined, kernel, record
from engines.ricochet.board import CELLS, SIDE
from engines.ricochet.engine.bounds import BOUNDS_TYPE, Bounds, pair_bound
from engines.ricochet.engine.sliding import (
    ALL_CELLS,
    CELLS_BITS,
    LEFT,
    SLOT_BITS,
    SLOTS,
    Puzzle,
    SlideEnd,
    cell_in,
    cells_of,
    mirrored,
    obstacle_at,
    obstacles_of,
    slide,
    sort_helpers,
    step_of,
    with_helpers_alike,
)
from engines.ricochet.engine.store import (
    EXHAUSTED,
    FOUND,
    FULL,
    MOST_CHILDREN,
    NEVER,
    NO_NODE,
    PASS_OVER,
    PASSES_TYPE,
    STOPPED,
    STORE_TYPES,
    TOO_DEEP,
    Keys,
    Nodes,
    Passes,
    bucket_of,
    has_room,
    is_done,
    place_of,
)

# Move pruning: of two slides that do not affect each other, only one order is tried.
#
# A helper's slide is ranked by the number of the row or column that it runs along, and the goal robot's above
# all. Of the slides that can end a shortest way to a state, the highest is never pruned: the slide before it
# could otherwise end such a way too, and is higher. So every state is still reached, and no later, whichever
# way to its parent was stored. A slide that meets a barrier is never pruned, and prunes no other.
#
# A robot's four directions are worked on at once, in the 16-bit lanes of its obstacles.

_UPRIGHT_LANES, _LEVEL_LANES = 0x1_0001, 0x1_0001 << 32  # the first bit of each
_LANES = _UPRIGHT_LANES | _LEVEL_LANES
_GATHER = 1 << 48 | 1 << 33 | 1 << 18 | 1 << 3  # multiplies those bits into the top lane, side by side


@inlined
def _as_slides(lanes: int, slot: int) -> int:
    """A bit for each slide, as a node stores them."""
    return shift_right((lanes & _LANES) * _GATHER, 48) << 4 * slot


@inlined
def _affected_lanes(puzzle: Puzzle, obstacles: int, cell: int, start: int, end: int, heading: int) -> int:
    """The slides from `cell` that would meet a barrier, a robot at either end of its way, or stop on it."""
    reach = obstacles ^ obstacles - _LANES  # up to the first obstacle, and that too
    along = -SIDE if heading < LEFT else SIDE - 1  # the bits of a cell that change on the way
    crossing = cell & along | start & ~along
    is_on_way = (crossing - start) * (crossing - end) < 0
    met = reach & (obstacle_at(start, cell) | obstacle_at(end, cell))
    stops = obstacle_at(crossing, cell) * is_on_way | puzzle.barrier_obstacles[cell]
    met |= shift_right(obstacles & reach, 1) & stops
    return shift_right(met + 0x7FFF * _LANES, 15)


@inlined
def _slides_after(puzzle: Puzzle, robots: int, mover: int, start: int, made: SlideEnd) -> int:
    """Those that are worth trying, now that slot `mover` has come from `start`."""
    cells, end, heading = cells_of(puzzle, robots), made.stop, made.heading
    rank = ((end % SIDE if heading < LEFT else end // SIDE) if mover else SIDE) * (not made.met_barrier)
    slides = _as_slides(~obstacles_of(puzzle, cells, cells[0]), 0)
    for slot in range(1, SLOTS):
        if slot < puzzle.count:
            cell = cell_in(robots, slot)
            obstacles = obstacles_of(puzzle, cells, cell)
            lower = (cell % SIDE < rank) * _UPRIGHT_LANES | (cell // SIDE < rank) * _LEVEL_LANES
            is_involved = (slot == mover) | (cell == end + step_of(heading))  # the mover, or what stopped it
            pruned = lower * (not is_involved) & ~_affected_lanes(
                puzzle, obstacles, cell, start, end, heading
            )
            slides |= _as_slides(~(obstacles | pruned), slot)
    return slides & ~(1 << 4 * mover + (heading ^ 1))  # going straight back never saves a move


# The search itself.

NAMING_BITS = ALL_CELLS
_BATCH = 64  # nodes
BATCH_CHILDREN = _BATCH * MOST_CHILDREN
_PORTION = 512  # nodes of earlier passes that a thread takes at a time
_LONGEST_SCAN = 16  # runs looked at for one batch, so that a stop is seen even when few nodes are due
_MOST_RUNS = 4 * CELLS  # more than any bound, since each run's bounds are lower than those of the one below

# A child is its cells, under the slide that made it, how that ended, and its parent's place in the batch.
_SLIDE_SHIFT, _HEADING_SHIFT, _BARRIER_SHIFT, _PARENT_SHIFT = (CELLS_BITS + bits for bits in (0, 5, 7, 8))

WORKER = record(
    has_seen_waiting=np.int64,  # whether some slide is left for a later pass
    height=np.int64,  # of the stack of runs
    runs=(np.int32, (_MOST_RUNS, 2)),  # of nodes still to be looked at: the first, and the end
    parents=(np.int64, _BATCH),  # the indexes of the batch's nodes
    waiting=(np.int64, _BATCH),  # their slides that do not fit this pass
    depths=(np.int64, _BATCH),  # of their children
    children=(np.int64, BATCH_CHILDREN),
    keys=(np.int64, BATCH_CHILDREN),
)
Worker = Any  # one record of WORKER


@inlined
def _push_run(worker: Worker, first: int, end: int) -> None:
    worker.runs[worker.height, 0], worker.runs[worker.height, 1] = first, end
    worker.height += first < end


@helper
def _gather_parents(passes: Passes, nodes: Nodes, worker: Worker) -> int:
    """The nodes with slides to try, the newest first: this thread's own, then those of earlier passes."""
    count = 0
    for _ in range(_LONGEST_SCAN):
        if not worker.height:
            end = add_to_field(passes, "cursor", -_PORTION)
            _push_run(worker, max(end - _PORTION, 0), max(end, 0))
        if count == _BATCH or not worker.height:
            break
        worker.height -= 1
        first, end = worker.runs[worker.height, 0], worker.runs[worker.height, 1]
        while end > first and count < _BATCH:
            end -= 1
            worker.parents[np.uint64(count)] = end
            count += nodes[np.uint64(end)].robots > ALL_CELLS
        _push_run(worker, first, end)
    return count


@helper
def _make_slides(puzzle: Puzzle, nodes: Nodes, worker: Worker, parents: int) -> int:
    """List the children, and return how many there are. A slide that is no move leads to a known state."""
    count = 0
    for parent in range(parents):
        node = nodes[np.uint64(worker.parents[parent])]
        robots, slides = node.robots & ALL_CELLS | parent << _PARENT_SHIFT, node.robots >> CELLS_BITS
        cells, worker.depths[parent], worker.waiting[parent] = cells_of(puzzle, robots), node.depth + 1, 0
        while slides:
            move, slides = lowest_bit(slides), slides & slides - 1
            slot, start = move >> 2, cell_in(robots, move >> 2)
            made = slide(puzzle, cells, slot, start, move & 3)
            how = move << _SLIDE_SHIFT | made.heading << _HEADING_SHIFT | made.met_barrier << _BARRIER_SHIFT
            worker.children[np.uint64(count)] = robots ^ (start ^ made.stop) << SLOT_BITS * slot | how
            count += 1
    return count


@helper
def _judge(puzzle: Puzzle, bounds: Bounds, worker: Worker, count: int, limit: int) -> int:
    """Keep the children that fit this pass, and let the other slides wait. Returns how many fit."""
    size = 0
    for index in range(count):
        child = worker.children[np.uint64(size)] = worker.children[index]
        parent = np.uint64(child >> _PARENT_SHIFT)
        estimate = worker.depths[parent] + pair_bound(puzzle, bounds, child, puzzle.takers)
        size += estimate <= limit
        worker.waiting[parent] |= ((limit < estimate) & (estimate < NEVER)) << (child >> _SLIDE_SHIFT & 31)
    return size


@helper
def _note_waiting(nodes: Nodes, worker: Worker, parents: int) -> None:
    for parent in range(parents):
        node = nodes[np.uint64(worker.parents[parent])]
        node.robots = node.robots & ALL_CELLS | worker.waiting[parent] << CELLS_BITS
        worker.has_seen_waiting |= worker.waiting[parent]


@helper
def _drop_known(puzzle: Puzzle, keys: Keys, worker: Worker, count: int) -> int:
    """Only reads the set, which leaves it in the caches of all threads. Returns how many are left."""
    for index in range(count):
        cells = with_helpers_alike(puzzle, worker.children[index])
        if puzzle.is_symmetric:
            cells = min(cells, sort_helpers(mirrored(cells)))
        worker.keys[index] = cells & -SIDE | 1 << CELLS_BITS + cells % SIDE
    for index in range(count):
        prefetch(keys, bucket_of(keys, worker.keys[index] & NAMING_BITS))
    size = 0
    for index in range(count):
        key, place = worker.keys[index], np.uint64(size)
        worker.children[place], worker.keys[place] = worker.children[index], key
        size += keys[np.uint64(place_of(keys, key & NAMING_BITS, NAMING_BITS))] & key != key
    return size


@helper
def _add_keys(passes: Passes, keys: Keys, worker: Worker, count: int) -> int:
    """Keep the children that no thread has added meanwhile, this one included. Returns how many."""
    size = places = 0
    for index in range(count):
        key, held = worker.keys[index], 0
        while held & key != key:
            place = place_of(keys, key & NAMING_BITS, NAMING_BITS)
            held = keys[np.uint64(place)]
            is_ours = held == 0 or (held ^ key) & NAMING_BITS == 0  # or another thread has just taken it
            if is_ours and held & key != key and swap_shared(keys, place, held, held | key):
                worker.children[np.uint64(size)] = worker.children[index]
                size, places = size + 1, places + (held == 0)
                break
    add_to_field(passes, "keys_used", places)
    return size


@helper
def _add_nodes(puzzle: Puzzle, passes: Passes, nodes: Nodes, worker: Worker, count: int) -> None:
    first = add_to_field(passes, "size", count)
    for offset in range(count):
        child, node = worker.children[offset], nodes[np.uint64(first + offset)]
        parent, slot = worker.parents[np.uint64(child >> _PARENT_SHIFT)], child >> _SLIDE_SHIFT + 2 & 7
        before = nodes[np.uint64(parent)]
        made = SlideEnd(cell_in(child, slot), child >> _HEADING_SHIFT & 3, child >> _BARRIER_SHIFT & 1 == 1)
        slides = _slides_after(puzzle, child, slot, cell_in(before.robots, slot), made)
        node.robots, node.parent, node.depth = (
            child & ALL_CELLS | slides << CELLS_BITS,
            parent,
            before.depth + 1,
        )
        if (made.stop == puzzle.target) & (puzzle.takers >> slot):
            passes.found = first + offset
    _push_run(worker, first, first + count)


@helper
def _plant_roots(
    puzzle: Puzzle, passes: Passes, nodes: Nodes, keys: Keys, bounds: Bounds, worker: Worker
) -> int:
    """Returns the limit of the first pass."""
    limit, every_slide = NEVER, (1 << 4 * puzzle.count) - 1
    for index in range(passes.size):
        root = worker.children[index] = nodes[index].robots
        nodes[index].robots = root | every_slide << CELLS_BITS
        limit = min(limit, pair_bound(puzzle, bounds, root, puzzle.takers))
    _add_keys(passes, keys, worker, _drop_known(puzzle, keys, worker, passes.size))
    return limit


@kernel(int64(PASSES_TYPE, int64[::1], int64))
def begin_pass(passes: Passes, counters: Counters, limit: int) -> int:
    """Returns PASS_OVER if there is another pass, and otherwise how the search ends."""
    if passes.found != NO_NODE:
        return FOUND
    passes.limit, passes.cursor = limit, passes.size
    if limit >= NEVER:
        return EXHAUSTED
    if limit > passes.deepest:
        return TOO_DEEP
    report_depth(counters, limit)
    return PASS_OVER


@kernel(int64(*STORE_TYPES, BOUNDS_TYPE, int64, from_dtype(WORKER)))
def advance(
    puzzle: Puzzle,
    passes: Passes,
    nodes: Nodes,
    keys: Keys,
    counters: Counters,
    bounds: Bounds,
    alone_until: int,
    worker: Worker,
) -> int:
    """Work on this pass. While the store has fewer than `alone_until` nodes, go on to the next."""
    ending = PASS_OVER
    if not passes.keys_used:
        ending = begin_pass(passes, counters, _plant_roots(puzzle, passes, nodes, keys, bounds, worker))
    while ending == PASS_OVER:
        if not has_room(passes, keys):
            return FULL
        parents = _gather_parents(passes, nodes, worker)
        count = _judge(puzzle, bounds, worker, _make_slides(puzzle, nodes, worker, parents), passes.limit)
        _note_waiting(nodes, worker, parents)
        count = _add_keys(passes, keys, worker, _drop_known(puzzle, keys, worker, count))
        _add_nodes(puzzle, passes, nodes, worker, count)
        must_stop = tick(counters, count)
        if is_done(passes):
            return FOUND
        if must_stop:
            return STOPPED
        if not worker.height and passes.cursor <= 0:
            if passes.size >= alone_until:
                break
            limit, worker.has_seen_waiting = passes.limit + 1 if worker.has_seen_waiting else NEVER, 0
            ending = begin_pass(passes, counters, limit)
    return ending
