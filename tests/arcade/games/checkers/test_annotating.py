"""Changing a studied game, with no screen."""

import pytest

from arcade.drawing import Theme
from arcade.games.checkers.commands import read_pasted
from arcade.games.checkers.requests import Study
from arcade.games.checkers.studying.annotation import Annotation
from arcade.games.checkers.studying.panels import rows_of
from arcade.games.checkers.studying.review import ReviewMode
from arcade.games.checkers.studying.study import StudyMode
from engines.checkers import Checkers, pdn
from engines.core import GameError
from tests.headless import refereeing

GAME = '[Result "1-0"] 1. 11-15 23-19 (1... 22-18 2. 15x22 25x18 (2... 26x17?)) 2. 8-11 {Usual} 22-17 *'
BLUNDER = "1. 11-15 22-17 2. 8-11 17-13 3. 15-19 24x8 *"


def studying(text, mode=StudyMode, **how):
    return refereeing(mode, launch=Study(pdn.read_text(text)[0], **how), review="quick")


def moves_of(mode):
    return " ".join(pdn.write_text([mode.scoresheet.as_pdn()]).partition("\n\n")[2].split())


def comment(mode, text):
    ply = mode.path.plies[mode.playthrough.cursor - 1]
    mode.write("the comment", lambda: setattr(ply, "comment", text))


async def test_a_variation_is_promoted_level_by_level_and_all_is_undone_and_redone():
    async with studying(GAME) as referee:
        mode, original = referee.mode, moves_of(referee.mode)
        referee.type("11-15", "22-18", "15x22", "26x17")
        assert not mode.is_edited
        mode.action_promote()
        mode.action_promote()
        promoted = "1. 11-15 22-18 (1... 23-19 2. 8-11 {Usual} 22-17) 2. 15x22 26x17? (2... 25x18) *"
        assert moves_of(mode) == promoted and mode.is_edited and "still 1-0" in referee.remark[0]
        with pytest.raises(GameError, match="main line already"):
            mode.action_promote()
        mode.action_rewind()
        mode.action_undo()
        mode.action_undo()
        assert moves_of(mode) == original and not mode.is_edited
        assert referee.playthrough.texts[: referee.playthrough.cursor] == ["11-15", "22-18", "15x22", "26x17"]
        mode.action_redo()
        mode.action_redo()
        assert moves_of(mode) == promoted


async def test_after_a_cut_new_moves_go_on_with_the_game_itself():
    async with studying(GAME) as referee:
        referee.type("11-15", "22-18", "15x22")
        referee.mode.delete_variation()
        assert referee.playthrough.texts[: referee.playthrough.cursor] == ["11-15", "23-19"]
        referee.mode.cut_line()
        referee.type("9-14")
        assert moves_of(referee.mode) == "1. 11-15 23-19 2. 9-14 *"


async def test_stepping_back_out_of_a_variation_leaves_it():
    async with studying(GAME) as referee:
        referee.type("11-15", "22-18")
        referee.do("step", -1)
        referee.do("step", 1)
        assert referee.playthrough.texts[: referee.playthrough.cursor] == ["11-15", "23-19"]


@pytest.mark.parametrize(
    "work", [lambda referee: comment(referee.mode, "Worth a look"), lambda referee: referee.type("22-18")]
)
async def test_in_a_scratch_analysis_the_engines_moves_are_no_work_but_ones_own_are(work):
    async with studying(GAME, analysing=True) as referee:
        referee.mode.action_analyse()
        referee.mode.make(referee.mode.read_move("9-13"), is_own=False)
        assert not referee.mode.is_edited and not referee.services.store.drafts()
        work(referee)
        assert referee.mode.is_edited and len(referee.services.store.drafts()) == 1


async def test_what_is_changed_while_a_save_is_under_way_is_still_unsaved():
    async with studying(GAME) as referee:
        referee.type("9-13")
        being_saved = referee.mode.scoresheet.as_pdn()
        comment(referee.mode, "Later")
        referee.mode.annotation.note_saved(being_saved)
        assert referee.mode.is_edited
        referee.do("undo")
        assert not referee.mode.is_edited


def test_variations_are_not_nested_deeper_than_a_file_may_have_them():
    annotation = Annotation(pdn.read_text("1. 11-15 " + "(1. 9-13 " * 64 + "22-18" + ")" * 64)[0])
    *_, annotation.path = annotation.path.with_variations()
    after = Checkers().play(annotation.record.start, annotation.path.moves[0])
    with pytest.raises(GameError, match="at most 64 deep"):
        annotation.play([Checkers().parse_move(after, "24-20")], 1)
    assert annotation.is_saved


async def test_a_review_keeps_what_is_written_during_it_and_adds_nothing_twice():
    async with studying(BLUNDER, ReviewMode) as referee:
        mode = referee.mode
        referee.type("9-13")
        comment(mode, "Mine")
        await referee.rest()
        assert referee.playthrough.texts == ["9-13"]
        mode.action_undo()
        mode.action_undo()
        assert "15-19??" in moves_of(mode) and not mode.is_edited
        mode.action_redo()
        mode.action_redo()
        mode.go_to_main_line(5)
        mode.action_branch()
        comment(mode, "I saw this")
        before = moves_of(mode)
        mode.action_review()
        await referee.rest()
        assert moves_of(mode) == before and "{Mine}" in before and mode.is_edited


async def test_a_second_review_withdraws_the_first_ones_notes_and_no_others():
    async with studying(
        BLUNDER.replace("15-19", "15-19 {Oh} (3. 4-8 24-20 4. 12-16)"), ReviewMode
    ) as referee:
        before = moves_of(referee.mode)
        await referee.rest()
        assert "15-19?? {Oh Blunder" in moves_of(referee.mode)
        referee.mode.action_review()
        assert moves_of(referee.mode) == before and not referee.mode.is_edited


async def test_findings_hold_only_up_to_a_change_in_the_main_line():
    async with studying(BLUNDER, ReviewMode) as referee:
        mode = referee.mode
        await referee.rest()
        mode.go_to_main_line(5)
        mode.action_branch()
        mode.action_promote()
        assert mode.is_outdated and (len(mode.findings.scores), mode.mistake, mode.score) == (5, None, None)
        mode.action_undo()
        assert mode.findings.complete and mode.mistake.ply == 4
        mode.action_redo()
        mode.action_review()
        await referee.rest()
        assert len(mode.findings.scores) == len(mode.game_record.plies) + 1 and "(3. 15-19??" in moves_of(
            mode
        )


@pytest.mark.parametrize(
    "text, rows",
    [
        (
            GAME,
            ["1. 11-15 23-19", "├ 1... 22-18 2. 15x22", "│ 25x18", "│ ├ 2... 26x17?", "2. 8-11¶ 22-17"],
        ),
        ("{Hm} 1. 11-15 $1 (1. 9-13) 23-19 {[%clk 0:03:00]} *", ["¶1. 11-15!", "├ 1. 9-13", "1... 23-19"]),
        ('[FEN "B:Wc3:Bf6"] 1... f6-g5 2. c3-d4 g5-h4 *', ["1... f6-g5", "2. c3-d4 g5-h4"]),
    ],
)
def test_the_list_of_moves_nests_numbers_and_wraps(text, rows):
    laid_out = rows_of(pdn.read_text(text)[0], 22, Theme())
    assert [row.margin + " ".join(move.text.plain for move in row.entries) for row in laid_out] == rows


@pytest.mark.parametrize("text", ["W:W22:B9", ' [FEN "W:W22:B9"]\r\n'])
def test_a_pasted_position_is_a_position(text):
    assert read_pasted(text) == Checkers().parse("W:W22:B9")


@pytest.mark.parametrize("text", [GAME, GAME.replace(" ", "\r"), '[FEN "W:W22:B9"]\n1. 22-18', "11-15 23-19"])
def test_a_pasted_game_is_a_game(text):
    assert read_pasted(text).plies and read_pasted(text) == pdn.read_text(text)[0]


@pytest.mark.parametrize(
    "text, cause",
    [
        (f"{GAME}\n{GAME}", "that is 2 games"),
        ("1. 11-15 23-19\n2. 15-20 *", "fault at line 2, move 2. 15-20"),
        ("B:W21-32:B1-12,40", "not a playing square"),
        ("good morning", "no position"),
        (GAME * 2000, "at most 100,000 characters"),
    ],
    ids=["several", "faulty", "position", "prose", "long"],
)
def test_a_bad_paste_names_its_cause(text, cause):
    with pytest.raises(GameError, match=cause):
        read_pasted(text)
