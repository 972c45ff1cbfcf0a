"""Where the squares lie on a canvas."""

from dataclasses import dataclass

from arcade.drawing.canvas import Box
from engines.checkers.state import BOARD_SIZE, SQUARES, file_and_rank, square_at

_TALLEST_CELL = 7
_LAST = BOARD_SIZE - 1
_PER_ROW = BOARD_SIZE // 2


@dataclass(frozen=True)
class Grid:
    """Eight by eight cells within a frame that holds their names. White is below unless `flipped`."""

    cell_width: int
    cell_height: int
    flipped: bool = False
    left: int = 3  # the frame's width, and its height:
    top: int = 1

    @classmethod
    def fitting(cls, width: int, height: int, *, flipped: bool = False) -> "Grid":
        """The largest that fits, or else the smallest, which has no frame."""
        grids = [cls(2 * rows + 1, rows, flipped) for rows in range(_TALLEST_CELL, 0, -1)]
        grids.append(cls(2, 1, flipped))
        fits = (grid for grid in grids if grid.width <= width and grid.height <= height)
        return next(fits, cls(2, 1, flipped, left=0, top=0))

    @property
    def width(self) -> int:
        return BOARD_SIZE * self.cell_width + 2 * self.left

    @property
    def height(self) -> int:
        return BOARD_SIZE * self.cell_height + 2 * self.top

    def box(self, square: int) -> Box:
        file, rank = file_and_rank(square)
        column, row = (_LAST - file, rank) if self.flipped else (file, _LAST - rank)
        x, y = self.left + column * self.cell_width, self.top + row * self.cell_height
        return Box(x, y, self.cell_width, self.cell_height)

    def square_at(self, x: int, y: int) -> int | None:
        column, row = (x - self.left) // self.cell_width, (y - self.top) // self.cell_height
        return square_at(_LAST - column, row) if self.flipped else square_at(column, _LAST - row)

    def beside(self, square: int, across: int, down: int) -> int:
        """The next dark square as seen, wrapping at the edges. Up and down go in a zigzag."""
        sign = -1 if self.flipped else 1
        row, place = divmod(square, _PER_ROW)
        return ((row + sign * down) * _PER_ROW + (place + sign * across) % _PER_ROW) % len(SQUARES)
