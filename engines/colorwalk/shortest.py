"""`beam` and `astar`: the widths at which each sweeps."""

import sys
from collections.abc import Sequence

from engines.colorwalk.graph import Graph
from engines.colorwalk.solver import Solver
from engines.core import Limits, Progress, Result

_FIRST_WIDTH, _WIDENING = 50, 8
# Each move of the gap takes about this many times the width to close.
_WIDTH_PER_MOVE = 4
_PROVABLE_GAP = 4


def beam(graph: Graph, known: Sequence[int], limits: Limits, progress: Progress, width: int) -> Result[int]:
    """A wide beam starts with a narrow one, so that it has a good answer if it is stopped."""
    solver = Solver(graph, known, limits, progress)
    if width > 10 * _FIRST_WIDTH:
        solver.sweep(_FIRST_WIDTH)
    solver.sweep(width)
    return solver.result()


def astar(
    graph: Graph, known: Sequence[int], limits: Limits, progress: Progress, widest: int = sys.maxsize
) -> Result[int]:
    """Ever wider beams improve the solution until the gap is small. One sweep then has room to prove it.

    Room that a sweep does not need costs nothing, whereas one that is just too narrow is wasted.
    """
    solver = Solver(graph, known, limits, progress)
    solver.sweep(width := _FIRST_WIDTH)
    while not solver.is_done and width * _WIDENING <= widest:
        growth = _WIDTH_PER_MOVE ** (solver.gap + 2) if solver.gap <= _PROVABLE_GAP else _WIDENING
        solver.sweep(width := min(width * growth, widest))
    return solver.result()
