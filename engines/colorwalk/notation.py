"""A position is `WxH:` and its cells row by row, `3x2:.12211`, then perhaps a limit on moves, `,5`.

The dots may be any one connected area. Simon Tatham's Flood IDs, `WxH:cells,limit` or `WxHc6m5:cells,limit`,
are read too: they have no dots, and their digits start at 0. So are the bare digits of `grids.py`.
"""

import re
from collections.abc import Sequence

from engines.colorwalk import rules
from engines.colorwalk.grids import BareBoard, read_grid
from engines.colorwalk.rules import CLEARED, DIGITS, LONGEST_SIDE, MOST_COLOURS, SHORTEST_SIDE, State
from engines.core import ImpossiblePositionError, UnreadableError
from engines.core.errors import quoted

_POSITION = re.compile(
    r"(?P<columns>[0-9]{1,9})(?:x(?P<rows>[0-9]{1,9}))?"
    r"(?P<parameters>(?:c(?P<colours>[0-9]{1,9})|m[0-9]+)*):(?P<cells>[^,]*)(?:,(?P<limit>[0-9]{1,9}))?"
)
_FLOOD_SEED = re.compile(r"[0-9x]+[cm0-9]*#")
# The digit of each way to write a colour, when they are counted from 0 and from 1.
_FROM_ZERO = {str(number): digit for number, digit in enumerate(DIGITS)}
_FROM_ONE = {name: digit for digit in DIGITS for name in (digit, str(rules.colour_of(digit)))}


def parse(text: str, colours: int | None, start: str | None) -> State:
    """Read a position. Unless told, it has as many colours as its highest digit."""
    plain, limit = "".join(text.lower().split()), None
    if grid := read_grid(text):
        is_from_zero = "0" in grid.cells
    elif match := _POSITION.fullmatch(plain):
        columns, rows = int(match["columns"]), int(match["rows"] or match["columns"])
        spaced = text.partition(":")[2].partition(",")[0].split()
        written = spaced if len(spaced) == columns * rows else match["cells"]  # a spaced cell may be 10
        grid = BareBoard(columns, rows, written, int(match["colours"]) if match["colours"] else None)
        limit = int(match["limit"]) if match["limit"] else None
        is_from_zero = bool(match["parameters"] or (match["limit"] and CLEARED not in grid.cells))
        if is_from_zero and start == rules.CENTRE:
            raise ImpossiblePositionError("a Flood ID starts in the corner: leave out the start option")
        is_from_zero |= "0" in written and CLEARED not in written  # beside a dot, 0 is our tenth colour
    elif _FLOOD_SEED.match(plain):
        raise UnreadableError(
            f"{quoted(text)} is a random seed of Flood: copy its game ID, which has a colon"
        )
    else:
        raise UnreadableError(f"{quoted(text)} is not a size, a colon and cells, such as 3x2:.12211")
    _check_shape(grid)
    cells = _read_cells(grid.cells, _FROM_ZERO if is_from_zero else _FROM_ONE)
    if len(cells) != (size := grid.columns * grid.rows):
        raise UnreadableError(f"a {grid.columns}x{grid.rows} board has {size} cells, not {len(cells)}")

    highest = max(map(rules.colour_of, set(cells)))
    colours = colours or grid.colours or max(highest, rules.FEWEST_COLOURS)
    if highest > colours:
        raise ImpossiblePositionError(f"a board of {colours} colours cannot have colour {highest}")
    state = State(cells, grid.columns, grid.rows, colours, limit=limit)
    return _started(_started_at(state, grid.start) if grid.start else state, start)


def _check_shape(grid: BareBoard) -> None:
    if min(grid.columns, grid.rows) < SHORTEST_SIDE or max(grid.columns, grid.rows) > LONGEST_SIDE:
        sides = f"{SHORTEST_SIDE} to {LONGEST_SIDE}"
        raise ImpossiblePositionError(f"a board has {sides} cells a side, not {grid.columns}x{grid.rows}")
    if grid.colours is not None and not rules.FEWEST_COLOURS <= grid.colours <= MOST_COLOURS:
        span = f"{rules.FEWEST_COLOURS} to {MOST_COLOURS}"
        raise ImpossiblePositionError(f"a board has {span} colours, not {grid.colours}")


def _read_cells(cells: Sequence[str], digits: dict[str, str]) -> str:
    try:
        return "".join(cell if cell == CLEARED else digits[cell] for cell in cells)
    except KeyError as stray:
        cause = f"a board has at most {MOST_COLOURS} colours, each a digit"
        raise UnreadableError(f"{quoted(stray.args[0])} is no colour: {cause}") from None


def _started_at(state: State, place: Sequence[int]) -> State:
    """A header's start cell may be a row and a column, or the other way round."""
    cells = [y * state.columns + x for x, y in (place, place[::-1]) if x < state.columns and y < state.rows]
    readings = {rules.with_region_cleared(state, cell) for cell in cells}
    if len(readings) == 1:
        return readings.pop()
    fault = "may be a row and a column or the reverse" if readings else "is off the board, counting from 0"
    raise ImpossiblePositionError(
        f"the start cell {place[0]} {place[1]} {fault}: leave it out, and write that cell as a dot"
    )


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
            f"the start is to be the {start}, but this board starts elsewhere: leave out the start option"
        )
    return state


def parse_move(state: State, text: str) -> int:
    if not (digit := _FROM_ONE.get(text.strip())):
        raise UnreadableError(f"{quoted(text)} is not a colour from 1 to {state.colours}")
    rules.check_move(state, colour := rules.colour_of(digit))
    return colour
