"""What a watcher sees of a search: the cells that the robots have reached, and the line being tried."""

import numpy as np
from numba import from_dtype, int16, int64, void
from numpy.typing import NDArray

from engines.core import Progress
from engines.core.jit import inlined, kernel
from engines.core.watching import SearchSnapshot
from engines.ricochet.board import CELLS
from engines.ricochet.engine.lines import Lines
from engines.ricochet.engine.packing import cell_in
from engines.ricochet.engine.sliding import PUZZLE, Puzzle, cells_of, slide, step_of
from engines.ricochet.engine.store import NEVER, NO_NODE, NODE, NODES_TYPE, Nodes, Store

Depths = NDArray[np.int16]  # by cell


@inlined
def _note_crossed(puzzle: Puzzle, before: int, slot: int, stop: int, depth: int, crossed: Depths) -> None:
    cell, direction = cell_in(before, slot), 0
    while cell != stop and slide(puzzle, cells_of(puzzle, before), slot, cell, direction).stop != stop:
        direction += 1
    crossed[cell] = min(crossed[cell], depth)
    while cell != stop:
        cell += step_of(direction)
        direction ^= puzzle.turns[slot, cell]
        crossed[cell] = min(crossed[cell], depth)


@kernel(void(from_dtype(PUZZLE), NODES_TYPE, int64, int16[::1], int16[::1]))
def _note_cells(puzzle: Puzzle, nodes: Nodes, first: int, reached: Depths, crossed: Depths) -> None:
    """Note the last slide of each node from `first` on, if its robot may finish."""
    for index in range(first, len(nodes)):
        node = nodes[index]
        before = node.robots if node.parent == NO_NODE else nodes[node.parent].robots
        for slot in range(puzzle.count):
            start, stop = cell_in(before, slot), cell_in(node.robots, slot)
            if puzzle.takers >> slot & 1 and (start != stop or node.parent == NO_NODE):
                reached[stop] = min(reached[stop], node.depth)
                _note_crossed(puzzle, before, slot, stop, node.depth, crossed)


def _by_cell(depths: Depths) -> dict[int, int]:
    return {cell: depth for cell, depth in enumerate(depths.tolist()) if depth != NEVER}


class Sightings:
    """Gathers glimpses of one search. Make it before any of that search's states are counted."""

    def __init__(self, lines: Lines, progress: Progress) -> None:
        self._lines, self._progress = lines, progress
        self._reached, self._crossed = np.full((2, CELLS), NEVER, np.int16)
        self._counted_before, self._noted = progress.states, 0

    def of_store(self, store: Store) -> SearchSnapshot:
        """Kernels store states in batches, which a slow pace counts one by one. Only the counted show."""
        counted = max(1, min(self._progress.states - self._counted_before, int(store.passes["size"])))
        first, self._noted = self._noted, counted
        return self._snapshot(store.nodes[:counted], first, store.path(counted - 1))

    def of_path(self, path: list[int]) -> SearchSnapshot:
        """Depth-first search keeps no store, so its cells are those of the lines that were glimpsed."""
        nodes = [(robots, depth - 1, depth, 0) for depth, robots in enumerate(path)]
        return self._snapshot(np.array(nodes, NODE), 0, path)

    def _snapshot(self, nodes: Nodes, first: int, path: list[int]) -> SearchSnapshot:
        _note_cells(self._lines.puzzle, nodes, first, self._reached, self._crossed)
        line = self._lines.moves_along(path)
        return SearchSnapshot(line=line, reached=_by_cell(self._reached), crossed=_by_cell(self._crossed))
