"""PDN as people and other programs write it."""

import pytest

from engines.checkers import pdn
from tests.engines.checkers.boards import GAME

OPENING = "11-15 23-19 8-11 22-17"


def only(text):
    (record,) = pdn.read_text(text)
    return record


def line(record):
    return " ".join(GAME.format_line(record.start, record.moves))


@pytest.mark.parametrize(
    "body",
    [
        "1. 11-15 23-19 Anna led the match 1-0 here 2. 8-11 22-17 0-1",
        "11-15 23-19 Anna led 1-0, then 1-1 here 8-11 22-17 0-1",
        "1. 11-15 23-19 the match stood at 2-0\n2. 8-11 22-17 0:1",
        "Anna led 1-0 before this game. 1. 11-15 23-19 2. 8-11 22-17 0-2",
        "1. 11-15 23-19 she led 3-2 here 2. 8-11 22-17 and won by 4-2 0-1",
        "1. 11-15 23-19 wins 60 % of games 2. 8-11 22-17 0-1",
        "1. 11-15 23-19 % the old way\n% 2. 9-14\n2. 8-11 22-17 0-1",
        "1. 11‑15 23‐19 2. 8−11 22\x1e17 0–1",
        "1. 1115 2319 2. 811 2217 0-1",
        "1. 11 15 23-19 2. 8 11 22-17 0-1",
        "1115 2319 0811 2217 0-1",
        "1. 11-15 2319 2. 8-11 22-17 played in 1915 0-1",
        "11-15 23-19 8-11 (Earlier, 9-14 was tried; 8-11 is older.) 22-17 (see 9-14) 0-1",
        "11-15 23-19 8-11 (9-14 was tried by the club, and 8-11 is older) 22-17 0-1",
    ],
)
def test_prose_and_spelling_do_not_disturb_the_moves(body):
    record = only(f'[White "Anna"]\n{body}')
    assert (line(record), record.result, record.fault, record.warnings) == (OPENING, "0-1", None, ())
    assert not any(ply.variations for ply in record.plies)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("1. 11-15 23-19 better is 9-14 22-17 2. 8-11 22-17 *", "better is 9-14 22-17"),
        ("1. 11-15 23-19 % or 2. 9-14\n2. 8-11 22-17 *", "% or 2. 9-14"),
        ("1. 11-15 23-19 2. 8-11 22-17 and not 24-20 *", "and not 24-20"),
        ("1. 11-15 23-19 2. 8-11 22-17 1-0 Here 9-13 draws.", "Here 9-13 draws."),
        ("1. 11-15 23-19 2. 8-11 22-17 4 8 17 13 *", "4 8 17 13"),
        ("(1. 9-13) 1. 11-15 23-19 2. 8-11 22-17 *", "(1. 9-13)"),
        ('The 11-15 openings\n\n[Event "x"] 1. 11-15 23-19 2. 8-11 22-17 *', "The 11-15 openings"),
        ('[Result "1+ - 1-"] 1. 11-15 23-19 2. 8-11 22-17 *', '[ResultText "1+ - 1-"]'),
    ],
)
def test_what_is_not_played_is_kept_with_a_warning(text, kept):
    record = only(text)
    assert (line(record), record.fault, len(record.warnings)) == (OPENING, None, 1)
    assert kept in " ".join(pdn.write_text([record]).split())


@pytest.mark.parametrize("move", ["8->11", "8/11", "8в€’11", "899", "8111520"])
def test_a_move_that_cannot_be_read_is_a_fault(move):
    record = only(f"1. 11-15 23-19 2. {move} 22-17 *")
    assert record.fault.move == f"2. {move}"
    assert record.plies[1].comment == f"Not played: 2. {move} 22-17"


@pytest.mark.parametrize(
    "second",
    [
        "0-1\n\n11-16 24-20 White wins 0-1",
        "White wins 0-1 on time.\n11-16 24-20 1-0",
        "0-1\nGame two\n11-16 24-20 and White won",
        "\n1. 11-16 24-20",
    ],
)
def test_a_game_without_tags_is_not_lost(second):
    records = pdn.read_text(f'[White "Anna"]\n1. 11-15 23-19 {second}')
    assert list(map(line, records)) == ["11-15 23-19", "11-16 24-20"]


@pytest.mark.parametrize(
    ("written", "result"),
    [("1:0", "1-0"), ("0 : 2", "0-1"), ("1/2:1/2", "1/2-1/2"), ("1:1", "1/2-1/2"), ("0.5-0.5", "1/2-1/2")],
)
def test_results_may_have_a_colon(written, result):
    tagged, ended = pdn.read_text(f'[Result "{written}"] 1. c3-d4 * 1. c3-d4 f6-g5 {written}')
    assert (tagged.result, ended.result, ended.fault) == (result, result, None)


def test_playstrategy_writes_english_from_the_other_end_and_jumps_hop_by_hop():
    tags = '[P1 "Anna"] [P2 "Boris"] [Result "1-0"] [Variant "American/English"] '
    record = only(tags + "1. c3-d4 h6-g5 2. g3-f4 d6-e5 3. f4xd6 c7xe5 {[%clk 0:01:00]} 4. e5xc3 b2xd4 1-0")
    assert (line(record), record.fault) == ("11-15 21-17 9-14 23-18 14x23 27x11 8x15", None)
    assert (record.black, record.white, GAME.sides[record.winner]) == ("Anna", "Boris", "Black")
    assert only(pdn.write_text([record])) == record
    assert GAME.format(only(tags + '[FEN "W:Wa1:BKh8"] *').final) == "B:WK29:B4"


@pytest.mark.parametrize(
    ("tags", "variant", "white", "black"),
    [
        ('[P1 "A"] [P2 "B"] [Variant "Russian"]', "russian", "A", "B"),
        ('[Red "A"] [White "B"] [Variant "English draughts"]', "english", "B", "A"),
        ('[Black "A"] [RED "B"] [Variant "Standard"]', "english", "B", "A"),
        ('[GameType "21"] [Variant "Old Fourteenth"]', "english", "", ""),
    ],
)
def test_tags_name_the_rules_and_the_players(tags, variant, white, black):
    record = only(tags)
    assert (record.variant, record.white, record.black) == (variant, white, black)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[Variant "Brazilian"] 1. c3-d4', "'Brazilian' is not supported"),
        ('[Variant "Russian giveaway"] [GameType "25"] 1. c3-d4', "'Russian giveaway' is not supported"),
        ('[Variant "Dameo"] 1. c3-d4', "'Dameo' is not supported"),
        ("1. 22-18 10-14 2. 27-22", "seems to follow other rules"),
    ],
)
def test_other_rules_are_not_played_as_ours(text, cause):
    assert only(text).setup is None and cause in only(text).fault.cause


@pytest.mark.parametrize(
    ("text", "final"),
    [
        ('[GameType "21"] /FEN "W:W22:B9"/ 1. 22-18 *', "B:W18:B9"),
        ('/FEN "W:W22:B9"/ 1. 22-18 *', "B:W18:B9"),
        ('[FEN "?:W22:B9"] 1. 22-18 *', "B:W18:B9"),
        ('[FEN "?:W22:B9"] 1. 9-13 *', "W:W22:B13"),
        ('[GameType "21,W,8,8,N1,0"] [FEN "W:W9:B22"] 1. 9-13 *', "W:W22:B13"),
    ],
)
def test_the_set_ups_of_pdn_3(text, final):
    record = only(text)
    assert (GAME.format(record.final), record.fault, record.warnings) == (final, None, ())


def test_an_unknown_side_to_move_is_not_guessed_in_silence():
    assert "whose move" in only('[FEN "?:W22:B9"] *').warnings[0].cause


@pytest.mark.parametrize(
    ("game_type", "moves", "winner"),
    [
        ("21,W,8,8,N1,0", "11-15 22-18", "White"),
        ("21,W,8,8,N2,0", "22-18 11-15", "White"),
        ("25,B,8,8,A0,0", "c3-d4 f6-g5", "Black"),
        ("25,B,8,8,A0,0", "f6-g5 c3-d4", "Black"),
    ],
)
def test_a_game_type_may_have_its_own_start_colour(game_type, moves, winner):
    record = only(f'[White "White"] [Black "Black"] [GameType "{game_type}"] {moves} 1-0')
    assert (line(record), record.fault) == (moves, None)
    assert record.winner == record.start.turn and (record.white, record.black)[record.winner] == winner
    assert only(pdn.write_text([record])) == record


@pytest.mark.parametrize(
    "score",
    [
        "1 11-15 23-19 2 8-11 22-17",
        "1) 11-15 23-19 2) 8-11 22-17",
        "1)11-15 23-19\n2)8-11 22-17",
        "1: 11-15 23-19 2: 8-11 22-17",
        "01 11-15 23-19 02 8-11 22-17",
        "  1\t11-15\t23-19\n  2\t8-11\t22-17",
    ],
)
def test_untagged_scores_need_no_dot_after_their_numbers(score):
    records = pdn.read_text(f"{score}\n{score}")
    assert [(line(each), each.fault, each.warnings) for each in records] == [(OPENING, None, ())] * 2


def test_a_russian_score_needs_no_dots_and_a_number_in_prose_is_none():
    assert line(only("1) c3-d4 f6-g5 2) b2-c3")) == "c3-d4 f6-g5 b2-c3"
    record = only("1. 11-15 23-19 (see note 1) 8-11 22-17")
    assert (line(record), record.plies[1].comment) == (OPENING, "(see note 1)")


@pytest.mark.parametrize("unknown", ["?", "", "-", " ? "])
def test_an_unknown_position_is_the_usual_start(unknown):
    record = only(f'[SetUp "?"]\n[FEN "{unknown}"]\n{OPENING} *')
    assert (line(record), record.fault, record.warnings) == (OPENING, None, ())
