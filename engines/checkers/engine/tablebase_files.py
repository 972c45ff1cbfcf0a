"""The tablebases on disk: their sizes, and how they are written, checked and mapped.

A file is the planes that tablebase_index.py describes, followed by their CRC-32.
"""

import mmap
import threading
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from math import comb, prod
from pathlib import Path

from engines.core.files import cache_folder, write_atomically

FEWEST_PIECES, USUAL_PIECES, MOST_PIECES = 2, 4, 5
CHECKSUM_BYTES = 4
_FORMAT = 1
_SQUARES_OF_GROUPS = (28, 32, 28, 32)  # the mover's men and kings, then the waiter's

Tablebase = mmap.mmap | bytearray

_in_use: dict[Path, Tablebase] = {}
_being_checked: dict[Path, threading.Thread] = {}


def group_sizes(counts: tuple[int, ...]) -> list[int]:
    """The number of ways to place each of the four groups of pieces."""
    return [comb(squares, count) for squares, count in zip(_SQUARES_OF_GROUPS, counts, strict=True)]


def slices(pieces: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each balance of material in which both sides have a piece, with its first index."""
    start = 0
    for counts in product(range(pieces), repeat=len(_SQUARES_OF_GROUPS)):
        if sum(counts) == pieces and 0 < counts[0] + counts[1] < pieces:
            yield counts, start
            start += prod(group_sizes(counts))


@cache
def position_count(pieces: int) -> int:
    return sum(prod(group_sizes(counts)) for counts, _ in slices(pieces))


def plane_count(variant: str) -> int:
    """One for the distances, and one for each draw counter."""
    return 4 if variant == "russian" else 2


def file_size(variant: str, pieces: int) -> int:
    return plane_count(variant) * position_count(pieces) + CHECKSUM_BYTES


def path_of(variant: str, pieces: int) -> Path:
    return cache_folder() / "tables" / f"{variant}-{pieces}.v{_FORMAT}"


def _checksum(tablebase: Tablebase) -> bytes:
    with memoryview(tablebase) as view:
        return zlib.crc32(view[:-CHECKSUM_BYTES]).to_bytes(CHECKSUM_BYTES, "little")


def exists(variant: str, pieces: int) -> bool:
    """Whether there is a tablebase of the right size. Only `load` checks its contents."""
    path = path_of(variant, pieces)
    try:
        return path in _in_use or path.stat().st_size == file_size(variant, pieces)
    except OSError:
        return False


def load(variant: str, pieces: int) -> Tablebase | None:
    """A tablebase, checked once in each process. A damaged file is removed, so that it will be rebuilt."""
    path = path_of(variant, pieces)
    if path not in _in_use and exists(variant, pieces):
        with suppress(OSError, ValueError):  # gone or emptied meanwhile, or unreadable
            with path.open("rb") as file:
                tablebase = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            if len(tablebase) == file_size(variant, pieces) and tablebase[-CHECKSUM_BYTES:] == _checksum(
                tablebase
            ):
                return _in_use.setdefault(path, tablebase)
            tablebase.close()
            path.unlink()
    return _in_use.get(path)


def _load_without_waiting(variant: str, pieces: int) -> Tablebase | None:
    path = path_of(variant, pieces)
    if path not in _in_use and exists(variant, pieces):
        check = _being_checked.get(path)
        if check is None or not check.is_alive():
            check = _being_checked[path] = threading.Thread(target=load, args=(variant, pieces), daemon=True)
            check.start()
    return _in_use.get(path)


def ready(variant: str) -> list[Tablebase]:
    """The tablebases that a search can use at once, from the smallest.

    Checking the largest takes too long to wait for, so it joins them when another thread has done so.
    """
    tablebases = []
    for pieces in range(FEWEST_PIECES, MOST_PIECES + 1):
        tablebase = (load if pieces <= USUAL_PIECES else _load_without_waiting)(variant, pieces)
        if tablebase is None:
            break
        tablebases.append(tablebase)
    return tablebases


def save(variant: str, pieces: int, tablebase: bytearray) -> Tablebase:
    """Write a tablebase with its checksum. If the cache cannot be written, it stays in memory."""
    tablebase[-CHECKSUM_BYTES:] = _checksum(tablebase)
    path = path_of(variant, pieces)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, memoryview(tablebase))
    return load(variant, pieces) or _in_use.setdefault(path, tablebase)
