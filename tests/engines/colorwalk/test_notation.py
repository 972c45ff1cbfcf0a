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
    assert GAME.parse("3x2:001210,5") == GAME.parse("3x2:112321")


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", UnreadableError, "not a size"),
        ("3x2:.1221", UnreadableError, "6 cells, not 5"),
        ("2x2:.102", UnreadableError, "not '0'"),
        ("2x2:.1٣2", UnreadableError, "from 1 to 9"),
        ("2x2:0192,4", UnreadableError, "at most 9 colours"),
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
    for text in ("", "0", "12", "red"):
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
    assert GAME.parse(text) == GAME.parse("3x2:112321")


def test_a_flood_id_gives_its_number_of_colours():
    assert GAME.parse("2c6m5:0112,9") == GAME.parse("2x2:1223", colours=6)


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
        ("3x3:.12121212", "centre", "dots are elsewhere"),
        ("3x3:1212.2121", "corner", "dots are elsewhere"),
        ("3x2:001210,5", "centre", "Flood ID starts in the corner"),
    ],
)
def test_a_start_that_the_board_contradicts_is_refused(text, start, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        GAME.parse(text, start=start)
