"""The dialogs that choose a board: a preset, any size, or one of the series."""

import re
from collections.abc import Callable
from typing import Any

from textual.app import App

from arcade.drawing.text import counted
from arcade.ui.dialogs import Ask, Choose
from engines.colorwalk import ColorWalk, State
from engines.colorwalk.boards import PRESETS, Preset
from engines.colorwalk.game import COLOURS, COLUMNS, SERIES
from engines.core import UnreadableError
from engines.core.errors import quoted

_SHAPE = re.compile(r"\s*(\d{1,9})\s*[x×]\s*(\d{1,9})(?:(?:\s+in\s|[\s,x]+)\s*(\d{1,9})(?:\s*colou?rs)?)?\s*")
_NUMBER = re.compile(r"\s*\d{1,9}\s*")


def shape_text(board: State | Preset) -> str:
    return f"{board.columns}x{board.rows}, {counted(board.colours, 'colour')}"


def shape_options(state: State) -> dict[str, int]:
    return {"columns": state.columns, "rows": state.rows, "colours": state.colours}


def deal_shape(text: str, colours: int) -> State:
    """A board from text such as `40x25, 6 colours`, in `colours` colours unless it says. Raises GameError."""
    if not (match := _SHAPE.fullmatch(text.lower())):
        raise UnreadableError(f"{quoted(text)} is not a size and colours, such as 40x25, 6")
    return ColorWalk().deal(columns=int(match[1]), rows=int(match[2]), colours=int(match[3] or colours))


def deal_from_series(text: str) -> State:
    return ColorWalk().deal(series=int(text) if _NUMBER.fullmatch(text) else text)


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
