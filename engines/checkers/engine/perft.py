"""Counts the lines of play of each length, which tests and times move generation. Draws are ignored."""

from typing import Any

import numpy as np
from numba import from_dtype, int64, void

from engines.checkers.engine.board import POSITION, Position, play
from engines.checkers.engine.bridge import position_of
from engines.checkers.engine.movegen import MOVE_LIST, capturers, count_moves, generate
from engines.checkers.state import State
from engines.core import Progress
from engines.core.counters import counters_of, tick
from engines.core.intrinsics import words_at
from engines.core.jit import kernel, record
from engines.core.progress import report
from engines.core.search import DEPTH
from engines.core.watching import count_states

_TICK_DEPTH = 4  # subtrees this deep take milliseconds at most, even with flying kings
_MOST_DEPTH = int(DEPTH.maximum)
_WALK = record(
    russian=np.bool_,
    counters=np.int64,  # an address
    stopped=np.int64,
    reported=np.int64,
    leaves=(np.int64, _MOST_DEPTH + 1),  # by the plies left before the move
    lists=(MOVE_LIST, _MOST_DEPTH + 1),
)


@kernel(void(from_dtype(_WALK), POSITION, int64))
def _walk(walk: Any, position: Position, depth: int) -> None:
    """Count the moves of this and the next `depth` - 1 plies. Those of the last are not played."""
    found = walk.lists[depth]
    count = generate(found, position, capturers(position, walk.russian), walk.russian)
    walk.leaves[depth] += count
    if depth == 2:
        leaves = 0
        for index in range(count):
            leaves += count_moves(walk.lists[1], play(position, found.moves[index]), walk.russian)
        walk.leaves[1] += leaves
    elif depth > 2:
        for index in range(count):
            if not walk.stopped:
                _walk(walk, play(position, found.moves[index]), depth - 1)
        if depth >= _TICK_DEPTH:
            walk.stopped = tick(words_at(walk.counters), walk.leaves[1] - walk.reported)
            walk.reported = walk.leaves[1]


def perft(state: State, depth: int, progress: Progress | None = None) -> list[int]:
    """The number of lines of 1, 2, ... `depth` plies, or an empty list if stopped first.

    `progress.states` counts those of the full length.
    """
    depth = DEPTH.check(depth)
    progress = progress or Progress()
    report(progress, depth=depth)
    counters = counters_of(progress)
    walk = np.zeros(1, _WALK)[0]
    walk["russian"], walk["counters"] = state.variant == "russian", counters.ctypes.data
    _walk(walk, position_of(state), depth)
    count_states(progress, int(walk["leaves"][1] - walk["reported"]))
    return [] if walk["stopped"] else [int(leaves) for leaves in walk["leaves"][depth:0:-1]]
