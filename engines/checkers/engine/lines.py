"""The principal variation from each ply of a search, in a triangular array."""

from typing import Any

import numpy as np

from engines.checkers.engine.scores import MOST_PLIES
from engines.core.jit import inlined

LINE_FIELDS = (("line_length", np.int64, MOST_PLIES + 1), ("line", np.int64, (MOST_PLIES + 1, MOST_PLIES)))


@inlined
def record_line(search: Any, ply: int, move: int) -> None:
    """Make the line at `ply` a move followed by the line of the next ply."""
    length = search.line_length[ply + 1]
    search.line[ply, 0] = move
    for index in range(length):
        search.line[ply, index + 1] = search.line[ply + 1, index]
    search.line_length[ply] = length + 1
