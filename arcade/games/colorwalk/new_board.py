"""The dialogs that choose a board: a preset, any size, or one of the series."""

from collections.abc import Callable
from functools import partial

from arcade.games.colorwalk.shapes import deal_from_series, deal_shape, shape_text
from arcade.ui.dialogs import Ask, Choose
from arcade.ui.screen import ArcadeScreen
from engines.colorwalk import ColorWalk, State
from engines.colorwalk.boards import PRESETS
from engines.colorwalk.game import COLOURS, COLUMNS, SERIES


def choose_board(screen: ArcadeScreen, present: State, use: Callable[..., None]) -> None:
    """`use` gets the board and, for a preset, whether it is Flood-It."""
    presets = list(PRESETS.values())

    def chosen(index: int) -> None:
        if index < len(presets):
            use(ColorWalk().deal(None, **presets[index].options), presets[index] is PRESETS["floodit"])
        elif index == len(presets):
            sides, colours = (f"{option.minimum} to {option.maximum}" for option in (COLUMNS, COLOURS))
            message = f"Columns x rows ({sides}), then colours ({colours})"
            read = partial(deal_shape, colours=present.colours)
            screen.ask(Ask("Any size", read, shape_text(present), message), use)
        else:
            message = f"Its number, from 1 to {SERIES.maximum:,}"
            screen.ask(Ask("A board of Sam Koblenski's series", deal_from_series, "1", message), use)

    names = [f"{preset.title:<12}{shape_text(preset)}" for preset in presets]
    screen.ask(Choose("A new board", [*names, "Any size…", "A board of the series…"]), chosen)
