"""A problem on the screen, and the ways to choose another."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from arcade.drawing.text import counted, printable
from arcade.games.checkers.picker import PickFile
from arcade.games.checkers.problems import Problems
from arcade.games.checkers.view import ANALYSE, CheckersView
from arcade.referee.actions import Action
from arcade.ui.dialogs import Choose
from arcade.ui.widgets.base import key_lines, spread
from engines.checkers.state import SIDES


class ProblemView(CheckersView[Problems]):
    mode_class = Problems
    help_page = "checkers-problems"
    panel_title = "Problem"
    new_label = "Next problem"
    actions = (
        *CheckersView.actions,
        ANALYSE,
        Action("b", "browse", "Choose a problem from the list"),
        Action("O", "open_file", "Open a PDN file of problems"),
    )

    def hinted_squares(self) -> Sequence[int]:
        return super().hinted_squares()[: 1 if self.mode.hints == 1 else None]

    def heading(self) -> str:
        return super().heading() + ("" if self.mode.daily else f" ▸ {self.mode.problem_set.title}")

    def status(self) -> Text | str:
        is_waiting = self.mode.is_judging and self.playthrough.at_end
        return Text("Judging your move…", self.look.muted) if is_waiting else super().status()

    def prompt(self) -> Text | str:
        if not self.playthrough.at_end:
            return f"{SIDES[self.state.turn]} to move."
        if self.playthrough.cursor == 0 or not self.mode.praise:
            return f"{self.mode.problem.task}."
        return Text.assemble((self.mode.praise, self.look.good), "" if self.mode.refusal() else " Go on.")

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        look, mode, problem, solved = self.look, self.mode, self.mode.problem, self.mode.course.solved
        name = Text(printable(problem.name) + " ✓" * (self.game.format(problem.start) in solved), "bold")
        yield spread(name, Text(problem.grade or "", look.accent), width)
        yield problem.task
        ticks, misses = mode.problem_set.ticks(solved), counted(mode.wrong_tries, "miss", "misses")
        tally = Text(f"{sum(ticks)} of {len(ticks)} solved", look.muted)
        yield spread(tally, Text(misses if mode.wrong_tries else "", look.bad), width)
        keys = [("b", "List", "browse"), ("O", "Open a file", "open_file"), ("f", "Flip", "flip")]
        keys += [("w", "Names", "names"), ("/", "Type", "type_move"), ("a", "Analyse", ANALYSE.call)]
        yield from key_lines(look, keys, width)

    def action_browse(self) -> None:
        problems, ticks = self.mode.problem_set.problems, self.mode.problem_set.ticks(self.mode.course.solved)
        names = [
            f"{'✓' if tick else ' '} {each.name}: {each.task}"
            for each, tick in zip(problems, ticks, strict=True)
        ]
        self.screen.ask(Choose("Problems", names), lambda place: self.mode.choose(problems[place]))

    def action_open_file(self) -> None:
        picker = PickFile("Open a file of problems")
        self.screen.ask(picker, lambda file: self.mode.use_set(file.problem_set()))

    def action_take_over(self) -> None:
        launch = self.mode.playing_on(self.playthrough.played, self.mode.problem.solver)
        self.referee.note_help()
        self.open("play", launch)
