"""Reads the text that DriftingDroids copies for a game: `!DriftingDroids_game!CRC!data!`.

The data is base64 of a length and a zlib stream. Numbers in it are big-endian, and a cell is width * y + x.
"""

import base64
import binascii
import re
import struct
import zlib
from io import BytesIO
from typing import Any, NamedTuple

from engines.core import ImpossiblePositionError, UnreadableError
from engines.ricochet.board import ANY, COLOURS, SIDE, Wall, cell_at

HEADING = "!DriftingDroids_game!"
_TEXT = re.compile(rf"{HEADING}([0-9A-F]{{8}})!([A-Z0-9+/=]+)!", re.IGNORECASE)
_SIDES = ("up", "right", "down", "left")
_MOST_BYTES = 2**16
_GOAL = "ibb"  # its cell, robot and shape


class Dump(NamedTuple):
    """`faces` are those that the board was made from, before any walls were changed."""

    size: int
    faces: tuple[int, ...]
    walls: list[Wall]
    robots: list[int]
    target: int
    taker: str


def read(text: str) -> Dump:
    parts = _TEXT.fullmatch("".join(text.split()))
    if not parts or zlib.crc32(parts[2].encode()) != int(parts[1], 16):
        raise UnreadableError("the DriftingDroids text is damaged or cut short: copy all of it again")
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(parts[2])[4:], _MOST_BYTES)
        return _unpack(BytesIO(data))
    except (binascii.Error, zlib.error, struct.error):
        raise UnreadableError("the DriftingDroids text does not hold a whole game") from None


def _unpack(stream: BytesIO) -> Dump:
    def take(layout: str) -> tuple[Any, ...]:
        return struct.unpack(f">{layout}", stream.read(struct.calcsize(f">{layout}")))

    def cell(place: int) -> int:
        if not 0 <= place < width * height:
            raise ImpossiblePositionError("the DriftingDroids game lacks its target or a robot")
        return cell_at(place % width, place // width)

    version, width, height, count = take("BiiB")
    if version:
        raise UnreadableError("the text is from a newer version of DriftingDroids")
    if not (0 < width <= SIDE and 0 < height <= SIDE):
        raise ImpossiblePositionError(f"a board is at most {SIDE}x{SIDE}, not {width}x{height}")
    robots, faces = [cell(place) for place in take(f"{count}i")], take("4B")
    walls = [
        (cell(place), side)
        for side in _SIDES
        for place, wall in enumerate(take(f"{width * height}?"))
        if wall
    ]
    # Our boards are square, so an oblong one is walled off from the rest.
    walls += [(cell_at(width - 1, y), "right") for y in range(height)]
    walls += [(cell_at(x, height - 1), "down") for x in range(width)]
    for _ in range(*take("I")):  # every printed target
        take(_GOAL)
    target, taker, _ = take(_GOAL)
    if max(count, taker + 1) > len(COLOURS):
        raise ImpossiblePositionError(f"a game has at most {len(COLOURS)} robots")
    return Dump(max(width, height), faces, walls, robots, cell(target), ANY if taker < 0 else COLOURS[taker])
