"""The states that a search has reached: a list of nodes, and a hash set of their keys. Both grow.

The kernels that fill a store work in passes, one for each limit on depth plus bound. A node is *due* in the
next pass in which one of its children fits the limit exactly. So no state is stored earlier than it is
needed, and with a consistent bound every state is first reached by a shortest path. The ladder keeps that
pass's limit in a node's `due`. The solver instead looks at a node in every pass until it has no slide left.

The set holds non-zero integers, in buckets that each fill one cache line. A bucket is compared with a key
all at once, so a look-up costs one cache miss and seldom a wrongly predicted branch. Keys fill a bucket from
its start, and overflow into the next. A key's *name*, which is some or all of its bits, decides its bucket.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numba import from_dtype, int64, void
from numpy.typing import NDArray

from engines.core import Limits
from engines.core.intrinsics import (
    LINE,
    aligned_zeros,
    count_bits,
    lowest_bit,
    matches_in_line,
    shift_right,
    swap_shared,
)
from engines.core.jit import inlined, kernel, record
from engines.core.progress import Progress, StopCause
from engines.core.workers import ALONE, ThreadGroup
from engines.ricochet.engine.sliding import PUZZLE_TYPE, SLOTS

Keys = NDArray[np.int64]
WHOLE_KEY = -1  # as naming bits
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D


def empty_keys(places: int) -> Keys:
    return aligned_zeros((places // LINE + 1) * LINE)


@inlined
def bucket_of(keys: Keys, name: int) -> int:
    """The first place of the bucket in which the search for a name starts."""
    return shift_right(shift_right(name * _HASH_MULTIPLIER, 32) * len(keys), 32) & -LINE


@inlined
def _next_bucket(keys: Keys, bucket: int) -> int:
    return bucket + LINE if bucket + LINE < len(keys) else 0


@inlined
def place_of(keys: Keys, name: int, naming_bits: int) -> int:
    """The place of the first key of this name, or the empty one where it belongs."""
    bucket = bucket_of(keys, name)
    while True:
        places = matches_in_line(keys, bucket, naming_bits, name)
        places |= matches_in_line(keys, bucket, WHOLE_KEY, 0)
        if places:
            return bucket + lowest_bit(places)
        bucket = _next_bucket(keys, bucket)


@inlined
def add_key(keys: Keys, key: int, naming_bits: int) -> bool:
    """Add a key, unless it is there or two others have its name. Says whether it was added."""
    bucket, namesakes = bucket_of(keys, key & naming_bits), 0
    while not matches_in_line(keys, bucket, WHOLE_KEY, key):
        namesakes += count_bits(matches_in_line(keys, bucket, naming_bits, key & naming_bits))
        if namesakes >= 2:
            break
        empty = matches_in_line(keys, bucket, WHOLE_KEY, 0)
        if empty:
            keys[bucket + lowest_bit(empty)] = key
            return True
        bucket = _next_bucket(keys, bucket)
    return False


@kernel(void(int64[::1], int64, int64[::1]))
def copy_keys(keys: Keys, naming_bits: int, some: Keys) -> None:
    """Copy part of a smaller set into this one. Several threads may each copy a part."""
    for key in some:
        bucket = bucket_of(keys, key & naming_bits)
        while key:
            empty = matches_in_line(keys, bucket, WHOLE_KEY, 0)
            if not empty:
                bucket = _next_bucket(keys, bucket)
            elif swap_shared(keys, bucket + lowest_bit(empty), 0, key):
                break


NEVER = 10_000  # more moves than any bound or solution has; three of them add up within an int16
NO_NODE = -1
MOST_CHILDREN = 4 * SLOTS
# Why a kernel returned; of several threads' reasons, the lowest counts. After FULL, grow the store and go on.
FOUND, EXHAUSTED, TOO_DEEP, STOPPED, OUT_OF_TRACKS, FULL, PASS_OVER = range(7)

NODE = record(robots=np.int64, parent=np.int32, depth=np.int16, due=np.int16)
PASSES = record(
    size=np.int64,  # of the list of nodes
    room=np.int64,  # the size that it may reach
    keys_used=np.int64,
    margin=np.int64,  # the most nodes or keys that may be added between two looks at the room
    naming_bits=np.int64,  # of the keys
    limit=np.int64,  # of this pass
    next_limit=np.int64,  # the ladder's: the earliest that a node of this pass is due again
    deepest=np.int64,  # the last limit allowed
    cursor=np.int64,  # where the nodes that this pass has not looked at begin or end
    found=np.int64,  # a finished node, or NO_NODE
    finishes_pass=np.int64,  # whether to go on to the end of the pass that finds one
)
Nodes = Any  # an array of NODE
Passes = Any  # one record of PASSES
PASSES_TYPE = from_dtype(PASSES)
NODES_TYPE = from_dtype(NODE)[::1]
# What a kernel that fills a store takes first: the puzzle, the passes, the nodes, the keys and the counters.
STORE_TYPES = (PUZZLE_TYPE, PASSES_TYPE, NODES_TYPE, int64[::1], int64[::1])

_FIRST_NODES = _FIRST_KEYS = 1 << 13
_MANY_KEYS = 1 << 21  # from here on the set doubles; before, it grows fourfold
_MOST_NODES = 1 << 30  # the hash gives 32 bits
_SLACK_BYTES = 8 << 20  # or an eighth of the limit: the system hands out memory in large pages
_FULLEST = 0.6  # the share of the set's places that may be used
_CHUNK = 1 << 18  # nodes or keys handled between two looks at the stop flag


@inlined
def has_room(passes: Passes, keys: Keys) -> bool:
    has_node_room = passes.size + passes.margin <= passes.room
    return bool(has_node_room and passes.keys_used + passes.margin <= len(keys) * _FULLEST)


@inlined
def is_done(passes: Passes) -> bool:
    return bool(passes.found != NO_NODE and not passes.finishes_pass)


class NodeStore:
    """Owns the arrays, since kernels cannot allocate. The roots are nodes, but not yet keys."""

    def __init__(
        self, roots: Sequence[int], naming_bits: int, margin: int, limits: Limits, table_bytes: int
    ) -> None:
        self._bytes = limits.memory * 2**20 - min(limits.memory * 2**17, _SLACK_BYTES) - table_bytes
        deepest = limits.depth or NEVER
        fields = (len(roots), _FIRST_NODES, 0, margin, naming_bits, 0, NEVER, deepest, 0, NO_NODE, False)
        self.passes: Passes = np.array([fields], PASSES)[0]
        self.nodes: Nodes = np.empty(_FIRST_NODES, NODE)
        self.nodes[: len(roots)] = [(robots, NO_NODE, 0, 0) for robots in roots]
        self.keys = empty_keys(_FIRST_KEYS)

    @property
    def filled(self) -> Nodes:
        return self.nodes[: self.passes["size"]]

    @property
    def free_bytes(self) -> int:
        """Nodes take memory only once they are written."""
        return int(self._bytes - self.filled.nbytes - self.keys.nbytes)

    def set_aside(self, byte_count: int) -> None:
        """Leave this much of the memory limit to a table."""
        self._bytes -= byte_count
        self._note_room()

    def grow(self, progress: Progress, group: ThreadGroup = ALONE) -> StopCause | None:
        """Make room for more nodes, or say why not. A store that could not grow is of no further use."""
        size, keys_used, margin = (int(self.passes[field]) for field in ("size", "keys_used", "margin"))
        try:
            while keys_used + margin > len(self.keys) * _FULLEST and not progress.stopped_by:
                self._grow_keys(progress, group)
            if size + margin > len(self.nodes):
                self._grow_nodes(progress, size + margin)
        except MemoryError:
            return "memory"
        self._note_room()
        return progress.stopped_by or ("memory" if size + margin > self.passes["room"] else None)

    def _note_room(self) -> None:
        self.passes["room"] = min(len(self.nodes), self.passes["size"] + self.free_bytes // NODE.itemsize)

    def _grow_keys(self, progress: Progress, group: ThreadGroup) -> None:
        old = self.keys
        places = min(len(old) * (4 if len(old) < _MANY_KEYS else 2), self.free_bytes // old.itemsize)
        if places < len(old) * 1.25:
            raise MemoryError
        self.keys = empty_keys(places)
        copy = partial(copy_keys, self.keys, int(self.passes["naming_bits"]))
        for start in range(0, len(old), _CHUNK * group.size):
            if not progress.stopped_by:
                group.share(copy, np.array_split(old[start : start + _CHUNK * group.size], group.size))

    def _grow_nodes(self, progress: Progress, at_least: int) -> None:
        """Near the limit there is no room for a copy, so the last step is taken early."""
        most, capacity = min(self._bytes // NODE.itemsize, _MOST_NODES), 16 * at_least
        if at_least > most:
            raise MemoryError
        old, nodes = self.filled, np.empty(most if 4 * capacity > most else capacity, NODE)
        for start in range(0, len(old), _CHUNK):
            if progress.stopped_by:
                return
            chunk = old[start : start + _CHUNK].view(np.int64)  # records copy slowly
            nodes[start:].view(np.int64)[: len(chunk)] = chunk
        self.nodes = nodes

    def path(self, index: int | None = None) -> list[int]:
        """The packed states from a root to a node, by default the one that was found."""
        states, index = [], self.passes["found"] if index is None else index
        while index != NO_NODE:
            robots, index, _depth, _due = self.nodes.item(index)
            states.append(robots)
        return states[::-1]
