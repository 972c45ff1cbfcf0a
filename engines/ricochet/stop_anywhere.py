"""The simplest lower bound, in plain Python: the moves needed by a robot that may stop on any cell."""

from itertools import product
from math import inf

from engines.ricochet.board import DIRECTIONS, Board, Target
from engines.ricochet.rules import State


def distances(board: Board, target: Target) -> dict[int, int]:
    """The bound for each cell. A cell that is walled off from the target is left out.

    A route is the same in both directions. On the vortex, each move may be that of another colour.
    """
    robots = {
        target.colour,
        *(barrier.colour for barrier in board.barriers if target.accepts(barrier.colour)),
    }
    found = {target.cell: 0}
    queue = [target.cell]
    for cell in queue:
        for robot, direction in product(robots, DIRECTIONS):
            for ahead in board.route(robot, cell, direction):
                if ahead not in found and ahead not in board.barrier_on:
                    found[ahead] = found[cell] + 1
                    queue.append(ahead)
    return found


def bound(by_cell: dict[int, int], state: State) -> float:
    """The least of the `distances` among the robots that may finish."""
    return min(by_cell.get(cell, inf) for robot, cell in state.robots.items() if state.target.accepts(robot))
