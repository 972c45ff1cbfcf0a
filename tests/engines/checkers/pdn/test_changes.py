import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.checkers import Checkers, pdn
from engines.checkers.pdn import changes
from engines.checkers.pdn.record import VariationPath
from engines.core import GameError

GAME = Checkers()
AWKWARD = st.lists(
    st.sampled_from([*'{}[]()\\"%*$;\n\t é字\x1b\u200b\u202e', "1-0", "11-15", '[Event "x"]', "word" * 20])
).map("".join)


def read(text):
    (record,) = pdn.read_text(text)
    return record


def read_back(record):
    return read(pdn.write_text([record]))


def moves_of(record):
    return " ".join(pdn.write_text([record]).partition("\n\n")[2].split())


def lines_of(record):
    return list(VariationPath.main_line(record).with_variations())


def positions_of(record):
    return {tuple(line.moves[:n]) for line in lines_of(record) for n in range(len(line.moves) + 1)}


def words_of(record):
    lines = [line.branches[-1].variation for line in lines_of(record)]
    return Counter(word for line in lines for each in (line, *line.plies) for word in each.comment.split())


def grown(rng):
    """A short game with a thicket of variations, marks and comments."""
    record = pdn.Record(GAME.deal(0, variant=rng.choice(["english", "russian"])))
    for number in range(25):
        path = rng.choice(lines_of(record))
        index = rng.choice([len(path.moves), rng.randint(0, len(path.moves))])
        state = pdn.Record.from_moves(record.start, path.moves[:index]).final
        path = path.playing(index, rng.choice(GAME.moves(state)), keep_main_line=len(record.plies) > 4)
        holder = rng.choice([path.plies[index], path.opened_at(index + 1) or record])
        holder.comment = f"note{number}"
        changes.set_mark(path.plies[index], rng.choice(["", "", *changes.MARKS]))
    return record


@pytest.mark.parametrize("seed", range(15))
def test_promoting_loses_no_move_and_no_comment_and_is_read_back(seed):
    record = grown(rng := random.Random(seed))
    positions, words = positions_of(record), words_of(record)
    path = rng.choice(lines_of(record)[1:])
    moves = path.moves
    while path.fork is not None:
        path = changes.promote(record, path)
        assert (path.moves, positions_of(record), words_of(record)) == (moves, positions, words)
        assert read_back(record) == record
    assert record.moves == moves and record.final == read_back(record).final


@pytest.mark.parametrize("seed", range(15))
def test_deleting_and_cutting_take_only_what_follows_and_are_read_back(seed):
    record = grown(rng := random.Random(seed))
    path = rng.choice(lines_of(record)[1:])
    doomed = path.branches[-1].variation
    others = [line.moves for line in lines_of(record) if all(each is not doomed for each, _ in line.branches)]
    changes.delete_variation(record, path)
    assert [line.moves for line in lines_of(record)] == others and read_back(record) == record

    path = rng.choice(lines_of(record))
    kept = path.moves[: (cursor := rng.randint(0, len(path.moves)))]
    elsewhere = {moves for moves in positions_of(record) if list(moves[:cursor]) != kept}
    assert changes.cut(record, path, cursor).moves == kept
    assert elsewhere <= positions_of(record) and read_back(record) == record
    assert record.final == read_back(record).final


def test_the_old_line_becomes_the_first_variation():
    record = read("1. 11-15 {Old} (1. 10-14) ({Or} 1. 9-13! {new} (1. 12-16) 22-18) 23-19 *")
    changes.promote(record, lines_of(record)[2])
    assert moves_of(record) == "1. 9-13! {Or new} (1. 11-15 {Old} 23-19) (1. 10-14) (1. 12-16) 22-18 *"


def test_a_faulty_game_is_mended_by_playing_on_and_promoting():
    record = read('[Result "1-0"] 1. 11-15 23-19 2. 15-20 22-17 *')
    move = GAME.parse_move(record.final, "8-11")
    changes.promote(record, lines_of(record)[0].playing(2, move, keep_main_line=True))
    assert moves_of(record) == "1. 11-15 23-19 {Not played: 2. 15-20 22-17} 2. 8-11 *"
    assert (record.fault, record.result) == (None, "1-0")


def test_a_result_on_the_board_comes_and_goes_with_its_moves():
    record = read('[FEN "W:W26,32:B13"] [Result "1/2-1/2"] 1. 32-28 (1. 26-22 13-17 2. 22x13) *')
    path = changes.promote(record, lines_of(record)[1])
    assert record.result == "0-1"
    changes.cut(record, path, 2)
    assert record.result == "*"


def test_a_mark_replaces_one_that_was_written_as_a_number():
    record = read("1. 11-15 $2 $14 *")
    assert changes.mark_of(record.plies[0]) == "?"
    changes.set_mark(record.plies[0], "!")
    assert moves_of(record) == "1. 11-15! $14 *"


@settings(max_examples=80)
@given(AWKWARD | st.text())
def test_text_is_refused_or_comes_back_word_for_word(text):
    record = read("1. 11-15 23-19 *")
    try:
        changes.set_tag(record, "Event", text)
        record.comment = record.plies[0].comment = changes.checked_comment(text)
    except GameError:
        assert "}" in text or not "".join(text.split()).isprintable()
    else:
        assert record.comment.split() == record.tags.get("Event", "").split() == text.split()
    assert read_back(record) == record


@pytest.mark.parametrize(
    "name, text, expected",
    [
        ("result", "2:0", {"Result": "1-0"}),
        ("Result", "", {"Result": "*"}),
        ("ROUND", "3", {"Round": "3"}),
        ("whiteelo", "2100", {"WhiteElo": "2100"}),
        ("black", "Иванов", {"Black": "Иванов"}),
    ],
)
def test_a_tag_is_kept_as_a_file_will_have_it(name, text, expected):
    record = read('[Black "Ash"] [Result "0-1"] 1. 11-15 *')
    changes.set_tag(record, name, text)
    assert record.tags == {"Black": "Ash", "Result": "0-1"} | expected == read_back(record).tags


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("Result", "3-1", "is not a result"),
        ("Time control", "5", "one word"),
        ("Турнир", "5", "Latin letters"),
        ("fen", "W:W22:B9", "cannot be typed"),
        ("Red", "Ash", "read as Black"),
        ("Variant", "Italian", "could not be read again"),
    ],
)
def test_a_tag_that_would_not_come_back_is_refused(name, text, cause):
    record = read("1. 11-15 *")
    with pytest.raises(GameError, match=cause):
        changes.set_tag(record, name, text)
    assert record.tags == {"Result": "*"}
