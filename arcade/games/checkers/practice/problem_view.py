"""A problem on the screen, and the ways to choose another."""

from collections.abc import Iterable

from rich.text import Text

from arcade.drawing.text import printable
from arcade.games.checkers.browsing.picker import PickFile
from arcade.games.checkers.practice.problems import Problems
from arcade.games.checkers.practice.solving_view import ANALYSE_KEY, LIST_KEY, SolvingView, paragraph
from arcade.games.checkers.view import ANALYSE, CheckersView
from arcade.referee.actions import Action
from arcade.ui.dialogs import Choose
from arcade.ui.widgets.base import key_lines, spread


class ProblemView(SolvingView[Problems]):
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

    def heading(self) -> str:
        return super().heading() + ("" if self.mode.daily else f" ▸ {self.mode.problem_set.title}")

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, mode, problem, solved = self.theme, self.mode, self.mode.problem, self.mode.sitting.solved
        name = Text(printable(problem.name) + " ✓" * (self.game.format(problem.start) in solved), "bold")
        yield spread(name, Text(problem.grade or "", theme.accent), width)
        yield from paragraph(problem.task, width)
        yield from paragraph(problem.caveat, width, theme.bad)
        ticks = mode.problem_set.ticks(solved)
        yield self.tally(f"{sum(ticks)} of {len(ticks)} solved", width)
        keys = [LIST_KEY, ("O", "Open a file", "open_file"), ("f", "Flip", "flip")]
        keys += [("w", "Names", "names"), ("/", "Type", "type_move"), ANALYSE_KEY]
        yield from key_lines(theme, keys, width)

    def action_browse(self) -> None:
        problem_set = self.mode.problem_set
        ticked = zip(problem_set.problems, problem_set.ticks(self.mode.sitting.solved), strict=True)
        names = [f"{'✓' if tick else ' '} {each.name}: {each.task}" for each, tick in ticked]
        self.screen.ask(Choose("Problems", names), lambda at: self.mode.choose(problem_set.problems[at]))

    def action_open_file(self) -> None:
        picker = PickFile("Open a file of problems")
        self.screen.ask(picker, lambda file: self.mode.use_set(file.problem_set()))
