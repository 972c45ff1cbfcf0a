import codecs

import pytest
from hypothesis import given

from arcade.games import spec_of
from arcade.inputs import positions
from arcade.inputs.positions import parse_cases, read_cases, read_query
from engines.core import GameError, UnreadableError
from tests.mutation import mutations_of

CLEAN = 'X.O/.X./...\n{"id": "deep", "position": "X../.../...", "depth": 3}\n.../.../...\n'
GAME = spec_of("tictactoe").game


def queries(data, tmp_path):
    (tmp_path / "cases.txt").write_bytes(data)
    return [(case.id, read_query(GAME, case, {})) for case in read_cases(GAME, str(tmp_path / "cases.txt"))]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.encode("utf-16"),
        ("# café\n\n" + CLEAN.replace("\n", "  # a note\n\n \t")).encode("cp1252"),
        CLEAN.replace("X", "x").replace("O", "o").replace('"depth"', '"Depth"').encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "comments", "case"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data, tmp_path):
    assert queries(data, tmp_path) == queries(CLEAN.encode(), tmp_path)


def test_a_bad_line_costs_only_itself():
    cases = parse_cases(GAME, '{"id": "a", "position"\n\n{"id": "b"}\n.../.../...')
    assert [(case.line, bool(case.error)) for case in cases] == [(1, True), (3, True), (4, False)]


def test_a_custom_board_may_fill_a_file_of_its_own():
    text = '{\n "size": 4,\n "walls_east": [], "walls_south": []\n}\n'
    assert [case.position for case in parse_cases(GAME, text)] == [
        '{"size": 4, "walls_east": [], "walls_south": []}'
    ]


def test_a_missing_file_is_not_mistaken_for_a_position():
    with pytest.raises(UnreadableError, match=r"cannot read boards\.jsonl: No such file"):
        read_cases(GAME, "boards.jsonl")


def test_limits_on_size_and_count(tmp_path, monkeypatch):
    monkeypatch.setattr(positions, "MOST_POSITIONS", 2)
    with pytest.raises(UnreadableError, match="at most 2 positions"):
        parse_cases(GAME, CLEAN)
    monkeypatch.setattr(positions, "LARGEST_FILE", 10)
    with pytest.raises(UnreadableError, match="larger than the limit"):
        queries(CLEAN.encode(), tmp_path)


@given(mutations_of(CLEAN))
def test_mutated_files_raise_only_our_own_errors(text):
    for case in parse_cases(GAME, text):
        try:
            assert read_query(GAME, case, {}).state
        except GameError as error:
            assert str(error).isprintable()


def cases_in(text, name="colorwalk"):
    return parse_cases(spec_of(name).game, text)


def boards(text, name="colorwalk"):
    game = spec_of(name).game
    return [(case.line, game.format(read_query(game, case, {}).state)) for case in cases_in(text, name)]


def test_boards_may_be_in_rows_or_on_lines():
    assert boards("123\n231  # a note\n312\n\n213\n231\n312\n2x2:1234\n1221\n2112") == [
        (1, "3x3:.23231312"),
        (5, "3x3:.13.31312"),
        (8, "2x2:.234"),
        (9, "2x2:.221"),
        (10, "2x2:.112"),
    ]


def test_only_a_game_whose_boards_are_rows_of_digits_has_its_lines_joined():
    assert len(cases_in("123\n231\n312")) == 1
    assert [case.position for case in cases_in("123\n231\n312", "checkers")] == ["123", "231", "312"]


def test_lines_that_may_be_rows_or_boards_need_a_size():
    lines = "1221\n2112\n1212\n2121\n"
    with pytest.raises(UnreadableError, match=r"4 lines of 4 digits may be boards of 2x2, or rows of 4x4"):
        boards(lines)
    assert boards(f"4x4:\n{lines}") == boards(f"4x4:{lines}") == [(1, "4x4:.221211212122121")]


ROWS = ["2 1 2 1 2", "2 2 2 0 1", "0 2 0 0 0", "1 1 0 1 2", "0 2 0 0 2"]
BOARD = "5x5:.2.23...121.1112212313113"


@pytest.mark.parametrize("rows", ["\n".join(ROWS), "\n".join(ROWS).replace(" ", ""), " ".join(ROWS)])
@pytest.mark.parametrize(
    "header",
    ["5 5", "5 5 3", "5 5\n0 0", "5 5 3\n0 0", "5 5\n3\n0 0", "5 5 0 0", "5 5 3 0 0", "5x5", "5,5", "5"],
)
def test_boards_may_have_a_header(header, rows):
    text = f"{header}\n{rows}\n"
    assert boards(text) == [(1, BOARD)]
    assert boards(text * 5) == [(1 + number * text.count("\n"), BOARD) for number in range(5)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 4\n1231\n2312", ["4x2:.2312312"]),
        ("4 2\n1231\n2312", ["4x2:.2312312"]),
        ("2 4 3\n1 2 3 1 2 3 1 2\n4\n2 2 2\n1 2 2 1\n2", ["4x2:.2312312", "2x2:.221"]),
        ("10 10\n" + "1212121212\n" * 10, ["10x10:" + ".212121212" * 10]),
        ("12 12\n0 0\n" + "121212121212\n" * 12, ["12x12:" + ".21212121212" * 12]),
        ("3 3\n1 1\n121\n232\n121", ["3x3:1212.2121"]),
        ("4 2\n3 0\n1231\n2312", ["4x2:123.2312"]),
        ("2 2\n0 0\n0 1\n1 0", ["2x2:.221"]),
        ("3 3 3\n1 2 3\n2 3 1\n3 1 2\n" * 3, ["3x3:.23231312"] * 3),
        ("3x2:\n1 10 2\n10 10 10", ["3x2:.02000"]),
        ("3x2:\n012\n210", ["3x2:.23321"]),
        # Rows that only look like a header.
        ("3 2 1\n1 2 3\n2 3 1", ["3x3:.21123231"]),
        ("3 3 2\n1 2 3\n2 3 1\n" * 4, ["3x3:..2123231"] * 4),
        ("2 2\n1 2", ["2x2:..1."]),
    ],
)
def test_the_rows_show_what_a_header_means(text, expected):
    assert [board for _, board in boards(text)] == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10 10\n" + "1212121212\n" * 9, "below '10 10' are not the rows of a board of that size"),
        ("5 5\n0 0\n" + "121212\n" * 6, "below '5 5'"),
        ("5 5 3\n0 0\n" + "12121\n" * 6, "below '5 5 3'"),
        ("2 4\n1 2 3 1 2 3 1 2", "below '2 4'"),
        ("3 3\n0 1\n121\n312\n121", "start cell 0 1 may be a row and a column or the reverse"),
        ("3 3\n3 3\n121\n312\n121", "off the board"),
        ("3 3 2\n121\n312\n121", "2 colours cannot have colour 3"),
        ("3 3 12\n121\n312\n121", "2 to 10 colours, not 12"),
        ("120 120\n" + ("12" * 60 + "\n") * 120, "2 to 100 cells a side"),
    ],
    ids=range(9),
)
def test_a_header_that_does_not_fit_is_one_error(text, cause):
    assert len(cases_in(text)) == 1
    with pytest.raises(GameError, match=cause):
        boards(text)


def test_a_text_of_driftingdroids_may_be_broken_over_lines():
    text = "!DriftingDroids_game!6850A1D2!AAAAv3jaY2BgYGADYRYgwQTEPEAsD8RyDIxMzIxgwIAEGMEYLIQsAWEzoiKYckImM"
    text += "CJZg98gKEMCLAQkGQFSFQDA!\n"
    ((_, board),) = boards(text, "ricochet")
    assert boards(f"{text[:30]}\n{text[30:90]}\r\n{text[90:]}{text}", "ricochet") == [(1, board), (4, board)]


@pytest.mark.parametrize(
    "text",
    ['[FEN "B:W18:B2"] *', '[SetUp "1"]\n[FEN "B:W18:B2."]\n*', "[fen “B:W18:B2”]", '/FEN "B:W18:B2"/'],
)
def test_a_fen_may_come_in_its_tag(text):
    assert [board for _, board in boards(text, "checkers")] == ["B:W18:B2"]


def test_a_position_that_ends_like_a_file_name_is_a_position():
    assert [case.position for case in read_cases(GAME, "O.../..../..../.XOX")] == ["O.../..../..../.XOX"]


def test_a_faulty_object_over_several_lines_gets_one_error_with_its_cause():
    [case] = parse_cases(GAME, '{"size": 4,\n "barriers": [{"slant": "\\"}]}')
    assert "the slant \\ must be written" in case.error
