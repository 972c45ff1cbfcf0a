"""Where the cells of a board lie on the canvas, and its floor, barriers and walls."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product, starmap

from arcade.drawing import Canvas, Theme
from arcade.games.ricochet.symbols import FILES, ink_of, letter, slant
from engines.ricochet.board import Board, cell_at, coordinates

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

    def inside_at(self, x: int, y: int) -> tuple[int, int, int, int]:
        """The same, for a robot whose middle is at any point."""
        (left, top, width, height), (across, down) = self.inside(0), self.middle(0)
        return left + x - across, top + y - down, width, height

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


_JOINTS = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"  # by the sum of 1 for an arm up, 2 down, 4 left and 8 right
_FLOOR = " ·."
_LEVEL_TRAILS = "─╌-"
_BARE = " ▁_─╌"


def can_shade(theme: Theme) -> bool:
    return theme.colours > 16


@lru_cache(maxsize=8)
def floor(board: Board, grid: Grid, theme: Theme) -> Canvas:
    """The empty cells and their names. The canvas is shared, so paste it and draw on the copy."""
    canvas = Canvas(grid.width, grid.height)
    dot, faint = theme.glyph("·", "."), theme.colour("#585858", "#9e9e9e", few="bright_black")
    if not grid.is_tight:
        paper = theme.surface if can_shade(theme) else None
        canvas.fill(grid.left, 1, grid.width - grid.left, grid.size * grid.cell_height, paper)
    for cell in board.floor:
        column, row = coordinates(cell)
        if not grid.is_tight:
            canvas.write(*grid.joint(column, row), dot, faint)
        elif can_shade(theme):
            paper = theme.colour("#303030", "#e4e4e4") if (column + row) % 2 else theme.surface
            canvas.fill(*grid.inside(cell), paper)
        else:
            canvas.write(*grid.middle(cell), dot, faint)
    if board.centre and can_shade(theme):
        left, top, _, _ = grid.inside(min(board.centre))
        x, y, width, height = grid.around(max(board.centre))
        canvas.fill(left, top, x + width - left, y + height - top, theme.background)
    for index in range(grid.size if grid.labelled else 0):
        x, y = grid.middle(cell_at(index, index))
        canvas.write(0, y, f"{grid.size - index:>2}", theme.muted)
        canvas.write(x, grid.height - 1, FILES[index], theme.muted)
    return canvas


def draw_barriers(canvas: Canvas, board: Board, grid: Grid, theme: Theme) -> None:
    """Each is as tall as its cell, beside the small letter of the robot that passes through."""
    for barrier in board.barriers:
        ink, (x, y) = ink_of(barrier.colour, theme), grid.middle(barrier.cell)
        _, top, _, height = grid.inside(barrier.cell)
        lean = 1 if barrier.slant == "/" else -1
        for row in range(top, top + height):
            canvas.write(x + lean * (y - row), row, slant(barrier, theme), ink, style="bold")
        canvas.write(x + (1 if grid.cell_width > 2 else -1), y, letter(barrier.colour).lower(), ink)


def draw_walls(canvas: Canvas, board: Board, grid: Grid, theme: Theme) -> None:
    ink = theme.colour("#e4dec8", "#303030", few=theme.text)
    draw = _draw_tight_walls if grid.is_tight else _draw_lines if theme.plain else _draw_blocks
    draw(canvas, *_edges(board), grid, theme, ink)


_Edges = frozenset[tuple[int, int]]


@lru_cache(maxsize=8)
def _edges(board: Board) -> tuple[_Edges, _Edges]:
    """The joints from which a wall runs down, and those from which one runs right."""
    down, right = set(), set()
    for cell in board.floor:
        x, y = coordinates(cell)
        down |= {(x + step, y) for step, side in enumerate(("left", "right")) if board.has_wall(cell, side)}
        right |= {(x, y + step) for step, side in enumerate(("up", "down")) if board.has_wall(cell, side)}
    return frozenset(down), frozenset(right)


def _draw_tight_walls(
    canvas: Canvas, down: _Edges, right: _Edges, grid: Grid, theme: Theme, ink: str
) -> None:
    """A south wall is a low bar where the cell is bare, and underlines whatever else is there."""
    for joint, across in product(right, range(grid.cell_width)):
        left, y = grid.joint(*joint)
        under = canvas.rows[y][left + across]
        if under.glyph in _FLOOR or (under.glyph in _LEVEL_TRAILS and across != 1):
            canvas.write(left + across, y, theme.glyph("▁", "_"), ink)
        else:
            canvas.write(left + across, y, under.glyph, under.ink, style=f"{under.style} underline")
    for column, row in down:
        (x, y), glyph = grid.joint(column, row + 1), "▎"
        if x and canvas.rows[y][x].style.startswith("bold") and canvas.rows[y][x - 1].glyph in _BARE:
            x, column, glyph = x - 1, column - 1, "▕"  # or it would take a robot's eye
        style = "underline" if (column, row + 1) in right else ""
        canvas.write(x, y, theme.glyph(glyph, "|"), ink, style=style)


def _draw_blocks(canvas: Canvas, down: _Edges, right: _Edges, grid: Grid, theme: Theme, ink: str) -> None:
    """Walls one pixel thick, which leaves the upper half of their row to a robot's legs."""
    for left, y in starmap(grid.joint, right):
        for x in range(left, left + grid.cell_width + 1):
            canvas.pixel(x, 2 * y + 1, ink)
    for x, top in starmap(grid.joint, down):
        canvas.pixel(x, 2 * top + 1, ink)
        canvas.fill(x, top + 1, 1, grid.cell_height, ink)


def _draw_lines(canvas: Canvas, down: _Edges, right: _Edges, grid: Grid, theme: Theme, ink: str) -> None:
    for joint in right:
        canvas.write(*grid.joint(*joint), theme.glyph("━", "=") * grid.cell_width, ink)
    for joint, step in product(down, range(1, grid.cell_height)):
        x, y = grid.joint(*joint)
        canvas.write(x, y + step, theme.glyph("┃", "|"), ink)
    for x, y in down | right | {(x, y + 1) for x, y in down} | {(x + 1, y) for x, y in right}:
        arms = ((x, y - 1) in down, (x, y) in down, (x - 1, y) in right, (x, y) in right)
        glyph = _JOINTS[sum(arm << bit for bit, arm in enumerate(arms))]
        canvas.write(*grid.joint(x, y), theme.glyph(glyph, {"━": "=", "┃": "|"}.get(glyph, "+")), ink)
