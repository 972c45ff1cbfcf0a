"""Five orders in which to open the states of a search problem, step by step."""

from dataclasses import replace
from math import inf
from typing import Any

from engines.core import Progress
from engines.core.query import AnyGame
from engines.core.seeded_random import SeededRandom
from engines.tracing.best_first import AStar, BreadthFirst, CheapestFirst
from engines.tracing.depth_first import DepthFirst, IterativeDeepening
from engines.tracing.problems import USUAL, Estimate, Problem, Switches
from engines.tracing.puzzles import Puzzle
from engines.tracing.trace import Trace
from engines.tracing.tracer import Tracer

DEPTH_FIRST, DEEPENING = "depth-first", "iterative deepening"
BREADTH_FIRST, CHEAPEST_FIRST, A_STAR = "breadth-first", "cheapest-first", "A*"
_UNINFORMED: dict[str, type[Tracer]] = {
    DEPTH_FIRST: DepthFirst,
    DEEPENING: IterativeDeepening,
    BREADTH_FIRST: BreadthFirst,
    CHEAPEST_FIRST: CheapestFirst,
}
METHODS = (*_UNINFORMED, A_STAR)
_SMALL_LENGTHS = range(4, 6)
_MOST_DEALS = 300  # a game may have no small position at all


def trace_search(
    problem: Problem,
    method: str,
    switches: Switches = USUAL,
    progress: Progress | None = None,
    estimate: Estimate | None = None,
) -> Trace:
    """It ends, incomplete, at `problem.most_nodes`, MOST_MOVES deep, or when `progress` is stopped.

    A* uses `estimate` in place of the problem's own bound, and passes on whatever that raises.
    """
    progress = progress or Progress()
    if method == A_STAR:
        return AStar(problem, method, switches, progress, estimate).run()
    return _UNINFORMED[method](problem, method, switches, progress).run()


def heeded(switches: Switches, method: str) -> Switches:
    """The same, with those that the method ignores set as usual."""
    memory = switches.memory if method in (DEPTH_FIRST, DEEPENING) else USUAL.memory
    return replace(switches, memory=memory, weight=switches.weight if method == A_STAR else USUAL.weight)


def small_position(game: AnyGame, kind: type[Puzzle], seed: int, progress: Progress | None = None) -> Any:
    """A position that takes few enough steps to follow, or the nearest to one among many deals."""
    rng, misses = SeededRandom(seed), {}
    for _ in range(_MOST_DEALS):
        puzzle = kind(game, kind.deal_small(game, rng))
        puzzle.most_nodes = kind.small_nodes
        length = trace_search(puzzle, BREADTH_FIRST, progress=progress).value
        if length in _SMALL_LENGTHS or (progress and progress.stopped_by):
            return puzzle.start
        misses[inf if length is None else abs(length - _SMALL_LENGTHS[0])] = puzzle.start
    return misses[min(misses)]
