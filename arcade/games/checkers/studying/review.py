"""A game gone over by the engine, for its mistakes and the better lines."""

from collections.abc import Callable
from typing import Any

from arcade.background.jobs import Scope
from arcade.games.checkers.preferences import REVIEW_EFFORT, REVIEW_STATES
from arcade.games.checkers.studying.debrief import debrief
from arcade.games.checkers.studying.review_notes import ReviewNotes, still_true
from arcade.games.checkers.studying.study import StudyMode, study_actions
from arcade.games.checkers.wording import line_text
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.referee.mode import next_among
from arcade.referee.referee import Referee
from arcade.storage.settings import Setting
from engines.checkers import pdn
from engines.checkers.pdn.variations import VariationPath
from engines.checkers.study import Analyst, Mistake, Review, annotated, review, win_chance
from engines.core import Limits

_REVIEW = "review"


class ReviewMode(StudyMode):
    """The findings become marks, comments and variations of the record, and are shown and saved as such.

    If the main line is changed, they hold up to the change until the game is reviewed again.
    """

    name = "review"
    own_settings = (REVIEW_EFFORT, *StudyMode.own_settings)
    actions = (
        *study_actions(Action("r", "retry", "Retry", "Find a better move than this mistake", True)),
        Action("R", "review", "Review the game again"),
        Action("m", "mistake(1)", "Go to the next mistake"),
        Action("M", "mistake(-1)", "Go to the previous mistake"),
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.reviewed = self.as_pdn()  # as it was when the review began
        self._notes = ReviewNotes()
        self.is_due = True
        self._stages = [Review()]  # each run has a list of its own, which its thread adds to

    @property
    def findings(self) -> Review:
        return still_true(self._stages[-1], self.reviewed.moves, self.game_record)

    @property
    def is_outdated(self) -> bool:
        return self.reviewed.moves != self.game_record.moves

    def advance(self) -> None:
        super().advance()
        if self.is_due:
            self.jobs.ensure(_REVIEW, self._review, Scope.GAME)

    async def _review(self) -> None:
        start, moves = self.reviewed.start, self.reviewed.moves
        tablebase_built = self.need_tablebase(self.reviewed.states[-1])
        self._stages = stages = [Review()]

        def work(analyst: Analyst) -> Review:
            if tablebase_built:
                tablebase_built.wait()  # without it, a blunder in a simple ending can pass unseen
            return review(start, moves, analyst, stages.append, winner=self.reviewed.winner)

        limits = Limits(states=REVIEW_STATES[self.settings[REVIEW_EFFORT.name]])
        self._conclude(await self.consult(work, Analyst(limits)))

    def _conclude(self, findings: Review) -> None:
        self.is_due, self._stages = False, [findings]
        self._notes = ReviewNotes.for_record(self.game_record, self.findings)
        self._rewrite(lambda record: annotated(record, still_true(findings, self.reviewed.moves, record)))
        self.referee.say(*debrief(self.referee.services.store, self.reviewed, findings))

    def _rewrite(self, change: Callable[[pdn.Record], pdn.Record]) -> None:
        cursor = self.annotation.rewrite(change, self.playthrough.cursor)
        self.follow(self.path, cursor)

    def setting_changed(self, setting: Setting) -> None:
        super().setting_changed(setting)
        if setting is REVIEW_EFFORT:
            self.action_review()

    def action_stop(self) -> None:
        """What has been found so far is kept."""
        if _REVIEW in self.jobs:
            self._conclude(self._stages[-1])
        super().action_stop()

    def action_review(self) -> None:
        self.jobs.cancel(_REVIEW)
        self.reviewed, earlier, self._notes = self.as_pdn(), self._notes, ReviewNotes()
        self.is_due, self._stages = True, [Review()]
        self._rewrite(earlier.withdrawn_from)

    @property
    def mistake(self) -> Mistake | None:
        """The one that has just been played, or whose variation is on the board."""
        fork = self.path.fork
        ply = fork if fork is not None and fork < self.playthrough.cursor else self.playthrough.cursor - 1
        return next((mistake for mistake in self.findings.mistakes if mistake.ply == ply), None)

    @property
    def score(self) -> int | None:
        cursor, scores = self.playthrough.cursor, self.findings.scores
        return scores[cursor] if cursor == self.main_cursor() and cursor < len(scores) else None

    def white_share(self) -> float | None:
        return super().white_share() if self.analysis.is_on or self.score is None else win_chance(self.score)

    def action_mistake(self, step: int) -> None:
        cursors = [mistake.ply + 1 for mistake in self.findings.mistakes]
        here = self.mistake.ply + 1 if self.mistake else self.main_cursor()
        if cursors:
            self.go_to_main_line(next_among(cursors, here, step))
        else:
            self.referee.say("No mistake has been found.")

    def action_branch(self) -> None:
        """From a mistake the better line comes first, whatever other variations the move has."""
        mistake = self.mistake
        if not mistake or self.main_cursor() < self.playthrough.cursor:
            super().action_branch()
            return
        better = VariationPath.closest(self.game_record, [*self.path.moves[: mistake.ply], *mistake.better])
        if better.fork == mistake.ply:
            self.follow(better, mistake.ply + 1, animate=True)
        else:  # it is not written yet, or has been deleted
            self.referee.say(f"Better was {line_text(mistake.state, mistake.better)}.")
