"""The line that a strategy plays, with the moves that it passes over at each step."""

from collections.abc import Callable
from typing import Any

from engines.core import IllegalMoveError, Progress
from engines.core.errors import quoted
from engines.core.query import AnyGame
from engines.tracing.trace import Counts, Mark, Node, Status, Step, Trace, counted

LONGEST_LINE = 200


def trace_strategy(
    game: AnyGame, start: Any, choose: Callable[[Any], Any], progress: Progress | None = None
) -> Trace:
    """`choose` gives the move in a state, for both sides. `value` is the line's length if it solves a puzzle.

    Raises IllegalMoveError, and passes on whatever `choose` raises.
    """
    trace, node, passed_over = Trace("strategy"), Node(start), 0
    trace.mark(node, Mark(Status.DONE))
    opening = "A strategy makes one move at a time, and never takes one back."
    trace.steps.append(Step(node, opening if game.is_puzzle else f"{opening} It plays both sides.", Counts()))
    while (
        not game.outcome(node.state) and node.depth < LONGEST_LINE and not (progress and progress.stopped_by)
    ):
        mover = "It" if game.is_puzzle else game.sides[game.turn(node.state)]
        node, others = _branch(game, node, choose(node.state))
        trace.mark(node, Mark(Status.DONE, f"#{node.depth}"))
        for other in others:
            trace.mark(other, Mark(Status.SKIPPED))
        passed_over += len(others)
        choice = f"and passes over {counted(len(others), 'other move')}" if others else "the only legal move"
        trace.steps.append(
            Step(node, f"{mover} plays {node.label}, {choice}.", Counts(node.depth, passed_over))
        )

    outcome = game.outcome(node.state)
    trace.is_complete = outcome is not None
    trace.value = node.depth if game.is_puzzle and outcome and outcome.winner == 0 else None
    trace.choose(node)
    ending = f"The trace ends here, at its limit of {LONGEST_LINE} moves. The game is not over."
    if outcome:
        ending = f"The game is over after {counted(node.depth, 'move')}: {outcome.reason}."
    trace.steps.append(Step(node, ending, Counts(node.depth, passed_over)))
    return trace


def _branch(game: AnyGame, node: Node, chosen: Any) -> tuple[Node, list[Node]]:
    """Give a node a child for each move. Returns the chosen one, and the others."""
    state, moves = node.state, list(game.moves(node.state))
    if chosen not in moves:
        raise IllegalMoveError(
            f"the strategy chose {quoted(chosen)}, which is not legal as move {node.depth + 1}"
        )
    children = [node.add(game.play(state, move), game.format_move(state, move)) for move in moves]
    return children.pop(moves.index(chosen)), children
