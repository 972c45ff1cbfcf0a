"""A position square by square, for drawing it and setting it up."""

from typing import NamedTuple

from engines.checkers.state import BLACK, WHITE, State


class Piece(NamedTuple):
    side: int
    is_king: bool


def piece_at(state: State, square: int) -> Piece | None:
    side = next((side for side in (WHITE, BLACK) if state.pieces(side) >> square & 1), None)
    return None if side is None else Piece(side, bool(state.kings >> square & 1))


def with_piece(state: State, square: int, piece: Piece | None) -> State:
    """A new start, which may be impossible."""
    bit = 1 << square
    white, black, kings = (board & ~bit for board in state.placement)
    if piece:
        white, black = (white | bit, black) if piece.side == WHITE else (white, black | bit)
        kings |= bit * piece.is_king
    return State(state.variant, white, black, kings, state.turn)
