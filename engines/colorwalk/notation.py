"""Reading positions and moves, and finding each board in a file of many.

A position is `WxH:` and its cells row by row, `3x2:.12211`, then perhaps a limit on moves, `,5`. The dots
may be any one connected area. Simon Tatham's Flood IDs, `WxH:cells,limit` or `WxHc6m5:cells,limit`, are read
too: they have no dots, and their digits start at 0.

Other programs save a board as bare digits, on one line or in rows, perhaps under a header. A header has the
size, then perhaps the number of colours, then perhaps the start cell: `10 10 6` and `0 0`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby, takewhile
from math import isqrt
from typing import NamedTuple

from engines.colorwalk import rules
from engines.colorwalk.rules import CLEARED, DIGITS, LONGEST_SIDE, MOST_COLOURS, SHORTEST_SIDE, State
from engines.core import ImpossiblePositionError, UnreadableError
from engines.core.decoding import PositionText
from engines.core.errors import quoted

_BARE = re.compile(r"[0-9.\s,;]+")
_WORD = re.compile(r"[0-9.]+")
_HEADER_LINE = re.compile(r"[0-9]{1,3}(?:(?:\s*[x×]\s*|[\s,;]+)[0-9]{1,3}){0,4}[\s,;]*", re.IGNORECASE)
_MOST_HEADER_LINES = 3
_SIZED = re.compile(r"([0-9]{1,3})\s*x\s*([0-9]{1,3})\s*:([0-9.\s]*)", re.IGNORECASE)
_MOST_LINES = LONGEST_SIDE + 4  # a header, the rows, and one to see that they end


class BareBoard(NamedTuple):
    """`start` has a row and a column, counted from 0, in an order that is not known."""

    columns: int
    rows: int
    cells: Sequence[str]
    colours: int | None = None
    start: Sequence[int] = ()


def _cells_in(line: str) -> Sequence[str]:
    """Each digit is a cell, unless the cells are spaced out, when one may be 10."""
    words = _WORD.findall(line) if _BARE.fullmatch(line) else []
    is_spaced = {len(word) for word in words} == {1, 2} or (len(words) > 1 and set(words) == {"10"})
    return words if is_spaced else "".join(words)


def _header_numbers(line: str) -> list[int]:
    """Empty unless the line could be part of a header."""
    return [int(word) for word in _WORD.findall(line)] if _HEADER_LINE.fullmatch(line) else []


def _is_numeric(line: str) -> bool:
    return bool(_cells_in(line) or _header_numbers(line))


def read_grid(text: str) -> BareBoard | None:
    """None if the text is in another notation. Raises UnreadableError."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not (lines and all(map(_is_numeric, lines))):
        return None
    cells = list(chain.from_iterable(map(_cells_in, lines)))
    side, widths = isqrt(len(cells)), {len(_cells_in(line)) for line in lines}
    if cells and side * side == len(cells) and widths in ({side}, {len(cells)}):
        return BareBoard(side, side, cells)
    if (found := _under_header(lines)) and found[1] == len(lines):
        return found[0]
    if len(widths) > 1 and _header_numbers(lines[0]):
        raise UnreadableError(f"the lines below {quoted(lines[0])} are not the rows of a board of that size")
    if lines[1:]:
        raise UnreadableError(
            f"{len(lines)} rows of {max(widths)} digits or fewer are not a square board: "
            f"put its size before them, as in {max(widths)}x{len(lines)}:"
        )
    raise UnreadableError(
        f"{len(cells)} digits are not a square board: put its size before them, as in 3x2:.12211"
    )


def _under_header(lines: Sequence[str]) -> tuple[BareBoard, int] | None:
    """The board under a header at the top of the lines, and how many lines they take. None if none fits."""
    header = list(takewhile(bool, map(_header_numbers, lines[:_MOST_HEADER_LINES])))
    for length in range(min(len(header), len(lines) - 1), 0, -1):
        first, *others = header[:length]
        numbers = list(chain(first, *sorted(others, key=len)))
        with_one_side = [first[0], *numbers]
        for reading in (numbers, with_one_side) if first[1:] else (with_one_side,):
            if found := _fitted(reading, lines[length:]):
                return found[0], length + found[1]
    return None


def _fitted(header: Sequence[int], lines: Sequence[str]) -> tuple[BareBoard, int] | None:
    """Programs give the sides in either order, so the rows tell which is which."""
    one_side, other_side, *start = header
    colours = start.pop(0) if len(start) % 2 else None
    width = len(_cells_in(lines[0]))
    if len(start) > 2 or not width:
        return None
    if width == one_side * other_side:
        # The files of flood-it-boards give the number of rows first, and end with the optimum.
        has_optimum = len(header) == 3 and len(lines) > 1 and len(_header_numbers(lines[1])) == 1
        grid = BareBoard(other_side, one_side, _cells_in(lines[0]), colours, start)
        return (grid, 1 + has_optimum) if has_optimum or one_side == other_side else None
    height = one_side * other_side // width
    rows = list(takewhile(lambda row: len(row) == width, map(_cells_in, lines[: height + 1])))
    ends_there = len(rows) == height or (
        len(rows) > height and _header_numbers(lines[height])[:2] == header[:2]
    )
    if height and width in (one_side, other_side) and ends_there:
        return BareBoard(width, height, list(chain.from_iterable(rows[:height])), colours, start), height
    return None


# Finding the boards in a file's lines.


def join_rows(lines: Iterable[PositionText]) -> Iterator[PositionText]:
    """Each board's header and rows become one entry. Other lines pass unchanged."""
    for are_numeric, group in groupby(_under_sizes(lines), key=lambda entry: _is_numeric(entry.text)):
        entries = list(group)
        yield from _boards(entries) if are_numeric else entries


def _under_sizes(lines: Iterable[PositionText]) -> list[PositionText]:
    """A line such as `4x4:` takes the rows below it, until its board is full."""
    entries: list[PositionText] = []
    missing = 0
    for entry in lines:
        if missing and 0 < len(cells := _cells_in(entry.text)) <= missing:
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {' '.join(cells)}")
            missing -= len(cells)
        else:
            sized = _SIZED.fullmatch(entry.text)
            missing = int(sized[1]) * int(sized[2]) - len(_cells_in(sized[3])) if sized else 0
            entries.append(entry)
    return entries


def _boards(lines: list[PositionText]) -> Iterator[PositionText]:
    texts = [entry.text for entry in lines]
    widths = [len(_cells_in(text)) for text in texts]
    ends = list(accumulate(len(list(run)) for _, run in groupby(widths)))

    def run_end(at: int) -> int:
        """Where the lines of the same width end."""
        return ends[bisect_right(ends, at)]

    def is_size_line(at: int) -> bool:
        """A line or two of small numbers above lines of another width, whether those fit or not."""
        return bool(_header_numbers(texts[at])) and run_end(at) - at <= 2 and run_end(at) < len(lines)

    top = 0
    while top < len(lines):
        end = run_end(top)
        window = texts[top : top + _MOST_LINES] if _header_numbers(texts[top]) else []
        if (found := _under_header(window)) and (
            is_size_line(top) or _is_header(window, found[1], end - top)
        ):
            end = top + found[1]
            yield _joined(lines[top:end])
        elif is_size_line(top):
            while is_size_line(end):
                end = run_end(end)
            end = run_end(end)
            yield _joined(lines[top:end])
        else:
            yield from _bare_boards(lines[top:end], widths[top])
        top = end


def _is_header(lines: Sequence[str], length: int, alike: int) -> bool:
    """Whether `3 3 2` is a header rather than a row, when so many lines are `alike` in width."""
    width = len(_cells_in(lines[0]))
    sizes = {tuple(_header_numbers(line)[:2]) for line in lines[:alike:length]}
    is_repeated = alike % length == 0 and sizes == {(width, width)}
    return is_repeated or not any(_readings(width, alike))


def _readings(width: int, count: int) -> tuple[bool, bool]:
    """Whether so many bare lines can each be a board, and whether they can be the rows of boards."""
    return isqrt(width) ** 2 == width, 1 < width <= LONGEST_SIDE and count % width == 0


def _bare_boards(lines: list[PositionText], width: int) -> list[PositionText]:
    side, (are_boards, are_rows) = isqrt(width), _readings(width, len(lines))
    if are_boards and are_rows:
        doubt = f"{len(lines)} lines of {width} digits may be boards of {side}x{side}, or rows of"
        fix = f"put {side}x{side}: before each line, or {width}x{width}: before a board's first row"
        return [PositionText(lines[0].line, "", f"{doubt} {width}x{width}: {fix}")]
    if are_boards:
        return lines
    height = width if are_rows else len(lines)  # if not square, the notation says so
    return [_joined(lines[top : top + height]) for top in range(0, len(lines), height)]


def _joined(lines: Sequence[PositionText]) -> PositionText:
    return PositionText(lines[0].line, "\n".join(entry.text for entry in lines))


# Reading one position, in any of the notations.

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
