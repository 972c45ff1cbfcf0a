"""A* in the passes that store.py describes, which threads may share. Slot 0 holds the goal robot.

On the vortex among barriers, each robot in turn is judged as if it were in that slot.

A key stands for up to 16 states: it is named by the helpers' cells and the goal robot's row, and has a bit
for each column that the goal robot has reached.

The work goes in batches, one step at a time for the whole batch, so that reads from memory overlap. A
choice that the processor could not predict is made by writing an entry in any case, and counting it or not.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64, void

from engines.core.counters import Counters, report_depth, tick
from engines.core.intrinsics import (
    add_to_field,
    lowest_bit,
    prefetch,
    prefetch_for_writing,
    shift_right,
    swap_shared,
)
from engines.core.jit import helper, inlined, kernel, record
from engines.ricochet.board import CELLS, SIDE
from engines.ricochet.engine.bounds import MATRIX_TYPE, Matrix, Trios, pair_bound, prefetch_rows, trio_bound
from engines.ricochet.engine.sliding import (
    ALL_CELLS,
    CELLS_BITS,
    GOAL_SLOT,
    LEFT,
    SLOTS,
    Puzzle,
    SlideEnd,
    cell_in,
    cells_of,
    goal_slots,
    mirrored,
    obstacle_at,
    obstacles_of,
    shifted,
    slide,
    sort_helpers,
    step_of,
    swapped,
    with_helpers_alike,
)
from engines.ricochet.engine.store import (
    EXHAUSTED,
    FOUND,
    FULL,
    MOST_CHILDREN,
    NEVER,
    NO_NODE,
    NODES_TYPE,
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

# A node's waiting slides: those that it has yet to try, in two bits each.
#
# One bit stands for the even passes and the other for the odd. A slide that is due within two passes has the
# bit of that pass. One that is due later, or has not been judged, has both, and is judged in every pass.
# The 40 bits lie above the node's cells and in its `due`.

_UNJUDGED = 0b11
_FIRST_BITS = 0x55_5555_5555  # of each pair
_BITS_BY_CELLS = 64 - CELLS_BITS


@inlined
def _waiting_in(node: Any) -> int:
    return shift_right(node.robots, CELLS_BITS) | int(np.uint16(node.due)) << _BITS_BY_CELLS


@inlined
def _set_waiting(node: Any, waiting: int) -> None:
    node.robots, node.due = node.robots & ALL_CELLS | waiting << CELLS_BITS, waiting >> _BITS_BY_CELLS


@inlined
def _due_in(waiting: int, limit: int) -> int:
    """The first bit of each slide to be looked at in this pass."""
    return waiting >> (limit & 1) & _FIRST_BITS


@inlined
def _bits_for(estimate: int, limit: int) -> int:
    """For a slide that has just been judged. It has none if it is due now, or never."""
    bits = _UNJUDGED if estimate > limit + 2 else 1 << (estimate & 1)
    return bits if limit < estimate < NEVER else 0


@kernel(void(NODES_TYPE))
def judge_again(nodes: Nodes) -> None:
    """For when the bound changes."""
    for node in nodes:
        waiting = _waiting_in(node)
        _set_waiting(node, (_due_in(waiting, 0) | _due_in(waiting, 1)) * _UNJUDGED)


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
_GATHER = 1 << 48 | 1 << 34 | 1 << 20 | 1 << 6  # multiplies those bits into the top lane, two apart


@inlined
def _as_slides(lanes: int, slot: int) -> int:
    """The first of two bits for each slide, as a node stores them."""
    return shift_right((lanes & _LANES) * _GATHER, 48) << 8 * slot


@inlined
def _every_slide(puzzle: Puzzle, robots: int) -> int:
    slides = 0
    for slot in range(puzzle.count):
        slides |= _as_slides(~obstacles_of(puzzle, cells_of(puzzle, robots), cell_in(robots, slot)), slot)
    return slides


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
    return slides & ~(1 << 8 * mover + 2 * (heading ^ 1))  # going straight back never saves a move


# The search itself.

NAMING_BITS = ALL_CELLS
LARGEST_BATCH = 128  # nodes
_BATCH_CHILDREN = LARGEST_BATCH * MOST_CHILDREN
_PORTION = 512  # nodes of earlier passes that a thread takes at a time
_LONGEST_SCAN = 16  # runs looked at for one batch, so that a stop is seen even when few nodes are due
_MOST_RUNS = 4 * CELLS  # more than any bound, since each run's bounds are lower than those of the one below

# A child is its cells, under the slide that made it, how that ended, and its parent's place in the batch.
_SLIDE_SHIFT, _HEADING_SHIFT, _BARRIER_SHIFT, _PARENT_SHIFT = (CELLS_BITS + bits for bits in (0, 6, 8, 9))

WORKER = record(
    batch=np.int64,  # how many nodes it takes at a time
    has_seen_waiting=np.int64,  # whether some slide is left for a later pass
    height=np.int64,  # of the stack of runs
    runs=(np.int32, (_MOST_RUNS, 2)),  # of nodes still to be looked at: the first, and the end
    parents=(np.int64, LARGEST_BATCH),  # the indexes of the batch's nodes
    waiting=(np.int64, LARGEST_BATCH),
    depths=(np.int64, LARGEST_BATCH),  # of their children
    unjudged=(np.int64, _BATCH_CHILDREN),
    bounds=(np.int64, _BATCH_CHILDREN),  # of those
    children=(np.int64, _BATCH_CHILDREN),
    keys=(np.int64, _BATCH_CHILDREN),
)
Worker = Any  # one record of WORKER


@inlined
def _push_run(worker: Worker, first: int, end: int) -> None:
    worker.runs[worker.height, 0], worker.runs[worker.height, 1] = first, end
    worker.height += first < end


@inlined
def _gather_parents(passes: Passes, nodes: Nodes, worker: Worker, limit: int) -> int:
    """The nodes that are due, the newest first: this thread's own, then those of earlier passes."""
    batch, count, later = worker.batch, 0, 0
    for _ in range(_LONGEST_SCAN):
        if not worker.height:
            end = add_to_field(passes, "cursor", -_PORTION)
            _push_run(worker, max(end - _PORTION, 0), max(end, 0))
        if count == batch or not worker.height:
            break
        worker.height -= 1
        first, end = worker.runs[worker.height, 0], worker.runs[worker.height, 1]
        while end > first and count < batch:
            end -= 1
            waiting = _waiting_in(nodes[np.uint64(end)])
            worker.parents[np.uint64(count)] = end
            count += _due_in(waiting, limit) != 0
            later |= 0 if _due_in(waiting, limit) else waiting
        _push_run(worker, first, end)
    worker.has_seen_waiting |= later
    return count


@inlined
def _make_slides(puzzle: Puzzle, nodes: Nodes, worker: Worker, count: int, limit: int) -> tuple[int, int]:
    """List the children that are known to fit this pass, and those to be judged. Returns both counts."""
    fitting = unjudged = 0
    for parent in range(count):
        node = nodes[np.uint64(worker.parents[parent])]
        robots, waiting = node.robots, _waiting_in(node)
        cells, due, later = cells_of(puzzle, robots), _due_in(waiting, limit), _due_in(waiting, limit + 1)
        worker.waiting[parent], worker.depths[parent] = waiting & ~(due * _UNJUDGED), node.depth + 1
        while due:
            bit = lowest_bit(due)
            slot, direction, due = bit >> 3, bit >> 1 & 3, due & due - 1
            made = slide(puzzle, cells, slot, cell_in(robots, slot), direction)  # if no move, a known state
            child = shifted(robots, slot, made.stop) | bit << _SLIDE_SHIFT | parent << _PARENT_SHIFT
            child |= made.heading << _HEADING_SHIFT | made.met_barrier << _BARRIER_SHIFT
            worker.children[np.uint64(fitting)] = worker.unjudged[np.uint64(unjudged)] = child
            fitting, unjudged = fitting + (~later >> bit & 1), unjudged + (later >> bit & 1)
    return fitting, unjudged


@inlined
def _goal_bound(puzzle: Puzzle, bounds: Matrix, trios: Trios, robots: int) -> int:
    if len(trios):
        return trio_bound(bounds, trios, robots, puzzle.count)
    return pair_bound(bounds, cells_of(puzzle, robots))


@helper
def _least_bound(puzzle: Puzzle, bounds: Matrix, trios: Trios, robots: int) -> int:
    """Over the robots that may finish."""
    least = NEVER
    for slot in goal_slots(puzzle):
        least = min(least, _goal_bound(puzzle, bounds, trios, swapped(robots, slot)))
    return least


@inlined
def _judge(
    puzzle: Puzzle, bounds: Matrix, trios: Trios, worker: Worker, size: int, count: int, limit: int
) -> int:
    """Add the unjudged children that fit this pass to the `size` that do, and let the others wait."""
    for child in worker.unjudged[: count if len(trios) else 0]:
        prefetch_rows(trios, child)
    if puzzle.takers == GOAL_SLOT:  # the usual case is quicker in a loop of its own
        for index in range(count):
            worker.bounds[index] = _goal_bound(puzzle, bounds, trios, worker.unjudged[index])
    else:
        for index in range(count):
            worker.bounds[index] = _least_bound(puzzle, bounds, trios, worker.unjudged[index])
    for index in range(count):
        child = worker.unjudged[index]
        parent = np.uint64(child >> _PARENT_SHIFT)
        estimate = worker.depths[parent] + worker.bounds[index]
        worker.children[np.uint64(size)] = child
        size += estimate <= limit
        worker.waiting[parent] |= _bits_for(estimate, limit) << (child >> _SLIDE_SHIFT & 63)
    return size


@inlined
def _note_waiting(nodes: Nodes, worker: Worker, count: int) -> None:
    for parent in range(count):
        _set_waiting(nodes[np.uint64(worker.parents[parent])], worker.waiting[parent])
        worker.has_seen_waiting |= worker.waiting[parent]


@inlined
def _key_of(puzzle: Puzzle, robots: int) -> int:
    cells = with_helpers_alike(puzzle, robots)
    if puzzle.is_symmetric:
        cells = min(cells, sort_helpers(mirrored(robots)))
    return cells & -SIDE | 1 << CELLS_BITS + cells % SIDE


@inlined
def _keep(worker: Worker, child: int, size: int, is_kept: bool) -> int:
    source, place = np.uint64(child), np.uint64(size)
    worker.children[place], worker.keys[place] = worker.children[source], worker.keys[source]
    return size + is_kept


@inlined
def _drop_known(puzzle: Puzzle, keys: Keys, worker: Worker, count: int) -> int:
    """Only reads the set, which leaves it in the caches of all threads."""
    for child in range(count):
        worker.keys[child] = _key_of(puzzle, worker.children[child])
    for key in worker.keys[:count]:
        prefetch(keys, bucket_of(keys, key & NAMING_BITS))
    size = 0
    for child in range(count):
        key = worker.keys[child]
        held = keys[np.uint64(place_of(keys, key & NAMING_BITS, NAMING_BITS))]
        size = _keep(worker, child, size, held & key != key)
    return size


@inlined
def _add_state(keys: Keys, key: int) -> tuple[bool, bool]:
    """Add a state to the set. Says whether it is new, and whether it took an empty place."""
    while True:
        place = place_of(keys, key & NAMING_BITS, NAMING_BITS)
        held = keys[np.uint64(place)]
        if held == 0 or (held ^ key) & NAMING_BITS == 0:  # or another thread has just taken the place
            if held | key == held:
                return False, False
            if swap_shared(keys, place, held, held | key):
                return True, held == 0


@inlined
def _add_keys(passes: Passes, keys: Keys, worker: Worker, count: int) -> int:
    """Keep the children that no thread has added meanwhile, this one included."""
    for key in worker.keys[:count]:
        prefetch_for_writing(keys, bucket_of(keys, key & NAMING_BITS))
    size = places = 0
    for child in range(count):
        is_new, took_place = _add_state(keys, worker.keys[child])
        size, places = _keep(worker, child, size, is_new), places + took_place
    add_to_field(passes, "keys_used", places)
    return size


@inlined
def _add_nodes(puzzle: Puzzle, passes: Passes, nodes: Nodes, worker: Worker, count: int) -> None:
    first = add_to_field(passes, "size", count)
    for offset in range(count):
        child, node = worker.children[offset], nodes[np.uint64(first + offset)]
        parent, slot = np.uint64(child >> _PARENT_SHIFT), child >> _SLIDE_SHIFT + 3 & 7
        start = cell_in(nodes[np.uint64(worker.parents[parent])].robots, slot)
        node.robots, node.parent, node.depth = child, worker.parents[parent], worker.depths[parent]
        made = SlideEnd(cell_in(child, slot), child >> _HEADING_SHIFT & 3, child >> _BARRIER_SHIFT & 1 == 1)
        _set_waiting(node, _slides_after(puzzle, child, slot, start, made) * _UNJUDGED)
        if (made.stop == puzzle.target) & (puzzle.takers >> slot):
            passes.found = first + offset
    _push_run(worker, first, first + count)


@helper
def _plant_roots(
    puzzle: Puzzle, passes: Passes, nodes: Nodes, keys: Keys, bounds: Matrix, trios: Trios
) -> int:
    """Returns the limit of the first pass."""
    limit = NEVER
    for root in nodes[: passes.size]:
        passes.keys_used += _add_state(keys, _key_of(puzzle, root.robots))[1]
        limit = min(limit, _least_bound(puzzle, bounds, trios, root.robots))
        _set_waiting(root, _every_slide(puzzle, root.robots) * _UNJUDGED)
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


@kernel(int64(*STORE_TYPES, MATRIX_TYPE, int64[::1], int64, from_dtype(WORKER)))
def advance(
    puzzle: Puzzle,
    passes: Passes,
    nodes: Nodes,
    keys: Keys,
    counters: Counters,
    bounds: Matrix,
    trios: Trios,
    alone_until: int,
    worker: Worker,
) -> int:
    """Work on this pass. While the store has fewer than `alone_until` nodes, go on to the next."""
    ending = PASS_OVER
    if not passes.keys_used:
        ending = begin_pass(passes, counters, _plant_roots(puzzle, passes, nodes, keys, bounds, trios))
    limit = passes.limit
    while ending == PASS_OVER:
        if not has_room(passes, keys):
            return FULL
        parents = _gather_parents(passes, nodes, worker, limit)
        children, unjudged = _make_slides(puzzle, nodes, worker, parents, limit)
        children = _judge(puzzle, bounds, trios, worker, children, unjudged, limit)
        _note_waiting(nodes, worker, parents)
        children = _add_keys(passes, keys, worker, _drop_known(puzzle, keys, worker, children))
        _add_nodes(puzzle, passes, nodes, worker, children)
        must_stop = tick(counters, children)
        if is_done(passes):
            return FOUND
        if must_stop:
            return STOPPED
        if not worker.height and passes.cursor <= 0:
            if passes.size >= alone_until:
                break
            limit, worker.has_seen_waiting = limit + 1 if worker.has_seen_waiting else NEVER, 0
            ending = begin_pass(passes, counters, limit)
    return ending
