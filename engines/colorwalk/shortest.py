"""`beam` and `astar`: sweeps that go through the game a move at a time, looking for a shorter solution.

A sweep keeps only the states whose bound leaves hope of beating the best solution known, and of those only
the best `width`. One that never has to drop a state for lack of room is breadth-first A*, and proves its
answer. Otherwise the best state that it dropped still gives a lower bound.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.colorwalk import dominance, layers
from engines.colorwalk.game import WIDTH
from engines.colorwalk.graph import Graph
from engines.colorwalk.lanes import Rows
from engines.colorwalk.layers import BOUND_SHIFT, COLOUR_BITS, PLACE_MASK
from engines.core import Progress, Result
from engines.core.counters import counters_of
from engines.core.progress import report
from engines.core.watching import Glimpse, showing

FIRST_WIDTH, _SECOND_WIDTH, _WIDENING = 50, 4096, 4
_CACHE_LINE = 64


def _aligned_record(kind: np.dtype[Any]) -> Any:
    """Vectors load faster when none straddles two cache lines."""
    raw = np.empty(kind.itemsize + _CACHE_LINE, np.uint8)
    return np.frombuffer(raw, kind, count=1, offset=-raw.ctypes.data % _CACHE_LINE)[0]


def _start(graph: Graph) -> Rows:
    regions, colours = int(graph["regions"]), int(graph["colours"])
    reached = np.zeros(-(-(regions + colours) // 64) * 64, np.bool_)
    reached[: graph["horizon"][1]] = True
    reached[regions : regions + colours] = graph["last_of_colour"][1 : colours + 1] == 0
    return np.packbits(reached, bitorder="little").view(np.int64).reshape(1, -1)


def _bound(rating: np.int64) -> int:
    return int(rating) >> BOUND_SHIFT


def _line_to(place: int, history: Sequence[NDArray[np.int32]]) -> tuple[int, ...]:
    moves = []
    for links in reversed(history):
        place, colour = divmod(int(links[place]), 1 << COLOUR_BITS)
        moves.append(colour)
    return tuple(reversed(moves))


class _Solver:
    """Closes the gap between `best`, a solution, and `lower_bound`."""

    def __init__(self, graph: Graph, known: Sequence[int], progress: Progress) -> None:
        self._graph, self._progress, self._counters = graph, progress, counters_of(progress)
        self._work, self._dominance = _aligned_record(layers.WORKSPACE), _aligned_record(dominance.DOMINANCE)
        self._start = _start(graph)
        self._history: list[NDArray[np.int32]] = []  # the links of each layer of the sweep under way
        self.best, self.lower_bound = tuple(known), 0
        rating = np.zeros(1, np.int64)
        layers.rate(graph, self._work, self._counters, self._start, len(known), rating)
        self._prove(_bound(rating[0]))

    @property
    def is_proven(self) -> bool:
        return self.lower_bound == len(self.best)

    def _prove(self, lower_bound: int) -> None:
        self.lower_bound = max(self.lower_bound, lower_bound)
        report(self._progress, depth=self.lower_bound, moves=self.best)

    def widest_within(self, megabytes: int) -> int:
        row, link, rating = self._start.nbytes, 4, 8
        per_state = row + int(self._graph["colours"]) * (row + link + rating) + len(self.best) * link
        return min(max(1, (megabytes << 20) // per_state - 1), int(WIDTH.maximum))

    def glimpse(self) -> Glimpse:
        """The line to the best state of the newest layer."""
        line = _line_to(0, self._history)
        return Glimpse(best=line, line=line)

    def sweep(self, width: int) -> None:
        graph, work, counters = self._graph, self._work, self._counters
        most_children, words = width * int(graph["colours"]) + 1, self._start.shape[1]
        children, kept = np.empty((most_children, words), np.int64), np.empty((width + 1, words), np.int64)
        links, ratings = np.empty(most_children, np.int32), np.empty(most_children, np.int64)
        parents, self._history = self._start, []
        least_dropped = len(self.best)  # no solution by way of a dropped state is shorter
        for made in range(1, len(self.best)):
            count = layers.expand(graph, work, counters, parents, children, links)
            count = layers.rate(graph, work, counters, children[:count], len(self.best) - 1 - made, ratings)
            ratings[:count].sort()
            count = dominance.drop_dominated(self._dominance, counters, children, ratings[:count], kept)
            if self._progress.stopped_by:
                return
            if count == 0:
                break
            if count > width:
                count, least_dropped = width, min(least_dropped, made + _bound(ratings[width]))
            parents = kept[:count]
            self._history.append(links[ratings[:count] & PLACE_MASK])
            least_kept = made + _bound(ratings[0])
            if least_kept == made:
                self.best = _line_to(0, self._history)
                break
            self._prove(min(least_dropped, least_kept))
        self._prove(min(least_dropped, len(self.best)))


def widening() -> Iterator[int]:
    """The widths of an exact search: a quick guess first, then enough for most proofs, then ever more."""
    yield FIRST_WIDTH
    width = _SECOND_WIDTH
    while True:
        yield width
        width *= _WIDENING


def beam_widths(width: int) -> list[int]:
    """A wide beam starts with the quick guess too, so that it has a good answer if it is stopped."""
    return [FIRST_WIDTH, width] if width > 10 * FIRST_WIDTH else [width]


def shorten(
    graph: Graph, known: Sequence[int], widths: Iterable[int], megabytes: int, progress: Progress
) -> Result[int]:
    """Improve on a known solution with a sweep of each width, until it is proven or a limit is met."""
    solver = _Solver(graph, known, progress)
    cramped = False
    for width in widths:
        if solver.is_proven or cramped or progress.stopped_by:
            break
        widest = solver.widest_within(megabytes)
        cramped = width > widest
        with showing(progress, solver.glimpse):
            solver.sweep(min(width, widest))
    return Result(
        status="solved",
        moves=solver.best,
        depth=solver.lower_bound,
        optimal=solver.is_proven,
        lower_bound=solver.lower_bound,
        stopped_by=None if solver.is_proven else progress.stopped_by or ("memory" if cramped else None),
    )
