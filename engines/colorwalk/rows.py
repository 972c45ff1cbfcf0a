"""Finds the boards in a file's lines, where one may be written on a line or spread over its rows."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from math import isqrt
from typing import NamedTuple

from engines.colorwalk.grids import cells_in, header_numbers, is_numeric, under_header
from engines.colorwalk.rules import LONGEST_SIDE

_SIZED = re.compile(r"([0-9]{1,3})\s*x\s*([0-9]{1,3})\s*:([0-9.\s]*)", re.IGNORECASE)
_MOST_LINES = LONGEST_SIDE + 4  # a header, the rows, and one to see that they end


class Entry(NamedTuple):
    """A position's text with the number of its first line, or why those lines cannot be read."""

    line: int
    text: str
    error: str | None = None


def join_rows(lines: Iterable[Entry]) -> Iterator[Entry]:
    """Each board's header and rows become one entry. Other lines pass unchanged."""
    for are_numeric, group in groupby(_under_sizes(lines), key=lambda entry: is_numeric(entry.text)):
        entries = list(group)
        yield from _boards(entries) if are_numeric else entries


def _under_sizes(lines: Iterable[Entry]) -> list[Entry]:
    """A line such as `4x4:` takes the rows below it, until its board is full."""
    entries: list[Entry] = []
    missing = 0
    for entry in lines:
        if missing and 0 < len(cells := cells_in(entry.text)) <= missing:
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {' '.join(cells)}")
            missing -= len(cells)
        else:
            sized = _SIZED.fullmatch(entry.text)
            missing = int(sized[1]) * int(sized[2]) - len(cells_in(sized[3])) if sized else 0
            entries.append(entry)
    return entries


def _boards(lines: list[Entry]) -> Iterator[Entry]:
    texts = [entry.text for entry in lines]
    widths = [len(cells_in(text)) for text in texts]
    ends = list(accumulate(len(list(run)) for _, run in groupby(widths)))

    def run_end(at: int) -> int:
        """Where the lines of the same width end."""
        return ends[bisect_right(ends, at)]

    def is_size_line(at: int) -> bool:
        """A line or two of small numbers above lines of another width, whether those fit or not."""
        return bool(header_numbers(texts[at])) and run_end(at) - at <= 2 and run_end(at) < len(lines)

    top = 0
    while top < len(lines):
        end = run_end(top)
        window = texts[top : top + _MOST_LINES] if header_numbers(texts[top]) else []
        if (found := under_header(window)) and (is_size_line(top) or _is_header(window, found[1], end - top)):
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
    width = len(cells_in(lines[0]))
    sizes = {tuple(header_numbers(line)[:2]) for line in lines[:alike:length]}
    is_repeated = alike % length == 0 and sizes == {(width, width)}
    return is_repeated or not any(_readings(width, alike))


def _readings(width: int, count: int) -> tuple[bool, bool]:
    """Whether so many bare lines can each be a board, and whether they can be the rows of boards."""
    return isqrt(width) ** 2 == width, 1 < width <= LONGEST_SIDE and count % width == 0


def _bare_boards(lines: list[Entry], width: int) -> list[Entry]:
    side, (are_boards, are_rows) = isqrt(width), _readings(width, len(lines))
    if are_boards and are_rows:
        doubt = f"{len(lines)} lines of {width} digits may be boards of {side}x{side}, or rows of"
        fix = f"put {side}x{side}: before each line, or {width}x{width}: before a board's first row"
        return [Entry(lines[0].line, "", f"{doubt} {width}x{width}: {fix}")]
    if are_boards:
        return lines
    height = width if are_rows else len(lines)  # if not square, the notation says so
    return [_joined(lines[top : top + height]) for top in range(0, len(lines), height)]


def _joined(lines: Sequence[Entry]) -> Entry:
    return Entry(lines[0].line, "\n".join(entry.text for entry in lines))
