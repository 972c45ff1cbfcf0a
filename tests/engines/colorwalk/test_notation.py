import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.core import GameError, IllegalMoveError, ImpossiblePositionError, UnreadableError
from tests.engines.colorwalk.plain import GAME, after


def test_every_position_of_a_game_reads_back_as_the_same_puzzle():
    state = GAME.deal(3, columns=7, rows=4, colours=6)
    for move in GAME.search(state).moves:
        state = GAME.play(state, move)
        again = GAME.parse(GAME.format(state), **GAME.options(state))
        assert (again.cells, again.columns, again.rows, again.colours) == (state.cells, 7, 4, 6)


def test_spaces_and_letter_case_do_not_matter():
    assert GAME.parse(" 3 X 2 : .12\n211 ") == GAME.parse("3x2:.12211")


def test_a_board_has_as_many_colours_as_its_highest_digit_unless_told():
    assert GAME.parse("2x2:.141").colours == 4
    assert GAME.parse("2x2:.111").colours == 2
    assert GAME.parse("2x2:.141", colours=7).colours == 7


def test_a_flood_id_counts_its_colours_from_zero():
    assert GAME.parse("3x2:001210,5").cells == GAME.parse("3x2:112321").cells


def test_a_position_keeps_what_is_left_of_its_limit():
    start = GAME.parse("3x2:001210,5")
    assert (start.limit, GAME.format(start)) == (5, "3x2:..2321,5")
    assert GAME.parse(GAME.format(start)) == start
    assert GAME.format(GAME.play(start, 2)) == "3x2:...3.1,4"


@pytest.mark.parametrize(
    "text",
    ["2x2:.902", "2x2:1 9 10 2", "2x2:0891", "2x2:0891,9", "08\n91", "1 9\n10 2", "2 2 10\n1 9 10 2\n3"],
)
def test_the_tenth_colour_is_the_digit_0_and_the_move_10(text):
    state = GAME.parse(text)
    assert (state.cells, state.colours, state.colours_left, state.gain(10)) == (".902", 10, (2, 9, 10), 1)
    assert GAME.parse_move(state, "10") == GAME.parse_move(state, "0") == 10
    assert sorted(GAME.format_line(state, GAME.search(state).moves)) == ["10", "2", "9"]


@pytest.mark.parametrize("algorithm", GAME.algorithms)
def test_every_algorithm_clears_a_board_of_ten_colours(algorithm):
    state = GAME.deal(1, columns=8, rows=8, colours=10)
    assert len(state.colours_left) == 10
    assert GAME.outcome(after(state, GAME.search(state, algorithm, seed=1).moves))


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", UnreadableError, "not a size"),
        ("3x2:.1221", UnreadableError, "6 cells, not 5"),
        ("2x2:.1b2", UnreadableError, "'b' is no colour: a board has at most 10 colours"),
        ("2x2:.1٣2", UnreadableError, "each a digit"),
        ("2x2:01A2,4", UnreadableError, "at most 10 colours"),
        ("2x2c11:0112,4", ImpossiblePositionError, "2 to 10 colours, not 11"),
        ("1 11\n2 3", UnreadableError, "'11' is no colour: a board has at most 10"),
        ("0 10\n2 3", UnreadableError, "'10' is no colour: a board has at most 10"),
        ("2x2:0112,", UnreadableError, "not a size"),
        ("1x4:.121", ImpossiblePositionError, "2 to 100 cells a side"),
        ("101x2:" + "1" * 202, ImpossiblePositionError, "2 to 100 cells a side"),
        ("99999x99999:1", ImpossiblePositionError, "2 to 100 cells a side"),
        ("2x2:.12.", ImpossiblePositionError, "connected, but the dot in row 2, column 2"),
        ("3x2:12..12", ImpossiblePositionError, "connected, but the dot in row 2, column 1"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, error, cause):
    with pytest.raises(error, match=cause):
        GAME.parse(text)


def test_a_board_cannot_have_more_colours_than_it_is_said_to():
    with pytest.raises(ImpossiblePositionError, match="cannot have colour 4"):
        GAME.parse("2x2:.141", colours=3)


def test_a_move_is_its_colours_digit():
    state = GAME.parse("2x2:.123")
    assert GAME.parse_move(state, " 3 ") == 3
    assert GAME.format_line(state, [2, 1, 3]) == ["2", "1", "3"]
    for text in ("", "00", "12", "red"):
        with pytest.raises(UnreadableError):
            GAME.parse_move(state, text)
    with pytest.raises(IllegalMoveError, match="1 to 3"):
        GAME.parse_move(state, "4")
    with pytest.raises(IllegalMoveError, match="over"):
        GAME.parse_move(after(state, [1, 2, 3]), "1")


@given(
    st.sampled_from(["3x2:.12211", "3x2:001210,5"]),
    st.integers(0, 12),
    st.integers(0, 2),
    st.text(max_size=2),
)
def test_a_mutated_position_is_either_solvable_or_refused(text, at, removed, inserted):
    try:
        state = GAME.parse(text[:at] + inserted + text[at + removed :])
    except GameError as error:
        assert "\n" not in str(error)
    else:
        assert GAME.outcome(after(state, GAME.search(state).moves))


@pytest.mark.parametrize("text", ["3x2c3m0:001210,5", "3x2c3:001210", "3x2m5:001210,5"])
def test_a_flood_id_may_have_parameters(text):
    assert GAME.parse(text).cells == "..2321"


def test_a_flood_id_gives_its_number_of_colours():
    assert GAME.parse("2c6m5:0112,9") == GAME.parse("2x2:.223,9", colours=6)


@pytest.mark.parametrize(
    "text", ["123231312", "012120201", "123\n231\n312", "1 2 3\r\n2 3 1\r\n3 1 2", "1,2,3\n2,3,1\n3,1,2"]
)
def test_a_square_board_may_be_bare_digits(text):
    assert GAME.parse(text) == GAME.parse("3x3:123231312")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("123231", "6 digits are not a square"), ("12121212\n21212121", "8x2:"), ("12x12c6m5#1234", "seed")],
)
def test_a_board_of_unknown_shape_is_refused(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        GAME.parse(text)


@pytest.mark.parametrize("cells", ["1211.2121", "12112112.", "1.1...1.1", "1..1.1..1"])
def test_the_dots_may_be_any_one_connected_area(cells):
    assert GAME.format(GAME.parse(f"3x3:{cells}")) == f"3x3:{cells}"
    assert GAME.parse(f"{cells[:3]}\n{cells[3:6]}\n{cells[6:]}").cells == cells


@pytest.mark.parametrize(
    "text", ["3x3:123322121", "123322121", "123\n322\n121", "012\n211\n010", "3x3:1.33..1.1"]
)
def test_a_board_without_dots_may_start_with_the_region_at_its_centre(text):
    assert GAME.parse(text, start="centre").cells == "1.33..1.1"


@pytest.mark.parametrize(
    ("text", "start", "cause"),
    [
        ("3x3:.12121212", "centre", "starts elsewhere"),
        ("3x3:1212.2121", "corner", "starts elsewhere"),
        ("3x2:001210,5", "centre", "Flood ID starts in the corner"),
    ],
)
def test_a_start_that_the_board_contradicts_is_refused(text, start, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        GAME.parse(text, start=start)
