"""The line under the board, where the game ID can always be seen and clicked."""

from arcade.drawing import Canvas, Theme
from arcade.games.ricochet.board import Marks, draw
from arcade.games.ricochet.grid import Grid
from engines.ricochet import State, notation


def draw_with_id(state: State, named: State, width: int, height: int, theme: Theme, marks: Marks) -> Canvas:
    """The board at `state`, over the ID of `named`."""
    board = draw(state, width, height - 1, theme, marks)
    size = named.board.size
    name = f"ID {notation.format_position(named)}" if named.board.faces else f"Custom board, {size}x{size}"
    caption = f"{name}  c Copy"
    canvas = Canvas(max(board.width, len(caption)), board.height + 1)
    canvas.paste(0, 0, board)
    left = canvas.width - len(caption)
    canvas.write(left, board.height, caption, theme.muted)
    canvas.write(left + len(name) + 2, board.height, "c", theme.accent, style="bold")
    return canvas


def grid_above_id(state: State, width: int, height: int) -> Grid:
    """The grid that `draw_with_id` uses. The ID is on the row numbered by its height."""
    return Grid.fitting(state.board.size, width, height - 1)
