from functools import cache, reduce

import pytest

from engines.checkers import rules
from engines.checkers.engine.tablebase import probe
from engines.checkers.engine.tablebase_files import USUAL_PIECES
from engines.checkers.state import VARIANTS, piece_count
from engines.checkers.study.analyst import Analyst
from engines.checkers.study.judging import Attempt
from engines.checkers.study.problems import lessons
from tests.engines.checkers.boards import GAME, moves_of

pytestmark = pytest.mark.usefixtures("tables")
each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)

# The tests walk the same lines, and a search within a limit of states always gives the same answer.
ANALYST = Analyst()
ANALYST.lines = cache(ANALYST.lines)


def test_the_course_has_a_dozen_different_positions_of_both_variants():
    assert len({lesson.start for lesson in lessons()}) == len(lessons()) >= 12
    assert {lesson.start.variant for lesson in lessons()} == set(VARIANTS)


@each_lesson
def test_the_tables_prove_the_result_within_the_draw_rules(lesson):
    """A search announces a win only if every line ends in the tables before any draw rule."""
    line = ANALYST.best_line(lesson.start)
    assert lesson.start.auto_draw and line.verdict == lesson.goal
    if piece_count(lesson.start) <= USUAL_PIECES:
        assert probe(lesson.start)[:2] == (lesson.goal, line.plies)


@each_lesson
def test_best_play_by_both_sides_ends_with_that_result_and_in_that_time(lesson):
    answer = Attempt(lesson.problem(lesson.start.turn)).answer(ANALYST)
    end = reduce(rules.play, answer, lesson.start)
    if lesson.goal == "win":
        assert rules.outcome(end).winner == lesson.start.turn
        assert len(answer) == ANALYST.best_line(lesson.start).plies
    else:
        assert probe(end).verdict == "draw"


@each_lesson
@pytest.mark.parametrize("swapped", [False, True])
def test_the_hints_finish_it_from_either_side(lesson, swapped):
    attempt, verdict = Attempt(lesson.problem(lesson.start.turn ^ swapped)), "right"
    while verdict == "right" and not rules.outcome(attempt.state):
        move = attempt.best_move(ANALYST)
        if attempt.state.turn == attempt.problem.solver:
            verdict = attempt.judge(move, ANALYST).verdict
        attempt = attempt.after(move)
    assert verdict == "solved" or (verdict == "right" and attempt.problem.goal != "win")


@each_lesson
def test_there_is_a_way_to_go_wrong_at_once(lesson):
    attempt = Attempt(lesson.problem(lesson.start.turn))
    assert any(attempt.judge(move, ANALYST).verdict == "wrong" for move in rules.moves(lesson.start))


def test_the_last_lesson_arises_from_the_classic_second_position():
    start = GAME.parse("B:W12,13,K8:B3,6,K1")
    line = """1-5 8-11 5-9 11-15 9-14 15-11 14-18 11-16 18-15 16-20 15-11 20-24 3-7 24-19 7-10 19-23 10-15
    23-27 15-19 27-32 19-24 32-28 24-27 28-24 27-32 24-28 32-27 28-32 27-24 32-28 24-19 28-32 19-15 32-28
    15-10 28-24 10-14 24-27 6-10 27-24 10-15 24-28 15-19 28-32 19-24 32-28 24-27 28-32 27-31 32-28 31-27
    28-32 27-23 32-28 23-18 28-32 18-15 32-27 15-10 27-23 10-6 23-19"""
    reached, lesson = reduce(rules.play, moves_of(start, line), start), lessons()[-1].start
    assert (reached.placement, reached.turn) == (lesson.placement, lesson.turn)
