"""Walls, barriers and targets. On a board of any size a cell is the number 16 * y + x, from the top left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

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
