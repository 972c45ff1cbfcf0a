"""A* in the passes that `store` describes, which threads may share. Slot 0 holds the goal robot.

A node has a bit for each slide that it has yet to try. A key stands for up to 16 states: it is named by
the helpers' cells and the goal robot's row, and has a bit for each column that the goal robot has reached.

The work goes in batches, one step at a time for the whole batch, so that reads from memory overlap. A
choice that the processor could not predict is made by writing an entry in any case, and counting it or not.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.core.counters import Counters, report_depth, tick
from engines.core.intrinsics import add_to_field, lowest_bit, prefetch, swap_shared
from engines.core.jit import helper, inlined, kernel
from engines.ricochet.board import CELLS, SIDE
from engines.ricochet.commuting import every_slide, slides_after
from engines.ricochet.key_set import Keys, bucket_of, place_of
from engines.ricochet.packing import ALL_CELLS, CELLS_BITS, cell_in, mirrored, shifted, sort_helpers
from engines.ricochet.pair_bound import MATRIX_TYPE, Matrix, pair_bound
from engines.ricochet.sliding import PUZZLE, Puzzle, cells_of, obstacles_of, slide
from engines.ricochet.store import (
    EXHAUSTED,
    FOUND,
    FULL,
    MOST_CHILDREN,
    NEVER,
    NO_NODE,
    NODES_TYPE,
    PASS_OVER,
    PASSES,
    STOPPED,
    TOO_DEEP,
    Nodes,
    Passes,
    has_room,
    is_done,
    write_node,
)
from engines.ricochet.trio_bound import Trios, trio_bound

NAMING_BITS = ALL_CELLS
_BATCH_NODES = 64
BATCH_CHILDREN = _BATCH_NODES * MOST_CHILDREN
_CLAIM = 512  # nodes of earlier passes that a thread takes at a time
_LONGEST_SCAN = 16  # runs looked at for one batch, so that a stop is seen even when few nodes are due
_MOST_RUNS = 3 * CELLS + 2  # each run's bounds are lower than those of the one below it

WORKER = np.dtype(
    [
        ("next_limit", np.int64),  # the earliest that any node that it has seen in this pass is due again
        ("height", np.int64),  # of the stack of runs
        ("runs", np.int32, (_MOST_RUNS, 2)),  # of nodes still to be looked at: the first, and the end
        ("due", np.int64, _BATCH_NODES),
        ("children", np.int64, BATCH_CHILDREN),  # their cells, under the number of the slide
        ("parents", np.int64, BATCH_CHILDREN),
        ("keys", np.int64, BATCH_CHILDREN),
    ],
    align=True,
)
Worker = Any  # one record of WORKER


@inlined
def _push_run(worker: Worker, first: int, end: int) -> None:
    worker.runs[worker.height, 0], worker.runs[worker.height, 1] = first, end
    worker.height += first < end


@inlined
def _gather_due(passes: Passes, nodes: Nodes, worker: Worker, limit: int) -> int:
    """The newest first: this thread's own nodes, then those of earlier passes."""
    count, next_limit = 0, worker.next_limit
    for _ in range(_LONGEST_SCAN):
        if not worker.height:
            end = add_to_field(passes, "cursor", -_CLAIM)
            _push_run(worker, max(end - _CLAIM, 0), max(end, 0))
        if count == _BATCH_NODES or not worker.height:
            break
        worker.height -= 1
        first, end = worker.runs[worker.height, 0], worker.runs[worker.height, 1]
        while end > first and count < _BATCH_NODES:
            end -= 1
            due = nodes[np.uint64(end)].due
            worker.due[np.uint64(count)] = end
            count += due == limit
            next_limit = min(next_limit, due if due != limit else NEVER)
        _push_run(worker, first, end)
    worker.next_limit = next_limit
    return count


@inlined
def _expand(
    puzzle: Puzzle, nodes: Nodes, bounds: Matrix, trios: Trios, worker: Worker, count: int, limit: int
) -> int:
    """List the children that fit this pass, and note when each node is due again."""
    size = 0
    for index in worker.due[:count]:
        node = nodes[np.uint64(index)]
        robots, depth, due = node.robots, node.depth + 1, NEVER
        cells, untried = cells_of(puzzle, robots), robots >> CELLS_BITS
        while untried:
            number = lowest_bit(untried)
            untried &= untried - 1
            cell = cell_in(robots, number >> 2)
            child = shifted(robots, number >> 2, slide(obstacles_of(puzzle, cells, cell), cell, number & 3))
            if len(trios):
                estimate = depth + trio_bound(bounds, trios, child, puzzle.count)
            else:
                estimate = depth + pair_bound(bounds, cells_of(puzzle, child))
            worker.children[np.uint64(size)] = child | number << CELLS_BITS
            worker.parents[np.uint64(size)] = index
            fits = estimate <= limit
            size += fits
            robots ^= fits << CELLS_BITS + number
            due = min(due, NEVER if fits else estimate)
        node.robots, node.due = robots, due
        worker.next_limit = min(worker.next_limit, due)
    return size


@inlined
def _key_of(puzzle: Puzzle, robots: int) -> int:
    cells = sort_helpers(robots)
    if puzzle.is_symmetric:
        cells = min(cells, sort_helpers(mirrored(robots)))
    return cells & -SIDE | 1 << CELLS_BITS + cells % SIDE


@inlined
def _keep(worker: Worker, child: int, size: int, is_kept: bool) -> int:
    source, place = np.uint64(child), np.uint64(size)
    worker.children[place], worker.parents[place] = worker.children[source], worker.parents[source]
    worker.keys[place] = worker.keys[source]
    return size + is_kept


@inlined
def _drop_known(puzzle: Puzzle, keys: Keys, worker: Worker, count: int) -> int:
    """Only reads the set, which leaves it in the caches of all threads."""
    for child in range(count):
        worker.keys[child] = _key_of(puzzle, worker.children[child])
        prefetch(keys, bucket_of(keys, worker.keys[child] & NAMING_BITS))
    size = 0
    for child in range(count):
        key = worker.keys[child]
        held = keys[np.uint64(place_of(keys, key & NAMING_BITS, NAMING_BITS))]
        size = _keep(worker, child, size, held & key != key)
    return size


@inlined
def _claim(keys: Keys, key: int) -> tuple[bool, bool]:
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
    size = places = 0
    for child in range(count):
        is_new, took_place = _claim(keys, worker.keys[child])
        size, places = _keep(worker, child, size, is_new), places + took_place
    add_to_field(passes, "keys_used", places)
    return size


@inlined
def _add_nodes(puzzle: Puzzle, passes: Passes, nodes: Nodes, worker: Worker, count: int, limit: int) -> None:
    first = add_to_field(passes, "size", count)
    for child in range(count):
        robots, number = worker.children[child] & ALL_CELLS, worker.children[child] >> CELLS_BITS
        parent = nodes[np.uint64(worker.parents[child])]
        slides = slides_after(puzzle, robots, number >> 2, number & 3, cell_in(parent.robots, number >> 2))
        write_node(
            nodes[first + child],
            robots | slides << CELLS_BITS,
            worker.parents[child],
            parent.depth + 1,
            limit,
        )
        if cell_in(robots, 0) == puzzle.target:
            passes.found = first + child
    _push_run(worker, first, first + count)


@helper
def _plant_roots(puzzle: Puzzle, passes: Passes, nodes: Nodes, keys: Keys) -> None:
    for root in nodes[: passes.size]:
        passes.keys_used += _claim(keys, _key_of(puzzle, root.robots))[1]
        root.robots |= every_slide(puzzle, root.robots) << CELLS_BITS
    passes.cursor = passes.size


@kernel(int64(from_dtype(PASSES), int64[::1], int64))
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


@kernel(
    int64(
        from_dtype(PUZZLE),
        from_dtype(PASSES),
        NODES_TYPE,
        int64[::1],
        int64[::1],
        MATRIX_TYPE,
        int64[::1],
        int64,
        from_dtype(WORKER),
    )
)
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
    if not passes.keys_used:
        _plant_roots(puzzle, passes, nodes, keys)
    limit = passes.limit
    while has_room(passes, keys):
        due = _gather_due(passes, nodes, worker, limit)
        children = _expand(puzzle, nodes, bounds, trios, worker, due, limit)
        new = _add_keys(passes, keys, worker, _drop_known(puzzle, keys, worker, children))
        _add_nodes(puzzle, passes, nodes, worker, new, limit)
        must_stop = tick(counters, new)
        if is_done(passes):
            return FOUND
        if must_stop:
            return STOPPED
        if not worker.height and passes.cursor <= 0:
            if passes.size >= alone_until:
                return PASS_OVER
            limit, worker.next_limit = worker.next_limit, NEVER
            ending = begin_pass(passes, counters, limit)
            if ending != PASS_OVER:
                return ending
    return FULL
