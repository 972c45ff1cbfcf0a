"""Changes to a position that is being set up. Each gives a new start, or raises GameError."""

from collections.abc import Sequence

from engines.core import GameError
from engines.ricochet import State
from engines.ricochet.board import ANY, COLOURS, SIDE, cell_at, coordinates
from engines.ricochet.quadrants import FACE_COUNT, board_from_faces
from engines.ricochet.rules import new_state
from engines.ricochet.tour import retarget

_HALF = SIDE // 2
_HALVES = ((0, 0), (1, 0), (1, 1), (0, 1))  # across and down, for each corner clockwise from the north-west


def corner_of(cell: int) -> int:
    x, y = coordinates(cell)
    return _HALVES.index((x // _HALF, y // _HALF))


def middle_of(corner: int) -> int:
    return cell_at(*(half * _HALF + _HALF // 2 for half in _HALVES[corner]))


def with_robot(state: State, colour: str, cell: int) -> State:
    """A robot that is put on another changes places with it."""
    robots = state.robots
    if (other := state.robot_at(cell)) and colour in robots:
        robots[other] = robots[colour]
    return new_state(state.board, {**robots, colour: cell}, state.target, state.ricochet_rule)


def without_robot(state: State, colour: str) -> State:
    if colour == state.target.colour:
        raise GameError(f"the target is for {colour}, so it must stay")
    robots = {other: cell for other, cell in state.robots.items() if other != colour}
    return new_state(state.board, robots, state.target, state.ricochet_rule)


def with_target(state: State, cell: int) -> State:
    """On a printed target it takes that one's colour."""
    colour = next(
        (target.colour for target in state.board.targets if target.cell == cell), state.target.colour
    )
    return retarget(state, state.board.target_at(cell, colour))


def with_next_taker(state: State) -> State:
    takers = [*(COLOURS[:4] if state.board.faces else state.colours), ANY]
    colour = takers[(takers.index(state.target.colour) + 1) % len(takers)]
    return retarget(state, state.board.target_at(state.target.cell, colour))


def with_stepped_face(state: State, corner: int, step: int) -> State:
    faces = _faces_of(state)
    faces[corner] = (faces[corner] + step) % FACE_COUNT
    return _with_faces(state, faces)


def with_swapped_faces(state: State, corner: int) -> State:
    """The quadrant changes places with the next one clockwise."""
    faces = _faces_of(state)
    following = (corner + 1) % len(faces)
    faces[corner], faces[following] = faces[following], faces[corner]
    return _with_faces(state, faces)


def _faces_of(state: State) -> list[int]:
    if not state.board.faces:
        raise GameError("a custom board has no quadrants; press n for one that has")
    return list(state.board.faces)


def _with_faces(state: State, faces: Sequence[int]) -> State:
    board = board_from_faces(faces)
    target = board.target_at(state.target.cell, state.target.colour)
    return new_state(board, state.robots, target, state.ricochet_rule)
