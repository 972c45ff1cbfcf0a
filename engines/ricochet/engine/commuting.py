"""Move pruning: of two slides that do not affect each other, only one order is tried.

A helper's slide is ranked by the number of the row or column that it runs along, and the goal robot's above
all. Of the slides that can end a shortest way to a state, the highest is never pruned: the slide before it
could otherwise end such a way too, and is higher. So every state is still reached, and no later, whichever
way to its parent was stored. A slide that meets a barrier is never pruned, and prunes no other.

A robot's four directions are worked on at once, in the 16-bit lanes of its obstacles.
"""

from engines.core.intrinsics import shift_right
from engines.core.jit import inlined
from engines.ricochet.board import SIDE
from engines.ricochet.engine.packing import SLOTS, cell_in
from engines.ricochet.engine.sliding import LEFT, Puzzle, Slide, cells_of, obstacle_at, obstacles_of, step_of

_UPRIGHT_LANES, _LEVEL_LANES = 0x1_0001, 0x1_0001 << 32  # the first bit of each
_LANES = _UPRIGHT_LANES | _LEVEL_LANES
_GATHER = 1 << 48 | 1 << 34 | 1 << 20 | 1 << 6  # multiplies those bits into the top lane, two apart


@inlined
def _as_slides(lanes: int, slot: int) -> int:
    """The first of two bits for each slide, as `waiting` has them."""
    return shift_right((lanes & _LANES) * _GATHER, 48) << 8 * slot


@inlined
def every_slide(puzzle: Puzzle, robots: int) -> int:
    slides = 0
    for slot in range(puzzle.count):
        slides |= _as_slides(~obstacles_of(puzzle, cells_of(puzzle, robots), cell_in(robots, slot)), slot)
    return slides


@inlined
def _affected_lanes(puzzle: Puzzle, obstacles: int, cell: int, start: int, end: int, heading: int) -> int:
    """The slides from `cell` that would meet a barrier, a robot at either end of its way, or stop on it."""
    reach = obstacles ^ obstacles - _LANES  # up to the first obstacle, and that too
    along = -SIDE if heading < LEFT else SIDE - 1  # the bits of a cell that change on the way
    crossing = cell & along | start & ~along
    is_on_way = (crossing - start) * (crossing - end) < 0
    met = reach & (obstacle_at(start, cell) | obstacle_at(end, cell))
    stops = obstacle_at(crossing, cell) * is_on_way | puzzle.barrier_obstacles[cell]
    met |= shift_right(obstacles & reach, 1) & stops
    return shift_right(met + 0x7FFF * _LANES, 15)


@inlined
def slides_after(puzzle: Puzzle, robots: int, mover: int, start: int, made: Slide) -> int:
    """Those that are worth trying, now that slot `mover` has come from `start`."""
    cells, end, heading = cells_of(puzzle, robots), made.stop, made.heading
    rank = ((end % SIDE if heading < LEFT else end // SIDE) if mover else SIDE) * (not made.met_barrier)
    slides = _as_slides(~obstacles_of(puzzle, cells, cells[0]), 0)
    for slot in range(1, SLOTS):
        if slot < puzzle.count:
            cell = cell_in(robots, slot)
            obstacles = obstacles_of(puzzle, cells, cell)
            lower = (cell % SIDE < rank) * _UPRIGHT_LANES | (cell // SIDE < rank) * _LEVEL_LANES
            is_involved = (slot == mover) | (cell == end + step_of(heading))  # the mover, or what stopped it
            pruned = lower * (not is_involved) & ~_affected_lanes(
                puzzle, obstacles, cell, start, end, heading
            )
            slides |= _as_slides(~(obstacles | pruned), slot)
    return slides & ~(1 << 8 * mover + 2 * (heading ^ 1))  # straight back is one slide's work at most
