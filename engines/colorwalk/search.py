"""Runs any of Color Walk's algorithms. Each finishes the board, greedily if it is stopped on the way."""

from collections.abc import Sequence

from engines.colorwalk import shortest
from engines.colorwalk.graph import graph_of
from engines.colorwalk.player import Player
from engines.colorwalk.rules import State
from engines.colorwalk.strategies import STRATEGIES
from engines.core import Limits, Progress, Result
from engines.core.options import Options
from engines.core.progress import report

# A sweep's time grows with its width and with the square of the regions. This much takes under a second.
_ESTIMATE_EFFORT = 4 * 10**9


def search(state: State, algorithm: str, limits: Limits, progress: Progress, options: Options) -> Result[int]:
    graph = graph_of(state)
    player = Player(graph, state)
    if algorithm == "beam":
        return shortest.beam(graph, player.finish(), limits, progress, options["width"])
    if algorithm == "astar":
        return shortest.astar(graph, player.finish(), limits, progress)

    for stage in STRATEGIES[algorithm].stages:
        player.play(stage, limits, progress, options["seed"])
    stopped_by = None if player.has_finished else progress.stopped_by
    moves = player.finish()
    report(progress, moves=moves)
    return Result(
        status="solved", moves=moves, depth=progress.depth, optimal=not moves, stopped_by=stopped_by
    )


def estimate(state: State, known: Sequence[int] | None, limits: Limits, progress: Progress) -> Result[int]:
    """`astar` with a bounded effort. It keeps a `known` solution unless it finds a shorter one."""
    graph = graph_of(state)
    widest = _ESTIMATE_EFFORT // int(graph["regions"]) ** 2
    return shortest.astar(graph, known or Player(graph, state).finish(), limits, progress, widest)
