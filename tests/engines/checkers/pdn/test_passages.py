import pytest

from engines.checkers import pdn
from engines.checkers.pdn import content
from engines.checkers.pdn.content import Content, lone_passage, passages, printable
from engines.checkers.pdn.scanner import scan
from engines.core import UnreadableError
from engines.core.seeded_random import SeededRandom
from tests.engines.checkers.collection.club import club_games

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
    for _ in range(300):
        text = "".join(rng.choice(PIECES) + rng.choice([" ", "\n", "\r\n", "\n\n"]) for _ in range(60))
        whole = [shape(game, printable(text)) for game in scan(printable(text))]
        found = list(passages(Content(text.encode(), "utf-8"), window=1 + rng.below(99)))
        assert b"".join(passage.data for passage in found) == text.encode()
        assert shapes(found) == whole, text
        assert shapes(lone_passage(each.data, "utf-8", each.place) for each in found) == whole, text
        assert found[-1].following.line == text.count("\n") + 1
        cuts += len(found) - 1
    assert cuts > 1000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"])
def test_a_large_files_encoding_is_told_wherever_its_letters_are(encoding, monkeypatch):
    monkeypatch.setattr(content, "_BLOCK", 1001)
    text = '[Event "x"] 1. 11-15 *\n' * 20_000 + pdn.write_text(club_games(30))
    assert "".join(Content.of(text.encode(encoding)).texts(0, 77)).lstrip("\ufeff") == text


def test_a_large_file_with_a_wrong_byte_names_its_line(monkeypatch):
    monkeypatch.setattr(content, "_BLOCK", 1001)
    with pytest.raises(UnreadableError, match="line 2,001 is not in utf-8"):
        Content.of("я\r\n".encode() * 2000 + b"\xff", "utf-8")
