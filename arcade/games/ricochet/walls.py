"""Draws the floor, the barriers, and the walls that go over all else."""

from functools import lru_cache
from itertools import product

from arcade.drawing import Canvas, Look
from arcade.drawing.canvas import Cell
from arcade.games.ricochet.grid import Grid
from arcade.games.ricochet.symbols import FILES, ink_of, letter, slant
from engines.ricochet.board import Board, cell_at, coordinates

_JOINTS = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"  # by the sum of 1 for an arm up, 2 down, 4 left and 8 right
_FLOOR = " ·."
_LEVEL_TRAILS = "─╌-"


def can_shade(look: Look) -> bool:
    return look.colours > 16


@lru_cache(maxsize=8)
def floor(board: Board, grid: Grid, look: Look) -> Canvas:
    """The empty cells and their names. The canvas is shared, so paste it and draw on the copy."""
    canvas = Canvas(grid.width, grid.height)
    dot, faint = look.glyph("·", "."), look.colour("#585858", "#9e9e9e", few="bright_black")
    if not grid.is_tight:
        paper = look.surface if can_shade(look) else None
        canvas.fill(grid.left, 0, grid.width - grid.left, grid.size * grid.cell_height + 1, paper)
    for cell in board.floor:
        column, row = coordinates(cell)
        if not grid.is_tight:
            canvas.write(*grid.joint(column, row), dot, faint)
        elif can_shade(look):
            paper = look.colour("#303030", "#e4e4e4") if (column + row) % 2 else look.surface
            canvas.fill(*grid.inside(cell), paper)
        else:
            canvas.write(*grid.middle(cell), dot, faint)
    if board.centre and can_shade(look):
        left, top, _, _ = grid.inside(min(board.centre))
        x, y, width, height = grid.inside(max(board.centre))
        canvas.fill(left, top, x + width - left, y + height - top, look.background)
    for index in range(grid.size if grid.labelled else 0):
        x, y = grid.middle(cell_at(index, index))
        canvas.write(0, y, f"{grid.size - index:>2}", look.muted)
        canvas.write(x, grid.height - 1, FILES[index], look.muted)
    return canvas


def draw_barriers(canvas: Canvas, board: Board, grid: Grid, look: Look) -> None:
    """Each is as tall as its cell, beside the small letter of the robot that passes through."""
    for barrier in board.barriers:
        ink, (x, y) = ink_of(barrier.colour, look), grid.middle(barrier.cell)
        _, top, _, height = grid.inside(barrier.cell)
        lean = 1 if barrier.slant == "/" else -1
        for row in range(top, top + height):
            canvas.write(x + lean * (y - row), row, slant(barrier, look), ink, style="bold")
        canvas.write(x + (1 if grid.cell_width > 2 else -1), y, letter(barrier.colour).lower(), ink)


def draw_walls(canvas: Canvas, board: Board, grid: Grid, look: Look) -> None:
    ink = look.colour("#f2ecd8", "#1c1c1c", few=look.text)
    if grid.is_tight:
        _draw_tight_walls(canvas, *_edges(board), grid, look, ink)
        return
    for x, y, wall in _wall_cells(board, grid, look, ink):
        paper = canvas.rows[y][x].paper
        canvas.rows[y][x] = wall if paper == wall.paper else wall._replace(paper=paper)


@lru_cache(maxsize=8)
def _wall_cells(board: Board, grid: Grid, look: Look, ink: str) -> list[tuple[int, int, Cell]]:
    """Where walls have cells of their own they are the same in every frame, so they are traced once."""
    canvas = Canvas(grid.width, grid.height, look.surface if can_shade(look) else None)
    _draw_lines(canvas, *_edges(board), grid, look, ink)
    return [(x, y, cell) for y, row in enumerate(canvas.rows) for x, cell in enumerate(row) if cell.ink]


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


def _draw_tight_walls(canvas: Canvas, down: _Edges, right: _Edges, grid: Grid, look: Look, ink: str) -> None:
    """A south wall is a low bar where the cell is bare, and underlines whatever else is there."""
    for joint, across in product(right, range(grid.cell_width)):
        left, y = grid.joint(*joint)
        under = canvas.rows[y][left + across]
        if under.glyph in _FLOOR or (under.glyph in _LEVEL_TRAILS and across != 1):
            canvas.write(left + across, y, look.glyph("▁", "_"), ink)
        else:
            canvas.write(left + across, y, under.glyph, under.ink, style=f"{under.style} underline")
    for column, row in down:
        x, y = grid.joint(column, row + 1)
        canvas.write(x, y, look.glyph("▎", "|"), ink, style="underline" if (column, row + 1) in right else "")


def _draw_lines(canvas: Canvas, down: _Edges, right: _Edges, grid: Grid, look: Look, ink: str) -> None:
    for joint in right:
        canvas.write(*grid.joint(*joint), look.glyph("━", "=") * grid.cell_width, ink)
    for joint, step in product(down, range(1, grid.cell_height)):
        x, y = grid.joint(*joint)
        canvas.write(x, y + step, look.glyph("┃", "|"), ink)
    for x, y in down | right | {(x, y + 1) for x, y in down} | {(x + 1, y) for x, y in right}:
        arms = ((x, y - 1) in down, (x, y) in down, (x - 1, y) in right, (x, y) in right)
        glyph = _JOINTS[sum(arm << bit for bit, arm in enumerate(arms))]
        canvas.write(*grid.joint(x, y), look.glyph(glyph, {"━": "=", "┃": "|"}.get(glyph, "+")), ink)
