"""The rules in compiled form: where a packed robot stops.

A robot's obstacles are one integer, with 16 bits for each direction: bit k is set if something would
stop it after k steps. Walls and robots then combine by OR, and the lowest bit is the slide's length.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.core.intrinsics import lowest_bit
from engines.core.jit import helper, inlined
from engines.ricochet.board import CELLS, DIRECTIONS, SIDE, STEPS
from engines.ricochet.engine.packing import CELL_MASK, cell_in

DOWN, LEFT, RIGHT = map(DIRECTIONS.index, ("down", "left", "right"))  # `direction ^ 1` is the opposite
OFF_BOARD = CELLS  # where an absent robot stands, in nobody's way
_STEP_BYTES = int.from_bytes(bytes(STEPS[direction] % 256 for direction in DIRECTIONS), "little")

PUZZLE = np.dtype(
    [
        ("count", np.int64),  # of robots
        ("takers", np.int64),  # a bit for each slot whose robot may finish
        ("target", np.int64),
        ("is_symmetric", np.int64),  # whether to take a state and its mirror image for one
        ("walls", np.uint8, CELLS),
        ("wall_obstacles", np.int64, CELLS),
    ],
    align=True,
)
Puzzle = Any  # one record of PUZZLE
Cells = tuple[int, int, int, int, int]  # by slot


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


@helper
def find_wall_obstacles(puzzle: Puzzle) -> None:
    for direction in range(4):
        for last in range(CELLS):
            if is_open(puzzle, last, direction):
                continue
            cell, obstacle = last, 1 << SIDE * direction
            puzzle.wall_obstacles[cell] |= obstacle
            while is_open(puzzle, cell, direction ^ 1):
                cell, obstacle = cell - step_of(direction), obstacle << 1
                puzzle.wall_obstacles[cell] |= obstacle


@inlined
def _cell_of(puzzle: Puzzle, robots: int, slot: int) -> int:
    return cell_in(robots, slot) if slot < puzzle.count else OFF_BOARD


@inlined
def cells_of(puzzle: Puzzle, robots: int) -> Cells:
    """Always five cells, so that loops over them have a fixed length and unroll."""
    second, third = _cell_of(puzzle, robots, 1), _cell_of(puzzle, robots, 2)
    return cell_in(robots, 0), second, third, _cell_of(puzzle, robots, 3), _cell_of(puzzle, robots, 4)


@inlined
def obstacle_at(other: int, cell: int) -> int:
    """What a robot on `other` adds to the obstacles of one on `cell`."""
    obstacle: int = _ROBOT_OBSTACLES[np.uint64(OFF_BOARD + other - cell)]  # unsigned: never from the end
    return obstacle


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
def slide(obstacles: int, cell: int, direction: int) -> int:
    """Where a robot with these obstacles stops."""
    return cell + step_of(direction) * steps_to(obstacles, direction) & CELL_MASK


@inlined
def step_by_step(puzzle: Puzzle, cells: Cells, cell: int, direction: int) -> int:
    """Where a robot stops, found by looking at each cell on its way."""
    while is_open(puzzle, cell, direction):
        for other in cells:
            if other == cell + step_of(direction):
                return cell
        cell += step_of(direction)
    return cell
