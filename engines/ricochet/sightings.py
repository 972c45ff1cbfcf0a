"""What a watcher sees of a search: the cells that the robots have reached, and the line being tried."""

import numpy as np
from numba import from_dtype, int16, void
from numpy.typing import NDArray

from engines.core import Progress
from engines.core.jit import kernel
from engines.core.watching import Glimpse
from engines.ricochet.board import CELLS
from engines.ricochet.packing import cell_in, moves_along
from engines.ricochet.rules import State
from engines.ricochet.sliding import PUZZLE, Puzzle
from engines.ricochet.store import NEVER, NODE, NODES_TYPE, Nodes, Store


@kernel(void(from_dtype(PUZZLE), NODES_TYPE, int16[:, ::1]))
def _note_cells(puzzle: Puzzle, nodes: Nodes, depths: NDArray[np.int16]) -> None:
    for index in range(len(nodes)):
        for slot in range(puzzle.count):
            may_finish, cell = puzzle.takers >> slot & 1, cell_in(nodes[index].robots, slot)
            depths[may_finish, cell] = min(depths[may_finish, cell], nodes[index].depth)


class Sightings:
    """Gathers glimpses of one search. Make it before any of that search's states are counted."""

    def __init__(self, state: State, puzzle: Puzzle, progress: Progress) -> None:
        self._state, self._puzzle, self._progress = state, puzzle, progress
        self._depths = np.full((2, CELLS), NEVER, np.int16)  # for helpers, then for robots that may finish
        self._counted_before, self._noted = progress.states, 0

    def of_store(self, store: Store) -> Glimpse:
        """Kernels store states in batches, which a slow pace counts one by one. Only the counted show."""
        counted = max(1, min(self._progress.states - self._counted_before, int(store.passes["size"])))
        fresh, self._noted = store.nodes[self._noted : counted], counted
        return self._glimpse(fresh, store.path(counted - 1))

    def of_path(self, path: list[int]) -> Glimpse:
        """Depth-first search keeps no store, so its cells are those of the lines that were glimpsed."""
        return self._glimpse(
            np.array([(robots, 0, depth, 0) for depth, robots in enumerate(path)], NODE), path
        )

    def _glimpse(self, fresh: Nodes, path: list[int]) -> Glimpse:
        _note_cells(self._puzzle, fresh, self._depths)
        helpers, finishers = (
            {cell: depth for cell, depth in enumerate(row) if depth != NEVER} for row in self._depths.tolist()
        )
        return Glimpse(line=moves_along(self._state, path), reached=finishers, reached_by_helpers=helpers)
