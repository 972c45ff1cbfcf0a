"""Reads the endgame tables from Python, ignoring the draws by repetition and by counting moves."""

from collections.abc import Sequence

import numpy as np
from numba import from_dtype, int64

from engines.checkers import rules
from engines.checkers.engine.board import POSITION, Position
from engines.checkers.engine.bridge import position_of
from engines.checkers.engine.table_files import Table
from engines.checkers.engine.table_index import TABLES, Tables, attach, look_up, score_of
from engines.checkers.state import Move, State
from engines.core.jit import kernel


@kernel(int64(from_dtype(TABLES), POSITION))
def _score(tables: Tables, position: Position) -> int:
    return score_of(look_up(tables, position)[0], 0)


def consult(state: State, loaded: Sequence[Table]) -> tuple[int, Move | None]:
    """The state's score, and the move that wins soonest, draws, or loses latest."""
    tables = np.zeros(1, TABLES)[0]
    attach(tables, state.variant, loaded)
    moves = rules.moves(state)
    best = min(moves, key=lambda move: _score(tables, position_of(rules.advance(state, move))), default=None)
    return _score(tables, position_of(state)), best
