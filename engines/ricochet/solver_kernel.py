"""A* with the pair bound, in the passes that `store` describes. Slot 0 holds the goal robot.

Nearly every look at the set of keys misses the processor's cache. So children are gathered in a
batch, their places are prefetched together, and only then are they looked up.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.core.counters import Counters, report_depth, tick
from engines.core.intrinsics import prefetch, shift_right
from engines.core.jit import inlined, kernel
from engines.ricochet.key_set import Keys, add_key, bucket_of, has_key
from engines.ricochet.packing import SLOTS, cell_in, sort_helpers
from engines.ricochet.pair_bound import MATRIX_TYPE, Matrix
from engines.ricochet.sliding import (
    PUZZLE,
    Cells,
    Puzzle,
    cells_of,
    has_finished,
    is_locked,
    moved,
    obstacles_of,
    slide,
)
from engines.ricochet.store import (
    EXHAUSTED,
    FOUND,
    FULL,
    MOST_CHILDREN,
    NEVER,
    NO_NODE,
    NODES_TYPE,
    PASSES,
    STOPPED,
    TOO_DEEP,
    Nodes,
    Passes,
    write_node,
)

_BATCH_SIZE = 64
_BATCH_ROOM = _BATCH_SIZE + MOST_CHILDREN  # the last node expanded may overfill it
_LONGEST_SCAN = 4096  # nodes looked at for one batch, so that a stop is seen even when few are due

_DIRECTION_SHIFT, _SLOT_SHIFT, _PARENT_SHIFT = 8, 16, 24  # a byte for each field of a slide
_BYTE = 255

BATCH = np.dtype(
    [
        ("finishes_pass", np.int64),  # whether to go on to the end of the pass that finds a solution
        ("older", np.int64),  # how many nodes of earlier passes are still to be looked at
        ("slides", np.int64, _BATCH_ROOM),  # each a parent's index, a slot, a direction and a stop
        ("robots", np.int64, _BATCH_ROOM),
        ("keys", np.int64, _BATCH_ROOM),
    ],
    align=True,
)
Batch = Any  # one record of BATCH


@inlined
def _least_two(bounds: Matrix, goal: int, cells: Cells) -> tuple[int, int]:
    """The two lowest bounds among the helpers."""
    least = second = NEVER
    for slot in range(1, SLOTS):
        bound = bounds[goal, cells[slot]]
        least, second = min(least, bound), min(second, max(least, bound))
    return least, second


@inlined
def _offer(batch: Batch, size: int, mover: int, direction: int, stop: int, is_wanted: bool) -> int:
    """Write a slide in any case and keep it by counting it, since a branch here could not be predicted."""
    place = np.uint64(size)  # unsigned, to spare the test for a negative index
    batch.slides[place] = mover | direction << _DIRECTION_SHIFT | stop
    return size + is_wanted


@inlined
def _gather_goal_slides(
    puzzle: Puzzle, bounds: Matrix, batch: Batch, size: int, index: int, robots: int, wanted: int
) -> tuple[int, int]:
    """Add the slides that leave a bound of `wanted`. Returns the batch's size and the next higher bound."""
    cells, higher = cells_of(puzzle, robots), NEVER
    obstacles = obstacles_of(puzzle, cells, cells[0])
    for direction in range(4):
        stop = slide(obstacles, cells[0], direction)
        bound = _least_two(bounds, stop, cells)[0]
        is_wanted = (stop != cells[0]) & (bound == wanted)
        size = _offer(batch, size, index << _PARENT_SHIFT, direction, stop, is_wanted)
        higher = min(higher, bound if bound > wanted else NEVER)
    return size, higher


@inlined
def _gather_helper_slides(
    puzzle: Puzzle, bounds: Matrix, batch: Batch, size: int, index: int, robots: int, wanted: int
) -> tuple[int, int]:
    """The same for the helpers. A slide moves a helper's own bound by at most one, so many need no look."""
    cells, higher = cells_of(puzzle, robots), NEVER
    least, second = _least_two(bounds, cells[0], cells)
    for slot in range(1, puzzle.count):
        cell = cell_in(robots, slot)
        own = bounds[cells[0], cell]
        others = second if own == least else least
        lowest, highest = min(others, own - 1), min(others, own + 1)
        higher = min(higher, max(lowest, wanted + 1) if highest > wanted else NEVER)
        if lowest <= wanted <= highest:
            obstacles, mover = obstacles_of(puzzle, cells, cell), index << _PARENT_SHIFT | slot << _SLOT_SHIFT
            for direction in range(4):
                stop = slide(obstacles, cell, direction)
                bound = min(others, bounds[cells[0], stop])
                size = _offer(batch, size, mover, direction, stop, (stop != cell) & (bound == wanted))
    return size, higher


@inlined
def _fill_batch(puzzle: Puzzle, passes: Passes, nodes: Nodes, bounds: Matrix, batch: Batch) -> int:
    """Expand the nodes that are due: this pass's own first, then the older from the newest down."""
    size = 0
    for _ in range(_LONGEST_SCAN):
        if passes.cursor < passes.size:
            index = passes.cursor
            passes.cursor += 1
        elif batch.older > 0:
            batch.older -= 1
            index = batch.older
        else:
            break
        node = nodes[index]
        if node.due == passes.limit:
            robots, depth = node.robots, node.depth + 1
            wanted = passes.limit - depth
            size, by_goal = _gather_goal_slides(puzzle, bounds, batch, size, index, robots, wanted)
            size, by_helper = _gather_helper_slides(puzzle, bounds, batch, size, index, robots, wanted)
            node.due = depth + min(by_goal, by_helper)
        passes.next_limit = min(passes.next_limit, node.due)
        if size >= _BATCH_SIZE:
            break
    return size


@inlined
def _play_batch(puzzle: Puzzle, nodes: Nodes, keys: Keys, batch: Batch, size: int) -> None:
    """Turn slides into children. A forbidden one gives its parent, which is then found to be known."""
    for child in range(size):
        fields = batch.slides[child]
        robots = nodes[shift_right(fields, _PARENT_SHIFT)].robots
        slot, direction = fields >> _SLOT_SHIFT & _BYTE, fields >> _DIRECTION_SHIFT & _BYTE
        if not (puzzle.history and is_locked(robots, slot, direction)):
            robots = moved(puzzle, robots, slot, direction, fields & _BYTE)
        batch.robots[child], batch.keys[child] = robots, sort_helpers(robots)
        prefetch(keys, bucket_of(keys, batch.keys[child]))


@inlined
def _store_batch(puzzle: Puzzle, passes: Passes, nodes: Nodes, keys: Keys, batch: Batch, size: int) -> None:
    """Append the children that are new. As in `_offer`, the others are written and then overwritten."""
    for child in range(size):
        robots, parent = batch.robots[child], shift_right(batch.slides[child], _PARENT_SHIFT)
        write_node(nodes[passes.size], robots, parent, nodes[parent].depth + 1, passes.limit)
        is_new = add_key(keys, batch.keys[child])
        if has_finished(puzzle, robots, 0) and is_new:
            passes.found = passes.size
        passes.size += is_new


@kernel(
    int64(
        from_dtype(PUZZLE),
        from_dtype(PASSES),
        NODES_TYPE,
        int64[::1],
        int64[::1],
        MATRIX_TYPE,
        from_dtype(BATCH),
    )
)
def advance(
    puzzle: Puzzle, passes: Passes, nodes: Nodes, keys: Keys, counters: Counters, bounds: Matrix, batch: Batch
) -> int:
    """Search until there is a reason to return. After FULL, grow the store and call again."""
    while passes.size + _BATCH_ROOM <= len(nodes):
        size_before, slides = passes.size, _fill_batch(puzzle, passes, nodes, bounds, batch)
        _play_batch(puzzle, nodes, keys, batch, slides)
        _store_batch(puzzle, passes, nodes, keys, batch, slides)
        must_stop = tick(counters, passes.size - size_before)
        is_pass_over = passes.cursor == passes.size and batch.older == 0
        if passes.found != NO_NODE and (is_pass_over or not batch.finishes_pass):
            return FOUND
        if must_stop:
            return STOPPED
        if is_pass_over:
            passes.limit, passes.next_limit, batch.older = passes.next_limit, NEVER, passes.size
            if passes.limit >= NEVER:
                return EXHAUSTED
            if passes.limit > passes.deepest:
                return TOO_DEEP
            report_depth(counters, passes.limit)
    return FULL


@kernel(int64(from_dtype(PUZZLE), NODES_TYPE, int64, int64[::1], NODES_TYPE))
def find_parents(puzzle: Puzzle, nodes: Nodes, depth: int, children: Keys, parents: Nodes) -> int:
    """Copy the nodes of a depth that finish in a move or lead to one of `children`. Returns how many."""
    count = 0
    for index in range(len(nodes)):
        if nodes[index].depth != depth:
            continue
        robots, is_parent = nodes[index].robots, False
        for slot in range(puzzle.count):
            cell = cell_in(robots, slot)
            obstacles = obstacles_of(puzzle, cells_of(puzzle, robots), cell)
            for direction in range(4):
                stop = slide(obstacles, cell, direction)
                if stop != cell and not is_locked(robots, slot, direction):
                    child = moved(puzzle, robots, slot, direction, stop)
                    is_parent |= has_finished(puzzle, child, 0) | has_key(children, sort_helpers(child))
        parents[count].robots = robots
        count += is_parent
    return count
