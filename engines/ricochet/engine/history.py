"""What the ricochet rule makes a search remember, in the bits of a packed state above its cells.

The lock is the slot and the axis of the last leg, which may not be reversed. It seldom tells states apart:
from a start, no shortest solution would slide straight back, unless barriers can make a loop of its track.

The track is that of the robot that is to finish, if the rule could refuse its arrival. It is drawn from the
target and through the robot's start, which leaves the robot finished when it is on the target with any corner
at all. A track's corners are a stack, and the stacks are numbered as the nodes of a trie.

That robot is in slot 0, except on the vortex among barriers. There each slot has a trie of its own, and the
numbers go up by a `stride` whose remainder is the slot.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.core.jit import helper, inlined, kernel, record
from engines.ricochet import rules
from engines.ricochet.board import DIRECTIONS, SIDE
from engines.ricochet.engine.sliding import (
    CELLS_BITS,
    GOAL_SLOT,
    PUZZLE_TYPE,
    SLOTS,
    Puzzle,
    SlideEnd,
    cell_in,
    cells_of,
    leg,
    leg_step_by_step,
    obstacles_of,
    past_barriers,
    shifted,
    sort_all,
    sort_helpers,
    step_of,
    unpack_cells,
)
from engines.ricochet.rules import State

KEEP_ORDER, SORT_HELPERS, SORT_ALL = range(3)  # how a state becomes its key

_LOCK_MASK = 15  # 0 for none, or else 2 * (slot + 1) + axis
_TRACK_SHIFT = CELLS_BITS + 4
BUT_TRACK = (1 << _TRACK_SHIFT) - 1
_MOST_TRACKS = 1 << 63 - _TRACK_SHIFT
_STRAIGHT, _TURNED = 0, 1  # strides: no corner; and the mark of a robot that cannot arrive without one
_WIDE_STRIDE = 8  # the power of two that has room for every slot

_TRACK = record(corner=np.int32, parent=np.int32, child=np.int32, sibling=np.int32)
HISTORY = record(
    has_locks=np.int64, keys_have_locks=np.int64, has_tracks=np.int64, stride=np.int64, tracks_used=np.int64
)
History = Any  # one record of HISTORY
HISTORY_TYPE = from_dtype(HISTORY)
Tracks = Any  # an array of _TRACK
TRACKS_TYPE = from_dtype(_TRACK)[::1]
CHILDREN = record(states=(np.int64, 4 * SLOTS), moves=(np.int8, 4 * SLOTS))  # a move is 4 * slot + direction
Children = Any  # one record of CHILDREN
CHILDREN_TYPE = from_dtype(CHILDREN)
NO_HISTORY: History = np.zeros(1, HISTORY)[0]
NO_TRACKS: Tracks = np.zeros(0, _TRACK)


@inlined
def _slot_of(history: History, track: int) -> int:
    slot: int = track & history.stride - 1
    return slot


@inlined
def _lock_of(slot: int, direction: int) -> int:
    return 2 * (slot + 1) + (direction >> 1)


@kernel(int64(HISTORY_TYPE, TRACKS_TYPE, int64, int64, int64))
def _followed(history: History, tracks: Tracks, track: int, cell: int, stop: int) -> int:
    """The number of a track that ends at `cell`, after going straight to `stop`."""
    corner = tracks[track].corner
    if track - _slot_of(history, track) == _TURNED * history.stride:
        return track
    if cell == corner or (corner // SIDE == cell // SIDE) == (cell // SIDE == stop // SIDE):
        return tracks[track].parent if stop == corner else track
    child: int = tracks[track].child
    while child and tracks[child].corner != cell:
        child = tracks[child].sibling
    if not child:
        child = history.tracks_used + _slot_of(history, track)
        added = tracks[child]
        added.corner, added.parent, added.sibling = cell, track, tracks[track].child
        tracks[track].child, history.tracks_used = child, history.tracks_used + history.stride
    return child


@helper
def _followed_round_corners(
    puzzle: Puzzle, history: History, tracks: Tracks, track: int, start: int, direction: int, made: SlideEnd
) -> int:
    cell = corner = start
    while made.met_barrier and (cell, direction) != (made.stop, made.heading):
        cell += step_of(direction)
        turn = puzzle.turns[_slot_of(history, track), cell]
        if turn:
            track, corner, direction = _followed(history, tracks, track, corner, cell), cell, direction ^ turn
    return _followed(history, tracks, track, corner, made.stop)


@inlined
def has_track_room(puzzle: Puzzle, history: History, tracks: Tracks) -> bool:
    """Enough for every leg of the four slides of one robot."""
    if not history.has_tracks:
        return True
    return bool(history.tracks_used + 4 * (2 * puzzle.barrier_count + 1) * history.stride <= len(tracks))


@kernel(int64(PUZZLE_TYPE, HISTORY_TYPE, TRACKS_TYPE, int64, int64, CHILDREN_TYPE))
def list_children(
    puzzle: Puzzle, history: History, tracks: Tracks, robots: int, wall_stops: int, children: Children
) -> int:
    """Returns how many there are. Without `wall_stops`, each slide is found step by step."""
    cells, count, old_track = cells_of(puzzle, robots), 0, robots >> _TRACK_SHIFT
    for slot in range(puzzle.count):
        start = cell_in(robots, slot)
        obstacles = obstacles_of(puzzle, cells, start) if wall_stops else 0
        for direction in range(4):
            if wall_stops:
                end = leg(obstacles, start, direction)
            else:
                end = leg_step_by_step(puzzle, cells, start, direction)
            made, track = past_barriers(puzzle, cells, slot, start, direction, end), old_track
            is_legal = (made.stop != start) & (robots >> CELLS_BITS & _LOCK_MASK != _lock_of(slot, direction))
            if history.has_tracks and slot == _slot_of(history, track) and is_legal:
                track = _followed_round_corners(puzzle, history, tracks, track, start, direction, made)
            memory = _lock_of(slot, made.heading) * history.has_locks << CELLS_BITS | track << _TRACK_SHIFT
            children.states[count] = shifted(robots, slot, made.stop) | memory
            children.moves[count], count = 4 * slot + direction, count + is_legal
    return count


@inlined
def takers_in(puzzle: Puzzle, history: History, robots: int) -> int:
    """A bit for each slot whose robot may finish from this state."""
    return 1 << _slot_of(history, robots >> _TRACK_SHIFT) if history.has_tracks else int(puzzle.takers)


@inlined
def is_finished(puzzle: Puzzle, history: History, robots: int) -> bool:
    has_arrived, takers = False, takers_in(puzzle, history, robots)
    for slot in range(puzzle.count):
        has_arrived |= cell_in(robots, slot) == puzzle.target and takers >> slot & 1 == 1
    return has_arrived and not (history.has_tracks and robots >> _TRACK_SHIFT < _TURNED * history.stride)


@inlined
def key_of(history: History, robots: int, sorting: int) -> int:
    """Sorting moves a robot to another slot, and its lock with it."""
    if not history.keys_have_locks:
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


class RuleHistory:
    """The history of the state from which a search begins, and the arrays that its kernel needs."""

    def __init__(self, state: State, puzzle: Puzzle, most_bytes: int) -> None:
        self._last = state.last if state.ricochet_rule else None
        self._state, self._in_doubt = state, rules.tracks_in_doubt(state)
        has_tracks, is_one_slot = bool(self._in_doubt), puzzle["takers"] == GOAL_SLOT
        self._stride = stride = _WIDE_STRIDE if has_tracks and not is_one_slot else 1
        keys_have_locks = bool(self._last) or any(map(state.board.has_loop, self._in_doubt))
        fields = (state.ricochet_rule, keys_have_locks, has_tracks, stride, (_TURNED + 1) * stride)
        self.history: History = np.array([fields], HISTORY)[0]
        given = (sum(map(len, self._in_doubt.values())) + 2) * stride
        count = max(given, min(_MOST_TRACKS, most_bytes // _TRACK.itemsize)) if has_tracks else 1
        self.tracks: Tracks = np.zeros(count, _TRACK)
        self.tracks["corner"][:stride], self.tracks["parent"][:stride] = state.target.cell, range(stride)

    @property
    def naming_bits(self) -> int:
        """Of a key: all but its track, though with the slot whose track that is."""
        return BUT_TRACK | self._stride - 1 << _TRACK_SHIFT

    def added_to(self, robots: int) -> list[int]:
        """Packed states of the same cells with this history: one for each slot that has a track."""
        state = self._state
        colours = [state.robot_at(cell) for cell in unpack_cells(robots, len(state.cells))]
        if self._last:
            slot, axis = colours.index(self._last.robot), DIRECTIONS.index(state.heading) >> 1
            robots |= 2 * (slot + 1) + axis << CELLS_BITS
        if not self._in_doubt:
            return [robots]
        tracked = enumerate(colours[: self._stride])
        return [robots | self._track_of(slot, colour) << _TRACK_SHIFT for slot, colour in tracked]

    def _track_of(self, slot: int, colour: str | None) -> int:
        if colour not in self._in_doubt:
            return _TURNED * self._stride + slot
        track = _STRAIGHT * self._stride + slot
        for cell, stop in pairwise((self._state.target.cell, *self._in_doubt[colour])):
            track = _followed(self.history, self.tracks, track, cell, stop)
        return track
