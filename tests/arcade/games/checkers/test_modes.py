"""Checkers' modes, with no screen."""

from arcade.games.checkers.editor import CheckersEditor
from arcade.games.checkers.playing.game import CheckersGame
from arcade.games.checkers.practice.modes import Problems
from arcade.games.checkers.requests import Study
from arcade.games.checkers.studying.review import ReviewMode
from arcade.games.checkers.studying.study import StudyMode
from engines.checkers import pdn
from engines.checkers.state import BLACK, WHITE, Piece
from tests.headless import refereeing


def study_of(text):
    return Study(pdn.read_text(text)[0])


async def test_a_game_is_won_and_recorded():
    async with refereeing(CheckersGame, "W:W26,32:B13") as referee:
        referee.type("26-22")
        await referee.rest()
        referee.type("22x13")
        (saved,) = referee.rows
        assert (saved.result, saved.level, saved.assisted) == ("win", "English set-up, Casual", False)


async def test_a_problem_takes_back_a_wrong_try_and_is_then_solved():
    async with refereeing(Problems) as referee:
        mode, solution = referee.mode, referee.mode.problem.solution
        referee.attempt(next(move for move in mode.game.moves(mode.state) if move != solution[0]))
        await referee.rest()
        assert (referee.playthrough.moves, mode.wrong_tries) == ([], 1)
        for move in solution[::2]:
            referee.attempt(move)
            await referee.rest()
        assert [(saved.result, saved.assisted) for saved in referee.rows] == [("win", False)]
        mode.action_new_game()
        assert referee.mode.problem != mode.problem


async def test_a_study_plays_out_the_best_line_as_a_variation():
    async with refereeing(StudyMode, launch=study_of('[FEN "W:W26,32:B13"] 1. 32-28 *')) as referee:
        referee.mode.action_solve()
        await referee.rest()
        assert referee.playthrough.outcome and referee.rows == []
        assert "1. 32-28 (1. 26-22 13-17 2. 22x13)" in pdn.write_text([referee.mode.scoresheet.as_pdn()])


async def test_a_review_goes_to_its_end_and_marks_the_blunder():
    launch = study_of("1. 11-15 22-17 2. 8-11 17-13 3. 15-19 24x8 *")
    async with refereeing(ReviewMode, launch=launch, review="quick") as referee:
        await referee.rest()
        assert referee.mode.findings.complete
        assert "15-19??" in pdn.write_text([referee.mode.scoresheet.as_pdn()])


async def test_a_board_is_set_up_with_undo_and_is_never_stored():
    async with refereeing(CheckersEditor) as referee:
        mode = referee.mode
        mode.action_clear()
        assert mode.refusal() == "The board is empty."
        for square, side in ((21, WHITE), (4, BLACK), (5, BLACK)):
            mode.place(square, Piece(side, False))
        mode.action_version(-1)
        assert (mode.game.format(mode.state), mode.refusal(), referee.rows) == ("B:W22:B5", None, [])
