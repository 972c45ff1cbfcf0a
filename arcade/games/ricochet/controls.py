"""The keys and buttons that several screens share."""

from rich.text import Text

from arcade.drawing import Theme
from arcade.games.ricochet.symbols import ink_of, letter
from arcade.referee.actions import Action
from arcade.ui.widgets.base import clickable
from engines.ricochet.board import COLOURS

CHOOSING = tuple(
    Action(f"{number},{letter(colour)}", f"select('{colour}')", f"Choose {colour}")
    for number, colour in enumerate(COLOURS, start=1)
)
SIDES = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}  # by the step of an arrow key
_LEAP = 4  # cells
LEAPS = tuple(
    Action(f"shift+{side}", f"cursor({across * _LEAP}, {down * _LEAP})")
    for (across, down), side in SIDES.items()
)


def robot_button(colour: str, is_selected: bool, theme: Theme) -> Text:
    face = letter(colour).join("‹›" if is_selected else "  ")
    style = f"bold {ink_of(colour, theme)}" + " reverse" * is_selected
    button = Text.assemble((str(COLOURS.index(colour) + 1), theme.muted), (face, style))
    return clickable(button, f"screen.select('{colour}')")


def dial(value: Text, lower: str, higher: str, theme: Theme) -> Text:
    """A value between two arrows, which run the screen's actions `lower` and `higher`."""
    return Text.assemble(
        clickable(Text("◂ ", theme.accent), f"screen.{lower}"),
        value,
        clickable(Text(" ▸", theme.accent), f"screen.{higher}"),
    )
