from pathlib import Path

import pytest

from tests.command import arcade

ENGLISH = "1. 9-13 22-18 1-0\n1. 11-15 23-19 0-1\n1. 11-15 22-18 1/2-1/2\n1. 11-15 1-5 *\n"
RUSSIAN = '[White "Анна"] 1. c3-d4 f6-g5 2-0\n'


def explore(text, *arguments):
    Path("club.pdn").write_bytes(text.encode("cp1251"))
    return arcade("checkers", "explore", "club.pdn", *arguments)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_move_has_a_line_with_the_most_played_first():
    result = explore(ENGLISH, "--json")
    assert (result.status, result.err) == (0, "")
    assert result.answers == [
        {"move": "11-15", "games": 3, "black_wins": 0, "white_wins": 1, "draws": 1},
        {"move": "9-13", "games": 1, "black_wins": 1, "white_wins": 0, "draws": 0},
    ]


def test_the_table_scores_for_the_side_to_move_and_accounts_for_every_game():
    lines = [" ".join(line.split()) for line in explore(ENGLISH, "11-15").out.splitlines()]
    assert lines[1] == "English, White to move. Reached in 3 of 4 games."
    assert {"23-19 1 0 0 1 0 100%", "22-18 1 0 1 0 0 50%", "No move follows in 1 game."} < set(lines)


@pytest.mark.parametrize("position", [[], ["W:W21-32:B1-12"], ['[FEN "W:W21-32:B1-12."]']])
def test_a_russian_file_is_explored_as_russian(position):
    expected = {"move": "c3-d4", "games": 1, "black_wins": 0, "white_wins": 1, "draws": 0}
    assert explore(RUSSIAN, *position, "--json", "--encoding", "cp1251").answers == [expected]


def test_a_mixed_file_says_which_games_were_counted():
    flags = ("--json", "--encoding", "cp1251")
    assert "the English ones" in explore(ENGLISH + RUSSIAN, *flags).err
    result = explore(ENGLISH + RUSSIAN, "c3-d4", *flags)
    assert "the Russian ones" in result.err and result.answers[0]["move"] == "f6-g5"


@pytest.mark.parametrize(
    ("text", "arguments", "status", "cause"),
    [
        (ENGLISH, ["W:W22:B4"], 0, "no game reaches"),
        (ENGLISH, ["9-13 22-18"], 0, "no game goes on"),
        (ENGLISH, ["W:W22:B22"], 1, "two pieces stand on 22"),
        (ENGLISH, ["9-15"], 1, "cannot go to 15"),
        (ENGLISH, ["--variant", "polish"], 2, "polish"),
        (ENGLISH, ["--encoding", "klingon"], 2, "unknown encoding"),
        ("A shopping list", [], 1, "no PDN game"),
    ],
)
def test_where_there_is_no_move_to_show_it_says_why(text, arguments, status, cause):
    result = explore(text, *arguments, "--json")
    assert (result.status, result.out) == (status, "") and cause in result.err
