"""Who won: by the board, by the tag, and by the convention of the file."""

import pytest

from engines.checkers import pdn
from engines.checkers.collection.collection import Collection
from engines.checkers.state import BLACK, WHITE

BLACK_WINS = '[FEN "B:W15:B11"]\n1. 11x18'
WHITE_WINS = '[FEN "B:W19:B11"]\n1. 11-15 19x10'
RESIGNED = "1. 11-15 23-19"


def games(*played):
    return "".join(f'[Result "{result}"]\n{moves} {result}\n\n' for moves, result in played)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("ARCADE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "club.pdn"


@pytest.mark.parametrize("written", ["1-0", "1/2-1/2", "*"])
def test_a_game_that_ends_on_the_board_decides_its_own_result(written):
    right, wrong, resigned = pdn.read_text(
        games((BLACK_WINS, "1-0"), (WHITE_WINS, written), (RESIGNED, "1-0"))
    )
    assert (right.winner, wrong.winner, resigned.winner) == (BLACK, WHITE, BLACK)
    assert not right.warnings and not resigned.warnings
    assert [each.cause for each in wrong.warnings] == [
        f"White wins on the board, so the result is 0-1, and not {written}"
    ]


def test_a_file_of_the_other_convention_is_read_and_added_to_in_it(path):
    russian = "1. c3-d4 f6-g5"
    path.write_text(games((RESIGNED, "1-0"), (WHITE_WINS, "1-0"), (BLACK_WINS, "0-1"), (russian, "1-0")))
    records = pdn.read_file(path)
    assert [record.winner for record in records] == [WHITE, WHITE, BLACK, WHITE]
    assert "read the other way round" in records[0].origin.dialect.notes()[0]
    pdn.replace_games(records[:2])
    pdn.append_game(path, pdn.read_text(f"{RESIGNED} 1-0")[0])
    assert [record.winner for record in pdn.read_file(path)] == [WHITE, WHITE, BLACK, WHITE, BLACK]
    collection = Collection(path)
    (first,) = collection.when_complete(lambda: collection.explore(records[0].start)).continuations
    assert tuple(first)[1:] == (2, 1, 1, 0)


def test_one_slip_among_many_wins_does_not_turn_a_file_round():
    records = pdn.read_text(games((WHITE_WINS, "1-0"), *[(RESIGNED, "1-0")] * 30))
    assert [record.winner for record in records] == [WHITE, *[BLACK] * 30]


def test_a_tag_and_a_closing_result_that_differ_are_warned_of():
    (record,) = pdn.read_text(f'[Result "1-0"]\n{RESIGNED} 0-1')
    assert [each.cause for each in record.warnings] == [
        "the Result tag says 1-0, but the moves close with 0-1"
    ]
