"""Draw counters: the plies left under each move-count rule of rules.py, in the bytes of one integer.

The lowest byte is the quiet counter, which a capture or a man's move resets. The other two are Russian.
The balance counter serves two rules: the hunt of a lone king, and unchanged material. They can share it,
because a hunt begins with a capture or a crowning, and has the shorter limit. The standoff counter is for a
lone king that faces too few pieces to be caught.
"""

from numba import boolean, int64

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
from engines.checkers.rules import HUNT_MOVES, MATERIAL_MOVES, QUIET_MOVES, STANDOFF_MOVES
from engines.core.intrinsics import count_bits
from engines.core.jit import inlined, kernel

DRAW_COUNTERS = 3
QUIET, BALANCE, STANDOFF = 0, 8, 16  # where each draw counter's byte begins
ONE_PLY = 0x010101
IDLE = 126  # a draw counter whose rule does not apply
ENDLESS = 127 * ONE_PLY  # more than any rule allows: the draw counters of a game without draws
_BORROWS = 128 * ONE_PLY

ENGLISH_QUIET_PLIES, RUSSIAN_QUIET_PLIES = 2 * QUIET_MOVES["english"], 2 * QUIET_MOVES["russian"]
HUNT_PLIES, _STANDOFF_PLIES = 2 * HUNT_MOVES, 2 * STANDOFF_MOVES
_MATERIAL_PLIES = tuple(
    2 * MATERIAL_MOVES.get(pieces, 0) or IDLE for pieces in range(max(MATERIAL_MOVES) + 2)
)


@inlined
def plies_in(draw_counters: int, counter: int) -> int:
    return draw_counters >> counter & 0xFF


@inlined
def allow(draw_counters: int, needed: int) -> bool:
    """Whether every draw counter has at least the plies that `needed` has for it."""
    return (draw_counters | _BORROWS) - needed & _BORROWS == _BORROWS


@inlined
def quiet_plies(draw_counters: int, russian: bool) -> int:
    return max(0, (RUSSIAN_QUIET_PLIES if russian else ENGLISH_QUIET_PLIES) - plies_in(draw_counters, QUIET))


@inlined
def _fresh_draw_counters(position: Position, russian: bool) -> int:
    mover, opponent, kings = position
    balance = standoff = IDLE
    if russian and mover & kings and opponent & kings:
        balance = _MATERIAL_PLIES[min(piece_count(position), len(_MATERIAL_PLIES) - 1)]
        lone, hunters = (mover, opponent) if count_bits(mover) == 1 else (opponent, mover)
        if count_bits(lone) == 1:
            if count_bits(hunters & kings) >= 3:
                balance = HUNT_PLIES
            if count_bits(hunters) <= (3 if lone & LONG_DIAGONAL else 2):
                standoff = _STANDOFF_PLIES
    return (
        (RUSSIAN_QUIET_PLIES if russian else ENGLISH_QUIET_PLIES) | balance << BALANCE | standoff << STANDOFF
    )


@kernel(int64(POSITION, boolean))
def fresh_draw_counters(position: Position, russian: bool) -> int:
    """The draw counters of a position that has used none of its plies."""
    return _fresh_draw_counters(position, russian)


@inlined
def _running(before: Position, move: int, full_after: int, russian: bool) -> int:
    """A mask of the draw counters that run on through a move, where the others start afresh."""
    if captured_by(move):
        return 0
    mask = 0xFF << QUIET if moves_king(before, move) else 0
    if russian and before[2]:
        full_before = _fresh_draw_counters(before, russian)
        crowns = not mask and CROWNING_ROW >> target_of(move) & 1
        balance = plies_in(full_before, BALANCE)
        if balance == HUNT_PLIES or (balance != IDLE and not crowns):
            mask |= 0xFF << BALANCE
        if plies_in(full_before, STANDOFF) != IDLE and plies_in(full_after, STANDOFF) != IDLE:
            mask |= 0xFF << STANDOFF
    return mask


@inlined
def draw_counters_after(
    draw_counters: int, before: Position, move: int, after: Position, russian: bool
) -> int:
    if draw_counters == ENDLESS:
        return ENDLESS
    full = _fresh_draw_counters(after, russian)
    running = _running(before, move, full, russian)
    return draw_counters - ONE_PLY & running | full & ~running


@inlined
def needed_before(needed: int, before: Position, move: int, after: Position, russian: bool) -> int:
    """The least draw counters before a move that leave `needed` after it; ENDLESS if none do."""
    full = _fresh_draw_counters(after, russian)
    return ONE_PLY + (needed & _running(before, move, full, russian)) if allow(full, needed) else ENDLESS
