"""Reads the tablebases from Python, ignoring the draws by repetition and by counting moves."""

from collections.abc import Sequence

import numpy as np
from numba import from_dtype, int64

from engines.checkers import rules
from engines.checkers.engine.board import POSITION, Position
from engines.checkers.engine.bridge import position_of
from engines.checkers.engine.tablebase_files import Tablebase
from engines.checkers.engine.tablebase_index import TABLEBASES, Tablebases, attach, look_up, score_of
from engines.checkers.state import Move, State
from engines.core.jit import kernel


@kernel(int64(from_dtype(TABLEBASES), POSITION))
def _score(tablebases: Tablebases, position: Position) -> int:
    return score_of(look_up(tablebases, position)[0], 0)


def consult(state: State, loaded: Sequence[Tablebase]) -> tuple[int, Move | None]:
    """The state's score, and the move that wins soonest, draws, or loses latest."""
    tablebases = np.zeros(1, TABLEBASES)[0]
    attach(tablebases, state.variant, loaded)
    moves = rules.moves(state)
    best = min(
        moves, key=lambda move: _score(tablebases, position_of(rules.advance(state, move))), default=None
    )
    return _score(tablebases, position_of(state)), best
