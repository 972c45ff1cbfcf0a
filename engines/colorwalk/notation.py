"""A position is `WxH:` and its cells row by row, `3x2:.12211`; a move is a colour's digit.

Simon Tatham's Flood IDs, `WxH:cells,limit` or `WxHc6m5:cells,limit`, are read too. Their digits start at 0,
and their move limit is dropped. A square board may be bare digits, on one line or in rows.
The dots may be any one connected area.
"""

import re
from math import isqrt

from engines.colorwalk import rules
from engines.colorwalk.rules import CLEARED, DIGITS, LONGEST_SIDE, SHORTEST_SIDE, State
from engines.core import ImpossiblePositionError, UnreadableError
from engines.core.errors import quoted

_POSITION = re.compile(
    r"(?P<columns>[0-9]{1,9})(?:x(?P<rows>[0-9]{1,9}))?"
    r"(?P<parameters>(?:c(?P<colours>[0-9]{1,9})|m[0-9]+)*):(?P<cells>[^,]*)(?P<limit>,[0-9]+)?"
)
_FLOOD_SEED = re.compile(r"[0-9x]+[cm0-9]*#")
_GAPS = re.compile(r"[\s,;]")
_BARE = re.compile(r"[0-9.\s,;]+")
_TATHAM_DIGITS = "012345678"


def parse(text: str, colours: int | None, start: str | None) -> State:
    """Read a position. Unless told, it has as many colours as its highest digit."""
    plain = "".join(text.lower().split())
    if cells := bare_cells(text):
        columns = rows = _side_of_square(text)
        is_from_zero = "0" in cells
    elif match := _POSITION.fullmatch(plain):
        columns, rows, cells = int(match["columns"]), int(match["rows"] or match["columns"]), match["cells"]
        is_from_zero = bool(match["limit"] or match["parameters"])
        colours = colours or _colours_of_id(match["colours"])
        if is_from_zero and start == rules.CENTRE:
            raise ImpossiblePositionError("a Flood ID starts in the corner: leave out the start option")
    elif _FLOOD_SEED.match(plain):
        raise UnreadableError(
            f"{quoted(text)} is a random seed of Flood: copy its game ID, which has a colon"
        )
    else:
        raise UnreadableError(f"{quoted(text)} is not a size, a colon and cells, such as 3x2:.12211")
    if min(columns, rows) < SHORTEST_SIDE or max(columns, rows) > LONGEST_SIDE:
        sides = f"{SHORTEST_SIDE} to {LONGEST_SIDE}"
        raise ImpossiblePositionError(f"a board has {sides} cells a side, not {columns}x{rows}")
    cells = _read_cells_from_zero(cells) if is_from_zero else _read_cells(cells)
    if len(cells) != columns * rows:
        raise UnreadableError(f"a {columns}x{rows} board has {columns * rows} cells, not {len(cells)}")

    highest = int(max(cells.replace(CLEARED, "0")))
    state = State(cells, columns, rows, colours or max(highest, rules.FEWEST_COLOURS))
    if highest > state.colours:
        raise ImpossiblePositionError(f"a board of {colours} colours cannot have colour {highest}")
    return _started(state, start)


def _started(state: State, start: str | None) -> State:
    """Dots say where a board starts. Without any, it starts with the whole region at `start`."""
    cell = rules.start_cell(state.columns, state.rows, start)
    if CLEARED not in state.cells:
        return rules.with_region_cleared(state, cell)
    if (stray := rules.stray_blank(state)) is not None:
        row, column = divmod(stray, state.columns)
        raise ImpossiblePositionError(
            f"the cleared cells must be connected, but the dot in row {row + 1}, column {column + 1} is apart"
        )
    if start and state.cells[cell] != CLEARED:
        raise ImpossiblePositionError(
            f"the start is to be the {start}, but this board's dots are elsewhere: leave out the start option"
        )
    return state


def bare_cells(text: str) -> str:
    """The cells of a text that has only digits, dots and what a table puts between them; else nothing."""
    return _GAPS.sub("", text) if _BARE.fullmatch(text) else ""


def _side_of_square(text: str) -> int:
    widths = [len(_GAPS.sub("", row)) for row in text.splitlines() if row.strip()]
    if len(widths) > 1 and set(widths) != {len(widths)}:
        raise UnreadableError(
            f"{len(widths)} rows of {max(widths)} digits or fewer are not a square board: "
            f"put its size before them, as in {max(widths)}x{len(widths)}:"
        )
    if isqrt(sum(widths)) ** 2 != sum(widths):
        raise UnreadableError(
            f"{sum(widths)} digits are not a square board: put its size before them, as in 3x2:.12211"
        )
    return isqrt(sum(widths))


def _colours_of_id(digits: str | None) -> int | None:
    if digits and not rules.FEWEST_COLOURS <= int(digits) <= rules.MOST_COLOURS:
        span = f"{rules.FEWEST_COLOURS} to {rules.MOST_COLOURS}"
        raise ImpossiblePositionError(f"a board has {span} colours, not {int(digits)}")
    return int(digits) if digits else None


def _read_cells(cells: str) -> str:
    if stray := cells.lstrip(CLEARED + DIGITS):
        raise UnreadableError(f"a cell is a digit from 1 to 9 or a dot, not {quoted(stray[0])}")
    return cells


def _read_cells_from_zero(cells: str) -> str:
    if stray := cells.lstrip(_TATHAM_DIGITS):
        raise UnreadableError(
            f"counted from 0, a cell is a digit from 0 to 8 (at most 9 colours), not {quoted(stray[0])}"
        )
    return cells.translate(str.maketrans(_TATHAM_DIGITS, DIGITS))


def format_position(state: State) -> str:
    return f"{state.columns}x{state.rows}:{state.cells}"


def parse_move(state: State, text: str) -> int:
    digit = text.strip()
    if len(digit) != 1 or digit not in DIGITS:
        raise UnreadableError(f"{quoted(text)} is not a colour from 1 to {state.colours}")
    rules.check_move(state, int(digit))
    return int(digit)
