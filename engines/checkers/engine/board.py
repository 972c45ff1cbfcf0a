"""Positions and moves as kernels hold them.

A bitboard has 35 bits: the 32 squares, with an unused bit after every second row, so that each
diagonal step is one shift and a step off the side lands on no square.

A position is (mover, opponent, kings), always rotated so that the mover's men advance towards the high
bits. No kernel needs to know whose turn it is, because `play` rotates the board.

A move is the captured bitboard, with the origin, the target and a crowning flag above it.
"""

from numba import int64, types

from engines.core.intrinsics import count_bits, reverse_bits, shift_right
from engines.core.jit import inlined

Position = tuple[int, int, int]
POSITION = types.UniTuple(int64, 3)

BITS = 35
BOARD = 0xFF | 0xFF << 9 | 0xFF << 18 | 0xFF << 27
CROWNING_ROW = 0xF << 31
LONG_DIAGONAL = sum(1 << bit for bit in range(3, 32, 4))
STEPS = (-5, -4, 4, 5)  # the last two are forwards

ORIGIN_SHIFT, TARGET_SHIFT = BITS, BITS + 6
CROWNED = 1 << BITS + 12  # set by a capture that passes through the crowning row
MOVE_BITS = BITS + 13


@inlined
def shifted(bits: int, step: int) -> int:
    """Each bit moved one step, in either direction and without a branch."""
    return bits << step + 5 >> 5


@inlined
def rotated(bits: int) -> int:
    """The board as the other side sees it."""
    return shift_right(reverse_bits(bits), 64 - BITS)


@inlined
def null_move(position: Position) -> Position:
    """The same pieces, with the other side to move."""
    mover, opponent, kings = position
    return rotated(opponent), rotated(mover), rotated(kings)


@inlined
def without_gaps(bits: int) -> int:
    """A bitboard of 32 bits."""
    return bits & 0xFF | bits >> 1 & 0xFF00 | bits >> 2 & 0xFF0000 | bits >> 3 & 0xFF000000


@inlined
def empty_squares(position: Position) -> int:
    return BOARD & ~(position[0] | position[1])


@inlined
def piece_count(position: Position) -> int:
    return count_bits(position[0] | position[1])


@inlined
def material(position: Position, man_value: int, king_value: int) -> int:
    """The mover's material less the opponent's."""
    mover, opponent, kings = position
    men_ahead = count_bits(mover & ~kings) - count_bits(opponent & ~kings)
    kings_ahead = count_bits(mover & kings) - count_bits(opponent & kings)
    return man_value * men_ahead + king_value * kings_ahead


@inlined
def quiet_move(origin: int, target: int) -> int:
    return origin << ORIGIN_SHIFT | target << TARGET_SHIFT


@inlined
def origin_of(move: int) -> int:
    return move >> ORIGIN_SHIFT & 63


@inlined
def target_of(move: int) -> int:
    return move >> TARGET_SHIFT & 63


@inlined
def captured_by(move: int) -> int:
    return move & BOARD


@inlined
def moves_king(position: Position, move: int) -> bool:
    return position[2] >> origin_of(move) & 1 != 0


@inlined
def play(position: Position, move: int) -> Position:
    mover, opponent, kings = position
    origin, target, captured = 1 << origin_of(move), 1 << target_of(move), captured_by(move)
    new_king = target if kings & origin | move & CROWNED else target & CROWNING_ROW
    return null_move((mover ^ origin | target, opponent ^ captured, kings & ~(origin | captured) | new_king))
