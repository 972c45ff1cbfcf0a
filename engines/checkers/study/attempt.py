"""A person's go at a problem: judging each move, defending, and showing the way."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

from engines.checkers import rules
from engines.checkers.state import SIDES, Move, State
from engines.checkers.study.analyst import Analyst, lead
from engines.checkers.study.problems import Problem

# In hundredths of a man, for the solver: the least score that keeps each goal in hand.
ENOUGH = {"win": 70, "draw": -40}
# Where the engine cannot see the goal itself, a move may be this much worse than its best.
_TOLERANCE = 15
# Off the book, a draw is shown by holding the position for so many plies.
_PLIES_TO_HOLD = 20


@dataclass(frozen=True)
class Judgement:
    """What came of a try. `refutation` is how the defence answers a wrong one."""

    verdict: Literal["wrong", "right", "solved"]
    reason: str
    refutation: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Attempt:
    """A problem and the moves played in it so far, by both sides.

    While they follow the problem's solution no method searches. Off it they do, so call them off the
    UI's thread; they raise StoppedError if the analyst is stopped.
    """

    problem: Problem
    played: tuple[Move, ...] = ()

    @property
    def state(self) -> State:
        return reduce(rules.advance, self.played, self.problem.start)

    def after(self, move: Move) -> "Attempt":
        """Raises IllegalMoveError."""
        rules.play(self.state, move)
        return Attempt(self.problem, (*self.played, move))

    def answer(self, analyst: Analyst) -> tuple[Move, ...]:
        """The best play from here, empty once the game is over. Its first move serves as a hint."""
        return self._rest_of_solution() or analyst.best_line(self.state).moves

    def defence(self, analyst: Analyst) -> Move:
        """The defender's move, for after a try that was "right" or when the defence starts.

        It may end the game, by a draw rule for one, so look at the outcome after playing it.
        """
        rules.require_unfinished(self.state)
        return self.answer(analyst)[0]

    def judge(self, move: Move, analyst: Analyst) -> Judgement:
        """Judge the solver's try. A move off the solution is right if it keeps the goal in hand too."""
        tried = self.after(move)
        rest = tried._rest_of_solution()
        if rest is not None:
            # With one move left it is the defender's, so the solver has nothing more to find.
            return Judgement("right", "That is the move.") if len(rest) > 1 else tried._solved()
        if ending := rules.outcome(tried.state):
            if ending.winner is None and self.problem.goal == "win":
                return Judgement("wrong", f"That draws: {ending.reason}.")
            return tried._solved()
        reply = analyst.best_line(tried.state)
        if not self._is_good_enough(move, -reply.score, analyst):
            return Judgement("wrong", self._what_went_wrong(-reply.score), reply.moves)
        if -reply.score >= ENOUGH[self.problem.goal] and tried._has_shown_the_goal():
            return tried._solved()
        return Judgement("right", "That works too." if self._rest_of_solution() else "Good.")

    def _rest_of_solution(self) -> tuple[Move, ...] | None:
        """None once the play has left the solution."""
        known = self.problem.solution[: len(self.played)]
        on_track = [move.effect for move in known] == [move.effect for move in self.played]
        return self.problem.solution[len(self.played) :] if on_track else None

    def _is_good_enough(self, move: Move, score: int, analyst: Analyst) -> bool:
        if self.problem.has_one_key and not self.played:
            return False
        enough = ENOUGH[self.problem.goal]
        if score >= enough:
            return True
        if self._rest_of_solution():
            return False
        best = analyst.best_line(self.state)
        return best.moves[0].effect == move.effect or (
            best.score < enough and score >= best.score - _TOLERANCE
        )

    def _what_went_wrong(self, score: int) -> str:
        defender = SIDES[1 - self.problem.solver]
        if score <= -ENOUGH["win"]:
            return f"After that, {defender} wins."
        return (
            f"That lets {defender} escape."
            if self.problem.goal == "win"
            else f"That leaves {defender} on top."
        )

    def _has_shown_the_goal(self) -> bool:
        if self.problem.goal == "draw":
            return len(self.played) >= _PLIES_TO_HOLD
        return has_won_material(self.problem.start, self.state, self.problem.solver)

    def _solved(self) -> Judgement:
        side = SIDES[self.problem.solver]
        return Judgement(
            "solved", f"{side} wins." if self.problem.goal == "win" else f"{side} holds the draw."
        )


def has_won_material(start: State, state: State, solver: int) -> bool:
    """Whether the solver, who has just moved, has gained a lead in material and faces no capture."""
    return lead(state, solver) > max(lead(start, solver), 0) and not rules.captures(state)
