"""A board's walls, barriers and targets, and the boards that the board game's four quadrants make.

On a board of any size a cell is the number 16 * y + x, from the top left.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import product

from engines.core import ImpossiblePositionError
from engines.core.errors import quoted
from engines.core.files import asset
from engines.core.seeded_random import SeededRandom

SIDE = 16
CELLS = SIDE * SIDE
COLOURS = ("red", "green", "blue", "yellow", "silver")
ANY = "any"  # the colour of a target that any robot may take
SHAPES = ("circle", "triangle", "square", "hexagon")  # of the printed targets that have a colour
VORTEX = "vortex"  # the shape of one that has none
DIRECTIONS = ("up", "down", "left", "right")
STEPS = {"up": -SIDE, "down": SIDE, "left": -1, "right": 1}
_DIRECTION_OF_STEP = {step: direction for direction, step in STEPS.items()}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
_BOUNCES = {
    "/": {"up": "right", "down": "left", "left": "down", "right": "up"},
    "\\": {"up": "left", "down": "right", "left": "up", "right": "down"},
}
SLANTS = tuple(_BOUNCES)
_WALL_BITS = {direction: 1 << index for index, direction in enumerate(DIRECTIONS)}
_CLOSED = sum(_WALL_BITS.values())

Wall = tuple[int, str]  # a cell and one of its sides


def cell_at(x: int, y: int) -> int:
    return SIDE * y + x


def coordinates(cell: int) -> tuple[int, int]:
    return cell % SIDE, cell // SIDE


def direction_between(cell: int, neighbour: int) -> str:
    return _DIRECTION_OF_STEP[neighbour - cell]


@dataclass(frozen=True)
class Target:
    """`colour` is the robot that must reach `cell`, or ANY. Only a printed target has a `shape`."""

    cell: int
    colour: str
    shape: str = ""

    @property
    def name(self) -> str:
        """Such as "red circle" or "vortex"."""
        if self.colour == ANY:
            return self.shape or "open target"
        return f"{self.colour} {self.shape or 'target'}"

    def accepts(self, colour: str) -> bool:
        return self.colour in (colour, ANY)


@dataclass(frozen=True)
class Barrier:
    """A diagonal across a cell. A robot of its `colour` passes through, and any other bounces off."""

    cell: int
    colour: str
    slant: str

    def onward(self, robot: str, direction: str) -> str:
        """The direction in which a robot leaves, having come in that one."""
        return direction if robot == self.colour else _BOUNCES[self.slant][direction]


@dataclass(frozen=True)
class Board:
    """`walls` has a byte for each cell, with a bit for each of DIRECTIONS in which it is closed.

    A custom board has no `faces` and no closed `centre`, and need have no printed `targets`.
    """

    size: int
    walls: bytes
    faces: tuple[int, ...] = ()
    targets: tuple[Target, ...] = ()
    centre: frozenset[int] = frozenset()
    barriers: tuple[Barrier, ...] = ()

    @cached_property
    def barrier_on(self) -> dict[int, Barrier]:
        return {barrier.cell: barrier for barrier in self.barriers}

    @property
    def floor(self) -> list[int]:
        """Every cell but those of the closed centre."""
        every = (cell_at(x, y) for y in range(self.size) for x in range(self.size))
        return [cell for cell in every if cell not in self.centre]

    @property
    def cells(self) -> list[int]:
        """Every cell on which a robot may stand."""
        return [cell for cell in self.floor if cell not in self.barrier_on]

    @property
    def inner_walls(self) -> list[Wall]:
        """Each wall but the edges, once: as the right or the lower side of a cell, row by row."""
        span = range(self.size)
        sides = (
            (cell_at(x, y), side)
            for y in span
            for x in span
            for side, along in (("right", x), ("down", y))
            if along < self.size - 1
        )
        return [wall for wall in sides if self.has_wall(*wall)]

    def has_wall(self, cell: int, direction: str) -> bool:
        """Whether that side of a cell is closed. The board's edge is a wall."""
        return bool(self.walls[cell] & _WALL_BITS[direction])

    def ray(self, cell: int, direction: str) -> Iterator[int]:
        """The cells from the one next to `cell` up to the first wall."""
        while not self.has_wall(cell, direction):
            cell += STEPS[direction]
            yield cell

    def route(self, robot: str, cell: int, direction: str) -> Iterator[int]:
        """The cells that a lone robot would slide onto from `cell`. An endless route is given once round."""
        start, barriers = (cell, direction), self.barrier_on
        while not self.walls[cell] & _WALL_BITS[direction]:
            cell += STEPS[direction]
            yield cell
            if cell in barriers:
                direction = barriers[cell].onward(robot, direction)
            if (cell, direction) == start:
                return

    def has_loop(self, robot: str) -> bool:
        """Whether barriers can lead the robot over a cell twice in one slide."""
        for barrier, direction in product(self.barriers, DIRECTIONS):
            ways = OPPOSITE[direction], barrier.onward(robot, direction)
            cells = [cell for way in ways for cell in self.route(robot, barrier.cell, way)]
            if len(set(cells)) < len(cells):
                return True
        return False

    def printed_on(self, cell: int) -> Target | None:
        return next((target for target in self.targets if target.cell == cell), None)

    def target_at(self, cell: int, colour: str) -> Target:
        """The printed target of that cell and colour, or else a plain one."""
        printed = self.printed_on(cell)
        return printed if printed and printed.colour == colour else Target(cell, colour)


def build_walls(size: int, inner: Iterable[Wall]) -> bytes:
    """`Board.walls` for a board with its four edges and these walls, each closed from both sides."""
    walls = bytearray([_CLOSED]) * CELLS  # the cells beyond a small board stay closed
    for y in range(size):
        walls[cell_at(0, y) : cell_at(size, y)] = bytes(size)
    for along in range(size):
        walls[cell_at(along, 0)] |= _WALL_BITS["up"]
        walls[cell_at(along, size - 1)] |= _WALL_BITS["down"]
        walls[cell_at(0, along)] |= _WALL_BITS["left"]
        walls[cell_at(size - 1, along)] |= _WALL_BITS["right"]
    for cell, direction in inner:
        if not walls[cell] & _WALL_BITS[direction]:
            walls[cell] |= _WALL_BITS[direction]
            walls[cell + STEPS[direction]] |= _WALL_BITS[OPPOSITE[direction]]
    return bytes(walls)


# The faces of the quadrants, which are read from their drawings in assets/quadrants.txt.

FACE_COUNT = 16
CORNERS = ("top left", "top right", "bottom right", "bottom left")
_FACE_SIDE = SIDE // 2
_ORIGINS = ((0, 0), (_FACE_SIDE, 0), (_FACE_SIDE, _FACE_SIDE), (0, _FACE_SIDE))  # of CORNERS
_CENTRE = frozenset(cell_at(x, y) for x in (7, 8) for y in (7, 8))
_AROUND_CENTRE = ((cell_at(7, 7), "up"), (cell_at(7, 7), "left"))
_CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}
_OTHER_SLANT = dict(zip(SLANTS, reversed(SLANTS), strict=True))
_COLOUR_OF_LETTER = {"R": "red", "G": "green", "B": "blue", "Y": "yellow", "*": ANY}
_SHAPE_OF_LETTER = {shape[0]: shape for shape in (*SHAPES, VORTEX)}


@dataclass(frozen=True)
class QuadrantFace:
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


def _read_face(drawing: str) -> QuadrantFace:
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
                barriers.append(Barrier(cell_at(x, y), _COLOUR_OF_LETTER[colour], shape))
            elif colour in _COLOUR_OF_LETTER:
                targets.append(Target(cell_at(x, y), _COLOUR_OF_LETTER[colour], _SHAPE_OF_LETTER[shape]))
    name = heading.split()[1]
    return QuadrantFace(name, int(name[0]), tuple(walls), tuple(targets), tuple(barriers))


@cache
def faces() -> tuple[QuadrantFace, ...]:
    """Each face as it lies in the north-west, by its index in a game ID."""
    _legend, *drawings = asset("quadrants.txt").read_text(encoding="utf-8").split("\n\n")
    return tuple(map(_read_face, drawings))


def _turned_cell(cell: int) -> int:
    x, y = coordinates(cell)
    return cell_at(SIDE - 1 - y, x)


@cache
def laid_face(index: int | None, corner: int) -> QuadrantFace:
    """A face as it lies at one of CORNERS. None is a bare one, with only its part of the centre."""
    if corner == 0:
        return QuadrantFace("", 0, _AROUND_CENTRE) if index is None else faces()[index]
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
