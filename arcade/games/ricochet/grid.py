"""Where the cells of a board lie on the canvas."""

from dataclasses import dataclass

from engines.ricochet.board import cell_at, coordinates

_LABEL_COLUMNS = 3
_CELL_SIZES = ((12, 6), (10, 5), (8, 4), (6, 3), (4, 2), (3, 1), (2, 1))  # columns and rows


def stepped(cell: int, across: int, down: int, size: int) -> int:
    """A cursor's next cell. It stops at the board's edge."""
    x, y = coordinates(cell)
    return cell_at(max(0, min(x + across, size - 1)), max(0, min(y + down, size - 1)))


@dataclass(frozen=True)
class Grid:
    """A cell's first column holds its west wall and its last row its south wall.

    In a tight grid a cell has one row, so what stands on it shares that row with the wall.
    """

    size: int
    cell_width: int
    cell_height: int
    labelled: bool = True

    @classmethod
    def fitting(cls, size: int, width: int, height: int, *, labelled: bool = True) -> "Grid":
        """The largest that fits, or else the smallest. A tight one drops its labels before it shrinks."""
        grids = [
            cls(size, cell_width, cell_height, has_labels)
            for cell_width, cell_height in _CELL_SIZES
            for has_labels in ((labelled, False) if cell_height == 1 else (labelled,))
        ]
        return next((grid for grid in grids if grid.width <= width and grid.height <= height), grids[-1])

    @property
    def is_tight(self) -> bool:
        return self.cell_height == 1

    @property
    def left(self) -> int:
        return _LABEL_COLUMNS if self.labelled else 0

    @property
    def width(self) -> int:
        return self.left + self.size * self.cell_width + 1

    @property
    def height(self) -> int:
        return self.size * self.cell_height + 1 + self.labelled

    def joint(self, column: int, row: int) -> tuple[int, int]:
        """Where the lines to the west and to the north of a cell meet."""
        return self.left + column * self.cell_width, row * self.cell_height

    def middle(self, cell: int) -> tuple[int, int]:
        x, y = self.joint(*coordinates(cell))
        return x + self.cell_width // 2, y + (self.cell_height + 1) // 2

    def inside(self, cell: int) -> tuple[int, int, int, int]:
        """The left, top, width and height of what a robot covers."""
        x, y = self.joint(*coordinates(cell))
        if self.is_tight:
            return x, y + 1, self.cell_width, 1
        return x + 1, y + 1, self.cell_width - 1, self.cell_height - 1

    def around(self, cell: int) -> tuple[int, int, int, int]:
        """The same with the lines to its west and south, so that neighbours join."""
        x, y = self.joint(*coordinates(cell))
        return x, y + 1, self.cell_width, self.cell_height

    def cell_at(self, x: int, y: int) -> int | None:
        column, row = (x - self.left) // self.cell_width, (y - 1) // self.cell_height
        return cell_at(column, row) if 0 <= column < self.size and 0 <= row < self.size else None

    def side_at(self, x: int, y: int) -> str:
        """The nearest side of the cell at a point. A tight cell holds only its west and south walls."""
        from_left, from_top = (x - self.left) % self.cell_width, (y - 1) % self.cell_height + 1
        if self.is_tight:
            return "down" if from_left else "left"
        across, down = from_left / self.cell_width, from_top / self.cell_height
        distances = {"left": across, "down": 1 - down, "right": 1 - across, "up": down}
        return min(distances, key=distances.__getitem__)
