"""The states that a search has reached: a list of nodes, and a hash set of their keys. Both grow.

The kernels that fill a store work in passes, one for each limit on depth plus bound. A node is `due` in
the next pass in which one of its children fits the limit exactly. So no state is stored before its
time, and with a consistent bound every state is first reached by a shortest path.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numba import from_dtype, int64, void

from engines.core.intrinsics import prefetch
from engines.core.jit import inlined, kernel
from engines.core.progress import Progress, StopCause
from engines.ricochet.key_set import BYTES_PER_KEY, Keys, add_key, bucket_of, empty_keys
from engines.ricochet.packing import SLOTS, sort_all, sort_helpers

NEVER = 10_000  # more moves than any bound or solution has; three of them add up within an int16
NO_NODE = -1
MOST_CHILDREN = 4 * SLOTS
KEEP_ORDER, SORT_HELPERS, SORT_ALL = range(3)  # how a state becomes its key
FOUND, EXHAUSTED, TOO_DEEP, STOPPED, FULL = range(5)  # why a kernel returned

NODE = np.dtype([("robots", np.int64), ("parent", np.int32), ("depth", np.int16), ("due", np.int16)])
PASSES = np.dtype(
    [
        ("sorting", np.int64),
        ("size", np.int64),  # of the list of nodes
        ("limit", np.int64),  # of this pass
        ("next_limit", np.int64),  # the earliest that any node seen in this pass is due again
        ("deepest", np.int64),  # the last limit allowed
        ("cursor", np.int64),  # the next node to look at
        ("found", np.int64),  # a finished node, or NO_NODE
    ],
    align=True,
)
Nodes = Any  # an array of NODE
Passes = Any  # one record of PASSES
NODES_TYPE = from_dtype(NODE)[::1]

_BYTES_PER_NODE = NODE.itemsize + BYTES_PER_KEY
_FIRST_CAPACITY = 1 << 12
_LARGE_CAPACITY = 1 << 22  # from here on a store doubles; before, it grows fourfold
_MOST_NODES = 1 << 30  # the hash gives 32 bits
_CHUNK = 1 << 18  # nodes or keys handled between two looks at the stop flag
_KEYS_PER_PAGE = 512
_LOOK_AHEAD = 16


@inlined
def key_of(robots: int, sorting: int) -> int:
    if sorting == KEEP_ORDER:
        return robots
    return sort_helpers(robots) if sorting == SORT_HELPERS else sort_all(robots)


@inlined
def write_node(node: Any, robots: int, parent: int, depth: int, due: int) -> None:
    node.robots, node.parent, node.depth, node.due = robots, parent, depth, due


@kernel(void(int64[::1], NODES_TYPE, int64))
def add_keys(keys: Keys, nodes: Nodes, sorting: int) -> None:
    for index in range(len(nodes)):
        soon = nodes[min(index + _LOOK_AHEAD, len(nodes) - 1)]
        prefetch(keys, bucket_of(keys, key_of(soon.robots, sorting)))
        add_key(keys, key_of(nodes[index].robots, sorting))


class Store:
    """Owns the arrays, since kernels cannot allocate."""

    def __init__(self, roots: list[int], sorting: int, deepest: int | None, megabytes: float) -> None:
        self._most = min(int(megabytes * 2**20 / _BYTES_PER_NODE), _MOST_NODES)
        self.passes: Passes = np.array(
            [(sorting, len(roots), 0, NEVER, deepest or NEVER, 0, NO_NODE)], PASSES
        )[0]
        self.nodes: Nodes = np.empty(_FIRST_CAPACITY, NODE)
        self.nodes[: len(roots)] = [(robots, NO_NODE, 0, 0) for robots in roots]
        self.keys = empty_keys(_FIRST_CAPACITY)
        add_keys(self.keys, self.nodes[: len(roots)], sorting)

    @property
    def filled(self) -> Nodes:
        return self.nodes[: self.passes["size"]]

    def grow(self, progress: Progress) -> StopCause | None:
        """Make room for more nodes, or say why not. A store that could not grow is of no further use."""
        capacity = min(len(self.nodes) * (4 if len(self.nodes) < _LARGE_CAPACITY else 2), self._most)
        if capacity <= len(self.nodes):
            return "memory"
        try:
            for _ in self._move_to(capacity):
                if cause := progress.stopped_by:
                    return cause
        except MemoryError:
            return "memory"
        return None

    def _move_to(self, capacity: int) -> Iterator[None]:
        """Grow in steps short enough to stop between.

        The keys go first and come back last, so that old and new together stay under the limit.
        """
        size = int(self.passes["size"])
        chunks = [slice(start, min(start + _CHUNK, size)) for start in range(0, size, _CHUNK)]
        self.keys, nodes = empty_keys(0), np.empty(capacity, NODE)
        for chunk in chunks:
            nodes[chunk].view(np.int64)[:] = self.nodes[chunk].view(np.int64)  # records copy slowly
            yield
        self.nodes = nodes
        self.keys = empty_keys(capacity)
        for start in range(0, len(self.keys), _CHUNK):
            # Touch each page, or the first few keys would wait for the system to supply them all.
            self.keys[start : start + _CHUNK : _KEYS_PER_PAGE] = 0
            yield
        for chunk in chunks:
            add_keys(self.keys, self.nodes[chunk], self.passes["sorting"])
            yield

    def path(self, index: int | None = None) -> list[int]:
        """The packed states from a root to a node, by default the one that was found."""
        states, index = [], self.passes["found"] if index is None else index
        while index != NO_NODE:
            robots, index, _depth, _due = self.nodes.item(index)
            states.append(robots)
        return states[::-1]
