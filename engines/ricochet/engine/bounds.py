"""The pair bound: a lower bound on the moves left, from tables that each judge the cells of two robots.

Follow a solution back from its end. The goal robot goes from wall to wall after the last robot that stops it.
That *blocker* came from wall to wall after the last robot that stopped it, and so on, back to a first blocker
that came from wall to wall from where it stands now. The bound is the least, over all such *chains*, of:

- the chain's own slides;
- the goal robot's other moves, in which it may stop anywhere;
- the *approach* of a helper that the first blocker stops: its moves to get in line, if it may stop anywhere.

It never overestimates, and no move lowers it by more than one.

Each step of building a table works on a whole row, which compiles to vector instructions. One table serves
all colours: a slide that meets a barrier counts for each robot that might be making it.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64, uint8, void
from numpy.typing import NDArray

from engines.core.intrinsics import aligned, lowest_bit
from engines.core.jit import inlined, kernel, record
from engines.ricochet.board import CELLS
from engines.ricochet.engine.sliding import (
    GOAL_SLOT,
    NOBODY,
    PUZZLE_TYPE,
    SLOTS,
    Puzzle,
    cell_in,
    is_barrier,
    is_open,
    slide,
    step_of,
    swapped,
)
from engines.ricochet.engine.store import NEVER

Table = NDArray[np.uint8]  # of moves, by two cells
_TABLE, _TABLE_TYPE = (np.uint8, (CELLS, CELLS)), uint8[:, ::1]
_Int = int | np.int64  # bytes are widened first, so that a function is compiled only once
NO_WAY = 255
_FAR, _FAR_APPROACH = 240, 14  # longer ways count as these, so that their sum is less than NO_WAY

BOUNDS = record(
    with_goal=_TABLE,  # by a helper and the goal robot, if one of them is the first to stop the other
    chains=_TABLE,  # by the first blocker and the goal robot, without an approach
    approaches=_TABLE,  # by the first blocker and the helper that it stops: 1 + the least that this adds
)
Bounds = Any  # one record of BOUNDS
BOUNDS_TYPE = from_dtype(BOUNDS)
TABLE_BYTES = 2 * BOUNDS.itemsize  # with those from which they are built

# A link of a chain: the robot on `cell` slides to a wall at `end`, or stops another robot there.
_LINK = record(cell=np.uint8, end=np.uint8, kinds=np.uint8, moves=np.uint8)
_LINKS_TYPE = from_dtype(_LINK)[::1]
_STOP = 1 << SLOTS  # a slide has instead a bit for each slot whose robot slides so
_ANY_SLOT = _STOP - 1


@kernel(int64(PUZZLE_TYPE, _LINKS_TYPE))
def _list_links(puzzle: Puzzle, links: Any) -> int:
    """Returns how many. In each direction the cells furthest along come first, which saves sweeps."""
    count = 0
    for way in range(4 * CELLS):
        direction, cell = way // CELLS, (~way if way & CELLS else way) % CELLS
        if is_barrier(puzzle, cell) or not is_open(puzzle, cell, direction):
            continue
        beside, link = cell + step_of(direction), links[count]
        link.cell, link.end, link.kinds, link.moves = cell, beside, _STOP, 1
        count += is_open(puzzle, beside, direction) and not is_barrier(puzzle, beside)
        for slot in range(puzzle.count):
            made, link = slide(puzzle, NOBODY, slot, cell, direction), links[count]
            link.cell, link.end, link.moves = cell, made.stop, 1
            link.kinds = 1 << slot if made.met_barrier else _ANY_SLOT
            count += made.stop != cell
            if not made.met_barrier:
                break
    return count


@inlined
def _lower(table: Table, row: _Int, sources: Table, source: _Int, moves: _Int) -> bool:
    """Lower each entry of a row to the source's plus some moves, and say whether any fell."""
    fell, most = np.uint8(0), np.uint8(_FAR - moves if moves < _FAR else 0)
    for column in range(CELLS):
        old, given = table[row, column], sources[source, column]
        longer = max(given, np.uint8(min(given, most) + _FAR - most))  # at most _FAR, unless it is NO_WAY
        table[row, column] = new = min(old, longer)
        fell = np.uint8(fell | new ^ old)
    return bool(fell)


@kernel(int64(PUZZLE_TYPE, _TABLE_TYPE, _TABLE_TYPE, _TABLE_TYPE, int64[::1]))
def _follow_corridors(puzzle: Puzzle, distances: Table, table: Table, after: Table, fell_in: Any) -> int:
    """Lower each blocker's row to the moves that end in a stop beside it, plus `after[stop, blocker]`.

    Those are the moves of a robot that may stop anywhere, as are the `distances` to each cell. These fall
    on the way, and it says whether any did. Their last row has the moves to be sliding along the corridor,
    which goes from wall to wall, or twice round a loop of barriers.
    """
    fell = False
    for way in range(4 * CELLS):
        direction, first = way // CELLS, way % CELLS
        if is_open(puzzle, first, direction ^ 1) and not is_barrier(puzzle, first):
            continue
        for slot in range(puzzle.count):
            for column in range(CELLS):
                distances[CELLS, column] = NO_WAY
            cell, heading, laps, met_barrier = first, direction, 0, False
            while laps < 3:
                if is_barrier(puzzle, cell):
                    laps += cell == first and heading == direction
                    heading, met_barrier = heading ^ puzzle.turns[slot, cell], True
                else:
                    fell |= _lower(distances, cell, distances, CELLS, 0)
                    blocker = cell + step_of(heading)
                    rest = np.int64(after[cell, blocker] if is_open(puzzle, cell, heading) else NO_WAY)
                    if rest < NO_WAY:
                        fell_in[blocker] |= _lower(table, blocker, distances, CELLS, rest)
                    _lower(distances, CELLS, distances, cell, 1)
                if not is_open(puzzle, cell, heading):
                    break
                cell += step_of(heading)
            if not met_barrier:
                break
    return fell


@kernel(void(_TABLE_TYPE, _LINKS_TYPE, int64, int64[::1]))
def _follow_links(table: Table, links: Any, kinds: int, fell_in: Any) -> None:
    """Sweeps until no row falls. A row is read only if it `fell_in` this sweep or the last, from 1 on."""
    sweep = last_fall = 1
    while last_fall == sweep:
        sweep += 1
        for link in links:
            cell, end, moves = np.int64(link.cell), np.int64(link.end), np.int64(link.moves)
            if link.kinds & kinds and fell_in[end] >= sweep - 1 and _lower(table, cell, table, end, moves):
                fell_in[cell] = last_fall = sweep


@kernel(int64(uint8[::1], _LINKS_TYPE, int64, _TABLE_TYPE))
def _follow_goal_links(goal_chains: Any, links: Any, goals: int, chains: Table) -> int:
    """The same for the chains that begin with the goal robot. Says whether any got shorter."""
    sweep = last_fall = 0
    while last_fall == sweep:
        sweep += 1
        for link in links:
            rest = chains[link.end, link.cell] if link.kinds == _STOP else goal_chains[link.end]
            if link.kinds & (goals | _STOP) and rest + 1 < goal_chains[link.cell]:
                goal_chains[link.cell], last_fall = rest + (rest < _FAR), sweep
    return last_fall > 0


@kernel(void(_TABLE_TYPE, _LINKS_TYPE))
def _find_detours(chains: Table, links: Any) -> None:
    """Set each link's moves to the least that it adds to the shortest chain, wherever the goal robot is."""
    for link in links:
        least = np.uint8(_FAR)
        for goal in range(CELLS):
            shortest, rest = chains[link.cell, goal], chains[link.end, goal]
            least = min(least, np.uint8(rest + 1 - shortest if rest < NO_WAY else _FAR))
        link.moves = least


class PairTables:
    """Builds `bounds`, at first as if no approach took a move. An easy puzzle would not repay the rest."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._goals = puzzle, int(puzzle["takers"])
        self._helpers = _ANY_SLOT ^ GOAL_SLOT if self._goals == GOAL_SLOT else _ANY_SLOT
        links = np.empty(4 * CELLS * (SLOTS + 1), _LINK)
        self._links = links[: _list_links(puzzle, links)]
        self._distances = aligned((CELLS + 1, CELLS), np.uint8)
        self._distances.fill(NO_WAY)
        np.fill_diagonal(self._distances, 0)
        self._after_goal_stop = np.empty((CELLS, CELLS), np.uint8)
        self.bounds: Bounds = aligned((1,), BOUNDS)[0]
        self._find_chains()

    def _find_chains(self) -> None:
        """The goal robot may be a blocker too, so its chains and the helpers' shorten each other."""
        chains, goal_chains = self.bounds["chains"], np.full(CELLS, NO_WAY, np.uint8)
        chains.fill(NO_WAY)
        goal_chains[self._puzzle["target"]] = 0
        _follow_goal_links(goal_chains, self._links, self._goals, chains)
        while True:
            self._after_goal_stop[:] = goal_chains[:, None]
            self._extend(chains, self._after_goal_stop, self._helpers | _STOP)
            if not _follow_goal_links(goal_chains, self._links, self._goals, chains):
                break
        self.bounds["with_goal"], self.bounds["approaches"] = goal_chains, 1

    def add_approaches(self) -> None:
        with_goal, chains, approaches = (self.bounds[name] for name in ("with_goal", "chains", "approaches"))
        goal_first, detours = np.full((2, CELLS, CELLS), NO_WAY, np.uint8)
        with_goal[:], approaches[:], goal_first[self._puzzle["target"]] = NO_WAY, _FAR_APPROACH, 0
        self._extend(with_goal, self._after_goal_stop, self._helpers)
        self._extend(goal_first, chains, self._goals)
        np.minimum(with_goal, goal_first.T, out=with_goal)
        _find_detours(chains, self._links)
        detours[self._links["end"], self._links["cell"]] = self._links["moves"]
        self._extend(approaches, detours, self._helpers)

    def _extend(self, table: Table, after: Table, kinds: int) -> None:
        """Count the chains that go by links of these kinds to a stop, and `after` it take so many moves."""
        fell_in = np.zeros(CELLS, np.int64)
        fell_in[self._puzzle["target"]] = 1
        while _follow_corridors(self._puzzle, self._distances, table, after, fell_in):
            pass
        _follow_links(table, self._links, kinds, fell_in)


@inlined
def _least_over_helpers(bounds: Bounds, robots: int, count: int) -> int:
    goal, least = cell_in(robots, 0), NEVER
    for slot in range(1, count):
        first, approach = cell_in(robots, slot), NEVER
        for other in range(1, count):
            if other != slot:
                approach = min(approach, bounds.approaches[first, cell_in(robots, other)])
        least = min(least, bounds.with_goal[first, goal])
        least = min(least, bounds.chains[first, goal] + approach - 1)
    return least if least < NO_WAY else NEVER


@inlined
def _for_first_slot(puzzle: Puzzle, bounds: Bounds, robots: int) -> int:
    """With a constant count, the loops unroll. An absent helper, in the last cell, only lowers the bound."""
    if puzzle.count == SLOTS:
        return _least_over_helpers(bounds, robots, SLOTS)
    return _least_over_helpers(bounds, robots, SLOTS - 1)


@kernel(int64(PUZZLE_TYPE, BOUNDS_TYPE, int64, int64))
def _least_over_takers(puzzle: Puzzle, bounds: Bounds, robots: int, takers: int) -> int:
    least = NEVER
    while takers:
        least = min(least, _for_first_slot(puzzle, bounds, swapped(robots, lowest_bit(takers))))
        takers &= takers - 1
    return least


@inlined
def pair_bound(puzzle: Puzzle, bounds: Bounds, robots: int, takers: int) -> int:
    """`takers` has a bit for each slot whose robot may finish."""
    if takers == GOAL_SLOT:  # the usual case is quicker without a call
        return _for_first_slot(puzzle, bounds, robots)
    return _least_over_takers(puzzle, bounds, robots, takers)
