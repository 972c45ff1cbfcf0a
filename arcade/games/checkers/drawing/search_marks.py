"""Draws a search on the board: the value of each first move, and the line under study."""

from collections import Counter
from itertools import pairwise

from arcade.drawing import Canvas, Theme
from arcade.games.checkers.drawing.grid import Grid
from arcade.games.checkers.drawing.palette import palette_of
from engines.checkers import Move, State
from engines.checkers.engine.scores import MAN
from engines.checkers.state import WHITE
from engines.core import Line
from engines.core.search import LARGEST_SCORE
from engines.core.watching import SearchSnapshot

_PLIES_DRAWN = 6  # of the line: more would hide the board


def draw_search(canvas: Canvas, state: State, search: SearchSnapshot, grid: Grid, theme: Theme) -> None:
    for ply, move in reversed(list(enumerate(search.line[:_PLIES_DRAWN]))):
        _draw_ply(canvas, ply, move, (state.turn + ply) % 2, grid, theme)
    palette, ranked = palette_of(theme), sorted(search.values, key=lambda value: -value.score)
    rows_used: Counter[int] = Counter()  # on each square where first moves end
    for value in ranked:
        end, is_best = value.moves[0].path[-1], value.score == ranked[0].score
        ink, paper = palette.finishes[WHITE].face, palette.chosen if is_best else palette.frame
        if value.moves[:1] == search.line[:1]:
            ink, paper = palette.frame, palette.strokes[state.turn]
        if rows_used[end] < grid.cell_height:
            box, text = grid.box(end), _value_text(value, grid, theme)
            style = "bold reverse" if is_best and not theme.colours else "bold"
            canvas.write(
                box.x + (box.width - len(text)) // 2, box.y + rows_used[end], text, ink, paper, style
            )
            rows_used[end] += 1


def _value_text(value: Line[Move], grid: Grid, theme: Theme) -> str:
    """After an arrow that tells from which way the move came, if there is room for one."""
    if grid.cell_width <= 3:
        return _figure(value, grid.cell_width)
    here, there = map(grid.box, value.moves[0].path[-2:])
    is_rightwards, is_downwards = there.x > here.x, there.y > here.y
    arrow = theme.glyph("↖↗↙↘"[is_rightwards + 2 * is_downwards], "/\\"[is_rightwards == is_downwards])
    return arrow + _figure(value, grid.cell_width - 1)


def _draw_ply(canvas: Canvas, ply: int, move: Move, side: int, grid: Grid, theme: Theme) -> None:
    """A stroke from each square of the move to the next, and the ply's number where it ends."""
    ink = palette_of(theme).strokes[side]
    for start, end in pairwise(move.path):
        here, there = grid.box(start), grid.box(end)
        steps = abs(there.x - here.x)
        for step in (
            range(grid.cell_width // 3, steps + 1) if grid.cell_height > 1 and not theme.plain else ()
        ):
            x = here.x + here.width // 2 + (there.x - here.x) * step // steps
            half_row = 2 * here.y + here.height - 0.5 + 2 * (there.y - here.y) * step / steps
            canvas.pixel(x, round(half_row), ink)
    box = grid.box(move.path[-1])
    label = f" {ply + 1} " if box.width > 2 else str(ply + 1)
    x = box.x + (box.width - len(label)) // 2
    canvas.write(
        x,
        box.y + box.height // 2,
        label,
        palette_of(theme).frame,
        ink,
        "bold" if theme.colours else "reverse",
    )


def _figure(value: Line[Move], room: int) -> str:
    """As exact as there is room for: +0.25, +.25, +1.2 or +1."""
    if value.verdict or not value.score:
        return (value.verdict or "even")[:room]
    if abs(value.score) > LARGEST_SCORE:
        return ("win" if value.score > 0 else "loss")[:room]
    men = value.score / MAN
    forms = [f"{men:+.{places}f}" for places in (2, 1, 0)]
    forms = [short for form in forms for short in (form, form.replace("+0.", "+.").replace("-0.", "-."))]
    return next((form for form in forms if len(form) <= room), forms[-1][:room])
