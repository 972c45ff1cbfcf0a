"""Move ordering: the hash move, then the largest captures, or the killer move and the history heuristic.

A ranked move has its priority in its top bits, then its place in the generated list, which the
transposition table keeps, then the move.
"""

from engines.checkers.engine.board import BITS, MOVE_BITS, Position, captured_by
from engines.checkers.engine.movegen import MoveList
from engines.checkers.engine.transposition import NO_MOVE
from engines.checkers.engine.workspace import ROUTES, Workspace
from engines.core.intrinsics import count_bits
from engines.core.jit import inlined

_PRIORITY_SHIFT = MOVE_BITS + NO_MOVE.bit_length()
_HASH_PRIORITY, _KILLER_PRIORITY, _QUIET_PRIORITY = 255, 254, 126
HISTORY_BITS = 14  # history stays within this many, plus a sign
_HISTORY_PER_PRIORITY = 135
_REWARD_A_PLY, _LARGEST_REWARD = 128, 2048


@inlined
def move_of(ranked: int) -> int:
    return ranked & (1 << MOVE_BITS) - 1


@inlined
def place_of(ranked: int) -> int:
    return ranked >> MOVE_BITS & NO_MOVE


@inlined
def _route(move: int) -> int:
    return move >> BITS & ROUTES - 1


@inlined
def history_of(work: Workspace, ply: int, move: int) -> int:
    return int(work.history[ply & 1, _route(move)])


@inlined
def rank_moves(work: Workspace, position: Position, ply: int, hash_place: int) -> None:
    found, killer = work.lists[ply], work.frames[ply].killer
    for place in range(found.count):
        move = found.moves[place]
        captured = captured_by(move)
        if captured:
            priority = 2 * count_bits(captured) + count_bits(captured & position[2])
        else:
            priority = _QUIET_PRIORITY + history_of(work, ply, move) // _HISTORY_PER_PRIORITY
            priority = _KILLER_PRIORITY if move == killer else priority
        priority = _HASH_PRIORITY if place == hash_place != NO_MOVE else priority
        found.moves[place] = priority << _PRIORITY_SHIFT | min(place, NO_MOVE) << MOVE_BITS | move


@inlined
def next_move(found: MoveList, tried: int) -> int:
    """Bring the best of the untried moves forward. Most lists are abandoned too soon to be worth sorting."""
    best = found.moves[tried]
    for index in range(tried + 1, found.count):
        other = found.moves[index]
        best, found.moves[index] = max(best, other), min(best, other)
    found.moves[tried] = best
    return int(best)


@inlined
def reward(work: Workspace, ply: int, tried: int, depth: int) -> None:
    """After a beta cutoff by a quiet move: make it the killer, and raise its history over the others'."""
    found, history = work.lists[ply], work.history[ply & 1]
    work.frames[ply].killer = move_of(found.moves[tried])
    step = min(_REWARD_A_PLY * depth, _LARGEST_REWARD)
    for index in range(tried + 1):
        route = _route(found.moves[index])
        history[route] += (step if index == tried else -step) - (history[route] * step >> HISTORY_BITS)
