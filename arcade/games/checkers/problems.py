"""Problems: find the winning combination, against the engine's defence."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing.text import counted, printable, sentence
from arcade.games.checkers.analyst_runner import AnalystRunner
from arcade.games.checkers.documents import Collection
from arcade.games.checkers.picker import PickFile
from arcade.games.checkers.preferences import GRADE, NAMES, VARIANT
from arcade.games.checkers.problem_sets import ProblemSet, daily_problem, graded_set, shipped
from arcade.games.checkers.screen import CheckersScreen
from arcade.games.checkers.wording import key_lines, line_text
from arcade.play.game_screen import Sitting
from arcade.referee.launch import Launch
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult
from arcade.ui.dialogs import Choose
from arcade.ui.widgets.base import key_button, spread
from engines.checkers import Move, State, notation
from engines.checkers.state import SIDES
from engines.checkers.study import Analyst, Attempt, Judgement, Problem
from engines.core import GameError, Outcome
from engines.core.options import Options
from engines.core.playthrough import Playthrough

_REPLY_PAUSE, _TAKE_BACK_PAUSE = 0.3, 0.7  # seconds
_REFUTATION_PLIES = 3
_ANSWER_SHOWN = Outcome(None, "that is the answer")


class ProblemScreen(CheckersScreen):
    """A try is made on the board at once, then judged, and taken back if it is wrong."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new_game", "Next", tooltip="The next problem"),
        Binding("s", "solve", "Answer", tooltip="Replay the answer"),
        Binding("t", "take_over", "Play on from here against the engine", show=False),
        Binding("b", "browse", "Choose a problem from the list", show=False),
        Binding("O", "open_file", "Open a PDN file of problems", show=False),
    ]

    mode = "problems"
    help_page = "checkers-problems"
    own_settings = (GRADE, VARIANT, NAMES)
    panel_title = "Problem"
    lacks = ("review", "depth")

    def __init__(self, launch: Launch) -> None:
        """Raises GameError for a file that holds no problem."""
        self._own_set = ProblemSet.of_file(launch.document) if launch.document else None
        self._chosen: Problem | None = None
        super().__init__(launch)
        self._referee = AnalystRunner(self, self.game)

    # The set.

    def first_sitting(self, launch: Launch) -> Sitting:
        games = [saved for saved in self.services.store.history() if saved.replay.game == self.game_name]
        self._solved = {
            saved.replay.position for saved in games if (saved.mode, saved.result) == (self.mode, "win")
        }
        return super().first_sitting(launch)

    @property
    def _set(self) -> ProblemSet:
        return self._own_set or graded_set(self.settings[VARIANT.name], self.settings[GRADE.name])

    def new_start(self, flags: Options) -> State:
        self._chosen = self._set.following(self._chosen, self._solved)
        return self._chosen.start

    def daily_start(self, day: date) -> State:
        return daily_problem(day).start

    def sat_down(self) -> None:
        start = self.playthrough.start
        known = (self._chosen, *self._set.problems, *shipped(start.variant))
        unlisted = Problem("Your position", start, start.turn, "win")
        self._chosen = self.problem = next((each for each in known if each and each.start == start), unlisted)
        self.settings.adopt({GRADE.name: self.problem.grade})
        self._sound_plies = len(self.playthrough.moves)  # the moves after these are yet to be judged
        self._praise = ""
        self._hints = self._wrong_tries = 0
        super().sat_down()

    def setting_changed(self, setting: Setting) -> None:
        if setting.deals:
            self._own_set = None
        super().setting_changed(setting)

    def action_browse(self) -> None:
        problems = self._set.problems

        def chosen(place: int | None) -> None:
            if place is not None:
                self._chosen = problems[place]
                self.begin(Sitting(Playthrough(self.game, self._chosen.start)))

        ticked = zip(problems, self._set.ticks(self._solved), strict=True)
        names = [f"{'✓' if is_solved else ' '} {each.name}: {each.task}" for each, is_solved in ticked]
        self.app.push_screen(Choose("Problems", names), chosen)

    def action_open_file(self) -> None:
        def opened(collection: Collection | None) -> None:
            try:
                if collection:
                    self._own_set = ProblemSet.of_file(collection)
                    self.action_new_game()
            except GameError as error:
                self.say(sentence(error), bad=True)

        self.app.push_screen(PickFile("Open a file of problems"), opened)

    # Judging and defending.

    def _attempt_at(self, plies: int) -> Attempt:
        return Attempt(self.problem, tuple(self.playthrough.moves[:plies]))

    @property
    def _is_judging(self) -> bool:
        return len(self.playthrough.moves) > self._sound_plies

    def refusal(self) -> str | None:
        if self.playthrough.outcome:
            return "This problem is over. Press n for the next, or t to play on."
        return None if self.state.turn == self.problem.solver else "It is the defence's move."

    def attempt(self, move: Move) -> bool:
        if not self.refusal():
            self._sound_plies = min(self._sound_plies, self.playthrough.cursor)
        return super().attempt(move)

    def position_changed(self, *, animate: bool = False) -> None:
        self._referee.cancel()
        self._hints = 0
        super().position_changed(animate=animate)

    def interrupt(self) -> None:
        super().interrupt()
        self._referee.cancel()

    def proceed(self) -> None:
        playthrough = self.playthrough
        if not playthrough.at_end or self._referee.busy or self.animation.is_waiting:
            return
        if self._is_judging:
            before, move = self._attempt_at(playthrough.cursor - 1), playthrough.moves[-1]
            self._referee.consult(
                Analyst(), lambda analyst: before.judge(move, analyst), self._judged, "judging"
            )
        elif not playthrough.outcome and self.state.turn != self.problem.solver:
            self._referee.consult(
                Analyst(), self._attempt_at(playthrough.cursor).defence, self._defend, "defending"
            )

    def _judged(self, judgement: Judgement) -> None:
        if judgement.verdict == "wrong":
            self.animation.then(lambda: self._take_back(judgement), self.paced(_TAKE_BACK_PAUSE))
        elif judgement.verdict == "solved":
            self.animation.then(lambda: self._win(judgement))
        else:
            self._sound_plies, self._praise = self.playthrough.cursor, judgement.reason
            self.proceed()

    def _take_back(self, judgement: Judgement) -> None:
        tried, reply = (
            self.playthrough.texts[-1],
            line_text(self.state, judgement.refutation[:_REFUTATION_PLIES]),
        )
        self._wrong_tries += 1
        self._praise = ""
        self.playthrough.seek(self.playthrough.cursor - 1)
        self.playthrough.continue_with([])
        self.position_changed()
        self.say(f"Not {tried}. {judgement.reason}" + (f" The reply is {reply}." if reply else ""), bad=True)

    def _win(self, judgement: Judgement) -> None:
        self._sound_plies = self.playthrough.cursor
        self._solved.add(self.game.format(self.problem.start))
        self.declare(Outcome(self.problem.solver, judgement.reason.rstrip(".")))

    def _defend(self, move: Move) -> None:
        def reply() -> None:
            self.playthrough.play(move)
            self._sound_plies = self.playthrough.cursor
            self.position_changed(animate=True)

        self.animation.then(reply, self.paced(_REPLY_PAUSE))

    def action_stop(self) -> None:
        """Only a replay or a hint stops: without its judge and its defence a problem would be stuck."""
        super().action_stop()
        self.proceed()

    def undo_target(self) -> int | None:
        earlier = reversed(range(self.playthrough.cursor))
        return next((at for at in earlier if self.playthrough.states[at].turn == self.problem.solver), None)

    def redo_target(self) -> int:
        return self.playthrough.cursor + 2

    # Help.

    def action_hint(self) -> None:
        """The first hint names the piece, and the second the move."""

        def show(answer: Sequence[Move]) -> None:
            self.sitting.assisted, self.hint = True, answer[0]
            self._hints += 1
            piece = notation.square_name(self.state.variant, self.hint.path[0])
            move = self.game.format_move(self.state, self.hint)
            self.say(
                f"Play {move}." if self._hints > 1 else f"Move the piece on {piece}. Ask again for more."
            )

        if refusal := self.refusal():
            self.say(refusal)
        else:
            self._referee.consult(
                Analyst(), self._attempt_at(self.playthrough.cursor).answer, show, "hinting"
            )

    def hinted_squares(self) -> Sequence[int]:
        return super().hinted_squares()[: 1 if self._hints == 1 else None]

    def action_solve(self) -> None:
        def show(answer: Sequence[Move]) -> None:
            self.sitting.assisted = True
            self.playthrough.continue_with(answer)
            self.playthrough.declared = _ANSWER_SHOWN
            self._sound_plies = len(self.playthrough.moves)
            self.start_replay()

        if self.playthrough.declared and not self._is_judging:
            self.playthrough.seek(0)
            self.start_replay()
        else:
            self.action_seek(0)
            self._referee.consult(Analyst(), self._attempt_at(0).answer, show, "answering")

    def action_take_over(self) -> None:
        self.sitting.assisted = self.sitting.assisted or not self.playthrough.final_outcome
        self.play_on(self.playthrough.played, self.problem.solver)

    # Records.

    def worth_saving(self) -> bool:
        """Only the daily puzzle is kept half done, so that a glance at a problem hides no game."""
        is_kept = self.sitting.daily or self.playthrough.final_outcome
        return bool(is_kept) and not self._is_judging and super().worth_saving()

    def level(self) -> str:
        return ", ".join(
            filter(None, (f"{VARIANT.choices[self.state.variant]} problems", self.problem.grade))
        )

    def result(self, outcome: Outcome) -> GameResult:
        is_held = outcome.winner is None and self.problem.goal == "draw" and outcome != _ANSWER_SHOWN
        return "win" if outcome.winner == self.problem.solver or is_held else "played"

    # What is shown.

    def near_side(self) -> int:
        return self.problem.solver

    def players(self) -> Sequence[str]:
        return ["You" if side == self.problem.solver else "The defence" for side in range(len(SIDES))]

    def heading(self) -> str:
        return super().heading() + ("" if self.sitting.daily else f" ▸ {self._set.title}")

    def status(self) -> Text | str:
        return (
            Text("Judging your move…", self.look.muted)
            if self._is_judging and self.playthrough.at_end
            else super().status()
        )

    def verdict(self, outcome: Outcome) -> str:
        return f"Solved: {outcome.reason}." if self.result(outcome) == "win" else sentence(outcome.reason)

    def prompt(self) -> Text | str:
        if self.replaying or not self.playthrough.at_end:
            return f"{SIDES[self.state.turn]} to move."
        if self.playthrough.cursor == 0 or not self._praise:
            return f"{self.problem.task}."
        return Text.assemble((self._praise, self.look.good), "" if self.refusal() else " Go on.")

    def closing_buttons(self) -> list[Text]:
        *sharing, _ = super().closing_buttons()
        return [*sharing, key_button(self.look, "n", "Next problem", "new_game")]

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        look, problem, ticks = self.look, self.problem, self._set.ticks(self._solved)
        is_solved = self.game.format(problem.start) in self._solved
        name = Text(printable(problem.name) + (" ✓" if is_solved else ""), "bold")
        yield spread(name, Text(problem.grade or "", look.accent), width)
        yield problem.task
        tries = counted(self._wrong_tries, "miss", "misses") if self._wrong_tries else ""
        solved = f"{sum(ticks)} of {len(ticks)} solved"
        yield spread(Text(solved, look.muted), Text(tries, look.bad), width)
        keys = [("b", "List", "browse"), ("O", "Open a file", "open_file"), ("f", "Flip", "flip")]
        keys += [("w", "Names", "names"), ("/", "Type", "type_move"), ("a", "Analyse", "analyse")]
        yield from key_lines(look, keys, width)
