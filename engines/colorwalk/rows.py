"""Finds the boards in a file's lines, where one may be written on a line or spread over its rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from engines.colorwalk.notation import bare_cells
from engines.colorwalk.rules import LONGEST_SIDE

_SIZED = re.compile(r"([0-9]{1,3})\s*x\s*([0-9]{1,3})\s*:([0-9.\s]*)", re.IGNORECASE)


class Entry(NamedTuple):
    """A position's text with the number of its first line, or why those lines cannot be read."""

    line: int
    text: str
    error: str | None = None


def join_rows(lines: Iterable[Entry]) -> Iterator[Entry]:
    """Each board's rows become one entry. Other lines pass unchanged."""
    for width, group in groupby(_under_sizes(lines), key=lambda entry: len(bare_cells(entry.text))):
        if width:
            yield from _boards(list(group), width)
        else:
            yield from group


def _under_sizes(lines: Iterable[Entry]) -> list[Entry]:
    """A line such as `4x4:` takes the rows below it, until its board is full."""
    entries: list[Entry] = []
    missing = 0
    for entry in lines:
        if 0 < len(cells := bare_cells(entry.text)) <= missing:
            entries[-1] = entries[-1]._replace(text=entries[-1].text + cells)
            missing -= len(cells)
        else:
            sized = _SIZED.fullmatch(entry.text)
            missing = int(sized[1]) * int(sized[2]) - len("".join(sized[3].split())) if sized else 0
            entries.append(entry)
    return entries


def _boards(lines: list[Entry], width: int) -> list[Entry]:
    side = isqrt(width)
    are_boards = side * side == width
    are_rows = 1 < width <= LONGEST_SIDE and len(lines) % width == 0
    if are_boards and are_rows:
        doubt = f"{len(lines)} lines of {width} digits may be boards of {side}x{side}, or rows of"
        fix = f"put {side}x{side}: before each line, or {width}x{width}: before a board's first row"
        return [Entry(lines[0].line, "", f"{doubt} {width}x{width}: {fix}")]
    if are_boards:
        return lines
    height = width if are_rows else len(lines)  # if not square, the notation says so
    return [
        Entry(lines[top].line, "\n".join(entry.text for entry in lines[top : top + height]))
        for top in range(0, len(lines), height)
    ]
