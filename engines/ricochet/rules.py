"""The rules: sliding, reaching the target, and the ricochet rule.

The ricochet rule judges a robot's *track*: the cells that it has passed over, less those that it has slid
back along. A track is kept as its start, its corners and its end, or as one cell if it has not left that.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engines.core import GameError, IllegalMoveError, ImpossiblePositionError, Outcome
from engines.core.errors import quoted
from engines.core.seeded_random import SeededRandom
from engines.ricochet.board import (
    ANY,
    COLOURS,
    DIRECTIONS,
    OPPOSITE,
    SIDE,
    Board,
    Target,
    coordinates,
    deal_board,
    direction_between,
)

Track = tuple[int, ...]
VERTICAL, HORIZONTAL, BOTH_AXES = 1, 2, 3
AXES = {"up": VERTICAL, "down": VERTICAL, "left": HORIZONTAL, "right": HORIZONTAL}


class Move(NamedTuple):
    """Such as Move("red", "up")."""

    robot: str
    direction: str

    def __str__(self) -> str:
        return f"{self.robot} {self.direction}"


@dataclass(frozen=True)
class State:
    """`colours` names the robots in play; `cells` and `axes` follow its order.

    `axes` has those along which each robot has moved, as a sum of VERTICAL and HORIZONTAL.
    `heading` is the direction in which the `last` move ended, which a barrier may have changed.
    """

    board: Board
    target: Target
    ricochet_rule: bool
    colours: tuple[str, ...]
    cells: tuple[int, ...]
    axes: tuple[int, ...]
    last: Move | None = None
    heading: str = ""
    _tracks: tuple[Track, ...] = ()  # empty until the first move

    @property
    def robots(self) -> dict[str, int]:
        """Each robot's cell, by its colour."""
        return dict(zip(self.colours, self.cells, strict=True))

    def robot_at(self, cell: int) -> str | None:
        return self.colours[self.cells.index(cell)] if cell in self.cells else None

    def has_wall(self, cell: int, direction: str) -> bool:
        """Whether that side of a cell is closed. The board's edge is a wall."""
        return self.board.has_wall(cell, direction)

    def ray(self, cell: int, direction: str) -> tuple[int, ...]:
        """The cells from the one next to `cell` up to the first wall, past any robots and barriers."""
        return tuple(self.board.ray(cell, direction))

    @property
    def _key(self) -> Hashable:
        """For a search's set of visited states. `last` is left out: no shortest way goes straight back."""
        return self.cells, *tracks_in_doubt(self).values()


def new_state(board: Board, robots: Mapping[str, int], target: Target, ricochet_rule: bool = True) -> State:
    """A position in which nothing has moved yet. Raises ImpossiblePositionError."""
    colours = tuple(colour for colour in COLOURS if colour in robots)
    if not robots or len(colours) != len(robots):
        raise ImpossiblePositionError(f"the robots are one or more of {', '.join(COLOURS)}")
    if board.faces and colours not in (COLOURS[:4], COLOURS):
        raise ImpossiblePositionError("a board of quadrants has red, green, blue, yellow and perhaps silver")
    takers = (*(COLOURS[:4] if board.faces else colours), ANY)
    if target.colour not in takers:
        raise ImpossiblePositionError(f"the target is for {', '.join(takers)}, not {quoted(target.colour)}")
    _check_on_board(board, "the target", target.cell)
    for cell in board.barrier_on:
        if printed := board.printed_on(cell):
            raise ImpossiblePositionError(f"the {printed.name} cannot be on a barrier")
    occupants: dict[int, str] = {}
    for colour in colours:
        _check_on_board(board, colour, robots[colour])
        if (other := occupants.setdefault(robots[colour], colour)) != colour:
            raise ImpossiblePositionError(f"{other} and {colour} are on the same cell")
    return State(board, target, ricochet_rule, colours, tuple(occupants), (0,) * len(colours))


def _check_on_board(board: Board, what: str, cell: int) -> None:
    if cell < 0 or max(coordinates(cell)) >= board.size:
        raise ImpossiblePositionError(f"{what} is off the board")
    if cell in board.centre:
        raise ImpossiblePositionError(f"{what} is inside the closed centre")
    if cell in board.barrier_on:
        raise ImpossiblePositionError(f"{what} cannot be on a barrier")


def deal(rng: SeededRandom, robots: int, ricochet_rule: bool, barriers: bool = False) -> State:
    """A random board and target, with the robots on cells that have no target."""
    board = deal_board(rng, barriers)
    printed = {target.cell for target in board.targets}
    free = [cell for cell in board.cells if cell not in printed]
    placed = {colour: free.pop(rng.below(len(free))) for colour in COLOURS[:robots]}
    return new_state(board, placed, rng.choice(board.targets), ricochet_rule)


def targets_in_turn(state: State) -> list[Target]:
    """The position's own target, then the other printed ones, in the board's order."""
    if not state.board.targets:
        raise GameError(
            'this board has one target: a match needs a game ID, or a board with "printed_targets"'
        )
    return [state.target, *(target for target in state.board.targets if target != state.target)]


def retarget(state: State, target: Target) -> State:
    """The next round: the robots stay, and none of them has moved yet."""
    return new_state(state.board, state.robots, target, state.ricochet_rule)


def _course(state: State, move: Move) -> list[int]:
    """The cells from the robot's own to the last before a wall or another robot."""
    cells = [state.cells[state.colours.index(move.robot)]]
    for cell in state.board.route(move.robot, cells[0], move.direction):
        if cell in state.cells and cell != cells[0]:
            break
        cells.append(cell)
    return cells


def _fault_of(state: State, course: list[int]) -> str | None:
    """Why it is no move."""
    if course[-1] == course[0]:
        return "the barriers would only bring it back" if course[1:] else "it is blocked"
    return "it would stop on a barrier" if course[-1] in state.board.barrier_on else None


def path(state: State, move: Move) -> list[int]:
    """The cells that the robot would slide over, from its own to its stop; its own alone if it is stuck."""
    course = _course(state, move)
    return course[:1] if _fault_of(state, course) else course


def stop(state: State, move: Move) -> int:
    """Where the robot would stop: on its own cell if it cannot move."""
    return path(state, move)[-1]


def is_reversal(state: State, move: Move) -> bool:
    """Whether the robot that moved last would leave by the way it came. The ricochet rule forbids that."""
    last = state.last
    return last is not None and last.robot == move.robot and move.direction == OPPOSITE[state.heading]


def corners_of(path: Sequence[int]) -> list[int]:
    """The cells at which a slide bounces."""
    steps = zip(path, path[1:], path[2:], strict=False)
    return [cell for before, cell, after in steps if cell - before != after - cell]


def followed(track: Track, stops: Sequence[int]) -> Track:
    """The track after going straight from its end to each of `stops` in turn."""
    for stop in stops:
        if len(track) > 1 and stop != track[-1] and _is_level(*track[-2:]) == _is_level(track[-1], stop):
            track = track[:-1]  # the last leg grows or shrinks
        if stop != track[-1]:
            track = (*track, stop)
    return track


def _is_in_line(board: Board, cell: int, target: int) -> bool:
    """Whether a track without a corner could join the two. Robots in between may yet move away."""
    if _is_level(cell, target):
        return cell == target or cell in board.ray(target, "left" if cell < target else "right")
    return cell % SIDE == target % SIDE and cell in board.ray(target, "up" if cell < target else "down")


def _is_level(first: int, second: int) -> bool:
    return first // SIDE == second // SIDE


def _tracks_of(state: State) -> tuple[Track, ...]:
    return state._tracks or tuple((cell,) for cell in state.cells)


def tracks_in_doubt(state: State) -> dict[str, Track]:
    """The tracks of the robots whose arrival the ricochet rule could refuse. Most puzzles have none."""
    board, target = state.board, state.target
    return {
        colour: track
        for colour, track in zip(state.colours, _tracks_of(state), strict=True)
        if state.ricochet_rule and target.accepts(colour) and _is_in_line(board, track[0], target.cell)
    }


def refused_arrival(state: State) -> str | None:
    """Why the robot that stands on the target has not finished; None if it has, or none is there."""
    robot = state.robot_at(state.target.cell)
    if robot is None:
        return None
    if not state.target.accepts(robot):
        return f"this target is for {state.target.colour}, not {robot}"
    index = state.colours.index(robot)
    if not state.ricochet_rule or len(_tracks_of(state)[index]) > 2:  # it has a corner
        return None
    if not state.axes[index]:
        return f"{robot} starts on the target: it must leave, and come back by another way"
    if state.axes[index] == BOTH_AXES:
        return f"{robot} slid back along its trail, which rubs it out. No corner is left"
    return f"{robot} has not turned: its trail must have a corner before it takes the target"


def outcome(state: State) -> Outcome | None:
    robot = state.robot_at(state.target.cell)
    if robot is None or refused_arrival(state):
        return None
    return Outcome(0, f"{robot} reached the {state.target.name}")


def refused_move(state: State, move: Move) -> str | None:
    """Why a move is illegal, or None if it is legal."""
    if outcome(state):
        return "the puzzle is solved"
    if move.robot not in state.colours:
        return f"there is no {quoted(move.robot)} robot here"
    if move.direction not in DIRECTIONS:
        return f"{quoted(move.direction)} is not a direction"
    if fault := _fault_of(state, _course(state, move)):
        return f"{move.robot} cannot move {move.direction}: {fault}"
    if state.ricochet_rule and is_reversal(state, move):
        return f"{move.robot} may not go straight back under the ricochet rule"
    return None


def moves(state: State) -> list[Move]:
    """The legal moves: robots in the order of `colours`, each up, down, left, right."""
    every = (Move(robot, direction) for robot in state.colours for direction in DIRECTIONS)
    return [move for move in every if not refused_move(state, move)]


def play(state: State, move: Move) -> State:
    if reason := refused_move(state, move):
        raise IllegalMoveError(reason)
    index = state.colours.index(move.robot)
    cells, axes, tracks = list(state.cells), list(state.axes), list(_tracks_of(state))
    course = _course(state, move)
    cells[index], heading = course[-1], direction_between(*course[-2:])
    corners = corners_of(course) if state.board.barriers else []
    axes[index] |= BOTH_AXES if corners else AXES[heading]
    tracks[index] = followed(tracks[index], [*corners, cells[index]])
    return replace(
        state, cells=tuple(cells), axes=tuple(axes), last=move, heading=heading, _tracks=tuple(tracks)
    )
