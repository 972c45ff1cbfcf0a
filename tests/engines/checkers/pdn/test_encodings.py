"""Text is read right, or the reader is told that it is a guess, and nothing is written on a guess."""

from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engines.checkers import pdn
from engines.checkers.pdn.content import Content, samples_by_encoding
from engines.core import GameError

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
    content = Content.of(game(name).encode())
    assert (content.encoding, content.is_guess) == ("utf-8", False)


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
