"""The two kernels behind the ladder's rungs: depth-first, and the passes that `store` describes.

Both try the robots slot by slot, and each robot up, down, left, right.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.core.counters import Counters, is_time_to_tick, report_depth, tick
from engines.core.intrinsics import lowest_bit, prefetch
from engines.core.jit import helper, inlined, kernel
from engines.ricochet.board import CELLS
from engines.ricochet.engine.history import (
    HISTORY,
    KEEP_ORDER,
    TRACKS_TYPE,
    History,
    Tracks,
    has_track_room,
    is_finished,
    is_locked,
    key_of,
    moved,
    takers_in,
)
from engines.ricochet.engine.key_set import WHOLE_KEY, Keys, add_key, bucket_of
from engines.ricochet.engine.packing import cell_in, swapped
from engines.ricochet.engine.pair_bound import MATRIX_TYPE, Matrix, pair_bound
from engines.ricochet.engine.sliding import (
    PUZZLE,
    Puzzle,
    cells_of,
    leg,
    leg_step_by_step,
    obstacles_of,
    past_barriers,
)
from engines.ricochet.engine.store import (
    EXHAUSTED,
    FOUND,
    FULL,
    MOST_CHILDREN,
    NEVER,
    NO_NODE,
    NODES_TYPE,
    OUT_OF_TRACKS,
    PASSES,
    STOPPED,
    TOO_DEEP,
    Nodes,
    Passes,
    has_room,
    is_done,
)

LONGEST_PATH = 1000
NO_PAIRS: Matrix = np.empty((0, 0), np.int16)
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
        ("sorting", np.int64),
        ("bounded", np.int64),
        ("distances", np.int16, CELLS),  # to the target, for a robot that may stop anywhere
        ("children", np.int64, MOST_CHILDREN),  # of the state being expanded
        ("keys", np.int64, MOST_CHILDREN),
    ],
    align=True,
)
Ideas = Any  # one record of IDEAS


@inlined
def _is_on_path(descent: Descent, history: History, robots: int, depth: int) -> bool:
    key_bits = key_of(history, WHOLE_KEY, KEEP_ORDER)
    while depth >= 0 and (descent.path[np.uint64(depth)] ^ robots) & key_bits:
        depth -= 1
    return depth >= 0


@kernel(
    int64(from_dtype(PUZZLE), from_dtype(DESCENT), int64[::1], from_dtype(HISTORY), TRACKS_TYPE, int64, int64)
)
def depth_first(
    puzzle: Puzzle,
    descent: Descent,
    counters: Counters,
    history: History,
    tracks: Tracks,
    depth: int,
    limit: int,
) -> int:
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
        return FOUND if is_finished(puzzle, history, robots) else TOO_DEEP
    ending, cells = EXHAUSTED, cells_of(puzzle, robots)
    for slot in range(puzzle.count):
        start = cell_in(robots, slot)
        for direction in range(4):
            end = leg_step_by_step(puzzle, cells, start, direction)
            made = past_barriers(puzzle, cells, slot, start, direction, end)
            if made.stop == start or is_locked(robots, slot, direction):
                continue
            if not has_track_room(puzzle, history, tracks):
                return OUT_OF_TRACKS
            child = moved(puzzle, history, tracks, robots, slot, direction, made)
            if not _is_on_path(descent, history, child, depth):
                descent.path[depth + 1] = child
                below = depth_first(puzzle, descent, counters, history, tracks, depth + 1, limit)
                if below not in (EXHAUSTED, TOO_DEEP):
                    return below
                ending = TOO_DEEP if below == TOO_DEEP else ending
    return ending


@inlined
def _bound(puzzle: Puzzle, ideas: Ideas, pairs: Matrix, history: History, robots: int) -> int:
    if not (len(pairs) or ideas.bounded):
        return 0
    least, takers = NEVER, takers_in(puzzle, history, robots)
    while takers:
        slot, takers = lowest_bit(takers), takers & takers - 1
        if len(pairs):
            least = min(least, pair_bound(pairs, cells_of(puzzle, swapped(robots, slot))))
        else:
            least = min(least, ideas.distances[cell_in(robots, slot)])
    return least


@inlined
def _list_children(puzzle: Puzzle, ideas: Ideas, history: History, tracks: Tracks, robots: int) -> int:
    """Put a state's children in `ideas.children`, and return how many there are."""
    cells, count = cells_of(puzzle, robots), 0
    for slot in range(puzzle.count):
        cell = cell_in(robots, slot)
        obstacles = obstacles_of(puzzle, cells, cell) if ideas.wall_stops else 0
        for direction in range(4):
            if ideas.wall_stops:
                end = leg(obstacles, cell, direction)
            else:
                end = leg_step_by_step(puzzle, cells, cell, direction)
            made = past_barriers(puzzle, cells, slot, cell, direction, end)
            ideas.children[count] = moved(puzzle, history, tracks, robots, slot, direction, made)
            count += (made.stop != cell) & (not is_locked(robots, slot, direction))
    return count


@helper
def _expand(
    puzzle: Puzzle,
    passes: Passes,
    nodes: Nodes,
    keys: Keys,
    ideas: Ideas,
    pairs: Matrix,
    history: History,
    tracks: Tracks,
) -> None:
    """Store the new children of the node at the cursor that fit this pass, and note when it is due again."""
    node = nodes[passes.cursor]
    depth, node.due, fitting = node.depth + 1, NEVER, 0
    for child in ideas.children[: _list_children(puzzle, ideas, history, tracks, node.robots)]:
        estimate = depth + _bound(puzzle, ideas, pairs, history, child)
        if estimate > passes.limit:
            node.due = min(node.due, estimate)
        elif estimate == passes.limit:
            key = key_of(history, child, ideas.sorting)
            prefetch(keys, bucket_of(keys, key & passes.naming_bits))
            ideas.children[fitting], ideas.keys[fitting], fitting = child, key, fitting + 1
    for index in range(fitting):
        if add_key(keys, ideas.keys[index], passes.naming_bits):
            child, due = ideas.children[index], max(passes.limit, depth + 1)
            new = nodes[passes.size]
            new.robots, new.parent, new.depth, new.due = child, passes.cursor, depth, due
            passes.size = passes.keys_used = passes.size + 1
            if ideas.early_goal and is_finished(puzzle, history, child):
                passes.found = passes.size - 1
                if is_done(passes):
                    return


@kernel(
    int64(
        from_dtype(PUZZLE),
        from_dtype(PASSES),
        NODES_TYPE,
        int64[::1],
        int64[::1],
        from_dtype(IDEAS),
        MATRIX_TYPE,
        from_dtype(HISTORY),
        TRACKS_TYPE,
    )
)
def advance(
    puzzle: Puzzle,
    passes: Passes,
    nodes: Nodes,
    keys: Keys,
    counters: Counters,
    ideas: Ideas,
    pairs: Matrix,
    history: History,
    tracks: Tracks,
) -> int:
    """Breadth-first search, or A* if there is a bound. Nodes are looked at in the order of their storing.

    Without `ideas.early_goal` a state is tested one pass after it was stored, when it is due.
    """
    if not passes.keys_used:
        for root in nodes[: passes.size]:
            passes.keys_used += add_key(keys, key_of(history, root.robots, ideas.sorting), passes.naming_bits)
    while has_room(passes, keys):
        size_before, end = passes.size, passes.cursor + _LONGEST_SCAN
        while passes.cursor < min(end, passes.size) and has_room(passes, keys) and not is_done(passes):
            if not has_track_room(puzzle, history, tracks):
                tick(counters, passes.size - size_before)
                return OUT_OF_TRACKS
            node = nodes[passes.cursor]
            if node.due == passes.limit:
                if not ideas.early_goal and is_finished(puzzle, history, node.robots):
                    passes.found = passes.cursor
                elif passes.limit <= passes.deepest:
                    _expand(puzzle, passes, nodes, keys, ideas, pairs, history, tracks)
            passes.next_limit = min(passes.next_limit, node.due)
            passes.cursor += 1
        must_stop, is_pass_over = tick(counters, passes.size - size_before), passes.cursor == passes.size
        if is_done(passes) or (is_pass_over and passes.found != NO_NODE):
            return FOUND
        if must_stop:
            return STOPPED
        if is_pass_over:
            if passes.limit > passes.deepest:
                return TOO_DEEP
            passes.limit, passes.next_limit, passes.cursor = passes.next_limit, NEVER, 0
            if passes.limit >= NEVER:
                return EXHAUSTED
            if passes.limit > passes.deepest and ideas.early_goal:
                return TOO_DEEP
            report_depth(counters, min(passes.limit, passes.deepest))
    return FULL
