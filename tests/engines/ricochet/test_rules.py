import pytest

from engines.core import GameError, IllegalMoveError, ImpossiblePositionError
from engines.ricochet import Move, rules, stop_anywhere
from engines.ricochet.board import COLOURS, DIRECTIONS, Target, board_from_faces, cell_at, faces
from tests.engines.ricochet.boards import GAME, drawn, played

OPEN = """
    R . . .
    . . . .
    . . . .
    . . . B
"""


def test_a_robot_slides_until_a_wall_a_robot_or_the_edge_stops_it():
    state = drawn(
        """
        .  .  .  .  .
        .  .  .  .  .
        B  .  R  .| .
        .  .  ._ .  .
        .  .  .  .  .
        """,
        target=(4, 4),
    )
    stops = [rules.stop(state, Move("red", direction)) for direction in DIRECTIONS]
    assert stops == [cell_at(2, 0), cell_at(2, 3), cell_at(1, 2), cell_at(3, 2)]
    assert rules.path(state, Move("red", "up")) == [cell_at(2, 2), cell_at(2, 1), cell_at(2, 0)]


def test_a_blocked_robot_has_no_move():
    with pytest.raises(IllegalMoveError, match="red cannot move up: it is blocked"):
        GAME.play(drawn(OPEN, target=(1, 1)), Move("red", "up"))


def test_the_finishers_track_needs_a_corner():
    state = played(drawn(OPEN, target=(3, 0)), "red right")
    assert GAME.outcome(state) is None
    assert "red has not turned" in rules.refused_arrival(state)


def test_sliding_back_rubs_the_turn_out_whatever_others_do_in_between():
    state = played(drawn(OPEN, target=(3, 0)), "red right, red down, blue left, red up")
    assert GAME.outcome(state) is None
    assert "red slid back along its trail" in rules.refused_arrival(state)
    assert rules.tracks_in_doubt(state) == {"red": (cell_at(0, 0), cell_at(3, 0))}


@pytest.mark.parametrize(
    ("stops", "track"),
    [
        ("3,0 0,0", "1,0 0,0"),  # back past its start
        ("3,0 1,0", "1,0"),
        ("3,0 3,2 3,3", "1,0 3,0 3,3"),
        ("3,0 3,3 3,1", "1,0 3,0 3,1"),  # only part of the way back
        ("3,0 3,3 3,0 2,0", "1,0 2,0"),
        ("1,1 2,1 0,1", "1,0 1,1 0,1"),  # back through the corner, and on
        ("3,0 3,3 1,3 1,0", "1,0 3,0 3,3 1,3 1,0"),
    ],
)
def test_a_track_keeps_the_corners_that_were_not_retraced(stops, track):
    def cells(text):
        return tuple(cell_at(*map(int, pair.split(","))) for pair in text.split())

    assert rules.followed((cell_at(1, 0),), cells(stops)) == cells(track)


def test_only_a_robot_with_no_wall_between_it_and_its_target_is_in_doubt():
    picture = """
        R  .| .  G
        .  .  .  .
        .  .  .  .
        .  .  B  Y
    """
    assert list(rules.tracks_in_doubt(drawn(picture, target=(2, 0), robot="any"))) == ["green", "blue"]
    assert not rules.tracks_in_doubt(drawn(picture, target=(2, 0)))
    assert not rules.tracks_in_doubt(drawn(picture, target=(2, 0), robot="any", ricochet_rule=False))


def test_a_robot_may_stop_on_the_target_early_go_round_and_return():
    state = played(drawn(OPEN, target=(3, 0)), "red right, red down, red left, red up, red right")
    assert GAME.outcome(state).winner == 0
    assert rules.refused_arrival(state) is None
    assert GAME.moves(state) == []


def test_a_helpers_turn_does_not_count_for_the_finisher():
    assert GAME.outcome(played(drawn(OPEN, target=(0, 3)), "blue up, blue left, red down")) is None


def test_no_robot_moves_twice_running_on_one_axis():
    state = played(drawn(OPEN, target=(1, 1)), "red right")
    assert rules.is_reversal(state, Move("red", "left"))
    assert not any(rules.is_reversal(state, move) for move in GAME.moves(state))
    with pytest.raises(IllegalMoveError, match="straight back"):
        played(state, "red left")


def test_without_the_rule_a_robot_may_go_straight_in_or_straight_back():
    assert GAME.outcome(played(drawn(OPEN, target=(3, 0), ricochet_rule=False), "red right"))
    assert played(drawn(OPEN, target=(1, 1), ricochet_rule=False), "red right, red left").cells[0] == 0


def test_a_robot_that_starts_on_its_target_is_done_only_without_the_rule():
    assert GAME.outcome(drawn(OPEN, target=(0, 0), ricochet_rule=False))
    assert GAME.outcome(drawn(OPEN, target=(0, 0))) is None


def test_only_the_vortex_takes_any_robot():
    line = "red right, blue left, blue up"
    assert GAME.outcome(played(drawn(OPEN, target=(0, 0), robot="any"), line))
    assert (
        rules.refused_arrival(played(drawn(OPEN, target=(0, 0)), line)) == "this target is for red, not blue"
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_deal_has_all_17_targets_and_no_robot_on_one(seed):
    state = GAME.deal(seed, robots=5)
    assert len({target.name for target in state.board.targets}) == 17
    assert state.colours == COLOURS
    assert not {target.cell for target in state.board.targets} & set(state.cells)


def test_a_seed_always_deals_the_same_game():
    assert GAME.format(GAME.deal(1)) == "6FD8+40+49CC679D+1A"


def test_faces_turn_clockwise_round_a_closed_centre():
    board = board_from_faces([0, 0, 0, 0])
    assert faces()[0].name == "1A"
    circles = [target.cell for target in board.targets if target.name == "red circle"]
    assert circles == [cell_at(4, 1), cell_at(14, 4), cell_at(11, 14), cell_at(1, 11)]
    assert [side for side in DIRECTIONS if board.has_wall(cell_at(14, 4), side)] == ["up", "right"]
    assert not any(set(board.ray(cell, way)) & board.centre for cell in board.cells for way in DIRECTIONS)


@pytest.mark.parametrize("indexes", [(0, 1, 2), (0, 1, 2, 16), (-1, 1, 2, 3)])
def test_a_board_is_four_known_faces(indexes):
    with pytest.raises(ImpossiblePositionError, match="four faces"):
        board_from_faces(indexes)


def test_a_board_of_quadrants_keeps_to_what_a_game_id_can_say():
    state = GAME.deal(1, robots=5)
    with pytest.raises(ImpossiblePositionError, match="red, green, blue, yellow and perhaps silver"):
        rules.new_state(state.board, {"red": 0}, Target(1, "red"))
    with pytest.raises(ImpossiblePositionError, match="not 'silver'"):
        rules.new_state(state.board, state.robots, Target(1, "silver"))


def test_the_stop_anywhere_bound_counts_turns_and_leaves_out_closed_cells():
    state = drawn(
        """
        R  .| .  .
        .  .  .  .
        .  .  .  ._
        .  .  .| .
        """,
        target=(0, 0),
    )
    bound = stop_anywhere.distances(state.board, state.target)
    assert [[bound.get(cell_at(x, y)) for x in range(4)] for y in range(4)] == [
        [0, 1, 3, 3],
        [1, 2, 2, 2],
        [1, 2, 2, 2],
        [1, 2, 2, None],
    ]


def test_a_tour_starts_at_the_positions_own_target_and_leaves_the_robots():
    state = played(GAME.deal(1), "red up")
    targets = rules.targets_in_turn(state)
    assert targets[0] == state.target
    assert len(targets) == 17
    assert set(targets) == set(state.board.targets)
    second = rules.retarget(state, targets[1])
    assert (second.target, second.cells, second.axes, second.last) == (
        targets[1],
        state.cells,
        (0,) * 4,
        None,
    )


def test_a_custom_board_has_no_tour():
    with pytest.raises(GameError, match="needs a game ID"):
        rules.targets_in_turn(drawn(OPEN, target=(1, 1)))
