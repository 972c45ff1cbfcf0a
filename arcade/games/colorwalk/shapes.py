"""A board's size, colours, start and limit: in words, as options, and as Flood-It has them."""

import re
import secrets
from dataclasses import replace

from arcade.drawing.text import counted
from engines.colorwalk import ColorWalk, State, rules
from engines.colorwalk.game import Preset
from engines.core import Result, UnreadableError
from engines.core.errors import quoted
from engines.core.query import Query

_SHAPE = re.compile(r"\s*(\d{1,9})\s*[x×]\s*(\d{1,9})(?:(?:\s+in\s|[\s,x]+)\s*(\d{1,9})(?:\s*colou?rs)?)?\s*")
_FROM = {rules.CORNER: "", rules.CENTRE: ", centre", None: ", own start"}
_USUAL_LIMIT, _USUAL_SIZE = 25, (14 + 14) * 6  # moves, and the sides times the colours
_NUMBER = re.compile(r"\s*\d{1,9}\s*")


def shape_text(board: State | Preset) -> str:
    return f"{board.columns}x{board.rows}, {counted(board.colours, 'colour')}"


def board_text(board: State) -> str:
    """A board from the centre takes fewer moves, so the records keep it apart."""
    return shape_text(board) + _FROM[rules.start_of(board)]


def limit_remark(query: Query, result: Result[int]) -> str:
    """What `solve` says of a solution that is longer than the board allows."""
    limit = query.state.limit
    if limit is None or len(result.moves) <= limit:
        return ""
    if (result.lower_bound or 0) > limit:
        return f"The limit of {counted(limit, 'move')} cannot be met: it takes at least {result.lower_bound}."
    return f"This is over the limit of {counted(limit, 'move')}, which a shorter solution may meet."


def shape_options(board: State) -> dict[str, int | str]:
    start = rules.start_of(board) or rules.CORNER
    return {"columns": board.columns, "rows": board.rows, "colours": board.colours, "start": start}


def deal_shape(text: str, colours: int, start: str) -> State:
    """A board from text such as `40x25, 6 colours`, in `colours` colours unless it says. Raises GameError."""
    if not (match := _SHAPE.fullmatch(text.lower())):
        raise UnreadableError(f"{quoted(text)} is not a size and colours, such as 40x25, 6")
    columns, rows = int(match[1]), int(match[2])
    return ColorWalk().deal(columns=columns, rows=rows, colours=int(match[3] or colours), start=start)


def deal_from_series(text: str) -> State:
    return ColorWalk().deal(series=int(text) if _NUMBER.fullmatch(text) else text)


# In Flood-It the start has a colour, the flood takes the colour of each pick, and moves run out.


def with_coloured_start(start: State) -> State:
    """A dealt board's blank cell gets a colour, and its whole region is the flood."""
    cells = start.cells.replace(rules.CLEARED, secrets.choice(rules.DIGITS[: start.colours]))
    flooded = rules.with_region_cleared(replace(start, cells=cells), rules.origin(start))
    return flooded if rules.cells_left(flooded) else start


def move_limit(state: State) -> int:
    """25 on the usual board, and in proportion on another."""
    return max(_USUAL_LIMIT * (state.columns + state.rows) * state.colours // _USUAL_SIZE, 1)


def flood_colour(state: State) -> int | None:
    """The last pick. At the start it is a colour that the flood does not touch, as the start's own is."""
    untouched = (colour for colour in rules.moves(state) if not rules.gain(state, colour))
    return state.last_colour or next(untouched, None)
