"""Follows a person's strategy: for one move of a two-player game, or to the end of a puzzle."""

from typing import Any

from engines.core.plugins.calls import Caller
from engines.core.plugins.limits import MOST_MOVES
from engines.core.progress import Progress, report
from engines.core.search import Result, is_solved
from engines.core.watching import SearchSnapshot, count_states, showing


def one_move(caller: Caller, state: Any, progress: Progress) -> Result[Any]:
    moves = () if caller.game.outcome(state) else (caller.move(state),)
    report(progress, depth=len(moves), moves=moves)
    with showing(progress, lambda: SearchSnapshot(line=moves)):
        count_states(progress, 1)
    return Result(status="solved", moves=moves, depth=len(moves))


def play_through(caller: Caller, state: Any, progress: Progress) -> Result[Any]:
    game = caller.game
    moves: list[Any] = []
    with showing(progress, lambda: SearchSnapshot(line=tuple(moves), best=tuple(moves))):
        count_states(progress, 1)
        while not game.outcome(state) and not progress.stopped_by and len(moves) < MOST_MOVES:
            moves.append(caller.move(state))
            state = game.play(state, moves[-1])
            report(progress, depth=len(moves), moves=moves)
            count_states(progress, 1)
    if is_solved(game, state):
        return Result(status="solved", moves=tuple(moves), depth=len(moves))
    cause = progress.stopped_by or ("depth" if len(moves) == MOST_MOVES else None)
    return Result(status="stopped", depth=len(moves), stopped_by=cause)
