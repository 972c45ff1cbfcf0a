"""A file's encoding is read right or is called a guess, and its passages hold all of its games."""

from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engines.checkers import pdn
from engines.checkers.pdn import content
from engines.checkers.pdn.content import Content, lone_passage, passages, printable, samples_by_encoding
from engines.checkers.pdn.scanner import scan
from engines.core import GameError, UnreadableError
from engines.core.seeded_random import SeededRandom
from tests.engines.checkers.collection.club import club_games

NAMES = [
    ("Ким", "cp1251"),
    ("Ким", "cp866"),
    ("Ким", "koi8-r"),
    ("Paweł Żak", "cp1250"),
    ("Müller", "cp1252"),
]


def game(name):
    return f'[White "{name}"]\n1. 11-15 *\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.pdn"


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), min_size=1))
@example("Ķēniņš")
@example("Şükrü")
@example("● ○ ● ○ ● ○ ● ○ " * 8)
@example("×")
def test_valid_utf_8_is_always_read_as_utf_8(name):
    found = Content.of(game(name).encode())
    assert (found.encoding, found.is_guess) == ("utf-8", False)


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_a_code_page_is_named_as_a_guess_and_the_right_one_can_be_chosen(path, name, encoding):
    path.write_bytes(game(name).encode(encoding))
    dialect = pdn.read_file(path)[0].origin.dialect
    assert dialect.notes() == [f"the file is read as {dialect.encoding}, which is a guess at its encoding"]
    assert name.split()[0] in samples_by_encoding(path)[encoding]
    (record,) = pdn.read_file(path, encoding=encoding)
    assert (record.white, record.origin.dialect.notes()) == (name, [])


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_no_new_letter_is_written_on_a_guess(path, name, encoding):
    path.write_bytes(data := game(name).encode(encoding))
    (record,) = pdn.read_file(path)
    with pytest.raises(pdn.GuessedEncodingError):
        pdn.replace_games([replace(record, comment=record.white)])
    with pytest.raises(pdn.GuessedEncodingError):
        pdn.append_game(path, pdn.read_text(game(name))[0])
    assert path.read_bytes() == data
    pdn.replace_games([replace(record, comment="plain")])
    pdn.append_game(path, pdn.read_text(game(name))[0], encoding=encoding)
    saved = pdn.read_file(path, encoding=encoding)
    assert [(each.white, each.comment) for each in saved] == [(name, "plain"), (name, "")]


def test_letters_that_were_misread_are_not_written_back_in_another_encoding(path):
    path.write_bytes(data := game("Ким").encode("cp866"))
    with pytest.raises(GameError, match="read as cp1251"):
        pdn.replace_games(pdn.read_file(path, encoding="cp1251"), encoding="cp866")
    assert path.read_bytes() == data


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_a_file_of_mixed_encodings_names_the_lines(path, name, encoding):
    path.write_bytes(game(name).encode() * 3 + game(name).encode(encoding))
    (note,) = pdn.read_file(path)[0].origin.dialect.notes()
    assert "line 1 is in UTF-8, and line 7 is not" in note


PIECES = [
    *('[Event "Кубок"]', '[White "A"]', '[FEN "W:W22:B4"]', '/FEN "W:W22:B4"/', '[Note "two\nlines"]'),
    *("1. 11-15 23-19", "1. c3-d4", "2. 8-11", "11-15", "1115 2319", "59", "15x22", "22x29", "1946"),
    *("*", "1-0", "1-0", "0-1", "{a note}", "{", "}", "(", ")", "she led", "Games 1-10", "% a line", "!"),
]


def shape(game, text):
    tokens = [(token.kind, token.text.strip()) for token in game.tokens]
    return text[game.start : game.end].strip(), game.tags, tokens, len(game.moves)


def shapes(found):
    return [shape(game, passage.text) for passage in found for game in passage.games]


def test_passages_hold_the_same_games_as_the_whole_text_does_together_and_alone():
    rng, cuts = SeededRandom(1), 0
    for _ in range(120):
        text = "".join(rng.choice(PIECES) + rng.choice([" ", "\n", "\r\n", "\n\n"]) for _ in range(60))
        whole = [shape(game, printable(text)) for game in scan(printable(text))]
        found = list(passages(Content(text.encode(), "utf-8"), window=1 + rng.below(99)))
        assert b"".join(passage.data for passage in found) == text.encode()
        assert shapes(found) == whole, text
        assert shapes(lone_passage(each.data, "utf-8", each.place) for each in found) == whole, text
        assert found[-1].following.line == text.count("\n") + 1
        cuts += len(found) - 1
    assert cuts > 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"])
def test_a_large_files_encoding_is_told_wherever_its_letters_are(encoding, monkeypatch):
    monkeypatch.setattr(content, "_BLOCK", 1001)
    text = '[Event "x"] 1. 11-15 *\n' * 20_000 + pdn.write_text(club_games(30))
    assert "".join(Content.of(text.encode(encoding)).texts(0, 77)).lstrip("\ufeff") == text


def test_a_large_file_with_a_wrong_byte_names_its_line(monkeypatch):
    monkeypatch.setattr(content, "_BLOCK", 1001)
    with pytest.raises(UnreadableError, match="line 2,001 is not in utf-8"):
        Content.of("я\r\n".encode() * 2000 + b"\xff", "utf-8")
