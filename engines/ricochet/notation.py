"""A position is a game ID, `0765+42+2E21BD0F+93`, or a custom board in JSON; a move is `red up`.

An ID that ends in `+B` has the barriers of its faces. The text that DriftingDroids copies for a game,
`!DriftingDroids_game!CRC!data!`, is read too.
"""

import base64
import binascii
import json
import re
import struct
import zlib
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

from engines.core import IllegalMoveError, ImpossiblePositionError, UnreadableError
from engines.core.decoding import json_fault
from engines.core.errors import quoted
from engines.ricochet import rules
from engines.ricochet.board import (
    ANY,
    COLOURS,
    DIRECTIONS,
    FACE_COUNT,
    SHAPES,
    SIDE,
    SLANTS,
    VORTEX,
    Barrier,
    Board,
    Target,
    board_from_faces,
    build_walls,
    cell_at,
    coordinates,
)
from engines.ricochet.rules import Move, State

SMALLEST_SIZE = 4
_GAME_ID = re.compile(r"([0-9A-F]{4})\+([0-9A-F])([0-9A-F])\+((?:[0-9A-F]{2})+)\+([0-9A-F]{2})(\+B)?")
_TAKERS = {"0": "red", "1": "green", "2": "blue", "3": "yellow", "F": ANY}
_TAKER_DIGITS = {colour: digit for digit, colour in _TAKERS.items()}
_FULL_SET = 4  # of robots
_WALL_LISTS = {"walls_east": "right", "walls_south": "down"}
_PRINTED_EXAMPLE = '{"at": [3, 2], "robot": "red", "shape": "circle"}'
_BARRIER_EXAMPLE = '{"at": [4, 1], "colour": "green", "slant": "/"}'

_DUMP_HEADING = "!DriftingDroids_game!"
_WRAPPED_DUMP = re.compile(rf"{_DUMP_HEADING}[\w\s]++![\w+/=\s]++!(?!Drift)")
_DUMP = re.compile(rf"{_DUMP_HEADING}([0-9A-F]{{8}})!([A-Z0-9+/=]+)!", re.IGNORECASE)
_DUMP_SIDES = ("up", "right", "down", "left")
_MOST_DUMP_BYTES = 2**16
_DUMP_GOAL = "ibb"  # its cell, robot and shape

_OnCell = TypeVar("_OnCell", Target, Barrier)


def parse(text: str, ricochet_rule: bool, barriers: bool = False) -> State:
    """With `barriers`, a board of quadrants has those of its faces though the text does not say so."""
    if _DUMP_HEADING.lower() in text.lower():
        return _parse_dump(text, ricochet_rule, barriers)
    if text.startswith("{"):
        return _parse_custom(text, ricochet_rule)
    return _parse_game_id(text, ricochet_rule, barriers)


def format_position(state: State) -> str:
    return _format_game_id(state) if state.board.faces else _format_custom(state)


def _parse_game_id(text: str, ricochet_rule: bool, barriers: bool) -> State:
    fields = _GAME_ID.fullmatch("".join(text.upper().split()))
    if not fields:
        raise UnreadableError(f"{quoted(text)} is not a game ID such as 0765+42+2E21BD0F+93, or a JSON board")
    faces, count, taker, places, target, suffix = fields.groups()
    cells = bytes.fromhex(places)
    if count not in "12345":
        raise ImpossiblePositionError(f"a game ID has 1 to 5 robots, not {int(count, 16)}")
    if len(cells) != int(count):
        raise ImpossiblePositionError(f"the game ID says {count} robots but places {len(cells)}")
    if taker not in _TAKERS:
        raise ImpossiblePositionError(f"the goal robot is 0, 1, 2, 3 or F (any), not {taker}")
    board = board_from_faces([int(face, 16) for face in faces], barriers or bool(suffix))
    return _state_on(board, cells, int(target, 16), _TAKERS[taker], ricochet_rule)


def _parse_dump(text: str, ricochet_rule: bool, barriers: bool) -> State:
    """DriftingDroids' text. Its data is base64 of a length and a zlib stream."""
    parts = _DUMP.fullmatch("".join(text.split()))
    if not parts or zlib.crc32(parts[2].encode()) != int(parts[1], 16):
        raise UnreadableError("the DriftingDroids text is damaged or cut short: copy all of it again")
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(parts[2])[4:], _MOST_DUMP_BYTES)
        return _unpack(BytesIO(data), ricochet_rule, barriers)
    except (binascii.Error, zlib.error, struct.error):
        raise UnreadableError("the DriftingDroids text does not hold a whole game") from None


def _unpack(stream: BytesIO, ricochet_rule: bool, barriers: bool) -> State:
    """Numbers are big-endian, and a cell is width * y + x."""

    def take(layout: str) -> tuple[Any, ...]:
        return struct.unpack(f">{layout}", stream.read(struct.calcsize(f">{layout}")))

    def cell(place: int) -> int:
        if not 0 <= place < width * height:
            raise ImpossiblePositionError("the DriftingDroids game lacks its target or a robot")
        return cell_at(place % width, place // width)

    version, width, height, count = take("BiiB")
    if version:
        raise UnreadableError("the text is from a newer version of DriftingDroids")
    if not (0 < width <= SIDE and 0 < height <= SIDE):
        raise ImpossiblePositionError(f"a board is at most {SIDE}x{SIDE}, not {width}x{height}")
    robots, faces = [cell(place) for place in take(f"{count}i")], take("4B")
    walls = [
        (cell(place), side)
        for side in _DUMP_SIDES
        for place, wall in enumerate(take(f"{width * height}?"))
        if wall
    ]
    # Our boards are square, so an oblong one is walled off from the rest.
    walls += [(cell_at(width - 1, y), "right") for y in range(height)]
    walls += [(cell_at(x, height - 1), "down") for x in range(width)]
    for _ in range(*take("I")):  # every printed target
        take(_DUMP_GOAL)
    target, taker, _ = take(_DUMP_GOAL)
    if max(count, taker + 1) > len(COLOURS):
        raise ImpossiblePositionError(f"a game has at most {len(COLOURS)} robots")
    size = max(width, height, SMALLEST_SIZE)
    board = Board(size, build_walls(size, walls))
    # The faces are those that the board was made from, and its walls may have been edited since.
    if max(faces) < FACE_COUNT and board_from_faces(faces).walls == board.walls:
        board = board_from_faces(faces, barriers)
    return _state_on(board, robots, cell(target), ANY if taker < 0 else COLOURS[taker], ricochet_rule)


def _state_on(board: Board, cells: Sequence[int], target: int, taker: str, ricochet_rule: bool) -> State:
    """A board of quadrants has targets for four robots, so with fewer it becomes a custom board."""
    if len(cells) < _FULL_SET or taker not in _TAKER_DIGITS:
        if board.centre.intersection((*cells, target)):
            raise ImpossiblePositionError("a robot or the target is inside the closed centre")
        board = Board(board.size, board.walls, barriers=board.barriers)
    robots = dict(zip(COLOURS, cells, strict=False))
    return rules.new_state(board, robots, board.target_at(target, taker), ricochet_rule)


def _format_game_id(state: State) -> str:
    faces = "".join(f"{face:X}" for face in state.board.faces)
    robots = f"{len(state.cells)}{_TAKER_DIGITS[state.target.colour]}"
    suffix = "+B" if state.board.barriers else ""
    return f"{faces}+{robots}+{bytes(state.cells).hex().upper()}+{state.target.cell:02X}{suffix}"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object with its keys in lower case. `json` would silently drop a repeated one."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key.strip().lower() in fields:
            raise UnreadableError(f"the custom board has {quoted(key)} twice")
        fields[key.strip().lower()] = value
    return fields


def unwrap_dumps(text: str) -> str:
    """Rejoin each dump that mail or a forum has split over lines. Other lines keep their numbers."""
    return _WRAPPED_DUMP.sub(lambda dump: "".join(dump[0].split()) + "\n" * dump[0].count("\n"), text)


def _load_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"the custom board is not JSON: {json_fault(text, str(error))}") from None
    except UnreadableError:
        raise
    except (RecursionError, ValueError):
        raise UnreadableError("the custom board is nested too deeply or has too long a number") from None


def _field(
    fields: dict[str, Any], key: str, kind: type, example: str, owner: str = "the custom board"
) -> Any:
    if key not in fields:
        raise UnreadableError(f'{owner} lacks "{key}", such as {example}')
    if type(fields[key]) is not kind:
        raise UnreadableError(f'"{key}" should be like {example}, not {quoted(fields[key])}')
    return fields[key]


def _cell(pair: Any, size: int, what: str) -> int:
    if not (isinstance(pair, list) and len(pair) == 2 and all(type(number) is int for number in pair)):
        raise UnreadableError(f"{what} should be at a cell [x, y], not {quoted(pair)}")
    if not all(0 <= number < size for number in pair):
        raise ImpossiblePositionError(f"{what} at {quoted(pair)} is off a board of {size}x{size}")
    return cell_at(*pair)


def _parse_custom(text: str, ricochet_rule: bool) -> State:
    fields = _load_json(text)
    if "barriers" not in fields and (alike := get_close_matches("barriers", fields, cutoff=0.8)):
        raise UnreadableError(f'the custom board has {quoted(alike[0])}, which should be "barriers"')
    size = _field(fields, "size", int, "8")
    if not SMALLEST_SIZE <= size <= SIDE:
        raise ImpossiblePositionError(f"a board's size is from {SMALLEST_SIZE} to {SIDE}, not {quoted(size)}")
    walls = [
        (_cell(pair, size, "a wall"), side)
        for key, side in _WALL_LISTS.items()
        for pair in _field(fields, key, list, "[[4, 0], [0, 1]]")
    ]
    robots = {}
    for colour, pair in _field(fields, "robots", dict, '{"red": [2, 1]}').items():
        if colour not in COLOURS:
            raise UnreadableError(f"a robot is one of {', '.join(COLOURS)}, not {quoted(colour)}")
        robots[colour] = _cell(pair, size, colour)
    goal = _field(fields, "target", dict, '{"at": [3, 2], "robot": "red"}')
    cell = _cell(_field(goal, "at", list, "[3, 2]"), size, "the target")
    taker = _field(goal, "robot", str, '"red"').strip().lower()
    read_target = partial(_printed_target, takers=[*robots, ANY])
    targets = _listed(fields, "printed_targets", _PRINTED_EXAMPLE, read_target)
    barriers = _listed(fields, "barriers", _BARRIER_EXAMPLE, _barrier)
    board = Board(size, build_walls(size, walls), targets=targets, barriers=barriers)
    return rules.new_state(board, robots, board.target_at(cell, taker), ricochet_rule)


def _listed(
    fields: dict[str, Any], key: str, example: str, read: Callable[[dict[str, Any], str, int], _OnCell]
) -> tuple[_OnCell, ...]:
    """An optional list of things that each have a cell of their own."""
    found: dict[int, _OnCell] = {}
    for number, entry in enumerate(_field(fields, key, list, f"[{example}]") if key in fields else [], 1):
        what = f'entry {number} of "{key}"'
        if not isinstance(entry, dict):
            raise UnreadableError(f"{what} should be like {example}, not {quoted(entry)}")
        cell = _cell(_field(entry, "at", list, "[3, 2]", what), fields["size"], what)
        if cell in found:
            raise ImpossiblePositionError(f'"{key}" has two at {list(coordinates(cell))}')
        found[cell] = read(entry, what, cell)
    return tuple(found.values())


def _barrier(entry: dict[str, Any], what: str, cell: int) -> Barrier:
    colour = _field(entry, "colour", str, '"green"', what).strip().lower()
    if colour not in COLOURS:
        raise UnreadableError(f"the colour of {what} is one of {', '.join(COLOURS)}, not {quoted(colour)}")
    slant = _field(entry, "slant", str, '"/"', what).strip()
    if slant not in SLANTS:
        raise UnreadableError(
            f"the slant of {what} is {' or '.join(map(json.dumps, SLANTS))}, not {quoted(slant)}"
        )
    return Barrier(cell, colour, slant)


def _printed_target(entry: dict[str, Any], what: str, cell: int, takers: Sequence[str]) -> Target:
    colour = _field(entry, "robot", str, '"red"', what).strip().lower()
    if colour not in takers:
        raise ImpossiblePositionError(f"{what} may be for {', '.join(takers)}, not {quoted(colour)}")
    shapes = (VORTEX,) if colour == ANY else SHAPES
    shape = _field(entry, "shape", str, f'"{shapes[0]}"', what).strip().lower()
    if shape not in shapes:
        raise UnreadableError(
            f"{what} is for {colour}, so it is a {' or '.join(shapes)}, not {quoted(shape)}"
        )
    return Target(cell, colour, shape)


def _format_custom(state: State) -> str:
    board = state.board
    fields: dict[str, Any] = {"size": board.size}
    walls = board.inner_walls
    for key, listed in _WALL_LISTS.items():
        fields[key] = [coordinates(cell) for cell, side in walls if side == listed]
    fields["robots"] = {colour: coordinates(cell) for colour, cell in state.robots.items()}
    fields["target"] = {"at": coordinates(state.target.cell), "robot": state.target.colour}
    if board.targets:
        fields["printed_targets"] = [
            {"at": coordinates(target.cell), "robot": target.colour, "shape": target.shape}
            for target in board.targets
        ]
    if board.barriers:
        fields["barriers"] = [
            {"at": coordinates(barrier.cell), "colour": barrier.colour, "slant": barrier.slant}
            for barrier in board.barriers
        ]
    return json.dumps(fields, separators=(",", ":"))


def parse_move(state: State, text: str) -> Move:
    words = text.lower().split()
    if len(words) != 2 or words[0] not in COLOURS or words[1] not in DIRECTIONS:
        raise UnreadableError(f"{quoted(text)} is not a robot and a direction, such as red up")
    move = Move(*words)
    if reason := rules.refused_move(state, move):
        raise IllegalMoveError(reason)
    return move
