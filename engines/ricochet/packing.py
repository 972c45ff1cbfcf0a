"""A state as one integer, for the kernels.

Each of five slots holds a robot: its cell, the axes that it has used, and the axis that it is locked
out of because it moved last. A search that ignores the ricochet rule leaves the last two at zero.
"""

from collections.abc import Sequence
from itertools import pairwise

from engines.core.jit import inlined
from engines.ricochet.board import SIDE
from engines.ricochet.rules import AXES, BOTH_AXES, Move, State

SLOTS = 5
SLOT_BITS = 12
SLOT_MASK = (1 << SLOT_BITS) - 1
CELL_MASK = 255
AXES_SHIFT = 8
LOCK_SHIFT = 10
TURNED = BOTH_AXES << AXES_SHIFT
ABSENT = TURNED | CELL_MASK  # fills the slots after the last robot, so that no packed state is 0
ALL_LOCKS = sum(BOTH_AXES << LOCK_SHIFT + slot * SLOT_BITS for slot in range(SLOTS))


def pack(state: State, order: Sequence[int], takers: int, with_history: bool) -> int:
    """Pack the robots with these indexes. `takers` has a bit for each slot whose axes matter."""
    slots = [state.cells[robot] for robot in order]
    if with_history:
        for slot, robot in enumerate(order):
            slots[slot] |= state.axes[robot] << AXES_SHIFT if takers >> slot & 1 else 0
            if state.last and state.last.robot == state.colours[robot]:
                slots[slot] |= AXES[state.last.direction] << LOCK_SHIFT
    slots += [ABSENT] * (SLOTS - len(slots))
    return sum(robot << slot * SLOT_BITS for slot, robot in enumerate(slots))


def unpack_cells(robots: int, count: int) -> list[int]:
    return [robots >> slot * SLOT_BITS & CELL_MASK for slot in range(count)]


def moves_along(state: State, path: Sequence[int]) -> tuple[Move, ...]:
    """The moves between packed states, of which the first is `state`."""
    places = [unpack_cells(robots, len(state.cells)) for robots in path]
    colours = [state.colours[state.cells.index(cell)] for cell in places[0]]
    return tuple(
        Move(colour, _direction(stop - start))
        for before, after in pairwise(places)
        for colour, start, stop in zip(colours, before, after, strict=True)
        if start != stop
    )


def _direction(shift: int) -> str:
    if shift % SIDE == 0:
        return "down" if shift > 0 else "up"
    return "right" if shift > 0 else "left"


@inlined
def robot_in(robots: int, slot: int) -> int:
    return robots >> slot * SLOT_BITS & SLOT_MASK


@inlined
def cell_in(robots: int, slot: int) -> int:
    return robots >> slot * SLOT_BITS & CELL_MASK


@inlined
def _ordered(first: int, second: int) -> tuple[int, int]:
    return min(first, second), max(first, second)


@inlined
def sort_helpers(robots: int) -> int:
    """The same state with all slots but the first in order, by a sorting network."""
    a, b = _ordered(robot_in(robots, 1), robot_in(robots, 2))
    c, d = _ordered(robot_in(robots, 3), robot_in(robots, 4))
    a, c = _ordered(a, c)
    b, d = _ordered(b, d)
    b, c = _ordered(b, c)
    return robot_in(robots, 0) | a << SLOT_BITS | b << 2 * SLOT_BITS | c << 3 * SLOT_BITS | d << 4 * SLOT_BITS


@inlined
def sort_all(robots: int) -> int:
    robots = sort_helpers(robots)
    carried, result = robot_in(robots, 0), 0
    for slot in range(1, SLOTS):
        lower, carried = _ordered(carried, robot_in(robots, slot))
        result |= lower << (slot - 1) * SLOT_BITS
    return result | carried << (SLOTS - 1) * SLOT_BITS
