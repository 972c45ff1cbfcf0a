"""A board's size and colours, in words and as options."""

import re

from arcade.drawing.text import counted
from engines.colorwalk import ColorWalk, State
from engines.colorwalk.boards import Preset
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
