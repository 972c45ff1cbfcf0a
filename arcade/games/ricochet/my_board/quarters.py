"""Draws the finder's pictures: the board as far as it is known, and a gallery of faces."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade.drawing import Canvas, Theme, blend
from arcade.drawing.canvas import Box
from arcade.games.ricochet.drawing import target_text
from arcade.games.ricochet.grid import Grid, can_shade, draw_barriers, draw_walls, floor
from arcade.games.ricochet.symbols import ink_of, shape
from engines.ricochet.board import (
    CORNERS,
    SHAPES,
    SIDE,
    Board,
    Target,
    board_so_far,
    cell_at,
    laid_face,
    origin_of,
)

_HALF = SIDE // 2
_QUESTION = ("Which red target is", "in this quarter?")
_NUMBER_WIDTH = 3
_RED_TINT = 0.25
_MOST_GAP = 6  # columns between two pictures


class Question(NamedTuple):
    """`choices` is where each answer can be clicked."""

    canvas: Canvas
    choices: Sequence[Box] = ()


def draw_board(known: Sequence[int | None], grid: Grid, theme: Theme, bare: int | None = None) -> Canvas:
    """The quarter that is `bare` has not even a floor."""
    known = [None if corner == bare else index for corner, index in enumerate(known)]
    board, canvas = board_so_far(known), Canvas(grid.width, grid.height)
    canvas.paste(0, 0, floor(board, grid, theme))
    for corner, index in enumerate(known):
        box = _floor_of(corner, grid)
        if corner == bare:
            canvas.fill(*box, None)
        elif index is None:
            canvas.centre(box.x, box.y + box.height // 2, box.width, "?", theme.muted, "bold")
    _finish(canvas, board, grid, theme)
    return canvas


def draw_question(
    known: Sequence[int | None], corner: int, pointed: int, grid: Grid, theme: Theme
) -> Question:
    """The board, with the red shapes to choose from in one quarter."""
    canvas = draw_board(known, grid, theme, bare=corner)
    box, width = _floor_of(corner, grid), len(_QUESTION[0])
    left, top = box.x + (box.width - width) // 2, box.y + (box.height - len(_QUESTION) - len(SHAPES)) // 2
    for y, line in enumerate(_QUESTION, start=top):
        canvas.write(left, y, line, theme.text, style="bold")
    choices = [Box(left, top + len(_QUESTION) + choice, width, 1) for choice in range(len(SHAPES))]
    for choice, (row, name) in enumerate(zip(choices, SHAPES, strict=True)):
        _number(canvas, row.x, row.y, choice, choice == pointed, theme)
        text = f"{shape(Target(0, 'red', name), theme)} {name}"
        canvas.write(row.x + _NUMBER_WIDTH + 1, row.y, text, ink_of("red", theme), style="bold")
    return Question(canvas, choices)


def draw_gallery(
    indexes: Sequence[int], corner: int, pointed: int, width: int, height: int, theme: Theme
) -> Question:
    """Four faces, each turned as it would lie at that corner. Its outermost cell has its number."""
    grid = Grid.fitting(SIDE, width - 2, height - 2, labelled=False)
    pictures = [_draw_face(index, corner, grid, theme) for index in indexes]
    across, down = pictures[0].size
    gap = max(1, min(width - 2 * across - 2, _MOST_GAP))
    canvas, choices = Canvas(2 * across + gap, 2 * down + 1), []
    is_right, is_low = map(bool, origin_of(corner))
    for choice, picture in enumerate(pictures):
        row, column = divmod(choice, 2)
        choices.append(box := Box(column * (across + gap), row * (down + 1), across, down))
        canvas.paste(box.x, box.y, picture)
        x = box.x + (across - 1 - _NUMBER_WIDTH if is_right else 1)
        y = box.y + (down - 1 - (not grid.is_tight) if is_low else 1)
        _number(canvas, x, y, choice, choice == pointed, theme)
    return Question(canvas, choices)


def _draw_face(index: int, corner: int, grid: Grid, theme: Theme) -> Canvas:
    """Cut from a whole board, so that it has an edge on two sides only."""
    board = board_so_far([index if each == corner else None for each in range(len(CORNERS))])
    whole = Canvas(grid.width, grid.height)
    box = _floor_of(corner, grid) if grid.is_tight else Box(0, 0, *whole.size)
    whole.paste(box.x, box.y, _cut(floor(board, grid, theme), box))
    if can_shade(theme):
        red = laid_face(index, corner).red_target
        whole.fill(*grid.inside(red.cell), blend(theme.surface, ink_of("red", theme), _RED_TINT))
    _finish(whole, board, grid, theme)
    left, top = grid.joint(*origin_of(corner))
    face = _cut(whole, Box(left, top, _HALF * grid.cell_width + 1, _HALF * grid.cell_height + 1))
    if grid.is_tight:  # its first row and last column are the neighbours', whose own walls must go
        face.rows[0] = [cell._replace(glyph=" ") if cell.glyph in "▎|" else cell for cell in face.rows[0]]
        for row in face.rows:
            row[-1] = row[-1]._replace(glyph=row[-1].glyph.strip("▁_") or " ", style="")
    return face


def _finish(canvas: Canvas, board: Board, grid: Grid, theme: Theme) -> None:
    for target in board.targets:
        canvas.write(
            *grid.middle(target.cell), target_text(target, grid, theme), ink_of(target.colour, theme)
        )
    draw_barriers(canvas, board, grid, theme)
    draw_walls(canvas, board, grid, theme)


def _floor_of(corner: int, grid: Grid) -> Box:
    column, row = origin_of(corner)
    left, top, _, _ = grid.inside(cell_at(column, row))
    x, y, width, height = grid.inside(cell_at(column + _HALF - 1, row + _HALF - 1))
    return Box(left, top, x + width - left, y + height - top)


def _cut(canvas: Canvas, box: Box) -> Canvas:
    part = Canvas(box.width, box.height)
    part.paste(-box.x, -box.y, canvas)
    return part


def _number(canvas: Canvas, x: int, y: int, choice: int, is_pointed: bool, theme: Theme) -> None:
    text = f"{theme.glyph('▸', '>') if is_pointed else ' '}{choice + 1} "
    canvas.write(x, y, text, theme.accent, style="bold reverse" if is_pointed else "bold")
