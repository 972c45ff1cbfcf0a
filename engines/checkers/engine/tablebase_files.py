"""The tablebases on disk: their sizes, and how they are written, checked and mapped.

A file is the entries of tablebase_probe.py as tablebase_packing.py packs them, followed by a CRC-32.
"""

import mmap
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from math import comb, prod
from pathlib import Path

from engines.core.files import cache_folder, write_atomically

FEWEST_PIECES, USUAL_PIECES, MOST_PIECES = 2, 4, 5
_CHECKSUM_BYTES = 4
_FORMAT = 2
_SQUARES_OF_GROUPS = (28, 32, 28, 32)  # the mover's men and kings, then the opponent's

Tablebase = mmap.mmap | bytearray

_in_use: dict[Path, Tablebase] = {}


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


def folder() -> Path:
    return cache_folder() / "tables"


def path_of(variant: str, pieces: int) -> Path:
    return folder() / f"{variant}-{pieces}.v{_FORMAT}"


def _checksum(path: Path, contents: memoryview | bytearray) -> bytes:
    """It covers the name too, so that one tablebase cannot pass for another."""
    return zlib.crc32(contents, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES, "little")


def exists(variant: str, pieces: int) -> bool:
    """Whether there is a tablebase. Only `load` checks its contents."""
    path = path_of(variant, pieces)
    try:
        return path in _in_use or path.stat().st_size > _CHECKSUM_BYTES
    except OSError:
        return False


def load(variant: str, pieces: int) -> Tablebase | None:
    """A tablebase, checked once in each process. A damaged file is removed, so that it will be rebuilt."""
    path = path_of(variant, pieces)
    if path not in _in_use and exists(variant, pieces):
        with suppress(OSError, ValueError):  # gone or emptied meanwhile, or unreadable
            with path.open("rb") as file:
                tablebase = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            with memoryview(tablebase) as view:
                if tablebase[-_CHECKSUM_BYTES:] == _checksum(path, view[:-_CHECKSUM_BYTES]):
                    return _in_use.setdefault(path, tablebase)
            tablebase.close()
            path.unlink()
    return _in_use.get(path)


def ready(variant: str) -> list[Tablebase]:
    """The tablebases that a search can use, from the smallest."""
    tablebases = []
    for pieces in range(FEWEST_PIECES, MOST_PIECES + 1):
        tablebase = load(variant, pieces)
        if tablebase is None:
            break
        tablebases.append(tablebase)
    return tablebases


def remove_leftovers(variant: str, pieces: int) -> None:
    """Remove all files of older formats, and the temporary file of a builder that was killed."""
    older = (f"*-[0-9].v{number}" for number in range(1, _FORMAT))
    for pattern in (*older, f".{path_of(variant, pieces).name}.*.tmp"):
        for path in folder().glob(pattern):
            with suppress(OSError):  # on Windows, while another process has it open
                path.unlink()


def save(variant: str, pieces: int, tablebase: bytearray) -> Tablebase:
    """Write a tablebase with its checksum. If the cache cannot be written, it stays in memory."""
    path = path_of(variant, pieces)
    tablebase += _checksum(path, tablebase)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, memoryview(tablebase))
        # Only now, so that another builder whose temporary file is removed finds this one finished.
        remove_leftovers(variant, pieces)
    return load(variant, pieces) or _in_use.setdefault(path, tablebase)
