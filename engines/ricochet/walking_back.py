"""Finds the positions that lie on a shortest solution, one depth at a time from its end.

The ricochet rule's history is left out, so these may be more than the plain rules can pass through.
"""

import numpy as np
from numba import from_dtype, int64, void
from numpy.typing import NDArray

from engines.core.jit import kernel
from engines.ricochet.key_set import WHOLE_KEY, Keys, add_key, empty_keys, has_key
from engines.ricochet.packing import cell_in, shifted, sort_helpers
from engines.ricochet.sliding import PUZZLE, Puzzle, cells_of, obstacles_of, slide
from engines.ricochet.store import NODES_TYPE, Nodes

Positions = NDArray[np.int64]  # packed, with the helpers sorted


@kernel(int64(from_dtype(PUZZLE), NODES_TYPE, int64, int64[::1], int64[::1]))
def find_parents(puzzle: Puzzle, nodes: Nodes, depth: int, children: Keys, parents: Positions) -> int:
    """List the nodes of a depth that lead to one of `children`, or onto the target. Returns how many."""
    count = 0
    for node in nodes:
        if node.depth != depth:
            continue
        robots, is_parent = node.robots, False
        for slot in range(puzzle.count):
            cell = cell_in(robots, slot)
            obstacles = obstacles_of(puzzle, cells_of(puzzle, robots), cell)
            for direction in range(4):
                stop = slide(obstacles, cell, direction)
                if stop != cell:
                    is_parent |= slot == 0 and stop == puzzle.target
                    is_parent |= has_key(children, sort_helpers(shifted(robots, slot, stop)))
        parents[count] = sort_helpers(robots)
        count += is_parent
    return count


@kernel(void(int64[::1], int64[::1]))
def _add_all(keys: Keys, positions: Positions) -> None:
    for position in positions:
        add_key(keys, position, WHOLE_KEY)


def set_of(positions: Positions) -> Keys:
    keys = empty_keys(4 * len(positions))
    _add_all(keys, positions)
    return keys
