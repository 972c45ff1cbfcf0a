"""Boards as other programs save them, and finding each board in a file of many.

Such a board is bare digits, on one line or in rows, perhaps under a header. A header has the size, then
perhaps the number of colours, then perhaps the start cell: `10 10 6` and `0 0`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby, takewhile
from math import isqrt
from typing import NamedTuple

from engines.colorwalk.rules import LONGEST_SIDE
from engines.core import UnreadableError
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
