"""The dialogs that choose a board: a preset, any size, or one of the series."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from arcade.games.colorwalk.shapes import deal_from_series, deal_shape, shape_text
from arcade.ui.dialogs import Ask, Choose
from engines.colorwalk import ColorWalk, State
from engines.colorwalk.boards import PRESETS
from engines.colorwalk.game import COLOURS, COLUMNS, SERIES


def choose_board(app: App[Any], present: State, use: Callable[[State], None]) -> None:
    presets = list(PRESETS.values())

    def dealt(start: State | None) -> None:
        if start:
            use(start)

    def chosen(index: int | None) -> None:
        if index == len(presets):
            sides, colours = (f"{option.minimum} to {option.maximum}" for option in (COLUMNS, COLOURS))
            message = f"Columns x rows ({sides}), then colours ({colours})"
            ask = Ask(
                "Any size", lambda text: deal_shape(text, present.colours), shape_text(present), message
            )
            app.push_screen(ask, dealt)
        elif index == len(presets) + 1:
            message = f"Its number, from 1 to {SERIES.maximum:,}"
            app.push_screen(Ask("A board of Sam Koblenski's series", deal_from_series, "1", message), dealt)
        elif index is not None:
            use(ColorWalk().deal(None, **presets[index].options))

    names = [f"{preset.title:<12}{shape_text(preset)}" for preset in presets]
    app.push_screen(Choose("A new board", [*names, "Any size…", "A board of the series…"]), chosen)
