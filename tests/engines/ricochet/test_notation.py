import base64
import json
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.core import GameError, IllegalMoveError, ImpossiblePositionError, UnreadableError
from engines.ricochet import Move
from engines.ricochet.board import ANY, COLOURS, cell_at
from engines.ricochet.rules import targets_in_turn
from tests.engines.ricochet.boards import GAME, random_position

GAME_ID = "0765+42+2E21BD0F+93"
BOARD = {
    "size": 4,
    "walls_east": [[1, 0]],
    "walls_south": [[2, 2]],
    "robots": {"red": [0, 0], "blue": [3, 3]},
    "target": {"at": [2, 2], "robot": "blue"},
}

CIRCLE = {"at": [2, 2], "robot": "blue", "shape": "circle"}
VORTEX = {"at": [0, 3], "robot": "any", "shape": "vortex"}


def custom(**changes):
    return json.dumps(BOARD | changes)


def test_a_game_id_names_faces_robots_and_target():
    state = GAME.parse(" 0765 + 42 + 2e21bd0f + 93\n")
    assert state.board.faces == (0, 7, 6, 5)
    assert state.robots == {"red": 0x2E, "green": 0x21, "blue": 0xBD, "yellow": 0x0F}
    assert (state.target.cell, state.target.name) == (0x93, "blue triangle")
    assert GAME.format(state) == GAME_ID


def test_a_target_need_not_be_a_printed_one():
    state = GAME.parse("0000+5F+0001020304+55")
    assert (state.target.name, GAME.format(state)) == ("open target", "0000+5F+0001020304+55")


def test_a_custom_board_is_written_back_as_json():
    assert json.loads(GAME.format(GAME.parse(custom().upper()))) == BOARD


def test_a_custom_board_may_list_its_printed_targets():
    state = GAME.parse(custom(printed_targets=[VORTEX, CIRCLE]).upper())
    assert [(target.cell, target.name) for target in state.board.targets] == [
        (0x30, "vortex"),
        (0x22, "blue circle"),
    ]
    assert [target.name for target in targets_in_turn(state)] == ["blue circle", "vortex"]
    assert json.loads(GAME.format(state)) == BOARD | {"printed_targets": [VORTEX, CIRCLE]}
    assert GAME.parse(custom(printed_targets=[])) == GAME.parse(custom())


def test_random_boards_survive_a_round_trip():
    for state in map(random_position, range(50)):
        again = GAME.parse(GAME.format(state), **GAME.options(state))
        assert (again.board, again.robots, again.target) == (state.board, state.robots, state.target)
        assert again.ricochet_rule == state.ricochet_rule


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", UnreadableError, "not a game ID"),
        ("0765+42+2E21BD0F", UnreadableError, "not a game ID"),
        ("0765+62+2E21BD010203+93", ImpossiblePositionError, "1 to 5 robots, not 6"),
        ("0765+52+2E21BD0F+93", ImpossiblePositionError, "says 5 robots but places 4"),
        ("0765+47+2E21BD0F+93", ImpossiblePositionError, "goal robot"),
        ("0765+42+2E2EBD0F+93", ImpossiblePositionError, "red and green are on the same cell"),
        ("0765+42+2E77BD0F+93", ImpossiblePositionError, "green is inside the closed centre"),
        ("0765+42+2E21BD0F+88", ImpossiblePositionError, "the target is inside the closed centre"),
        ('{"size": 4', UnreadableError, "not JSON"),
        ('{"size": 4}', UnreadableError, 'lacks "walls_east"'),
        ('{"size": 4, "size": 5}', UnreadableError, "'size' twice"),
        pytest.param('{"size":' + "[" * 20_000, UnreadableError, "nested too deeply", id="nested"),
        pytest.param('{"size":' + "9" * 9_000 + "}", UnreadableError, "too long a number", id="long"),
        (custom(size=17), ImpossiblePositionError, "from 4 to 16"),
        (custom(size=True), UnreadableError, '"size" should be like 8'),
        (custom(walls_east=[[4, 0]]), ImpossiblePositionError, "off a board of 4x4"),
        (custom(walls_south=[[1.5, 0]]), UnreadableError, "a wall should be at a cell"),
        (custom(robots={}), ImpossiblePositionError, "one or more"),
        (custom(robots={"pink": [0, 0]}), UnreadableError, "not 'pink'"),
        (custom(robots={"red": [0, 0]}), ImpossiblePositionError, "for red, any, not 'blue'"),
        (custom(printed_targets=CIRCLE), UnreadableError, '"printed_targets" should be like'),
        (
            custom(printed_targets=[CIRCLE, [1, 1]]),
            UnreadableError,
            'entry 2 of "printed_targets" should be like',
        ),
        (
            custom(printed_targets=[BOARD["target"]]),
            UnreadableError,
            'entry 1 of "printed_targets" lacks "shape"',
        ),
        (
            custom(printed_targets=[CIRCLE | {"at": [4, 0]}]),
            ImpossiblePositionError,
            "entry 1 .* off a board",
        ),
        (custom(printed_targets=[CIRCLE | {"shape": "moon"}]), UnreadableError, "or hexagon, not 'moon'"),
        (custom(printed_targets=[VORTEX | {"shape": "circle"}]), UnreadableError, "a vortex, not 'circle'"),
        (
            custom(printed_targets=[CIRCLE | {"robot": "green"}]),
            ImpossiblePositionError,
            "blue, any, not 'green'",
        ),
        (
            custom(printed_targets=[CIRCLE, VORTEX | {"at": [2, 2]}]),
            ImpossiblePositionError,
            r"two at \[2, 2\]",
        ),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, error, cause):
    with pytest.raises(error, match=cause):
        GAME.parse(text)


def test_moves_are_read_loosely_and_refused_with_their_cause():
    state = GAME.parse(custom())
    assert GAME.parse_move(state, "  Red   DOWN ") == Move("red", "down")
    with pytest.raises(UnreadableError, match="such as red up"):
        GAME.parse_move(state, "red")
    with pytest.raises(IllegalMoveError, match="no 'green' robot"):
        GAME.parse_move(state, "green up")


@settings(max_examples=300)
@given(st.sampled_from([GAME_ID, custom(), custom(printed_targets=[CIRCLE, VORTEX])]), st.data())
def test_mutated_text_gives_a_position_or_a_one_line_error(text, data):
    at = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text(max_size=3) | st.text('0789AF+-[]{},:"', max_size=3))
    try:
        state = GAME.parse(text[:at] + patch + text[at + data.draw(st.integers(0, 3)) :])
    except GameError as error:
        assert str(error).isprintable()
    else:
        assert GAME.parse(GAME.format(state)) == state


@pytest.mark.parametrize(("game_id", "robots"), [("D0B6+31+A93FAB+92", 3), ("D0B6+1F+A9+92", 1)])
def test_a_game_id_may_have_fewer_than_four_robots(game_id, robots):
    state, full = GAME.parse(game_id), GAME.parse("D0B6+41+A93FAB15+92")
    assert (state.cells, state.board.walls) == (full.cells[:robots], full.board.walls)
    assert GAME.parse(GAME.format(state)) == state


@pytest.mark.parametrize(
    ("game_id", "cause"), [("D0B6+23+A93F+92", "not 'yellow'"), ("D0B6+10+77+92", "centre")]
)
def test_few_robots_still_obey_the_board(game_id, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        GAME.parse(game_id)


def dump_of(state, width, height, faces=(0, 0, 0, 0), cut=None):
    """A position as DriftingDroids copies it."""
    cells = [cell_at(x, y) for y in range(height) for x in range(width)]
    taker = -1 if state.target.colour == ANY else COLOURS.index(state.target.colour)
    goal = struct.pack(">ibb", cells.index(state.target.cell), taker, 0)
    data = struct.pack(">BiiB", 0, width, height, len(state.cells))
    data += b"".join(struct.pack(">i", cells.index(cell)) for cell in state.cells) + bytes(faces)
    data += bytes(
        state.board.has_wall(cell, side) for side in ("up", "right", "down", "left") for cell in cells
    )
    data += struct.pack(">i", 1) + goal + goal + b"\0"
    packed = base64.b64encode(struct.pack(">i", len(data)) + zlib.compress(data[:cut]))
    return f"!DriftingDroids_game!{zlib.crc32(packed):08X}!{packed.decode()}!"


def test_the_text_that_driftingdroids_copies_is_read():
    state = GAME.parse(
        "!DriftingDroids_game!6850A1D2!AAAAv3jaY2BgYGADYRYgwQTEPEAsD8RyDIxMzIxgwIAEGMEYLIQsAWEzoiKYckImMCJZ"
        "g98gKEMCLAQkGQFSFQDA!"
    )
    assert (state.board.size, len(state.cells), len(GAME.search(state).moves)) == (6, 4, 4)
    dealt = GAME.deal(3, robots=5)
    assert GAME.parse(dump_of(dealt, 16, 16, dealt.board.faces)) == dealt
    assert GAME.parse(dump_of(dealt, 16, 16)).board.walls == dealt.board.walls


def test_an_oblong_board_of_driftingdroids_is_walled_off():
    square = GAME.parse(custom(size=6, robots={"red": [0, 1]}, target={"at": [2, 2], "robot": "any"}))
    state = GAME.parse(dump_of(square, 5, 3))
    assert [GAME.play(state, Move("red", way)).cells for way in ("right", "down")] == [(0x14,), (0x20,)]


def test_a_damaged_text_of_driftingdroids_is_refused():
    text = dump_of(GAME.deal(3), 16, 16)
    for damaged in (text[:-9], text[:40] + text[44:], dump_of(GAME.deal(3), 16, 16, cut=500)):
        with pytest.raises(UnreadableError, match="DriftingDroids text"):
            GAME.parse(damaged)
