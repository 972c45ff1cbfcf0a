"""What the ricochet rule makes a search remember, in the bits of a packed state above its cells.

The lock is the slot and axis of the last move, which may not be reversed. It tells states apart only from
mid-play: from a start, no shortest solution would slide straight back.

The track is that of the robot in slot 0, if the rule could refuse its arrival. It is drawn from the target
and through the robot's start, which leaves the robot finished when it is on the target with any corner at
all. A track's corners are a stack, and the stacks are numbered as the nodes of a trie.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.core.jit import helper, inlined, kernel
from engines.ricochet import rules
from engines.ricochet.board import DIRECTIONS, SIDE
from engines.ricochet.engine.packing import (
    CELLS_BITS,
    SLOTS,
    cell_in,
    shifted,
    sort_all,
    sort_helpers,
    unpack_cells,
)
from engines.ricochet.engine.sliding import Puzzle
from engines.ricochet.rules import State

KEEP_ORDER, SORT_HELPERS, SORT_ALL = range(3)  # how a state becomes its key

_LOCK_MASK = 15  # 0 for none, or else 2 * (slot + 1) + axis
_TRACK_SHIFT = CELLS_BITS + 4
BUT_TRACK = (1 << _TRACK_SHIFT) - 1
_MOST_TRACKS = 1 << 63 - _TRACK_SHIFT
_STRAIGHT, _TURNED = 0, 1  # no corner; and the mark of a robot that cannot arrive without one

_TRACK = np.dtype([("corner", np.int32), ("parent", np.int32), ("child", np.int32), ("sibling", np.int32)])
HISTORY = np.dtype(
    [(name, np.int64) for name in ("has_locks", "is_mid_play", "has_tracks", "tracks_used")], align=True
)
History = Any  # one record of HISTORY
Tracks = Any  # an array of _TRACK
TRACKS_TYPE = from_dtype(_TRACK)[::1]


@inlined
def _lock_of(slot: int, direction: int) -> int:
    return 2 * (slot + 1) + (direction >> 1)


@inlined
def is_locked(robots: int, slot: int, direction: int) -> bool:
    return robots >> CELLS_BITS & _LOCK_MASK == _lock_of(slot, direction)


@helper
def _followed(history: History, tracks: Tracks, track: int, cell: int, stop: int) -> int:
    """The number of a track that ends at `cell`, after a slide to `stop`."""
    corner = tracks[track].corner
    if track == _TURNED:
        return track
    if cell == corner or (corner // SIDE == cell // SIDE) == (cell // SIDE == stop // SIDE):
        return tracks[track].parent if stop == corner else track
    child: int = tracks[track].child
    while child and tracks[child].corner != cell:
        child = tracks[child].sibling
    if not child:
        child, added = history.tracks_used, tracks[history.tracks_used]
        added.corner, added.parent, added.sibling = cell, track, tracks[track].child
        tracks[track].child, history.tracks_used = child, child + 1
    return child


@inlined
def has_track_room(history: History, tracks: Tracks) -> bool:
    """Enough for the four slides of one robot."""
    return bool(not history.has_tracks or history.tracks_used + 4 <= len(tracks))


@inlined
def moved(history: History, tracks: Tracks, robots: int, slot: int, direction: int, stop: int) -> int:
    """The state after a slide."""
    track = robots >> _TRACK_SHIFT
    if history.has_tracks and slot == 0:
        track = _followed(history, tracks, track, cell_in(robots, 0), stop)
    lock: int = _lock_of(slot, direction) * history.has_locks
    return shifted(robots, slot, stop) | lock << CELLS_BITS | track << _TRACK_SHIFT


@inlined
def is_finished(puzzle: Puzzle, history: History, robots: int) -> bool:
    has_arrived = False
    for slot in range(puzzle.count):
        has_arrived |= cell_in(robots, slot) == puzzle.target and puzzle.takers >> slot & 1 == 1
    return has_arrived and not (history.has_tracks and robots >> _TRACK_SHIFT == _STRAIGHT)


@inlined
def key_of(history: History, robots: int, sorting: int) -> int:
    """Sorting moves a robot to another slot, and its lock with it."""
    if not history.is_mid_play:
        robots &= ~(_LOCK_MASK << CELLS_BITS)
    if sorting == KEEP_ORDER:
        return robots
    cells = sort_helpers(robots) if sorting == SORT_HELPERS else sort_all(robots)
    lock = robots >> CELLS_BITS & _LOCK_MASK
    if lock:
        locked_cell = cell_in(robots, lock // 2 - 1)
        for slot in range(SLOTS - 1, -1, -1):
            lock = 2 * (slot + 1) + lock % 2 if cell_in(cells, slot) == locked_cell else lock
    return cells | lock << CELLS_BITS | robots & ~BUT_TRACK


@kernel(int64(from_dtype(HISTORY), TRACKS_TYPE, int64, int64, int64))
def _follow(history: History, tracks: Tracks, track: int, cell: int, stop: int) -> int:
    return _followed(history, tracks, track, cell, stop)


class Past:
    """The history of the state from which a search begins, and the arrays that its kernel needs."""

    def __init__(self, state: State, most_bytes: int) -> None:
        self._last = state.last if state.ricochet_rule else None
        self._state, self._in_doubt = state, rules.tracks_in_doubt(state)
        fields = (state.ricochet_rule, bool(self._last), bool(self._in_doubt), _TURNED + 1)
        self.history: History = np.array([fields], HISTORY)[0]
        given = sum(map(len, self._in_doubt.values())) + 2
        count = max(given, min(_MOST_TRACKS, most_bytes // _TRACK.itemsize)) if self._in_doubt else 1
        self.tracks: Tracks = np.zeros(count, _TRACK)
        self.tracks["corner"][_STRAIGHT] = state.target.cell

    def added_to(self, robots: int) -> int:
        """A packed state of the same cells, with this history."""
        colours = [self._state.robot_at(cell) for cell in unpack_cells(robots, len(self._state.cells))]
        if last := self._last:
            slot, axis = colours.index(last.robot), DIRECTIONS.index(last.direction) >> 1
            robots |= 2 * (slot + 1) + axis << CELLS_BITS
        return robots | self._track_of(colours[0]) << _TRACK_SHIFT if self._in_doubt else robots

    def _track_of(self, colour: str | None) -> int:
        if colour not in self._in_doubt:
            return _TURNED
        track = _STRAIGHT
        for cell, stop in pairwise((self._state.target.cell, *self._in_doubt[colour])):
            track = _follow(self.history, self.tracks, track, cell, stop)
        return track
