"""A person's attempt at a problem: judging each move, defending, and giving hints.

A line with a `verdict` is a proof, by the tablebases or by a search whose lines end in them, and it heeds
the draw rules. One without is only an estimate. Only a proof earns praise, and an estimate says that it
is one.
"""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate
from typing import Literal

from engines.checkers import rules
from engines.checkers.engine import tablebase
from engines.checkers.engine.tablebase_files import MOST_PIECES, USUAL_PIECES
from engines.checkers.state import SIDES, Move, State, piece_count
from engines.checkers.study.analyst import Analyst, fall, has_won_material, score_text
from engines.checkers.study.problems import Goal, Problem
from engines.checkers.study.review import FALLS
from engines.core import Line
from engines.core.search import Verdict

NEAR_THE_TABLES = 6  # pieces: from so few, a deeper search often finds a proof
_PLIES_TO_HOLD = 20  # a draw is shown by holding the position for so long
_OPPOSITE: dict[Verdict | None, Verdict] = {"win": "loss", "draw": "draw", "loss": "win"}
# In hundredths of a man, for the solver: the least score at which the engine expects each goal.
_ENOUGH = {"win": 70, "draw": -40}
_PLIES_OF_GRACE = 4  # by which a move in a lost game may fall short of the longest defence
_KEEP_TO_THE_QUICKEST = "Until the tables reach, keep to the quickest way."


def _in_tables(state: State) -> bool:
    """Whether the tablebases hold the position. Those of four pieces are built whenever they are needed."""
    pieces = piece_count(state)
    return pieces <= USUAL_PIECES or (pieces <= MOST_PIECES and tablebase.is_built(state.variant, pieces))


def _examine(state: State, analyst: Analyst) -> Line[Move]:
    """The best line, searched for longer if that may turn an estimate into a proof."""
    line = analyst.best_line(state)
    if line.verdict or piece_count(state) > NEAR_THE_TABLES:
        return line
    return analyst.best_line(state, deeper=True)


def _value_for(side: int, state: State, analyst: Analyst) -> Line[Move]:
    """The best line, with its score and verdict for `side`, whichever is to move."""
    line = _examine(state, analyst)
    if side == state.turn:
        return line
    return replace(line, score=-line.score, verdict=_OPPOSITE.get(line.verdict))


def _best_move(state: State, analyst: Analyst) -> Move:
    """The quickest win, the longest defence or, in a draw of the tablebases, the most testing move."""
    line = _examine(state, analyst)
    if line.verdict != "draw" or not _in_tables(state) or tablebase.probe(state).verdict != "draw":
        return line.moves[0]
    moves = (line.moves[0], *rules.moves(state))  # the engine's own choice wins a tie
    return max(moves, key=lambda move: _pressure(rules.advance(state, move)))


def _pressure(state: State) -> float:
    """The share of the replies that lose. It is 0 for a repeated position, and -1 if the draw is gone."""
    if tablebase.probe(state).verdict != "draw":
        return -1
    if state.placement in state.history:
        return 0
    replies = [rules.advance(state, reply) for reply in rules.moves(state)]
    return sum(tablebase.probe(after).verdict == "win" for after in replies) / max(len(replies), 1)


def _best_play(state: State, analyst: Analyst) -> tuple[Move, ...]:
    """A proven win to its end, a proven draw for `_PLIES_TO_HOLD`, or else the engine's best line."""
    line = _examine(state, analyst)
    if not line.verdict:
        return line.moves
    is_drawn, moves = line.verdict == "draw", list[Move]()
    while not rules.outcome(state) and not (is_drawn and len(moves) >= _PLIES_TO_HOLD):
        moves.append(_best_move(state, analyst))
        state = rules.advance(state, moves[-1])
    return tuple(moves)


@dataclass(frozen=True)
class Judgement:
    """What came of a try. `refutation` is how the defence answers a wrong one.

    An "unproven" move stands without praise. "failed" means that the goal was gone before it.
    """

    verdict: Literal["wrong", "right", "unproven", "solved", "failed"]
    reason: str
    refutation: tuple[Move, ...] = ()


def _rules_out(line: Line[Move], goal: Goal) -> bool:
    """Whether a line, valued for the solver, proves that a win or a draw cannot be had."""
    return line.verdict == "loss" or (line.verdict == "draw" and goal == "win")


def _proven_result(line: Line[Move], side: int) -> str:
    """Such as `a proven win for Black`, of a line valued for `side`."""
    winner = SIDES[side if line.verdict == "win" else 1 - side]
    return "a proven draw" if line.verdict == "draw" else f"a proven win for {winner}"


def _solved(problem: Problem) -> Judgement:
    side = SIDES[problem.solver]
    return Judgement("solved", f"{side} wins." if problem.goal == "win" else f"{side} holds the draw.")


def _moves(line: Line[Move]) -> int:
    """The winner's moves in a proven win."""
    return ((line.plies or 0) + 1) // 2


@dataclass(frozen=True)
class _Try:
    """The solver's `move` in `state`, after `plies` others. Both lines are valued for the solver."""

    problem: Problem
    state: State
    plies: int
    move: Move
    before: Line[Move]
    after: Line[Move]
    expected: Move | None  # by the problem's solution, while play has kept to it

    def judgement(self) -> Judgement:
        if self.problem.goal == "improve":
            return self._as_an_improvement()
        if self.problem.goal == "hold out":
            return self._as_a_defence()
        if self.after.verdict and not _rules_out(self.after, self.problem.goal):
            return self._proven_right()
        if _rules_out(self.before, self.problem.goal):
            result = _proven_result(self.before, self.problem.solver)
            return Judgement("failed", f"The {self.problem.goal} had already gone: this was {result}.")
        return self._proven_wrong() if self.after.verdict else self._by_estimate()

    @property
    def _reached(self) -> State:
        return rules.advance(self.state, self.move)

    @property
    def _is_expected(self) -> bool:
        return self.expected is not None and self.expected.effect == self.move.effect

    @property
    def _ends_the_solution(self) -> bool:
        """Whether this is the solver's last move in the solution. At most the defender's reply is left."""
        return self._is_expected and len(self.problem.solution) - self.plies <= 2

    @property
    def _shows_the_goal(self) -> bool:
        if self._is_expected:
            return self._ends_the_solution
        if self.problem.goal == "draw":
            return self.plies + 2 >= _PLIES_TO_HOLD
        return has_won_material(self.problem.start, self._reached, self.problem.solver)

    def _wrong(self, reason: str) -> Judgement:
        return Judgement("wrong", reason, self.after.moves)

    def _proven_right(self) -> Judgement:
        if rules.outcome(self._reached):
            return _solved(self.problem)
        is_slower = self.before.verdict == "win" and _moves(self.after) >= _moves(self.before)
        if is_slower and self.problem.needs_proof and not _in_tables(self._reached):
            return Judgement("wrong", f"That wins too, but a quicker win is known. {_KEEP_TO_THE_QUICKEST}")
        if self._shows_the_goal:
            return _solved(self.problem)
        if self.after.verdict == "draw":
            return Judgement("right", "That keeps the draw.")
        if is_slower:
            slow, quick = _moves(self.after), _moves(self.before) - 1
            return Judgement("right", f"You still win, in {slow}, but the best move wins in {quick}.")
        return Judgement("right", f"Right: you win in {_moves(self.after)}.")

    def _proven_wrong(self) -> Judgement:
        if (ending := rules.outcome(self._reached)) and ending.winner is None:
            return self._wrong(f"That draws: {ending.reason}.")
        lead_in = "The file gives it, but it leaves" if self._is_expected else "That leaves"
        return self._wrong(f"{lead_in} {_proven_result(self.after, self.problem.solver)}.")

    def _by_estimate(self) -> Judgement:
        problem, goal = self.problem, self.problem.goal
        if goal == "win" and _in_tables(self._reached):
            too_late = "After that the tables find no win in time: a draw rule comes first."
            return Judgement("wrong" if self.before.verdict else "unproven", too_late)
        if problem.needs_proof:
            advice = "" if _in_tables(self._reached) else f" {_KEEP_TO_THE_QUICKEST}"
            return Judgement("wrong", f"No {goal} can be proved after that.{advice}")
        if self._is_expected:
            if self._ends_the_solution:
                return Judgement("solved", "That is the file's solution.")
            return Judgement("unproven", "That is the file's move.")
        if self.after.score >= _ENOUGH[goal] and not (problem.has_one_key and not self.plies):
            if self._shows_the_goal:
                shown = "has won material" if goal == "win" else f"has held for {_PLIES_TO_HOLD // 2} moves"
                return Judgement("solved", f"{SIDES[problem.solver]} {shown}.")
            return Judgement("unproven", f"There is no proof, but the engine still expects a {goal}.")
        if self.expected or self._fall >= FALLS["mistake"]:
            return self._wrong(f"The engine sees no {goal} after that.")
        return Judgement("unproven", f"Neither the tables nor the engine can tell if that {goal}s.")

    @property
    def _fall(self) -> float:
        """The chance that the move loses. The engine's own loses none, whatever one more ply shows."""
        is_its_own = self.before.moves[0].effect == self.move.effect
        return 0 if is_its_own else fall(self.before.score, self.after.score)

    def _as_a_defence(self) -> Judgement:
        if self.after.verdict != "loss":
            return Judgement("unproven", "The engine cannot tell how long that lasts.")
        lasts, longest = _moves(self.after), _moves(self.before)
        if 2 * (longest - lasts) > _PLIES_OF_GRACE:
            return self._wrong(f"That loses in {lasts}, and another move in {longest}.")
        if not _in_tables(self.state):  # where a search proves a win, but may overlook a quicker one
            return Judgement("right", f"You lose in {lasts} at most.")
        if lasts < longest:
            return Judgement("right", f"You lose in {lasts}, and the longest defence in {longest}.")
        return Judgement("right", f"The longest defence: you lose in {lasts}.")

    def _as_an_improvement(self) -> Judgement:
        best, score = score_text(self.before.score), score_text(self.after.score)
        if self._fall >= FALLS["inaccuracy"]:
            return self._wrong(f"That scores {score}, and the best move {best}.")
        return Judgement("solved", f"{'About as good as' if self._fall > 0 else 'As good as'} the best move.")


@dataclass(frozen=True)
class Attempt:
    """A problem and the moves played in it so far, by both sides.

    The methods search, except along the solution of a problem that `has_one_key`. So call them off the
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

    def judge(self, move: Move, analyst: Analyst) -> Judgement:
        """Judge the solver's try. A move off the solution is right if it keeps the goal in hand too."""
        problem, state, tried = self.problem, self.state, self.after(move)
        if problem.has_one_key and (rest := tried._rest_of_solution()) is not None:
            return Judgement("right", "That is the move.") if len(rest) > 1 else _solved(problem)
        before, after = (_value_for(problem.solver, each, analyst) for each in (state, tried.state))
        return _Try(problem, state, len(self.played), move, before, after, self._expected).judgement()

    def best_move(self, analyst: Analyst) -> Move:
        """The solver's hint or the defender's reply: the solution's move, unless it is proved inferior.

        It may end the game, by a draw rule for one, so look at the outcome after playing it.
        """
        rules.require_unfinished(self.state)
        if self._expected and (self.problem.has_one_key or self._stands(self._expected, analyst)):
            return self._expected
        return _best_move(self.state, analyst)

    def answer(self, analyst: Analyst) -> tuple[Move, ...]:
        """The best play from here, empty once the game is over."""
        attempt = self
        while attempt._expected:
            attempt = attempt.after(attempt.best_move(analyst))
        line = attempt.played[len(self.played) :]
        is_complete = line and attempt._rest_of_solution() is not None
        return line if is_complete else line + _best_play(attempt.state, analyst)

    def _stands(self, move: Move, analyst: Analyst) -> bool:
        """Whether the solution's move keeps the goal or, for the defender, is as good as the best."""
        state, after = self.state, self.after(move).state
        if state.turn == self.problem.solver:
            return not _rules_out(_value_for(state.turn, after, analyst), self.problem.goal)
        if not _in_tables(state):
            return True
        best, given = (_value_for(state.turn, each, analyst) for each in (state, after))
        return given.verdict == best.verdict and (given.plies or 0) + 1 >= (best.plies or 0)

    @property
    def _expected(self) -> Move | None:
        return next(iter(self._rest_of_solution() or ()), None)

    def _rest_of_solution(self) -> tuple[Move, ...] | None:
        """None once the play has left the solution."""
        known = self.problem.solution[: len(self.played)]
        on_track = [move.effect for move in known] == [move.effect for move in self.played]
        return self.problem.solution[len(self.played) :] if on_track else None


def checked(problem: Problem, analyst: Analyst) -> Problem:
    """The problem, with a caveat and the true goal if its own goal or solution is proved wrong."""
    solver, goal = problem.solver, problem.goal
    value = _value_for(solver, problem.start, analyst)
    if value.verdict and value.verdict != goal:
        caveat = f"The task was to {goal}, but this is {_proven_result(value, solver)}."
        if value.verdict == "win":
            return replace(problem, caveat=caveat)
        true_goal: Goal = "draw" if value.verdict == "draw" else "hold out"
        return replace(problem, goal=true_goal, solution=(), caveat=caveat)
    for state in filter(_in_tables, accumulate(problem.solution, rules.advance, initial=problem.start)):
        if _rules_out(value := _value_for(solver, state, analyst), goal):
            caveat = f"The file's solution is not used: it leads to {_proven_result(value, solver)}."
            return replace(problem, solution=(), caveat=caveat)
    return problem
