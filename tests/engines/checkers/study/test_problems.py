from dataclasses import replace

import pytest

from engines.checkers import pdn
from engines.checkers.state import VARIANTS
from engines.checkers.study.analyst import Analyst, has_won_material
from engines.checkers.study.judging import Attempt
from engines.checkers.study.problems import GRADES, problems_from, shipped_problems
from engines.core import Limits, UnreadableError
from tests.engines.checkers.boards import GAME, moves_of

pytestmark = pytest.mark.usefixtures("tables")

TWO_FOR_ONE = '[FEN "W:W23,26,30:B14,16,21"]'


def quick():
    return Analyst(Limits(depth=9))


def problem(text):
    return problems_from(pdn.read_text(text))[0]


def judge(attempt, text):
    return attempt.judge(GAME.parse_move(attempt.state, text), quick())


def solve(attempt, analyst):
    """Follows the hints to the end, and returns the verdicts on the way."""
    verdicts = []
    while True:
        move = attempt.best_move(analyst)
        verdicts.append(attempt.judge(move, analyst).verdict)
        attempt = attempt.after(move)
        if verdicts[-1] not in ("right", "unproven"):
            return verdicts, attempt
        attempt = attempt.after(attempt.best_move(analyst))


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_shipped_problem_is_a_graded_sacrifice_that_wins_material(variant):
    problems = shipped_problems(variant)
    idle = Analyst()
    idle.stop()  # the solution needs no search
    assert len({shipped.start for shipped in problems}) == len(problems) >= 100
    assert [shipped.grade for shipped in problems] == sorted((p.grade for p in problems), key=GRADES.index)
    assert {shipped.grade for shipped in problems} == set(GRADES)
    for shipped in problems:
        verdicts, done = solve(Attempt(shipped), idle)
        assert (shipped.start.variant, shipped.goal, verdicts[-1]) == (variant, "win", "solved")
        assert not shipped.solution[0].captured and shipped.solution[1].captured
        assert has_won_material(shipped.start, done.state, shipped.solver)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_engine_finds_the_key_of_shipped_problems(variant):
    for shipped in shipped_problems(variant)[::35]:
        assert Analyst(Limits(states=300_000)).best_line(shipped.start).moves[0] == shipped.solution[0]


def test_a_wrong_try_is_told_with_its_refutation():
    attempt = Attempt(problem(TWO_FOR_ONE + "23-18 14x23 26x12"))
    wrong = judge(attempt, "30-25")
    assert wrong.verdict == "wrong"
    assert wrong.refutation[0] in GAME.moves(attempt.after(*moves_of(attempt.state, "30-25")).state)


def test_a_position_without_moves_is_solved_and_defended_by_the_engine():
    attempt = Attempt(problem(TWO_FOR_ONE))
    assert (attempt.problem.task, attempt.problem.solution) == ("White to play and win", ())
    assert judge(attempt, "30-25").verdict == "wrong"
    assert solve(attempt, quick())[0] == ["right", "solved"]


def test_another_promising_move_stands_unless_the_key_is_known_to_be_the_only_one():
    easy = problem('[FEN "W:W21-32:B1-8"] 22-18 5-9 24-19')
    assert judge(Attempt(easy), "23-19").verdict == "unproven"
    assert judge(Attempt(replace(easy, has_one_key=True)), "23-19").verdict == "wrong"


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_shipped_solution_ends_where_the_tables_deny_the_win(variant):
    for shipped in shipped_problems(variant):
        end = Attempt(shipped, shipped.solution).state
        assert Analyst(Limits(depth=4)).best_line(end).verdict in (None, "loss")


def test_a_draw_is_shown_by_holding_it():
    attempt = Attempt(problem('[FEN "W:WK32:BK1"] 1/2-1/2'))
    assert attempt.problem.task == "White to play and draw"
    assert solve(attempt, quick())[0][-1] == "solved"


def test_the_result_may_give_the_win_to_the_side_that_does_not_start():
    assert problem('[FEN "B:W20,24:B11"] 0-1').task == "Black to play, White to win"


def test_a_file_of_whole_games_is_no_problem_set():
    with pytest.raises(UnreadableError, match="no game starts from a set-up position"):
        problem('1. 11-15 * [FEN "W::."] * [FEN "W:W1:B12"] *')
