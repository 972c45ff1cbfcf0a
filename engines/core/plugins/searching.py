"""Runs the search that suits a person's function, in this process."""

from dataclasses import replace
from typing import Any

from engines.core.options import Options
from engines.core.plugins.alphabeta import AlphaBeta
from engines.core.plugins.astar import AStar
from engines.core.plugins.calls import Caller
from engines.core.plugins.limits import DEFAULT_DEPTH, DEFAULT_STATES
from engines.core.plugins.strategies import one_move, play_through
from engines.core.progress import Progress, running
from engines.core.search import DEPTH, Limits, Result
from engines.core.seeded_random import SeededRandom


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
        return AStar(caller, state, limits.memory, progress).search()
    if game.is_puzzle:
        return play_through(caller, state, progress)
    if caller.kind == "strategy" or game.outcome(state):
        return one_move(caller, state, progress)
    seed = options.get("seed")
    moves = game.moves(state) if seed is None else SeededRandom(seed).shuffled(game.moves(state))
    last = limits.depth or (int(DEPTH.maximum) if limits.time else DEFAULT_DEPTH)
    first = 1 if limits.time or limits.states else last  # deepening leaves an answer when a limit is met
    return AlphaBeta(caller, state, moves, options.get("lines") or 1, progress).search(range(first, last + 1))
