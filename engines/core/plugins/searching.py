"""Runs the search that suits a person's function, in this process."""

from dataclasses import replace
from typing import Any

from engines.core.alphabeta import AlphaBeta
from engines.core.astar import AStar
from engines.core.options import Options
from engines.core.plugins.calls import Caller
from engines.core.plugins.limits import DEFAULT_DEPTH, DEFAULT_STATES
from engines.core.plugins.strategies import one_move, play_through
from engines.core.progress import Progress, running
from engines.core.search import Limits, Result


def search_with(
    caller: Caller, state: Any, limits: Limits, progress: Progress, options: Options
) -> Result[Any]:
    if caller.kind == "heuristic" and not (limits.time or limits.states):
        limits = replace(limits, states=DEFAULT_STATES)
    with running(progress, limits.time, limits.states):
        result = _search(caller, state, limits, progress, options)
    return replace(result, states=progress.states, seconds=progress.seconds)


def _search(caller: Caller, state: Any, limits: Limits, progress: Progress, options: Options) -> Result[Any]:
    game = caller.game
    if caller.kind == "heuristic":
        return AStar(game, caller.number, state, progress, proves=False).search(limits)
    if game.is_puzzle:
        return play_through(caller, state, progress)
    if caller.kind == "strategy" or game.outcome(state):
        return one_move(caller, state, progress)
    if not (limits.depth or limits.time):
        limits = replace(limits, depth=DEFAULT_DEPTH)
    return AlphaBeta(game, caller.number, progress, options, proves=False).search(state, limits)
