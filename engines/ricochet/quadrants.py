"""The board game's quadrant faces, read from their drawings, and the boards that four of them make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from engines.core import ImpossiblePositionError
from engines.core.errors import quoted
from engines.core.files import asset
from engines.core.seeded_random import SeededRandom
from engines.ricochet.board import (
    ANY,
    SHAPES,
    SIDE,
    SLANTS,
    VORTEX,
    Barrier,
    Board,
    Target,
    Wall,
    build_walls,
    cell_at,
    coordinates,
)

FACE_COUNT = 16
CORNERS = ("top left", "top right", "bottom right", "bottom left")
_FACE_SIDE = SIDE // 2
_ORIGINS = ((0, 0), (_FACE_SIDE, 0), (_FACE_SIDE, _FACE_SIDE), (0, _FACE_SIDE))  # of CORNERS
_CENTRE = frozenset(cell_at(x, y) for x in (7, 8) for y in (7, 8))
_AROUND_CENTRE = ((cell_at(7, 7), "up"), (cell_at(7, 7), "left"))
_CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}
_OTHER_SLANT = dict(zip(SLANTS, reversed(SLANTS), strict=True))
_COLOURS = {"R": "red", "G": "green", "B": "blue", "Y": "yellow", "*": ANY}
_SHAPES = {shape[0]: shape for shape in (*SHAPES, VORTEX)}


@dataclass(frozen=True)
class Face:
    """`name` is such as "3B". A full set of targets takes one face of each `group`, 1 to 4."""

    name: str
    group: int
    walls: tuple[Wall, ...]
    targets: tuple[Target, ...] = ()
    barriers: tuple[Barrier, ...] = ()

    @property
    def red_target(self) -> Target:
        """Its shape tells the group, and its cell tells the face within the group."""
        return next(target for target in self.targets if target.colour == "red")


def _read_face(drawing: str) -> Face:
    heading, _top_edge, *lines = drawing.splitlines()
    walls, targets, barriers = [], [], []
    for y in range(_FACE_SIDE):
        for x in range(_FACE_SIDE):
            colour, shape, east = list(lines[2 * y][3 * x + 1 : 3 * x + 4].ljust(3))
            if east == "|":
                walls.append((cell_at(x, y), "right"))
            if lines[2 * y + 1][3 * x + 1] == "-":
                walls.append((cell_at(x, y), "down"))
            if shape in SLANTS:
                barriers.append(Barrier(cell_at(x, y), _COLOURS[colour], shape))
            elif colour in _COLOURS:
                targets.append(Target(cell_at(x, y), _COLOURS[colour], _SHAPES[shape]))
    name = heading.split()[1]
    return Face(name, int(name[0]), tuple(walls), tuple(targets), tuple(barriers))


@cache
def faces() -> tuple[Face, ...]:
    """Each face as it lies in the north-west, by its index in a game ID."""
    _legend, *drawings = asset("quadrants.txt").read_text(encoding="utf-8").split("\n\n")
    return tuple(map(_read_face, drawings))


def _turned_cell(cell: int) -> int:
    x, y = coordinates(cell)
    return cell_at(SIDE - 1 - y, x)


@cache
def laid_face(index: int | None, corner: int) -> Face:
    """A face as it lies at one of CORNERS. None is a bare one, with only its part of the centre."""
    if corner == 0:
        return Face("", 0, _AROUND_CENTRE) if index is None else faces()[index]
    face = laid_face(index, corner - 1)
    return replace(
        face,
        walls=tuple((_turned_cell(cell), _CLOCKWISE[side]) for cell, side in face.walls),
        targets=tuple(replace(target, cell=_turned_cell(target.cell)) for target in face.targets),
        barriers=tuple(
            Barrier(_turned_cell(old.cell), old.colour, _OTHER_SLANT[old.slant]) for old in face.barriers
        ),
    )


def origin_of(corner: int) -> tuple[int, int]:
    """The column and row of a quadrant's top left cell."""
    return _ORIGINS[corner]


def corner_of(cell: int) -> int:
    x, y = coordinates(cell)
    return _ORIGINS.index((x - x % _FACE_SIDE, y - y % _FACE_SIDE))


def board_from_faces(indexes: Sequence[int], barriers: bool = False) -> Board:
    """The board with these faces at CORNERS, which may repeat, and with or without their `barriers`."""
    if len(indexes) != len(CORNERS) or not all(0 <= index < FACE_COUNT for index in indexes):
        raise ImpossiblePositionError(f"a board is four faces from 0 to 15, not {quoted(indexes)}")
    return _assemble(tuple(indexes), barriers)


def board_so_far(indexes: Sequence[int | None]) -> Board:
    """The real board, barriers and all. While any face is None, it is a custom board that is bare there."""
    return _assemble(tuple(indexes), True)


@lru_cache(maxsize=64)
def _assemble(indexes: tuple[int | None, ...], has_barriers: bool) -> Board:
    laid = [laid_face(index, corner) for corner, index in enumerate(indexes)]
    walls = build_walls(SIDE, (wall for face in laid for wall in face.walls))
    targets = tuple(target for face in laid for target in face.targets)
    barriers = tuple(barrier for face in laid for barrier in face.barriers) if has_barriers else ()
    if None in indexes:
        return Board(SIDE, walls, targets=targets, barriers=barriers)
    known = tuple(index for index in indexes if index is not None)
    return Board(SIDE, walls, known, targets, _CENTRE, barriers)


def deal_board(rng: SeededRandom, barriers: bool) -> Board:
    """One face of each group, so that all 17 targets are there. With `barriers`, some face has them."""
    while True:
        groups = rng.shuffled(sorted({face.group for face in faces()}))
        choices = ([index for index, face in enumerate(faces()) if face.group == group] for group in groups)
        board = board_from_faces([rng.choice(indexes) for indexes in choices], barriers)
        if board.barriers or not barriers:
            return board
