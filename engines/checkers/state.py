"""Positions and moves, as plain immutable values."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from engines.checkers.geometry import bitboard, squares_of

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
    # Russian only. Since the last capture or crowning:
    material_plies: int = 0
    # For which, with no capture, three or more kings have hunted a lone king:
    hunt_plies: int = 0
    # For which, with no capture, a lone king has faced too few pieces to be caught:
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
