"""What every search works on: the board as a graph of regions, each a connected patch of one colour.

Region 0 is the cleared area, and the rest are numbered breadth first from it. A flood therefore only ever
concerns a narrow band of numbers.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64, uint8, void
from numpy.typing import NDArray

from engines.colorwalk.rules import CLEARED, DIGITS, LONGEST_SIDE, MOST_COLOURS, State
from engines.core.jit import helper, inlined, kernel, record

MOST_REGIONS = LONGEST_SIDE**2
MOST_WORDS = (MOST_REGIONS + MOST_COLOURS) // 64 + 1
_MOST_EDGES = 4 * MOST_REGIONS

GRAPH = record(
    regions=np.int64,
    colours=np.int64,
    of_colour=(np.int64, (MOST_COLOURS + 1, MOST_WORDS)),  # each colour's regions, as a bitset
    last_of_colour=(np.uint16, MOST_COLOURS + 1),  # 0 if it has none
    # By region:
    colour=(np.uint8, MOST_REGIONS),
    size=(np.uint16, MOST_REGIONS),
    previous_of_colour=(np.uint16, MOST_REGIONS),
    witness=(np.uint16, MOST_REGIONS),  # see `_name_witnesses`
    rear=(np.uint16, MOST_REGIONS + 1),  # no region from this one on has a lower neighbour
    horizon=(np.uint16, MOST_REGIONS + 1),  # all neighbours of the regions before this one are lower
    first_edge=(np.uint16, MOST_REGIONS + 1),
    # By edge, each way:
    target=(np.uint16, _MOST_EDGES),
    contact=(np.uint16, _MOST_EDGES),  # how many sides of cells the two regions share
)
Graph = Any  # one record of GRAPH
GRAPH_TYPE = from_dtype(GRAPH)

_Integers = NDArray[np.int64]
_Grid = NDArray[np.uint8]  # each cell's colour, inside a frame
_FRAME = 255
_UNSEEN = -1
_COLOUR_OF_MARK = bytes.maketrans((CLEARED + DIGITS).encode(), bytes(range(MOST_COLOURS + 1)))


@helper
def _add_region(
    graph: Graph, grid: _Grid, stride: int, region_of: _Integers, queue: _Integers, end: int
) -> int:
    """Make a region around the cell at `queue[end]`, queue its cells, and return the queue's new end."""
    region, colour, start = graph.regions, grid[queue[end]], end
    region_of[queue[start]] = region
    at, end = start, end + 1
    while at < end:
        for step in (-stride, -1, 1, stride):
            beside = queue[at] + step
            if grid[beside] == colour and region_of[beside] == _UNSEEN:
                region_of[beside] = region
                queue[end] = beside
                end += 1
        at += 1
    graph.regions += 1
    graph.colour[region] = colour
    graph.size[region] = end - start
    graph.of_colour[colour, region >> 6] |= 1 << (region & 63)
    graph.previous_of_colour[region] = graph.last_of_colour[colour]
    graph.last_of_colour[colour] = region
    return end


@inlined
def _add_contact(graph: Graph, region: int, neighbour: int, edge_to: _Integers) -> None:
    """`region` is the last one with edges, and `edge_to` has the latest edge into each region."""
    if edge_to[neighbour] < graph.first_edge[region]:
        edge = edge_to[neighbour] = graph.first_edge[region + 1]
        graph.first_edge[region + 1] += 1
        graph.target[edge] = neighbour
    graph.contact[edge_to[neighbour]] += 1


@helper
def _name_witnesses(graph: Graph, colours_around: _Integers) -> None:
    """A region's witness is the farthest of its colour that touches no colour that it does not; else 0."""
    for region in range(graph.regions):
        colours_around[region] = 0
        for edge in range(graph.first_edge[region], graph.first_edge[region + 1]):
            colours_around[region] |= 1 << graph.colour[graph.target[edge]]
    for region in range(graph.regions):
        other = graph.last_of_colour[graph.colour[region]]
        while colours_around[other] & ~colours_around[region]:
            other = graph.previous_of_colour[other]
        graph.witness[region] = other if other > region else 0


@kernel(void(GRAPH_TYPE, uint8[::1], int64, int64, int64[:, ::1]))
def _build(graph: Graph, grid: _Grid, stride: int, first: int, scratch: _Integers) -> None:
    region_of, queue, edge_to = scratch[0], scratch[1], scratch[2]
    queue[0] = first
    end = _add_region(graph, grid, stride, region_of, queue, 0)
    region = start = 0
    while region < graph.regions:
        graph.first_edge[region + 1] = graph.first_edge[region]
        for cell in queue[start : start + graph.size[region]]:
            for beside in (cell - stride, cell - 1, cell + 1, cell + stride):
                if grid[beside] == _FRAME or region_of[beside] == region:
                    continue
                if region_of[beside] == _UNSEEN:
                    graph.rear[graph.regions] = region
                    queue[end] = beside
                    end = _add_region(graph, grid, stride, region_of, queue, end)
                _add_contact(graph, region, region_of[beside], edge_to)
        start += graph.size[region]
        region += 1
        graph.horizon[region] = graph.regions
    graph.rear[region] = region
    _name_witnesses(graph, queue)


def graph_of(state: State) -> Graph:
    colours = np.frombuffer(state.cells.encode().translate(_COLOUR_OF_MARK), np.uint8)
    grid = np.full((state.rows + 2, state.columns + 2), _FRAME, np.uint8)
    grid[1:-1, 1:-1] = colours.reshape(state.rows, state.columns)
    graph = np.zeros(1, GRAPH)[0]
    graph["colours"] = state.colours
    first_cleared = int(grid.argmin())
    _build(graph, grid.ravel(), state.columns + 2, first_cleared, np.full((3, grid.size), _UNSEEN, np.int64))
    return graph
