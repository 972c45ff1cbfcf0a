"""The two kernels behind the ladder's rungs: depth-first, and the passes that `store` describes.

Both try the robots slot by slot, and each robot up, down, left, right.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.core.counters import Counters, is_time_to_tick, report_depth, tick
from engines.core.intrinsics import prefetch
from engines.core.jit import helper, inlined, kernel
from engines.ricochet.board import CELLS
from engines.ricochet.key_set import Keys, add_key, bucket_of
from engines.ricochet.packing import cell_in
from engines.ricochet.sliding import (
    PUZZLE,
    Puzzle,
    cells_of,
    find_wall_obstacles,
    has_finished,
    is_locked,
    moved,
    obstacles_of,
    slide,
    step_by_step,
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
    key_of,
    write_node,
)

LONGEST_PATH = 1000
_LONGEST_SCAN = 256  # nodes between two ticks; each adds a few states

DESCENT = np.dtype(
    [
        ("states", np.int64),  # not yet reported
        ("unwatched", np.int64),  # states that may go by with no look at the counters
        ("ticked_at", np.int64),  # the depth of the tick under way
        ("path", np.int64, LONGEST_PATH + 1),
    ],
    align=True,
)
Descent = Any  # one record of DESCENT

IDEAS = np.dtype(
    [
        ("early_goal", np.int64),
        ("wall_stops", np.int64),
        ("bounded", np.int64),
        ("distances", np.int16, CELLS),  # to the target, for a robot that may stop anywhere
        ("children", np.int64, MOST_CHILDREN),  # of the state being expanded
    ],
    align=True,
)
Ideas = Any  # one record of IDEAS


@inlined
def _is_finished(puzzle: Puzzle, robots: int) -> bool:
    is_finished = False
    for slot in range(puzzle.count):
        is_finished |= has_finished(puzzle, robots, slot) and puzzle.takers >> slot & 1 == 1
    return is_finished


@inlined
def _is_on_path(descent: Descent, robots: int, depth: int) -> bool:
    while depth >= 0 and descent.path[depth] != robots:
        depth -= 1
    return depth >= 0


@kernel(int64(from_dtype(PUZZLE), from_dtype(DESCENT), int64[::1], int64, int64))
def depth_first(puzzle: Puzzle, descent: Descent, counters: Counters, depth: int, limit: int) -> int:
    """Search below `path[depth]`. After FOUND, `path` holds a solution of `limit` moves."""
    descent.states += 1
    if descent.states >= descent.unwatched and is_time_to_tick(counters, descent.states):
        descent.ticked_at = depth
        must_stop = tick(counters, descent.states)
        descent.states = descent.ticked_at = 0
        if must_stop:
            return STOPPED
    robots = descent.path[depth]
    if depth == limit:
        return FOUND if _is_finished(puzzle, robots) else TOO_DEEP
    ending = EXHAUSTED
    for slot in range(puzzle.count):
        for direction in range(4):
            stop = step_by_step(puzzle, cells_of(puzzle, robots), cell_in(robots, slot), direction)
            child = moved(puzzle, robots, slot, direction, stop)
            is_legal = stop != cell_in(robots, slot) and not is_locked(robots, slot, direction)
            if is_legal and not _is_on_path(descent, child, depth):
                descent.path[depth + 1] = child
                below = depth_first(puzzle, descent, counters, depth + 1, limit)
                if below in (FOUND, STOPPED):
                    return below
                ending = TOO_DEEP if below == TOO_DEEP else ending
    return ending


@inlined
def _bound(puzzle: Puzzle, ideas: Ideas, robots: int) -> int:
    if not ideas.bounded:
        return 0
    least = NEVER
    for slot in range(puzzle.count):
        if puzzle.takers >> slot & 1:
            least = min(least, ideas.distances[cell_in(robots, slot)])
    return least


@inlined
def _list_children(puzzle: Puzzle, ideas: Ideas, robots: int) -> int:
    """Put a state's children in `ideas.children`, and return how many there are."""
    cells, count = cells_of(puzzle, robots), 0
    for slot in range(puzzle.count):
        cell = cell_in(robots, slot)
        obstacles = obstacles_of(puzzle, cells, cell) if ideas.wall_stops else 0
        for direction in range(4):
            if ideas.wall_stops:
                stop = slide(obstacles, cell, direction)
            else:
                stop = step_by_step(puzzle, cells, cell, direction)
            ideas.children[count] = moved(puzzle, robots, slot, direction, stop)
            count += (stop != cell) & (not is_locked(robots, slot, direction))
    return count


@helper
def _expand(puzzle: Puzzle, passes: Passes, nodes: Nodes, keys: Keys, ideas: Ideas, index: int) -> None:
    """Store the new children that fit this pass, and note when the node is due again."""
    node = nodes[index]
    children, depth = ideas.children[: _list_children(puzzle, ideas, node.robots)], node.depth + 1
    for child in children:
        prefetch(keys, bucket_of(keys, key_of(child, passes.sorting)))
    node.due = NEVER
    for child in children:
        estimate = depth + _bound(puzzle, ideas, child)
        if estimate > passes.limit:
            node.due = min(node.due, estimate)
        elif estimate == passes.limit and add_key(keys, key_of(child, passes.sorting)):
            write_node(nodes[passes.size], child, index, depth, max(estimate, depth + 1))
            passes.size += 1
            if ideas.early_goal and _is_finished(puzzle, child):
                passes.found = passes.size - 1
                return


@helper
def _scan(puzzle: Puzzle, passes: Passes, nodes: Nodes, keys: Keys, ideas: Ideas) -> None:
    """Look at the next few nodes of this pass, in the order in which they were stored."""
    for _ in range(_LONGEST_SCAN):
        is_full = passes.size + MOST_CHILDREN > len(nodes)
        if is_full or passes.cursor == passes.size or passes.found != NO_NODE:
            return
        node = nodes[passes.cursor]
        if node.due == passes.limit:
            if not ideas.early_goal and _is_finished(puzzle, node.robots):
                passes.found = passes.cursor
            elif passes.limit <= passes.deepest:
                _expand(puzzle, passes, nodes, keys, ideas, passes.cursor)
        passes.next_limit = min(passes.next_limit, node.due)
        passes.cursor += 1


@kernel(int64(from_dtype(PUZZLE), from_dtype(PASSES), NODES_TYPE, int64[::1], int64[::1], from_dtype(IDEAS)))
def advance(
    puzzle: Puzzle, passes: Passes, nodes: Nodes, keys: Keys, counters: Counters, ideas: Ideas
) -> int:
    """Breadth-first search, or A* if `ideas.bounded`. After FULL, grow the store and call again.

    Without `ideas.early_goal` a state is tested one pass after it was stored, when it is due.
    """
    find_wall_obstacles(puzzle)
    while passes.size + MOST_CHILDREN <= len(nodes):
        size_before = passes.size
        _scan(puzzle, passes, nodes, keys, ideas)
        must_stop = tick(counters, passes.size - size_before)
        if passes.found != NO_NODE:
            return FOUND
        if must_stop:
            return STOPPED
        if passes.cursor == passes.size:
            if passes.limit > passes.deepest:
                return TOO_DEEP
            passes.limit, passes.next_limit, passes.cursor = passes.next_limit, NEVER, 0
            if passes.limit >= NEVER:
                return EXHAUSTED
            if passes.limit > passes.deepest and ideas.early_goal:
                return TOO_DEEP
            report_depth(counters, min(passes.limit, passes.deepest))
    return FULL
