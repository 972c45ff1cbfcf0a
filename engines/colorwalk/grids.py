"""A board as other programs save it: bare digits, on one line or in rows, perhaps under a header.

A header has the size, then perhaps the number of colours, then perhaps the start cell: `10 10 6` and `0 0`.
"""

import re
from collections.abc import Sequence
from itertools import chain, takewhile
from math import isqrt
from typing import NamedTuple

from engines.core import UnreadableError
from engines.core.errors import quoted

_BARE = re.compile(r"[0-9.\s,;]+")
_WORD = re.compile(r"[0-9.]+")
_HEADER_LINE = re.compile(r"[0-9]{1,3}(?:(?:\s*[x×]\s*|[\s,;]+)[0-9]{1,3}){0,4}[\s,;]*", re.IGNORECASE)
_MOST_HEADER_LINES = 3


class Grid(NamedTuple):
    """`start` has a row and a column, counted from 0, in an order that is not known."""

    columns: int
    rows: int
    cells: Sequence[str]
    colours: int | None = None
    start: Sequence[int] = ()


def cells_in(line: str) -> Sequence[str]:
    """Each digit is a cell, unless the cells are spaced out, when one may be 10."""
    words = _WORD.findall(line) if _BARE.fullmatch(line) else []
    is_spaced = {len(word) for word in words} == {1, 2} or (len(words) > 1 and set(words) == {"10"})
    return words if is_spaced else "".join(words)


def header_numbers(line: str) -> list[int]:
    """Empty unless the line could be part of a header."""
    return [int(word) for word in _WORD.findall(line)] if _HEADER_LINE.fullmatch(line) else []


def is_numeric(line: str) -> bool:
    return bool(cells_in(line) or header_numbers(line))


def read_grid(text: str) -> Grid | None:
    """None if the text is in another notation. Raises UnreadableError."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not (lines and all(map(is_numeric, lines))):
        return None
    cells = list(chain.from_iterable(map(cells_in, lines)))
    side, widths = isqrt(len(cells)), {len(cells_in(line)) for line in lines}
    if cells and side * side == len(cells) and widths in ({side}, {len(cells)}):
        return Grid(side, side, cells)
    if (found := under_header(lines)) and found[1] == len(lines):
        return found[0]
    if len(widths) > 1 and header_numbers(lines[0]):
        raise UnreadableError(f"the lines below {quoted(lines[0])} are not the rows of a board of that size")
    if lines[1:]:
        raise UnreadableError(
            f"{len(lines)} rows of {max(widths)} digits or fewer are not a square board: "
            f"put its size before them, as in {max(widths)}x{len(lines)}:"
        )
    raise UnreadableError(
        f"{len(cells)} digits are not a square board: put its size before them, as in 3x2:.12211"
    )


def under_header(lines: Sequence[str]) -> tuple[Grid, int] | None:
    """The board under a header at the top of the lines, and how many lines they take. None if none fits."""
    header = list(takewhile(bool, map(header_numbers, lines[:_MOST_HEADER_LINES])))
    for length in range(min(len(header), len(lines) - 1), 0, -1):
        first, *others = header[:length]
        numbers = list(chain(first, *sorted(others, key=len)))
        with_one_side = [first[0], *numbers]
        for reading in (numbers, with_one_side) if first[1:] else (with_one_side,):
            if found := _fitted(reading, lines[length:]):
                return found[0], length + found[1]
    return None


def _fitted(header: Sequence[int], lines: Sequence[str]) -> tuple[Grid, int] | None:
    """Programs give the sides in either order, so the rows tell which is which."""
    one_side, other_side, *start = header
    colours = start.pop(0) if len(start) % 2 else None
    width = len(cells_in(lines[0]))
    if len(start) > 2 or not width:
        return None
    if width == one_side * other_side:
        # The files of flood-it-boards give the number of rows first, and end with the optimum.
        has_optimum = len(header) == 3 and len(lines) > 1 and len(header_numbers(lines[1])) == 1
        grid = Grid(other_side, one_side, cells_in(lines[0]), colours, start)
        return (grid, 1 + has_optimum) if has_optimum or one_side == other_side else None
    height = one_side * other_side // width
    rows = list(takewhile(lambda row: len(row) == width, map(cells_in, lines[: height + 1])))
    ends_there = len(rows) == height or (
        len(rows) > height and header_numbers(lines[height])[:2] == header[:2]
    )
    if height and width in (one_side, other_side) and ends_there:
        return Grid(width, height, list(chain.from_iterable(rows[:height])), colours, start), height
    return None
