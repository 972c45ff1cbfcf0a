"""The rules in compiled form: a state packed in one integer, and where a robot stops.

A packed state has a byte for each robot's cell, in five slots. The bits above those are each kernel's own.
The solver notes there the slides that it has yet to try, and the ladder what the ricochet rule needs.

A robot's obstacles are one integer, with 16 bits for each direction: bit k is set if something would
stop it after k steps. Walls and robots then combine by OR, and the lowest bit is the slide's length.

A barrier stops a robot on its own cell, whatever their colours. That ends a *leg*, and `past_barriers` adds
the others. Without barriers, every slide is one leg.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype, int64, typeof, void
from numpy.typing import NDArray

from engines.core.intrinsics import lowest_bit
from engines.core.jit import inlined, kernel, record
from engines.ricochet.board import CELLS, DIRECTIONS, SIDE, STEPS
from engines.ricochet.rules import State

SLOTS = 5
SLOT_BITS = 8
CELL_MASK = 255  # also fills the slots after the last robot, so that no packed state is 0
CELLS_BITS = SLOTS * SLOT_BITS
ALL_CELLS = (1 << CELLS_BITS) - 1
_COLUMNS = 0x0F_0F0F_0F0F  # the x of each cell


def pack(state: State, order: Sequence[int]) -> int:
    """Pack the robots with these indexes."""
    return int.from_bytes(bytes(state.cells[robot] for robot in order).ljust(SLOTS, b"\xff"), "little")


def unpack_cells(robots: int, count: int) -> list[int]:
    return [robots >> slot * SLOT_BITS & CELL_MASK for slot in range(count)]


@inlined
def cell_in(robots: int, slot: int) -> int:
    return robots >> slot * SLOT_BITS & CELL_MASK


@inlined
def shifted(robots: int, slot: int, stop: int) -> int:
    """The cells alone, with one robot on another."""
    return robots & ALL_CELLS & ~(CELL_MASK << slot * SLOT_BITS) | stop << slot * SLOT_BITS


@inlined
def swapped(robots: int, slot: int) -> int:
    """The cells alone, with that slot's and the first exchanged."""
    return shifted(shifted(robots, slot, cell_in(robots, 0)), 0, cell_in(robots, slot))


@inlined
def mirrored(robots: int) -> int:
    """The cells alone, reflected in the diagonal from the top left."""
    return (robots & _COLUMNS) << 4 | robots >> 4 & _COLUMNS


@inlined
def _ordered(first: int, second: int) -> tuple[int, int]:
    return min(first, second), max(first, second)


@inlined
def sort_helpers(robots: int) -> int:
    """The cells alone, with all slots but the first in order, by a sorting network."""
    a, b = _ordered(cell_in(robots, 1), cell_in(robots, 2))
    c, d = _ordered(cell_in(robots, 3), cell_in(robots, 4))
    a, c = _ordered(a, c)
    b, d = _ordered(b, d)
    b, c = _ordered(b, c)
    return cell_in(robots, 0) | a << SLOT_BITS | b << 2 * SLOT_BITS | c << 3 * SLOT_BITS | d << 4 * SLOT_BITS


@inlined
def sort_all(robots: int) -> int:
    robots = sort_helpers(robots)
    carried, result = cell_in(robots, 0), 0
    for slot in range(1, SLOTS):
        lower, carried = _ordered(carried, cell_in(robots, slot))
        result |= lower << (slot - 1) * SLOT_BITS
    return result | carried << (SLOTS - 1) * SLOT_BITS


LEFT = DIRECTIONS.index("left")  # those before it are upright; `direction ^ 1` is the opposite
TURNS = {"/": 3, "\\": 2}  # `direction ^ turn` is the direction after a bounce
BARRIER_BIT = 1 << len(DIRECTIONS)
GOAL_SLOT = 0b1  # as a set of slots
OFF_BOARD = CELLS  # where an absent robot stands, in nobody's way
_STEP_BYTES = int.from_bytes(bytes(STEPS[direction] % 256 for direction in DIRECTIONS), "little")

PUZZLE = record(
    count=np.int64,  # of robots
    takers=np.int64,  # a bit for each slot whose robot may finish
    target=np.int64,
    is_symmetric=np.int64,  # whether to take a state and its mirror image for one
    barrier_count=np.int64,
    walls=(np.uint8, CELLS),  # with BARRIER_BIT
    turns=(np.uint8, (SLOTS, CELLS)),  # one of TURNS where that slot's robot bounces, and else 0
    wall_obstacles=(np.int64, CELLS),  # the barriers among them
    barrier_obstacles=(np.int64, CELLS),  # as if a robot stood on each barrier
)
Puzzle = Any  # one record of PUZZLE
PUZZLE_TYPE = from_dtype(PUZZLE)
Cells = tuple[int, int, int, int, int]  # by slot
NOBODY: Cells = (OFF_BOARD, OFF_BOARD, OFF_BOARD, OFF_BOARD, OFF_BOARD)


class SlideEnd(NamedTuple):
    """How a slide ends. One that is not a legal move stops at its start."""

    stop: int
    heading: int  # the direction of its last leg
    met_barrier: bool


def _robot_obstacles() -> NDArray[np.int64]:
    """By OFF_BOARD plus the other robot's cell, less the mover's.

    A difference that wraps round the board's edge marks a step beyond the wall, which does no harm.
    """
    obstacles = np.zeros(2 * OFF_BOARD + 1, np.int64)
    for index, direction in enumerate(DIRECTIONS):
        for steps in range(SIDE - 1):
            obstacles[OFF_BOARD + (steps + 1) * STEPS[direction]] = 1 << SIDE * index + steps
    return obstacles


_ROBOT_OBSTACLES = _robot_obstacles()


@inlined
def step_of(direction: int) -> int:
    """A signed byte of a constant: a choice would compile to a branch that cannot be predicted."""
    return _STEP_BYTES << 56 - 8 * direction >> 56


@inlined
def is_open(puzzle: Puzzle, cell: int, direction: int) -> bool:
    return not puzzle.walls[cell] >> direction & 1


@inlined
def is_barrier(puzzle: Puzzle, cell: int) -> bool:
    return bool(puzzle.walls[np.uint64(cell)] & BARRIER_BIT)


@inlined
def _cell_of(puzzle: Puzzle, robots: int, slot: int) -> int:
    return cell_in(robots, slot) if slot < puzzle.count else OFF_BOARD


@inlined
def cells_of(puzzle: Puzzle, robots: int) -> Cells:
    """Always five cells, so that loops over them have a fixed length and unroll."""
    second, third = _cell_of(puzzle, robots, 1), _cell_of(puzzle, robots, 2)
    return cell_in(robots, 0), second, third, _cell_of(puzzle, robots, 3), _cell_of(puzzle, robots, 4)


@inlined
def with_helpers_alike(puzzle: Puzzle, robots: int) -> int:
    """The cells alone, the same whichever helper stands where, unless barriers tell the helpers apart."""
    return robots & ALL_CELLS if puzzle.barrier_count else sort_helpers(robots)


@inlined
def obstacle_at(other: int, cell: int) -> int:
    """What a robot on `other` adds to the obstacles of one on `cell`."""
    obstacle: int = _ROBOT_OBSTACLES[np.uint64(OFF_BOARD + other - cell)]  # unsigned: never from the end
    return obstacle


@kernel(void(PUZZLE_TYPE))
def find_obstacles(puzzle: Puzzle) -> None:
    for direction in range(4):
        for last in range(CELLS):
            if is_open(puzzle, last, direction):
                continue
            cell, obstacle = last, 1 << SIDE * direction
            puzzle.wall_obstacles[cell] |= obstacle
            while is_open(puzzle, cell, direction ^ 1):
                cell, obstacle = cell - step_of(direction), obstacle << 1
                puzzle.wall_obstacles[cell] |= obstacle
    for barrier in range(CELLS):
        for cell in range(CELLS if is_barrier(puzzle, barrier) else 0):
            puzzle.barrier_obstacles[cell] |= obstacle_at(barrier, cell)
            puzzle.wall_obstacles[cell] |= obstacle_at(barrier, cell) << 1


@inlined
def obstacles_of(puzzle: Puzzle, cells: Cells, cell: int) -> int:
    obstacles: int = puzzle.wall_obstacles[cell]
    for other in cells:
        obstacles |= obstacle_at(other, cell)
    return obstacles


@inlined
def steps_to(obstacles: int, direction: int) -> int:
    """How far a robot would get. With no obstacle that way, it is further than any slide."""
    return lowest_bit(obstacles >> SIDE * direction)


@inlined
def leg(obstacles: int, cell: int, direction: int) -> int:
    """Where a robot with these obstacles stops, or meets a barrier."""
    return cell + step_of(direction) * steps_to(obstacles, direction) & CELL_MASK


@inlined
def leg_step_by_step(puzzle: Puzzle, cells: Cells, cell: int, direction: int) -> int:
    """The same, found by looking at each cell on the way."""
    while not puzzle.walls[np.uint64(cell)] & (1 << direction | BARRIER_BIT):
        for other in cells:
            if other == cell + step_of(direction):
                return cell
        cell += step_of(direction)
    return cell


@kernel(typeof(SlideEnd(0, 0, False))(PUZZLE_TYPE, typeof(NOBODY), int64, int64, int64, int64))
def _bounce(puzzle: Puzzle, cells: Cells, slot: int, start: int, direction: int, cell: int) -> SlideEnd:
    heading = direction
    for _ in range(2 * puzzle.barrier_count):  # a barrier has two sides; a slide that meets more never ends
        obstacles, heading = puzzle.wall_obstacles[cell], heading ^ puzzle.turns[slot, cell]
        for other in cells:
            obstacles |= obstacle_at(other, cell) * (other != start)
        barrier, cell = cell, leg(obstacles, cell, heading)
        if cell in (barrier, start):
            break
        if not is_barrier(puzzle, cell):
            return SlideEnd(cell, heading, True)
    return SlideEnd(start, direction, True)


@inlined
def past_barriers(puzzle: Puzzle, cells: Cells, slot: int, start: int, direction: int, cell: int) -> SlideEnd:
    """The whole of a slide from `start` whose first leg ends on `cell`."""
    if is_barrier(puzzle, cell):
        return _bounce(puzzle, cells, slot, start, direction, cell)
    return SlideEnd(cell, direction, False)


@inlined
def slide(puzzle: Puzzle, cells: Cells, slot: int, start: int, direction: int) -> SlideEnd:
    """That of a slot's robot from `start`, among robots on `cells`."""
    cell = leg(obstacles_of(puzzle, cells, start), start, direction)
    return past_barriers(puzzle, cells, slot, start, direction, cell)
