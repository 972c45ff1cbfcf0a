"""Problems: find the winning combination, against the engine's defence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Self

from arcade.drawing.text import sentence
from arcade.games.checkers.mode import CheckersMode
from arcade.games.checkers.preferences import GRADE, NAMES, VARIANT
from arcade.games.checkers.wording import line_text
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.engine import ENGINE
from arcade.referee.launch import Launch
from arcade.referee.referee import Activity, Referee
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult, SavedGame
from engines.checkers import Move, State, notation
from engines.checkers.state import SIDES
from engines.checkers.study import Attempt, Problem
from engines.checkers.study.problem_sets import ProblemSet, daily_problem, graded_set, shipped
from engines.core import Outcome
from engines.core.options import Options

_REPLY_PAUSE, _TAKE_BACK_PAUSE = 0.3, 0.7  # seconds
_REFUTATION_PLIES = 3
_ANSWER_SHOWN = Outcome(None, "that is the answer")


@dataclass
class Course:
    """What one problem hands on to the next. `solved` holds FENs."""

    solved: set[str]
    own_set: ProblemSet | None = None  # from a file
    chosen: Problem | None = None


class Problems(CheckersMode):
    """A try is made on the board at once, then judged, and taken back if it is wrong.

    `Launch.document` may be a Collection; one that holds no problem raises GameError.
    """

    name = "problems"
    own_settings = (GRADE, VARIANT, NAMES)
    actions = (
        actions.STOP,
        *actions.REPLAY,
        Action("n", "new_game", "Next", "The next problem", True),
        actions.RESTART,
        *actions.UNDO,
        actions.HINT,
        Action("s", "solve", "Answer", "Replay the answer", True),
        Action("t", "take_over", "Play on from here against the engine"),
        actions.TYPE_MOVE,
        *actions.EXCHANGE,
        actions.SHARE,
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        course = launch.document
        if not isinstance(course, Course):
            wins = referee.services.store.wins(self.game.name, self.name)
            course = Course({saved.replay.position for saved in wins}, course and course.problem_set())
        self.course: Course = course
        super().__init__(referee, launch)
        start = self.playthrough.start
        known = (course.chosen, *self.problem_set.problems, *shipped(start.variant))
        unlisted = Problem("Your position", start, start.turn, "win")
        self.problem: Problem = next((each for each in known if each and each.start == start), unlisted)
        self._sound_plies = len(self.playthrough.moves)  # the moves after these are yet to be judged
        self.praise = ""
        self.hints = self.wrong_tries = 0

    # The set.

    @property
    def problem_set(self) -> ProblemSet:
        return self.course.own_set or graded_set(self.settings[VARIANT.name], self.settings[GRADE.name])

    def successor(self, launch: Launch) -> Self:
        return super().successor(replace(launch, document=self.course))

    def new_start(self, flags: Options) -> State:
        self.course.chosen = self.problem_set.following(getattr(self, "problem", None), self.course.solved)
        return self.course.chosen.start

    def daily_start(self, day: date) -> State:
        return daily_problem(day).start

    def choose(self, problem: Problem) -> None:
        self.course.chosen = problem
        self.begin_at(problem.start)

    def use_set(self, problems: ProblemSet | None) -> None:
        self.course.own_set = problems
        self.action_new_game()

    def settings_in_force(self) -> Options:
        return {**super().settings_in_force(), GRADE.name: self.problem.grade}

    def setting_changed(self, setting: Setting) -> None:
        if setting.deals:
            self.use_set(None)

    # Judging and defending.

    def _attempt_at(self, plies: int) -> Attempt:
        return Attempt(self.problem, tuple(self.playthrough.moves[:plies]))

    @property
    def is_judging(self) -> bool:
        return len(self.playthrough.moves) > self._sound_plies

    def refusal(self) -> str | None:
        if self.playthrough.outcome:
            return "This problem is over. Press n for the next, or t to play on."
        return None if self.state.turn == self.problem.solver else "It is the defence's move."

    def make(self, move: Move) -> None:
        self.game.play(self.state, move)  # an illegal try must not unsettle the moves ahead
        self._sound_plies = min(self._sound_plies, self.playthrough.cursor)
        super().make(move)

    def position_changed(self) -> None:
        self.hints = 0

    def advance(self) -> None:
        if not self.playthrough.at_end:
            return
        if self.is_judging:
            self.jobs.ensure(ENGINE, self._judge)
        elif not self.playthrough.outcome and self.state.turn != self.problem.solver:
            self.jobs.ensure(ENGINE, self._defend)

    async def _judge(self) -> None:
        referee, (*earlier, move) = self.referee, self.playthrough.moves
        before = self._attempt_at(len(earlier))
        judgement = await self.consult(lambda analyst: before.judge(move, analyst))
        if judgement.verdict == "wrong":
            await referee.timing.shown(referee.at_speed(_TAKE_BACK_PAUSE))
            blame = f"Not {self.playthrough.texts[-1]}. {judgement.reason}"
            reply = line_text(self.state, judgement.refutation[:_REFUTATION_PLIES])
            self.wrong_tries, self.praise = self.wrong_tries + 1, ""
            referee.set_line(earlier)
            referee.say(f"{blame} The reply is {reply}." if reply else blame, bad=True)
        elif judgement.verdict == "solved":
            await referee.timing.shown()
            self._sound_plies = self.playthrough.cursor
            self.course.solved.add(self.game.format(self.problem.start))
            referee.declare(Outcome(self.problem.solver, judgement.reason.rstrip(".")))
        else:
            self._sound_plies, self.praise = self.playthrough.cursor, judgement.reason
            self.jobs.cancel(ENGINE)  # this one, to make way for the defence
            referee.proceed()

    async def _defend(self) -> None:
        move = await self.consult(self._attempt_at(self.playthrough.cursor).defence)
        await self.referee.timing.shown(self.referee.at_speed(_REPLY_PAUSE))
        self._sound_plies = self.playthrough.cursor + 1
        self.referee.play(move)

    def action_stop(self) -> None:
        """Only a replay or a hint stops: without its judge and its defence a problem would be stuck."""
        self.referee.halt()
        self.referee.seek(self.playthrough.cursor)

    def stops(self, cursors: Iterable[int]) -> Iterable[int]:
        return (cursor for cursor in cursors if self.playthrough.states[cursor].turn == self.problem.solver)

    # Help.

    def action_hint(self) -> None:
        """The first hint names the piece, and the second the move."""

        async def hint() -> None:
            move, *_ = await self.consult(self._attempt_at(self.playthrough.cursor).answer)
            self.referee.hint, self.hints = move, self.hints + 1
            piece = notation.square_name(self.state.variant, move.path[0])
            first = [f"Move the piece on {piece}. Ask again for more."]
            self.referee.say(*(("Play ", move, ".") if self.hints > 1 else first))

        if refusal := self.refusal():
            self.referee.say(refusal)
        else:
            self.referee.note_help()
            self.jobs.start(ENGINE, hint)

    def action_solve(self) -> None:
        async def show() -> None:
            answer = await self.consult(self._attempt_at(0).answer)
            self._sound_plies = len(answer)
            self.referee.set_line(answer, 0, ending=_ANSWER_SHOWN, activity=Activity.REPLAYING)

        if self.playthrough.declared and not self.is_judging:
            self.referee.seek(0, activity=Activity.REPLAYING)
        else:
            self.referee.seek(0)
            self.referee.note_help()
            self.jobs.start(ENGINE, show)

    # The record.

    def record(self) -> SavedGame | None:
        """Only the daily puzzle is kept half done, so that a glance at a problem hides no game."""
        is_kept = (self.daily or self.playthrough.final_outcome) and not self.is_judging
        return super().record() if is_kept else None

    def level(self) -> str:
        problems = f"{VARIANT.choices[self.state.variant]} problems"
        return f"{problems}, {self.problem.grade}" if self.problem.grade else problems

    def result(self, outcome: Outcome) -> GameResult:
        is_held = outcome.winner is None and self.problem.goal == "draw" and outcome != _ANSWER_SHOWN
        return "win" if outcome.winner == self.problem.solver or is_held else "played"

    def verdict(self, outcome: Outcome) -> str:
        return f"Solved: {outcome.reason}." if self.result(outcome) == "win" else sentence(outcome.reason)

    def near_side(self) -> int:
        return self.problem.solver

    def players(self) -> Sequence[str]:
        return ["You" if side == self.problem.solver else "The defence" for side in range(len(SIDES))]
