"""Which problems there are, which are solved, and which comes next."""

from collections.abc import Sequence
from datetime import date
from functools import cache

from engines.checkers.notation import format_position
from engines.checkers.state import Variant
from engines.checkers.study.problems import Problem, shipped_problems
from engines.core.seeded_random import SeededRandom, daily_seed

_DAILY_POOL = 100  # English problems; any added after these must not change a past day's puzzle

shipped = cache(shipped_problems)


class ProblemSet:
    """A problem is known by its FEN, so `solved` is a set of those."""

    def __init__(self, title: str, problems: Sequence[Problem]) -> None:
        self.title = title
        self.problems = problems
        self._positions = [format_position(problem.start) for problem in problems]

    def ticks(self, solved: set[str]) -> list[bool]:
        return [position in solved for position in self._positions]

    def following(self, current: Problem | None, solved: set[str]) -> Problem:
        """The next problem that is not solved yet, or else simply the next."""
        after = next((place for place, problem in enumerate(self.problems, 1) if problem is current), 0)
        ticked = list(zip(self.problems, self.ticks(solved), strict=True))
        ahead = ticked[after:] + ticked[:after]
        return next((problem for problem, is_solved in ahead if not is_solved), ahead[0][0])


@cache
def graded_set(variant: Variant, grade: str) -> ProblemSet:
    problems = [problem for problem in shipped(variant) if problem.grade == grade]
    return ProblemSet(f"{variant.capitalize()} problems", problems)


def daily_problem(day: date) -> Problem:
    pool = shipped("english")[:_DAILY_POOL]
    return pool[SeededRandom(daily_seed(day)).below(len(pool))]
