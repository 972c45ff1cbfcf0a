"""The slides that a node of the solver has yet to try, in two bits each.

One bit stands for the even passes and the other for the odd. A slide that is due within two passes has the
bit of that pass. One that is due later, or has not been judged, has both, and is judged in every pass.
The 40 bits lie above the node's cells and in its `due`.
"""

from typing import Any

import numpy as np
from numba import void

from engines.core.intrinsics import shift_right
from engines.core.jit import inlined, kernel
from engines.ricochet.engine.packing import ALL_CELLS, CELLS_BITS
from engines.ricochet.engine.store import NEVER, NODES_TYPE, Nodes

UNJUDGED = 0b11
_FIRST_BITS = 0x55_5555_5555  # of each pair
_BITS_BY_CELLS = 64 - CELLS_BITS


@inlined
def waiting_in(node: Any) -> int:
    return shift_right(node.robots, CELLS_BITS) | int(np.uint16(node.due)) << _BITS_BY_CELLS


@inlined
def set_waiting(node: Any, waiting: int) -> None:
    node.robots, node.due = node.robots & ALL_CELLS | waiting << CELLS_BITS, waiting >> _BITS_BY_CELLS


@inlined
def due_in(waiting: int, limit: int) -> int:
    """The first bit of each slide to be looked at in this pass."""
    return waiting >> (limit & 1) & _FIRST_BITS


@inlined
def bits_for(estimate: int, limit: int) -> int:
    """For a slide that has just been judged. It has none if it is due now, or never."""
    bits = UNJUDGED if estimate > limit + 2 else 1 << (estimate & 1)
    return bits if limit < estimate < NEVER else 0


@kernel(void(NODES_TYPE))
def judge_again(nodes: Nodes) -> None:
    """For when the bound changes."""
    for node in nodes:
        waiting = waiting_in(node)
        set_waiting(node, (due_in(waiting, 0) | due_in(waiting, 1)) * UNJUDGED)
