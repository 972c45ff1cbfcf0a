"""Move pruning: of two slides that do not affect each other, only one order is tried.

Slides are ranked by where they stop, with the goal robot's above all. Of the slides that can end a shortest
way to a state, the highest is never pruned: the one before it could otherwise end such a way too, and is
higher. So every state is still reached, and no later, whichever way to its parent was stored.
"""

from engines.core.jit import inlined
from engines.ricochet.board import CELLS, SIDE
from engines.ricochet.packing import cell_in, mirrored
from engines.ricochet.sliding import Puzzle, cells_of, obstacle_at, obstacles_of, slide, step_of, steps_to


@inlined
def _rank(puzzle: Puzzle, stop: int) -> int:
    return min(stop, mirrored(stop)) if puzzle.is_symmetric else stop


@inlined
def every_slide(puzzle: Puzzle, robots: int) -> int:
    """A bit for each slot and direction in which a robot can move."""
    slides = 0
    for slot in range(puzzle.count):
        obstacles = obstacles_of(puzzle, cells_of(puzzle, robots), cell_in(robots, slot))
        for direction in range(4):
            slides |= (steps_to(obstacles, direction) > 0) << 4 * slot + direction
    return slides


@inlined
def slides_after(puzzle: Puzzle, robots: int, mover: int, heading: int, start: int) -> int:
    """Those that are worth trying, now that slot `mover` has come from `start`."""
    cells, end, slides = cells_of(puzzle, robots), cell_in(robots, mover), 0
    rank = _rank(puzzle, end) if mover else CELLS
    way = obstacle_at(end, start) - (1 << SIDE * heading)  # as obstacles: the cells that it passed over
    for slot in range(puzzle.count):
        cell = cell_in(robots, slot)
        obstacles, by_mover = (
            obstacles_of(puzzle, cells, cell),
            obstacle_at(start, cell) | obstacle_at(end, cell),
        )
        may_prune = (slot != 0) & (slot != mover) & (cell != end + step_of(heading))  # it stopped the mover
        for direction in range(4):
            steps, stop = steps_to(obstacles, direction), slide(obstacles, cell, direction)
            commutes = (steps_to(by_mover, direction) > steps) & (obstacle_at(stop, start) & way == 0)
            slides |= (
                (steps > 0) & ~(may_prune & commutes & (_rank(puzzle, stop) < rank))
            ) << 4 * slot + direction
    return slides & ~(1 << 4 * mover + (heading ^ 1))  # straight back is one slide's work at most
