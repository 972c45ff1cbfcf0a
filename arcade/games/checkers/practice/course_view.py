"""A lesson on the screen: its idea beside the board, and the list of the course."""

from collections.abc import Iterable

from rich.text import Text

from arcade.games.checkers.practice.course import Course
from arcade.games.checkers.practice.solving_view import LIST_KEY, SolvingView, paragraph
from arcade.games.checkers.view import ANALYSE, CheckersView
from arcade.referee.actions import Action
from arcade.ui.dialogs import Choose
from arcade.ui.widgets.base import key_lines
from engines.checkers.state import SIDES
from engines.checkers.study.lessons import Lesson, lessons

_OTHER_SIDE = {
    "win": "You cannot save this. Make it last, and see how it is won.",
    "draw": "You cannot win this. Try your best, and see how it is held.",
}


class CourseView(SolvingView[Course]):
    mode_class = Course
    help_page = "checkers-course"
    panel_title = "Lesson"
    new_label = "Next lesson"
    actions = (*CheckersView.actions, ANALYSE, Action("b", "browse", "Choose a lesson from the list"))

    def heading(self) -> str:
        lesson = self.mode.lesson
        place = f"{lessons().index(lesson) + 1} of {len(lessons())}"
        return f"{super().heading()} ▸ Endgame course {place}, {lesson.start.variant.capitalize()}"

    def prompt(self) -> Text | str:
        if self.mode.enrolment.swapped and self.playthrough.at_end and not self.mode.judgement:
            return _OTHER_SIDE[self.mode.lesson.goal]
        return super().prompt()

    def closing_buttons(self) -> list[Text]:
        return [*super().closing_buttons(), self.button("F", "Other side", "swap_sides")]

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        mode, lesson = self.mode, self.mode.lesson
        yield Text(lesson.name + " ✓" * mode.is_done(lesson, swapped=mode.enrolment.swapped), "bold")
        as_the_other = f"{SIDES[lesson.start.turn]} {lesson.goal}s; you are {SIDES[mode.problem.solver]}"
        yield Text(as_the_other if mode.enrolment.swapped else mode.problem.task, self.theme.accent)
        yield from paragraph(lesson.idea, width)
        yield self.tally(f"{sum(map(mode.is_done, lessons()))} of {len(lessons())} done", width)
        yield from key_lines(self.theme, [LIST_KEY, ("F", "Other side", "swap_sides")], width)

    def _entry(self, lesson: Lesson) -> str:
        ticks = ("✓" if self.mode.is_done(lesson, swapped=swapped) else "·" for swapped in (False, True))
        return f"{' '.join(ticks)}  {lesson.name:<30}{lesson.start.variant.capitalize()}, {lesson.goal}"

    def action_browse(self) -> None:
        message, here = "The second tick is for the other side.", lessons().index(self.mode.lesson)
        dialog = Choose("Endgame course", [*map(self._entry, lessons())], message, at=here)
        self.screen.ask(dialog, lambda place: self.mode.choose(lessons()[place]))
