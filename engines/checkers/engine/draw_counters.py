"""The move-count draws of draws.py, as three countdowns of plies in the bytes of one integer.

The lowest byte is the quiet clock, which captures and men reset. The other two are Russian: the
balance clock, which is the hunt of a lone king or else the limit on unchanged material, and the
standoff clock. A hunt begins by resetting the material count and is shorter, so they can share.
"""

from numba import boolean, int64

from engines.checkers.draws import HUNT_MOVES, MATERIAL_MOVES, QUIET_MOVES, STANDOFF_MOVES
from engines.checkers.engine.board import (
    CROWNING_ROW,
    LONG_DIAGONAL,
    POSITION,
    Position,
    captured_by,
    moves_king,
    piece_count,
    target_of,
)
from engines.core.intrinsics import count_bits
from engines.core.jit import inlined, kernel

CLOCKS = 3
QUIET, BALANCE, STANDOFF = 0, 8, 16  # where each clock's byte begins
ONE_PLY = 0x010101
IDLE = 126  # a clock whose rule does not apply
ENDLESS = 127 * ONE_PLY  # more than any rule allows: the clocks of a game without draws
_BORROWS = 128 * ONE_PLY

ENGLISH_QUIET_PLIES, RUSSIAN_QUIET_PLIES = 2 * QUIET_MOVES["english"], 2 * QUIET_MOVES["russian"]
HUNT_PLIES, _STANDOFF_PLIES = 2 * HUNT_MOVES, 2 * STANDOFF_MOVES
_MATERIAL_PLIES = tuple(
    2 * MATERIAL_MOVES.get(pieces, 0) or IDLE for pieces in range(max(MATERIAL_MOVES) + 2)
)


@inlined
def reading(clocks: int, clock: int) -> int:
    return clocks >> clock & 0xFF


@inlined
def allow(clocks: int, needed: int) -> bool:
    """Whether every clock has at least the plies that `needed` has for it."""
    return (clocks | _BORROWS) - needed & _BORROWS == _BORROWS


@inlined
def quiet_plies(clocks: int, russian: bool) -> int:
    return max(0, (RUSSIAN_QUIET_PLIES if russian else ENGLISH_QUIET_PLIES) - reading(clocks, QUIET))


@inlined
def _full_clocks(position: Position, russian: bool) -> int:
    mover, waiter, kings = position
    balance = standoff = IDLE
    if russian and mover & kings and waiter & kings:
        balance = _MATERIAL_PLIES[min(piece_count(position), len(_MATERIAL_PLIES) - 1)]
        lone, hunters = (mover, waiter) if count_bits(mover) == 1 else (waiter, mover)
        if count_bits(lone) == 1:
            if count_bits(hunters & kings) >= 3:
                balance = HUNT_PLIES
            if count_bits(hunters) <= (3 if lone & LONG_DIAGONAL else 2):
                standoff = _STANDOFF_PLIES
    return (
        (RUSSIAN_QUIET_PLIES if russian else ENGLISH_QUIET_PLIES) | balance << BALANCE | standoff << STANDOFF
    )


@kernel(int64(POSITION, boolean))
def full_clocks(position: Position, russian: bool) -> int:
    """The clocks of a position in which every count is at zero."""
    return _full_clocks(position, russian)


@inlined
def _running(before: Position, move: int, full_after: int, russian: bool) -> int:
    """A mask of the clocks that run on through a move, where the others start afresh."""
    if captured_by(move):
        return 0
    mask = 0xFF << QUIET if moves_king(before, move) else 0
    if russian and before[2]:
        full_before = _full_clocks(before, russian)
        crowns = not mask and CROWNING_ROW >> target_of(move) & 1
        balance = reading(full_before, BALANCE)
        if balance == HUNT_PLIES or (balance != IDLE and not crowns):
            mask |= 0xFF << BALANCE
        if reading(full_before, STANDOFF) != IDLE and reading(full_after, STANDOFF) != IDLE:
            mask |= 0xFF << STANDOFF
    return mask


@inlined
def clocks_after(clocks: int, before: Position, move: int, after: Position, russian: bool) -> int:
    if clocks == ENDLESS:
        return ENDLESS
    full = _full_clocks(after, russian)
    running = _running(before, move, full, russian)
    return clocks - ONE_PLY & running | full & ~running


@inlined
def needed_before(needed: int, before: Position, move: int, after: Position, russian: bool) -> int:
    """The least clocks before a move that leave `needed` after it; ENDLESS if none do."""
    full = _full_clocks(after, russian)
    return ONE_PLY + (needed & _running(before, move, full, russian)) if allow(full, needed) else ENDLESS
