"""Move generation for both variants, and the arrays in which a search keeps moves and lines."""

from typing import Any

import numpy as np
from numba import boolean, from_dtype, int64

from engines.checkers.engine.board import (
    CROWNED,
    CROWNING_ROW,
    ORIGIN_SHIFT,
    STEPS,
    TARGET_SHIFT,
    Position,
    captured_by,
    empty_squares,
    null_move,
    quiet_move,
    shifted,
)
from engines.checkers.engine.scores import MOST_PLIES
from engines.core.intrinsics import count_bits, lowest_bit
from engines.core.jit import helper, inlined, kernel, record

MOST_MOVES = 1000  # flying kings can have over a hundred
MOVE_LIST = record(
    count=np.int64,
    backwards=np.int64,  # whether captures try STEPS from last to first
    moves=(np.int64, MOST_MOVES),
)
MoveList = Any  # one record of MOVE_LIST
# The principal variation from each ply of a search, in a triangular array.
PV_FIELDS = {"pv_length": (np.int64, MOST_PLIES + 1), "pv": (np.int64, (MOST_PLIES + 1, MOST_PLIES))}


@inlined
def _jumpers(prey: int, empty: int, step: int) -> int:
    """The squares from which a short jump can be made in one direction."""
    return shifted(shifted(empty, -step) & prey, -step)


@inlined
def _flying_jumpers(prey: int, empty: int, step: int) -> int:
    squares = _jumpers(prey, empty, step)
    for _ in range(5):
        squares |= shifted(squares & empty, -step)
    return squares


@inlined
def capturers(position: Position, russian: bool) -> int:
    """The mover's pieces that can capture."""
    mover, opponent, kings = position
    empty = empty_squares(position)
    forwards = _jumpers(opponent, empty, 4) | _jumpers(opponent, empty, 5)
    backwards = _jumpers(opponent, empty, -4) | _jumpers(opponent, empty, -5)
    if not russian:
        return mover & (forwards | backwards & kings)
    found = forwards | backwards
    if mover & kings:
        found |= kings & (_flying_jumpers(opponent, empty, 4) | _flying_jumpers(opponent, empty, 5))
        found |= kings & (_flying_jumpers(opponent, empty, -4) | _flying_jumpers(opponent, empty, -5))
    return mover & found


@inlined
def is_threatened(position: Position, russian: bool) -> bool:
    """Whether the opponent could capture if it were to move."""
    return capturers(null_move(position), russian) != 0


@inlined
def can_step(position: Position) -> bool:
    mover, _, kings = position
    empty = empty_squares(position)
    return mover & (empty >> 4 | empty >> 5 | kings & (empty << 4 | empty << 5)) != 0


@inlined
def _add_capture(found: MoveList, move: int) -> None:
    if count_bits(captured_by(move)) > 1:  # two routes may have the same effect
        for earlier in range(found.count):
            if found.moves[earlier] == move:
                return
    if found.count < MOST_MOVES:
        found.moves[found.count] = move
        found.count += 1


@kernel(boolean(from_dtype(MOVE_LIST), int64, int64, boolean, int64, int64, boolean))
def _add_jumps(found: MoveList, move: int, at: int, king: bool, prey: int, empty: int, russian: bool) -> bool:
    """Add every way to finish the capture `move`, whose piece stands `at`; False if it has no jump.

    A piece that has been jumped is no longer `prey`, but its square is not yet `empty`.
    """
    flies, jumped = king and russian, False
    for turn in range(len(STEPS)):
        step = STEPS[3 - turn if found.backwards else turn]
        victim = shifted(at, step)
        while flies and victim & empty:
            victim = shifted(victim, step)
        first_landing = shifted(victim & prey, step) & empty
        if not first_landing or (step < 0 and not (king or russian)):
            continue
        crowned = russian and not king and first_landing & CROWNING_ROW != 0
        longer = move | victim | (CROWNED if crowned else 0)
        jumped, goes_on, landing = True, False, first_landing
        while landing:
            goes_on |= _add_jumps(found, longer, landing, king or crowned, prey ^ victim, empty, russian)
            landing = shifted(landing, step) & empty if flies else 0
        landing = 0 if goes_on else first_landing
        while landing:
            _add_capture(found, longer | lowest_bit(landing) << TARGET_SHIFT)
            landing = shifted(landing, step) & empty if flies else 0
    return jumped


@inlined
def add_captures(found: MoveList, position: Position, pieces: int, russian: bool) -> None:
    _, opponent, kings = position
    while pieces:
        piece = pieces & -pieces
        pieces ^= piece
        empty = empty_squares(position) | piece
        _add_jumps(
            found, lowest_bit(piece) << ORIGIN_SHIFT, piece, piece & kings != 0, opponent, empty, russian
        )


@inlined
def add_steps(found: MoveList, position: Position, pieces: int, step: int, russian: bool) -> None:
    """Add the quiet moves of some pieces in one direction, the shortest first."""
    kings, empty, count = position[2], empty_squares(position), found.count
    targets = shifted(pieces if step > 0 else pieces & kings, step) & empty
    flying = shifted(pieces & kings, step) & empty if russian else 0
    distance = step
    while targets:
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            found.moves[count] = quiet_move(target - distance, target)
            count += 1
        targets = flying = shifted(flying, step) & empty
        distance += step
    found.count = count


@helper
def generate(found: MoveList, position: Position, jumpers: int, russian: bool) -> int:
    """List the legal moves and return their number. `jumpers` is the position's `capturers`."""
    found.count = 0
    if jumpers:
        add_captures(found, position, jumpers, russian)
    else:
        mover, _, kings = position
        add_steps(found, position, mover, 4, russian)
        add_steps(found, position, mover, 5, russian)
        if mover & kings:
            add_steps(found, position, mover, -4, russian)
            add_steps(found, position, mover, -5, russian)
    return int(found.count)


@inlined
def count_moves(scratch: MoveList, position: Position, russian: bool) -> int:
    """The number of legal moves. The commonest kinds are counted without being listed."""
    mover, opponent, kings = position
    jumpers, empty = capturers(position, russian), empty_squares(position)
    if jumpers and not russian and not jumpers & kings:
        left, right = (jumpers << 4 & opponent) << 4 & empty, (jumpers << 5 & opponent) << 5 & empty
        if not (left | right) & (_jumpers(opponent, empty, 4) | _jumpers(opponent, empty, 5)):
            return count_bits(left) + count_bits(right)
    if jumpers or (russian and mover & kings):
        return generate(scratch, position, jumpers, russian)
    forwards = count_bits(mover << 4 & empty) + count_bits(mover << 5 & empty)
    return forwards + count_bits((mover & kings) >> 4 & empty) + count_bits((mover & kings) >> 5 & empty)


@inlined
def update_pv(search: Any, ply: int, move: int) -> None:
    """Make the principal variation at `ply` this move, followed by that of the next ply."""
    length = search.pv_length[ply + 1]
    search.pv[ply, 0] = move
    for index in range(length):
        search.pv[ply, index + 1] = search.pv[ply + 1, index]
    search.pv_length[ply] = length + 1
