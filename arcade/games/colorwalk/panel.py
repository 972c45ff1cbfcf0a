"""The lines of the side bar's own panel."""

from rich.style import Style
from rich.text import Text

from arcade.drawing import Theme
from arcade.games.colorwalk.board import gain
from arcade.games.colorwalk.palette import colours_of, swatch
from arcade.ui.widgets.base import clickable, gauge, key_button, spread
from engines.colorwalk import State, rules

COLOUR_META = "colour"  # tells the view which button the mouse is over
_MOST_BUTTON_ROWS = 5
_KEY_COLUMN = 12


def figure(theme: Theme, label: str, value: Text | str, width: int) -> Text:
    return spread(Text(label, theme.muted), value, width)


def progress_line(theme: Theme, label: str, state: State, ink: str, width: int) -> Text:
    """How much of a board is clear. It says 100% only when all of it is."""
    percent = 100 * (len(state.cells) - rules.cells_left(state)) // len(state.cells)
    length = max(width - len(label) - len("  100%"), 0)
    bar = gauge(theme, length * percent // 100, length, ink).append(f" {percent:>3}%")
    return figure(theme, label, bar, width)


def colour_buttons(theme: Theme, palette: str, state: State, chosen: int | None, width: int) -> list[Text]:
    """Each colour with the cells that it would clear, in two columns if there are many."""
    gains = {colour: gain(state, colour) for colour in range(1, state.colours + 1)}
    columns = -(-len(gains) // _MOST_BUTTON_ROWS)
    share, most = width // columns, max(*gains.values(), 1)
    buttons = []
    for colour, cells in gains.items():
        count = f"+{cells}" if cells else "–"
        button = Text.assemble(
            swatch(colour, palette, theme),
            ("▸" if colour == chosen else " ", f"bold {theme.accent}"),
            (f"{count:<4}", f"bold {theme.accent}" if colour == chosen else "" if cells else theme.muted),
        )
        if columns == 1:
            length = -(-(share - button.cell_len) * cells // most)
            button.append(theme.glyph("■", "#") * length, colours_of(palette, theme)[colour - 1])
        button.truncate(share, pad=True)
        button.stylize(Style.from_meta({COLOUR_META: colour}))
        buttons.append(clickable(button, f"screen.pick({colour})"))
    rows = -(-len(buttons) // columns)
    return [Text().join(buttons[row::rows]) for row in range(rows)]


def key_pair(theme: Theme, left: tuple[str, str, str], right: tuple[str, str, str]) -> Text:
    """Two buttons on one line, each a key, a label and an action."""
    first = key_button(theme, *left)
    return Text.assemble(first, " " * (_KEY_COLUMN - first.cell_len), key_button(theme, *right))
