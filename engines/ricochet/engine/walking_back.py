"""Finds the positions that lie on a shortest solution, one depth at a time from its end.

Before the end the ricochet rule's history is left out, so they may be more than the plain rules can use.
"""

import numpy as np
from numba import from_dtype, int64, void
from numpy.typing import NDArray

from engines.core import Progress
from engines.core.jit import kernel
from engines.ricochet.engine.driving import Explored
from engines.ricochet.engine.history import BUT_TRACK
from engines.ricochet.engine.key_set import WHOLE_KEY, Keys, add_key, empty_keys, has_key
from engines.ricochet.engine.packing import cell_in, shifted, unpack_cells
from engines.ricochet.engine.sliding import PUZZLE, Puzzle, cells_of, slide, with_helpers_alike
from engines.ricochet.engine.store import NODES_TYPE, Nodes

Positions = NDArray[np.int64]  # packed
_CHUNK = 1 << 16  # nodes read between two looks at the stop flag


@kernel(int64(from_dtype(PUZZLE), NODES_TYPE, int64, int64[::1], int64[::1]))
def _find_parents(puzzle: Puzzle, nodes: Nodes, depth: int, children: Keys, parents: Positions) -> int:
    """List the nodes of a depth that lead to one of `children`. Returns how many."""
    count = 0
    for node in nodes:
        if node.depth != depth:
            continue
        robots, is_parent = node.robots, False
        for slot in range(puzzle.count):
            cell = cell_in(robots, slot)
            for direction in range(4):
                stop = slide(puzzle, cells_of(puzzle, robots), slot, cell, direction).stop
                if stop != cell:
                    is_parent |= has_key(children, with_helpers_alike(puzzle, shifted(robots, slot, stop)))
        parents[count] = robots
        count += is_parent
    return count


@kernel(void(from_dtype(PUZZLE), int64[::1], int64[::1]))
def _add_all(puzzle: Puzzle, keys: Keys, positions: Positions) -> None:
    for position in positions:
        add_key(keys, with_helpers_alike(puzzle, position), WHOLE_KEY)


def _set_of(puzzle: Puzzle, positions: Positions) -> Keys:
    keys = empty_keys(4 * len(positions))
    _add_all(puzzle, keys, positions)
    return keys


def cells_on_the_way(explored: Explored, progress: Progress) -> list[set[frozenset[int]]]:
    """Where the robots can stand after each move but the last of a shortest solution."""
    nodes, found, count = explored.store.filled, np.empty(_CHUNK, np.int64), int(explored.puzzle["count"])
    chunks = [nodes[start : start + _CHUNK] for start in range(0, len(nodes), _CHUNK)]
    # Whatever is stored at the last depth has a bound of 0, and so is on the target.
    positions = np.concatenate([chunk["robots"][chunk["depth"] == len(explored.moves)] for chunk in chunks])
    if explored.has_tracks:
        positions = positions[positions & ~BUT_TRACK != 0]
    stages: list[set[frozenset[int]]] = []
    for depth in range(len(explored.moves) - 1, 0, -1):
        children, parents = _set_of(explored.puzzle, positions), []
        for chunk in chunks:
            if progress.stopped_by:
                return []
            parents.append(found[: _find_parents(explored.puzzle, chunk, depth, children, found)].copy())
        positions = np.concatenate(parents)
        stages.append({frozenset(unpack_cells(robots, count)) for robots in positions.tolist()})
    return stages[::-1]
