"""All that one thread of the principal variation search works in, as a single record."""

from typing import Any

import numpy as np
from numba import from_dtype
from numpy.typing import NDArray

from engines.checkers.engine.evaluation import EVALUATOR
from engines.checkers.engine.lines import LINE_FIELDS
from engines.checkers.engine.movegen import MOST_MOVES, MOVE_LIST
from engines.checkers.engine.scores import MOST_PLIES
from engines.checkers.engine.tablebase_index import TABLEBASES
from engines.checkers.engine.transposition import TRANSPOSITION_TABLE
from engines.checkers.rules import QUIET_MOVES

ROUTES = 1 << 12  # a move's origin and target
_CACHE_LINE = 64

_FRAME = np.dtype(
    [
        ("key", np.int64),
        ("reversible", np.int64),  # plies of kings' quiet moves that led here, at most back to the root
        ("move", np.int64),  # that led here
        ("killer", np.int64),  # the quiet move that last refuted a position at this ply
    ],
    align=True,
)
_ROOT_MOVE = np.dtype(
    [
        ("bonus", np.int64),  # added to the score when moves are compared, to vary or weaken play
        ("score", np.int64),
        ("settled", np.int64),  # whether no deeper search can change the score
        ("effort", np.int64),  # the states visited below it
        ("length", np.int64),
        ("line", np.int64, MOST_PLIES),  # starts with the move itself
    ],
    align=True,
)
WORKSPACE = np.dtype(
    [
        ("evaluator", EVALUATOR),
        ("russian", np.bool_),
        ("stopped", np.bool_),
        ("guessed", np.bool_),  # whether a static evaluation has gone into the current score
        ("exhaustive", np.bool_),  # whether a distance is being proven, so that nothing may be pruned
        ("remembers", np.bool_),  # whether results go into the transposition table
        ("states", np.int64),  # in all
        ("reported", np.int64),  # of those
        ("ticked_at", np.int64),  # the ply of the tick under way
        ("counters", np.int64),  # an address
        ("transpositions", TRANSPOSITION_TABLE),
        ("tablebases", TABLEBASES),
        # The positions that the game has seen twice, as keys plus the parity of their ply, and the
        # least code that the tablebases give any of them.
        ("repeat_count", np.int64),
        ("repeats", np.int64, max(QUIET_MOVES.values())),
        ("nearest_repeat", np.int64),
        ("repeats_key", np.int64, 2),  # stands for them all, at even and at odd plies
        ("frames", _FRAME, MOST_PLIES + 1),
        ("history", np.int16, (2, ROUTES)),  # how well each side's quiet moves have done
        ("root_count", np.int64),
        ("ranking", np.int64, MOST_MOVES),  # indexes of `root`, the best first
        *LINE_FIELDS,
        ("lists", MOVE_LIST, MOST_PLIES),
        ("root", _ROOT_MOVE, MOST_MOVES),
    ],
    align=True,
)
WORKSPACE_TYPE = from_dtype(WORKSPACE)
Workspace = Any  # one record of WORKSPACE


def aligned_zeros(record: np.dtype[np.void]) -> NDArray[np.void]:
    """An array of one record. It starts on a cache line, and so do the rows of a network at its head."""
    memory = np.zeros(record.itemsize + _CACHE_LINE, dtype=np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + record.itemsize].view(record)


def blank_workspace() -> Workspace:
    return aligned_zeros(WORKSPACE)[0]
