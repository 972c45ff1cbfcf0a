from engines.checkers import pdn
from engines.checkers.study.analyst import Analyst
from engines.checkers.study.problems import problems_from, shipped_problems
from engines.core import Limits
from tests.engines.checkers.boards import GAME
from tools.checkers.miner import as_records, combination_in, mine


def test_a_combination_is_a_sacrifice_and_not_a_forced_capture_or_a_quiet_position():
    analyst = Analyst(Limits(depth=9), tables=False)
    found = (combination_in(shipped.start, analyst) for shipped in shipped_problems("english"))
    assert next(filter(None, found)).grade == "easy"
    assert combination_in(GAME.parse("W:W22,32:B1,18"), analyst) is None
    assert combination_in(GAME.play(GAME.deal(), GAME.parse_move(GAME.deal(), "11-15")), analyst) is None


def test_the_miner_fills_its_quota_with_problems_that_read_back():
    mined = list(mine("russian", {"easy": 2}, Limits(states=50_000)))
    problems = problems_from(pdn.read_text(pdn.write_text(as_records(mined))))
    assert [(found.grade, found.solver) for found in problems] == [("easy", p.start.turn) for p in problems]
    assert {found.solution for found in problems} == {found.solution for _, found in mined}
    assert len(problems) == 2
