"""The colours, letters and names of robots, targets and cells."""

from rich.text import Text

from arcade.drawing import Theme
from engines.core import UnreadableError
from engines.core.errors import quoted
from engines.ricochet import Move, State
from engines.ricochet.board import ANY, Barrier, Board, Target, coordinates

FILES = "abcdefghijklmnop"
_ARROWS = {"up": "↑^", "down": "↓v", "left": "←<", "right": "→>"}
_SHAPES = {"circle": "●o", "triangle": "▲A", "square": "■#", "hexagon": "◆*", "vortex": "@@", "": "●o"}
# On a dark screen and on a light one, and the same two where there are 16 colours.
_INKS = {
    "red": ("#ff6b5e", "#d1342b", "bright_red", "red"),
    "green": ("#35d49a", "#0a8f5c", "bright_green", "green"),
    "blue": ("#5ca9ff", "#1c68c7", "bright_cyan", "blue"),
    "yellow": ("#f5c935", "#a87800", "bright_yellow", "yellow"),
    "silver": ("#b2b2b2", "#6c6c6c", "white", "bright_black"),
    ANY: ("#ff9be6", "#b0309a", "bright_magenta", "magenta"),
}


def ink_of(colour: str, theme: Theme) -> str:
    dark, light, few_dark, few_light = _INKS[colour]
    return theme.colour(dark, light, few=few_dark if theme.dark else few_light)


def letter(colour: str) -> str:
    return "*" if colour == ANY else colour[0].upper()


def arrow(direction: str, theme: Theme) -> str:
    return theme.glyph(*_ARROWS[direction])


def shape(target: Target, theme: Theme) -> str:
    return theme.glyph(*_SHAPES[target.shape])


def slant(barrier: Barrier, theme: Theme) -> str:
    return theme.glyph("╱" if barrier.slant == "/" else "╲", barrier.slant)


def cell_name(cell: int, size: int) -> str:
    """a1 is bottom left."""
    x, y = coordinates(cell)
    return f"{FILES[x]}{size - y}"


def read_cell(name: str, board: Board) -> int:
    cells = {cell_name(cell, board.size): cell for cell in (*board.floor, *board.centre)}
    if name not in cells:
        last = f"{FILES[board.size - 1]}{board.size}"
        raise UnreadableError(f"{quoted(name)} is not a cell from a1 to {last}")
    return cells[name]


def short_move(move: Move) -> str:
    return letter(move.robot) + arrow(move.direction, Theme())


def robot_name(colour: str, theme: Theme) -> Text:
    return Text("any robot" if colour == ANY else colour, f"bold {ink_of(colour, theme)}")


def target_name(target: Target, theme: Theme) -> Text:
    """Such as "● red circle"."""
    return Text.assemble((f"{shape(target, theme)} {target.name}", f"bold {ink_of(target.colour, theme)}"))


def barrier_name(barrier: Barrier, theme: Theme) -> Text:
    return Text.assemble(
        (f"{slant(barrier, theme)} {barrier.colour} barrier", f"bold {ink_of(barrier.colour, theme)}")
    )


def goal_line(state: State, theme: Theme) -> Text:
    """Such as "Get red to ● on e15"."""
    target = state.target
    return Text.assemble(
        "Get ",
        robot_name(target.colour, theme),
        " to ",
        (shape(target, theme), f"bold {ink_of(target.colour, theme)}"),
        f" on {cell_name(target.cell, state.board.size)}",
    )
