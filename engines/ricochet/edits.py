"""Changes to a position that is being set up. Each gives a new start, or raises GameError."""

from collections.abc import Mapping
from dataclasses import replace
from math import dist
from typing import Any

from engines.core import GameError
from engines.ricochet import State
from engines.ricochet.board import (
    ANY,
    COLOURS,
    CORNERS,
    OPPOSITE,
    SIDE,
    STEPS,
    Barrier,
    Board,
    Target,
    board_so_far,
    build_walls,
    cell_at,
    coordinates,
)
from engines.ricochet.rules import new_state, retarget

# Where robots wait until they are given a place: near the centre, from where no cell is far.
PARKING = {"red": cell_at(6, 6), "green": cell_at(9, 6), "blue": cell_at(9, 9), "yellow": cell_at(6, 9)}


def parked_on(board: Board, ricochet_rule: bool) -> State:
    """A start on a board of the full size, for four robots whose places are not known yet."""
    return new_state(board, PARKING, next(iter(board.targets), Target(0, ANY)), ricochet_rule)


def with_robots(state: State, places: Mapping[str, int]) -> State:
    """Any other robot that stands in the way goes to a free cell."""
    robots = _around(places, state.robots, state.board)
    return new_state(state.board, robots, state.target, state.ricochet_rule)


def _around(fixed: Mapping[str, int], others: Mapping[str, int], board: Board) -> dict[str, int]:
    robots, cells = dict(fixed), board.cells
    free = (cell for cell in cells if cell not in (*fixed.values(), *others.values()))
    for colour, cell in others.items():
        if colour not in fixed:
            robots[colour] = cell if cell in cells and cell not in robots.values() else next(free)
    return robots


def with_robot(state: State, colour: str, cell: int) -> State:
    """A robot that is put on another changes places with it."""
    robots = state.robots
    if (other := state.robot_at(cell)) and colour in robots:
        robots[other] = robots[colour]
    return new_state(state.board, {**robots, colour: cell}, state.target, state.ricochet_rule)


def without_robot(state: State, colour: str) -> State:
    if any(target.colour == colour for target in (state.target, *state.board.targets)):
        raise GameError(f"there is a target for {colour}, so it must stay")
    robots = {other: cell for other, cell in state.robots.items() if other != colour}
    return new_state(state.board, robots, state.target, state.ricochet_rule)


def free_cell(state: State) -> int:
    """The one nearest to the parked robots that has no robot and no target."""
    cells = (
        cell for cell in state.board.cells if cell not in state.cells and not state.board.printed_on(cell)
    )
    return min(
        cells,
        key=lambda cell: dist(coordinates(cell), coordinates(PARKING["red"])),
        default=state.target.cell,
    )


def with_silver(state: State, is_in_play: bool) -> State:
    if not is_in_play:
        return without_robot(state, COLOURS[-1])
    return state if COLOURS[-1] in state.colours else with_robot(state, COLOURS[-1], free_cell(state))


def with_target(state: State, cell: int) -> State:
    """On a printed target it takes that one's colour."""
    return retarget(state, state.board.printed_on(cell) or Target(cell, state.target.colour))


def with_next_taker(state: State) -> State:
    takers = [*(COLOURS[:4] if state.board.faces else state.colours), ANY]
    colour = takers[(takers.index(state.target.colour) + 1) % len(takers)]
    return retarget(state, state.board.target_at(state.target.cell, colour))


def with_board(state: State, board: Board) -> State:
    """On a board of the full size. The robots and the target stay where they can."""
    standing = {colour: cell for colour, cell in state.robots.items() if cell in board.cells}
    robots = _around(standing, {**state.robots, **PARKING}, board)
    start = with_robots(parked_on(board, state.ricochet_rule), robots)
    return retarget(start, state.target) if state.target in board.targets else start


def cleared(state: State) -> State:
    """With nothing drawn, but for the walls round the centre of a board of the full size."""
    size = state.board.size
    walls = board_so_far([None] * len(CORNERS)).walls if size == SIDE else build_walls(size, ())
    return _drawn(state, walls=walls, targets=(), barriers=())


def with_wall_switched(state: State, cell: int, side: str) -> State:
    """That side of the cell gains a wall, or loses the one that it has."""
    wall = (cell, side) if side in ("right", "down") else (cell + STEPS[side], OPPOSITE[side])
    walls = state.board.inner_walls
    if state.board.has_wall(cell, side) and wall not in walls:
        raise GameError("the board's edge is always a wall")
    return _drawn(state, walls=build_walls(state.board.size, set(walls) ^ {wall}))


def with_printed(state: State, target: Target) -> State:
    """It replaces what was printed on its cell, and any other of its colour and shape."""
    if target.colour not in (*state.colours, ANY):
        raise GameError(f"the {target.name} needs a {target.colour} robot on the board")
    if target in state.board.targets:
        return state
    others = (old for old in state.board.targets if old.cell != target.cell and old.name != target.name)
    return _drawn(state, targets=(*others, target))


def with_barrier(state: State, barrier: Barrier) -> State:
    """It replaces any other on its cell."""
    if barrier in state.board.barriers:
        return state
    return _drawn(state, barriers=tuple({**state.board.barrier_on, barrier.cell: barrier}.values()))


def with_cell_cleared(state: State, cell: int) -> State:
    board = state.board
    if not (board.printed_on(cell) or cell in board.barrier_on):
        raise GameError("that cell has no printed target and no barrier")
    targets = tuple(target for target in board.targets if target.cell != cell)
    return _drawn(state, targets=targets, barriers=tuple(old for old in board.barriers if old.cell != cell))


def _drawn(state: State, **changes: Any) -> State:
    """A board that has been drawn on is a custom board, whatever it was made from."""
    board = replace(state.board, faces=(), centre=frozenset(), **changes)
    target = board.target_at(state.target.cell, state.target.colour)
    return new_state(board, state.robots, target, state.ricochet_rule)
