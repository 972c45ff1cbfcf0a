"""The board, positions and moves, as plain immutable values.

The 32 dark squares are numbered row by row, from 0 at b8 to 31 at g1. White starts at the bottom.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

SQUARES = range(32)
BOARD_SIZE = 8
_PER_ROW = 4

# Diagonal steps as (files, ranks): first the two in which White's men advance, then Black's.
DIRECTIONS = ((-1, 1), (1, 1), (-1, -1), (1, -1))


def file_and_rank(square: int) -> tuple[int, int]:
    """Both count from 0 at a1."""
    row, place = divmod(square, _PER_ROW)
    return 2 * place + 1 - row % 2, BOARD_SIZE - 1 - row


def square_at(file: int, rank: int) -> int | None:
    """None for a light square, or one off the board."""
    if 0 <= file < BOARD_SIZE and 0 <= rank < BOARD_SIZE and (file + rank) % 2 == 0:
        return (BOARD_SIZE - 1 - rank) * _PER_ROW + file // 2
    return None


def bitboard(squares: Iterable[int]) -> int:
    board = 0
    for square in squares:
        board |= 1 << square
    return board


def squares_of(board: int) -> list[int]:
    """The squares of a bitboard, lowest first."""
    squares = []
    while board:
        lowest = board & -board
        squares.append(lowest.bit_length() - 1)
        board ^= lowest
    return squares


def _ray(square: int, across: int, up: int) -> tuple[int, ...]:
    file, rank = file_and_rank(square)
    reached = (square_at(file + step * across, rank + step * up) for step in range(1, BOARD_SIZE))
    return tuple(other for other in reached if other is not None)


# RAYS[square][direction]: the squares from there to the edge, nearest first.
RAYS = tuple(tuple(_ray(square, *direction) for direction in DIRECTIONS) for square in SQUARES)

CROWNING_ROWS = (bitboard(range(4)), bitboard(range(28, 32)))  # White's, Black's
LONG_DIAGONAL = bitboard(square for square in SQUARES if len(set(file_and_rank(square))) == 1)


Variant = Literal["english", "russian"]
VARIANTS: tuple[Variant, ...] = ("english", "russian")

WHITE, BLACK = 0, 1
SIDES = ("White", "Black")
FIRST_TO_MOVE: dict[Variant, int] = {"english": BLACK, "russian": WHITE}
MOST_PIECES = 12

Placement = tuple[int, int, int]  # white, black, kings


@dataclass(frozen=True, slots=True)
class State:
    """A position. `white`, `black` and `kings` are bitboards, with bit n for square n.

    The other fields serve the draw rules, and their counters count plies. With `auto_draw` off no
    rule draws the game and they stay at zero: that is how a game goes on past an unclaimed draw.
    """

    variant: Variant
    white: int
    black: int
    kings: int
    turn: int
    _: KW_ONLY
    auto_draw: bool = True
    # The earlier positions since the last capture or move of a man, oldest first.
    history: tuple[Placement, ...] = ()
    # Russian only, and a capture resets all three. Since the last crowning:
    material_plies: int = 0
    # Since three or more kings began to hunt a lone king:
    hunt_plies: int = 0
    # Since a lone king began to face too few pieces to be caught:
    standoff_plies: int = 0

    @property
    def quiet_plies(self) -> int:
        """Plies since the last capture or move of a man."""
        return len(self.history)

    @property
    def placement(self) -> Placement:
        return self.white, self.black, self.kings

    def pieces(self, side: int) -> int:
        return self.black if side == BLACK else self.white

    def men_of(self, side: int) -> tuple[int, ...]:
        """The squares of a side's uncrowned pieces, lowest first."""
        return tuple(squares_of(self.pieces(side) & ~self.kings))

    def kings_of(self, side: int) -> tuple[int, ...]:
        """The squares of a side's kings, lowest first."""
        return tuple(squares_of(self.pieces(side) & self.kings))


@dataclass(frozen=True, slots=True)
class Move:
    """`path` is every square on which the piece stands, and `captured` what each hop jumps."""

    path: tuple[int, ...]
    captured: tuple[int, ...] = ()

    @property
    def effect(self) -> tuple[int, int, int]:
        """The start, the end and the captured bitboard. Routes that share them are one move."""
        return self.path[0], self.path[-1], bitboard(self.captured)


def opening_position(variant: Variant, *, auto_draw: bool = True) -> State:
    white, black = bitboard(range(20, 32)), bitboard(range(12))
    return State(variant, white, black, 0, FIRST_TO_MOVE[variant], auto_draw=auto_draw)


def piece_count(state: State) -> int:
    return (state.white | state.black).bit_count()


class Piece(NamedTuple):
    side: int
    is_king: bool


def piece_at(state: State, square: int) -> Piece | None:
    side = next((side for side in (WHITE, BLACK) if state.pieces(side) >> square & 1), None)
    return None if side is None else Piece(side, bool(state.kings >> square & 1))


def with_piece(state: State, square: int, piece: Piece | None) -> State:
    """The position with one square changed, and no history. It may be one that no game could reach."""
    bit = 1 << square
    white, black, kings = (board & ~bit for board in state.placement)
    if piece:
        white, black = (white | bit, black) if piece.side == WHITE else (white, black | bit)
        kings |= bit * piece.is_king
    return State(state.variant, white, black, kings, state.turn)
