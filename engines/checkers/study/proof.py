"""What can be proven of a position, by the tablebases or by a search whose lines end in them.

A line with a `verdict` is a proof, and it heeds the draw rules. One without is only an estimate.
"""

from dataclasses import replace

from engines.checkers import rules
from engines.checkers.engine import tablebase
from engines.checkers.engine.tablebase_files import MOST_PIECES, USUAL_PIECES
from engines.checkers.state import Move, State, piece_count
from engines.checkers.study.analyst import Analyst
from engines.core import Line
from engines.core.search import Verdict

NEAR_THE_TABLES = 6  # pieces: from so few, a deeper search often finds a proof
PLIES_TO_HOLD = 20  # a draw is shown by holding the position for so long
_OPPOSITE: dict[Verdict | None, Verdict] = {"win": "loss", "draw": "draw", "loss": "win"}


def in_tables(state: State) -> bool:
    """Whether the tablebases hold the position. Those of four pieces are built whenever they are needed."""
    pieces = piece_count(state)
    return pieces <= USUAL_PIECES or (pieces <= MOST_PIECES and tablebase.is_built(state.variant, pieces))


def examine(state: State, analyst: Analyst) -> Line[Move]:
    """The best line, searched for longer if that may turn an estimate into a proof."""
    line = analyst.best_line(state)
    if line.verdict or piece_count(state) > NEAR_THE_TABLES:
        return line
    return analyst.best_line(state, deeper=True)


def value_for(side: int, state: State, analyst: Analyst) -> Line[Move]:
    """The best line, with its score and verdict for `side`, whichever is to move."""
    line = examine(state, analyst)
    if side == state.turn:
        return line
    return replace(line, score=-line.score, verdict=_OPPOSITE.get(line.verdict))


def best_move(state: State, analyst: Analyst) -> Move:
    """The quickest win, the longest defence or, in a draw of the tablebases, the most testing move."""
    line = examine(state, analyst)
    if line.verdict != "draw" or not in_tables(state) or tablebase.probe(state).verdict != "draw":
        return line.moves[0]
    moves = (line.moves[0], *rules.moves(state))  # the engine's own choice wins a tie
    return max(moves, key=lambda move: _pressure(rules.advance(state, move)))


def _pressure(state: State) -> float:
    """The share of the replies that lose. A trap is not set twice, and a move that loses ranks last."""
    if tablebase.probe(state).verdict != "draw":
        return -1
    if state.placement in state.history:
        return 0
    replies = [rules.advance(state, reply) for reply in rules.moves(state)]
    return sum(tablebase.probe(after).verdict == "win" for after in replies) / max(len(replies), 1)


def best_play(state: State, analyst: Analyst) -> tuple[Move, ...]:
    """A proven win to its end, a proven draw for as long as shows it, or else the engine's best line."""
    line = examine(state, analyst)
    if not line.verdict:
        return line.moves
    is_drawn, moves = line.verdict == "draw", list[Move]()
    while not rules.outcome(state) and not (is_drawn and len(moves) >= PLIES_TO_HOLD):
        moves.append(best_move(state, analyst))
        state = rules.advance(state, moves[-1])
    return tuple(moves)
