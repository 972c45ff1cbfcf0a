from dataclasses import replace

import pytest

from engines.checkers import pdn, rules
from engines.checkers.engine.tablebase import probe
from engines.checkers.study.analyst import Analyst
from engines.checkers.study.judging import Attempt, checked
from engines.checkers.study.problems import Problem, problems_from
from engines.core import Limits
from tests.engines.checkers.boards import GAME, moves_of

pytestmark = pytest.mark.usefixtures("tables")

SECOND_POSITION = '[FEN "B:W12,13,K8:B3,6,K1"] 1-0'
FIRST_POSITION = '[FEN "W:WK19,K23:B12,K28"] 0-1'


def quick(**options):
    return Analyst(Limits(states=20_000), **options)


def attempt_at(text, played=""):
    problem = problems_from(pdn.read_text(text))[0]
    return Attempt(problem, tuple(moves_of(problem.start, played)))


def judge(attempt, text, **options):
    return attempt.judge(GAME.parse_move(attempt.state, text), quick(**options))


def test_a_try_that_leads_into_a_drawn_ending_is_wrong():
    judgement = judge(attempt_at(SECOND_POSITION), "6-9")
    assert (judgement.verdict, judgement.reason) == ("wrong", "That leaves a proven draw.")


def test_once_the_goal_has_gone_even_the_only_move_is_not_praised():
    judgement = judge(attempt_at(SECOND_POSITION, "6-9 13x6"), "1x10")
    assert (judgement.verdict, judgement.reason) == (
        "failed",
        "The win had already gone: this was a proven draw.",
    )


@pytest.mark.parametrize(("move", "tables"), [("1-5", True), ("6-9", False)])
def test_where_nothing_can_judge_the_verdict_says_so(move, tables):
    judgement = judge(attempt_at(SECOND_POSITION), move, tables=tables)
    assert judgement.verdict == "unproven" and "can tell" in judgement.reason


@pytest.mark.parametrize(
    "text", [FIRST_POSITION, '[FEN "B:WK19,K23:B12,K28"] 1/2-1/2', '[FEN "W:WKc1:Bf6,h6"] *']
)
def test_within_the_tables_a_move_is_right_exactly_when_it_keeps_the_goal(text):
    attempt = attempt_at(text)
    kept = "loss" if attempt.problem.goal == "win" else "draw"
    verdicts = {
        (probe(attempt.after(move).state).verdict == kept, attempt.judge(move, quick()).verdict)
        for move in rules.moves(attempt.state)
    }
    assert verdicts == {(True, "right"), (False, "wrong")}


def test_a_slower_win_stands_until_a_draw_rule_would_come_first():
    fresh = attempt_at('[FEN "W:WKa1,Kc1,Ke1:BKf8"] *')
    late = Attempt(replace(fresh.problem, start=replace(fresh.state, hunt_plies=11)))
    assert judge(fresh, "a1-h8").reason.startswith("You still win")
    assert (judge(late, "a1-h8").verdict, judge(late, "c1-e3").verdict) == ("wrong", "right")


@pytest.mark.parametrize(
    ("text", "goal", "caveat"),
    [
        (FIRST_POSITION, "win", ""),
        ('[FEN "B:WK19,K23:B12,K28"] 0-1', "draw", "The task was to win, but this is a proven draw."),
        ('[FEN "B:WK19,K23:BK32"] 1/2-1/2', "hold out", "a proven win for White"),
        ('[FEN "W:WK19,K23:BK32"] 1/2-1/2', "draw", "a proven win for White"),
        ('[FEN "W:WK23:BK3"] 23-27 3-7 0-1', "win", "solution is not used: it leads to a proven draw"),
    ],
)
def test_a_files_goal_and_solution_are_checked(text, goal, caveat):
    problem = checked(attempt_at(text).problem, quick())
    assert (problem.goal, problem.solution, bool(problem.caveat)) == (goal, (), bool(caveat))
    assert caveat in problem.caveat


def test_a_files_move_that_is_refuted_is_neither_praised_nor_hinted():
    attempt = attempt_at('[FEN "B:W12,13,K8:B3,6,K1"] 6-9 13x6 1x10 1-0')
    assert judge(attempt, "6-9").reason == "The file gives it, but it leaves a proven draw."
    assert attempt.best_move(quick()) != attempt.problem.solution[0]


def test_in_the_tables_the_defence_is_the_longest_whatever_the_file_gives():
    attempt = attempt_at('[FEN "B:WK19,K27:B12,K28"] 12-16 19x12 0-1')
    reply = attempt.best_move(quick())
    assert reply != attempt.problem.solution[0]
    assert probe(attempt.after(reply).state).plies == probe(attempt.state).plies - 1


def test_in_a_drawn_position_the_engine_sets_a_trap():
    attempt = attempt_at('[FEN "B:WK23:BK7"] 1/2-1/2', "7-10")
    state = attempt.after(attempt.best_move(quick())).state

    def losing_replies(state):
        return sum(probe(rules.advance(state, reply)).verdict == "win" for reply in rules.moves(state))

    sound = [
        after
        for move in rules.moves(attempt.state)
        if probe(after := attempt.after(move).state).plies is None
    ]
    assert state in sound and losing_replies(state) == max(map(losing_replies, sound)) > 0


def test_a_lost_game_must_be_made_to_last():
    start = GAME.parse("B:WK19,K27:B12,K28")
    attempt = Attempt(Problem("", start, start.turn, "hold out"))
    assert [judge(attempt, move).verdict for move in ("28-32", "12-16")] == ["right", "wrong"]


def test_any_move_about_as_good_as_the_best_is_an_improvement():
    start = GAME.parse("B:WK23:BK7")
    attempt = Attempt(Problem("", start, start.turn, "improve"))
    assert [judge(attempt, move).verdict for move in ("7-10", "7-2", "7-11")] == [
        "solved",
        "solved",
        "wrong",
    ]
