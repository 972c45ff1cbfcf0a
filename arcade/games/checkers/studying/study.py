"""A recorded game with its comments and variations, in which either side may be moved and analysed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from arcade.games.checkers.documents import Study
from arcade.games.checkers.mode import CheckersMode
from arcade.games.checkers.preferences import ANALYSIS_TIME, NAMES
from arcade.games.checkers.studying.analysis import LINES, Analysis
from arcade.games.checkers.studying.annotation import Annotation, Version
from arcade.games.checkers.wording import Opinion, occasion, result_text
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.engine import ENGINE
from arcade.referee.launch import Launch
from arcade.referee.referee import Activity, Referee
from arcade.storage.settings import Setting
from arcade.storage.store import Draft, GameResult
from engines.checkers import Move, pdn
from engines.checkers.pdn import changes
from engines.checkers.pdn.variations import VariationPath
from engines.core import Outcome
from engines.core.playthrough import Playthrough

_PLIES_OF_A_SOLUTION = 12


def study_actions(r_key: Action) -> tuple[Action, ...]:
    return (
        actions.STOP,
        *actions.REPLAY,
        r_key,
        *actions.UNDO,
        actions.HINT,
        Action("s", "solve", "Best line", "Play out the engine's best line", True),
        Action("t", "take_over", "Play on", "Play on from here against the engine", True),
        actions.TYPE_MOVE,
        *actions.EXCHANGE,
        Action("a", "analyse", "Analyse: the best three lines, live"),
        Action("b", "branch", "Go to the next variation of this move"),
        Action("B", "main_line", "Go back to the main line"),
        Action("P", "promote", "Promote this variation by one level"),
        *(Action(f"{n + 1}", f"play_line({n})", f"Play line {n + 1} of the analysis") for n in range(LINES)),
    )


class StudyMode(CheckersMode):
    """The playthrough holds one line of the record. A new move adds a variation, and replaces nothing."""

    name = "study"
    own_settings: ClassVar[tuple[Setting, ...]] = (ANALYSIS_TIME, NAMES)
    actions = study_actions(Action("r", "rewind", "Rewind", "Go to the start of the main line", True))

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        self.study: Study = Study.from_draft(launch.draft.data) if launch.draft else launch.document
        self.annotation = Annotation(self.study.record, is_saved=not launch.draft)
        self.origin = self.study.record.origin
        self._draft: tuple[int, Draft] | None = None  # with the revision that it is of
        playthrough = Playthrough(self.game, self.game_record.start, self.game_record.moves)
        playthrough.seek(self.study.cursor)
        super().__init__(referee, Launch(playthrough=playthrough, draft=launch.draft))
        self.analysis = Analysis(self, is_on=self.study.analysing)

    @property
    def game_record(self) -> pdn.Record:
        return self.annotation.record

    @property
    def path(self) -> VariationPath:
        return self.annotation.path

    @property
    def is_edited(self) -> bool:
        """Whether it has work that is not saved. Following the engine or the explorer is none, in no file."""
        annotation = self.annotation
        if self.origin or annotation.has_own_moves:
            return not annotation.is_saved
        return not annotation.notes_are_saved

    @property
    def is_listed(self) -> bool:
        """Whether it was opened from a list of games."""
        return self.study.neighbour is not Study.neighbour

    def record(self) -> None:
        """It belongs to its file, and not among the saved games."""

    def unsaved(self) -> str | None:
        return "Your changes to this game are not saved. S saves them." if self.is_edited else None

    def draft(self) -> Draft | None:
        if not self.is_edited:
            return None
        if not self._draft or self._draft[0] != self.annotation.revision:
            record, origin = self.to_save(), self.origin
            name = " - ".join(filter(None, self.players())) or occasion(record) or "A study"
            title = f"{name}, from {origin.path.name}" if origin else name
            data = Study(record, self.main_cursor()).as_draft()
            draft = Draft(game=self.game.name, mode=StudyMode.name, title=title, data=data)
            self._draft = self.annotation.revision, draft
        return self._draft[1]

    def note_saved(self, record: pdn.Record) -> None:
        super().note_saved(record)
        self.annotation.note_saved(record)
        self._draft = None
        self.study.keep(record)
        self.referee.proceed()

    def as_pdn(self) -> pdn.Record:
        return self.game_record.copy()

    def main_cursor(self) -> int:
        fork = self.path.fork
        return self.playthrough.cursor if fork is None else min(self.playthrough.cursor, fork)

    def players(self) -> Sequence[str]:
        return [name.strip("? ") for name in (self.game_record.white, self.game_record.black)]

    def result(self, outcome: Outcome) -> GameResult:
        return "played"

    def refusal(self) -> str | None:
        return "The game is over here. Step back to try other moves." if self.playthrough.outcome else None

    def open_neighbour(self, step: int, *, flipped: bool) -> None:
        """The next game of the list, or the previous one, in place of this."""
        if study := self.study.neighbour(step):
            following = self.successor(Launch(document=replace(study, flipped=flipped)))
            following.analysis.is_on = self.analysis.is_on
            self.referee.begin(following)
        else:
            self.referee.say(f"This is the {'last' if step > 0 else 'first'} game of the list.")

    # Going through the lines.

    def follow(self, path: VariationPath, cursor: int, *, animate: bool = False) -> None:
        """Put a line of the record on the board."""
        self.annotation.path = path
        motion = (self.playthrough.states[cursor - 1], path.moves[cursor - 1]) if animate else None
        self.referee.set_line(path.moves, cursor, motion=motion)

    def go_to_main_line(self, cursor: int) -> None:
        self.follow(VariationPath.main_line(self.game_record), cursor)

    def stand_still(self) -> None:
        """So that the move that a dialog asks about is still on the board when it is answered."""
        if not self.analysis.opinions:  # the best line may be on its way, to be played out
            self.jobs.cancel(ENGINE)
        self.referee.seek(self.playthrough.cursor)

    def action_seek(self, cursor: int) -> None:
        """Going back past the start of a variation leaves it."""
        if 0 <= cursor < self.playthrough.cursor:
            self.follow(self.path.at(cursor), cursor)
        else:
            super().action_seek(cursor)

    def action_step(self, step: int) -> None:
        if step < 0:
            self.action_seek(max(self.playthrough.cursor + step, 0))
        else:
            super().action_step(step)

    def action_branch(self) -> None:
        index = self.playthrough.cursor - 1
        choices = self.path.choices(index)
        if len(choices) < 2:
            self.referee.say("This move has no variation. Step back and move a piece to make one.")
            return
        place = next(n for n, path in enumerate(choices) if path.plies[index] is self.path.plies[index])
        self.follow(choices[(place + 1) % len(choices)], index + 1, animate=True)

    def action_main_line(self) -> None:
        self.go_to_main_line(self.main_cursor())

    def action_rewind(self) -> None:
        self.go_to_main_line(0)

    # Changing the record.

    def make(self, move: Move, *, is_own: bool = True) -> None:
        self.game.play(self.state, move)  # an illegal move must not reach the record
        self.annotation.play([move], self.playthrough.cursor, is_own=is_own)
        self.follow(self.path, self.playthrough.cursor + 1, animate=True)

    def write(self, change: str, edit: Callable[[], None]) -> None:
        """A comment, a mark or a tag. `change` names it, for undo."""
        with self.annotation.changing(change, self.playthrough.cursor):
            edit()
        self.referee.say()
        self.referee.proceed()

    def _reshape(
        self, change: str, edit: Callable[[pdn.Record, VariationPath], VariationPath], cursor: int, done: str
    ) -> None:
        record, was = self.game_record, self.playthrough.cursor
        moves, result = record.moves, record.result
        self.annotation.has_own_moves = True
        with self.annotation.changing(change, was):
            self.annotation.path = edit(record, self.path.at(was))
        self.follow(self.path, cursor)
        if record.moves != moves and (record.result != result or result_text(record)):
            done += f" The result is {'still' if record.result == result else 'now'} {record.result}."
        self.referee.say(f"{done} u undoes it.")

    def action_promote(self) -> None:
        cursor = self.playthrough.cursor
        done = "Promoted by one level." if self.path.at(cursor).branches[2:] else "This is now the main line."
        self._reshape("the promotion", changes.promote, cursor, done)

    def delete_variation(self) -> None:
        first = self.path.at(self.playthrough.cursor).branches[-1].first
        self._reshape("the deletion", changes.delete_variation, first + 1, "Deleted.")

    def cut_line(self) -> None:
        cursor = self.playthrough.cursor
        self._reshape("the deletion", partial(changes.cut, cursor=cursor), cursor, "Deleted.")

    def action_undo(self) -> None:
        """With no change to undo, it takes back a move, as in a game."""
        self._show_restored(self.annotation.undo(self.playthrough.cursor), "Undid", -1)

    def action_redo(self) -> None:
        self._show_restored(self.annotation.redo(self.playthrough.cursor), "Redid", 1)

    def _show_restored(self, version: Version | None, verb: str, step: int) -> None:
        if version:
            self.follow(self.path, version.cursor)
            self.referee.say(f"{verb} {version.change}.")
        else:
            self.action_step(step)

    # Analysis.

    def white_share(self) -> float | None:
        return self.analysis.white_share()

    def position_changed(self) -> None:
        self.analysis.forget()

    def setting_changed(self, setting: Setting) -> None:
        self.analysis.forget()

    def advance(self) -> None:
        self.analysis.advance()

    def action_analyse(self) -> None:
        self.analysis.is_on = not self.analysis.is_on
        self.follow(self.path, self.playthrough.cursor)

    def action_hint(self) -> None:
        def show(opinion: Opinion) -> None:
            self.referee.hint = opinion.moves[0]
            self.referee.say("Try ", opinion.moves[0], f" ({opinion.verdict}).")

        self.analysis.with_best_line(show, "finding a hint")

    def action_solve(self) -> None:
        def show(opinion: Opinion) -> None:
            cursor = self.playthrough.cursor
            self.annotation.play(opinion.moves[:_PLIES_OF_A_SOLUTION], cursor, is_own=False)
            self.follow(self.path, cursor)
            self.referee.seek(cursor, activity=Activity.REPLAYING)

        self.analysis.with_best_line(show, "finding the best line")

    def action_play_line(self, index: int) -> None:
        if index < len(opinions := self.analysis.opinions):
            self.make(opinions[index].moves[0], is_own=False)
