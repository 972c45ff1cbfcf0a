"""A state as one integer, for the kernels: a byte for each robot's cell, in five slots.

The bits above those are each kernel's own. The solver notes there the slides that it has yet to try, and
the ladder the history that the ricochet rule needs.
"""

from collections.abc import Sequence

from engines.core.jit import inlined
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
