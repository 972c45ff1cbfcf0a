"""A puzzle on the screen, played or watched."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rich.text import Text
from textual.timer import Timer

from arcade.drawing.text import clock_face
from arcade.games.ricochet.board import REVIEW, STEERING, RobotBoard, RobotView
from arcade.games.ricochet.drawing import Marks
from arcade.games.ricochet.editor import SetUp
from arcade.games.ricochet.gallery import SolutionList
from arcade.games.ricochet.puzzle import BOUNDS, HINT_STEPS, PAR, RobotPuzzle, RobotWatch
from arcade.games.ricochet.review import ReviewSet
from arcade.games.ricochet.settings import DIFFICULTY, HELPERS
from arcade.games.ricochet.symbols import goal_line, robot_name
from arcade.referee.actions import Action
from arcade.storage.settings import Setting
from arcade.ui.dialogs import Choose
from arcade.ui.watch import WatchView
from arcade.ui.widgets.base import TextPanel
from arcade.ui.widgets.text import figure, spread
from engines.ricochet.stop_anywhere import distances

_bounds_of = lru_cache(maxsize=1)(distances)


class PuzzleBoard(RobotBoard[RobotPuzzle]):
    def marks(self) -> Marks:
        if not self.settings[BOUNDS.name]:
            return super().marks()
        return replace(super().marks(), bounds=_bounds_of(self.state.board, self.state.target))


class PuzzleView(RobotView[RobotPuzzle]):
    mode_class = RobotPuzzle
    board_class = PuzzleBoard
    board: PuzzleBoard
    panel_title = "Puzzle"
    actions = (
        *STEERING,
        Action("d", "difficulty", "Choose a difficulty"),
        Action("H", "helpers", "Choose a theme: how many helpers a puzzle needs"),
        REVIEW,
        Action("a", "solutions", "Page through the optimal solutions"),
        Action("w", "bounds", "Show each cell's lower bound"),
        Action("P", "par", "Hide or show par"),
        Action("E", "edit", "Set up a position"),
    )

    _tick: Timer | None = None

    def update(self) -> None:
        """The time is redrawn as each second ends. A job would redraw the side bar many times as often."""
        if (stopwatch := self.mode.time.stopwatch) and stopwatch.running and not self._tick:
            self._tick = self.screen.set_timer(1 - stopwatch.seconds % 1, self._show_time)

    def _show_time(self) -> None:
        self._tick = None
        self.update()
        self.screen.query_one("#game-panel", TextPanel).redraw()

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, moves, is_shown = self.theme, self.playthrough.cursor, self.mode.par.is_shown
        par = self.mode.par.length if is_shown else None
        count = Text(str(moves), f"bold {theme.bad}" if par is not None and moves > par else "bold")
        yield goal_line(self.state, theme)
        par_text = self.button("P", f"Par {self.mode.par.text() if is_shown else 'hidden'}", "par")
        yield spread(Text.assemble(("Moves ", theme.muted), count), par_text, width)
        if stopwatch := self.mode.time.stopwatch:
            yield figure(theme, "Time taken", clock_face(int(stopwatch.seconds)), width)
        yield self.robot_buttons(self.mode.steering)
        for key, label, setting in (("d", "Next puzzle", DIFFICULTY), ("H", "Helpers", HELPERS)):
            chosen = setting.choices[self.settings[setting.name]]
            yield spread(self.button(key, label, setting.name), chosen, width)
        yield self.button("i", f"Hint: {HINT_STEPS[self.mode.hints_given]}", "hint")
        yield self.button("a", "All optimal solutions", "solutions")
        bounds = "Hide bounds" if self.settings[BOUNDS.name] else "Bounds"
        yield spread(self.button("w", bounds, "bounds"), self.button("E", "Set up", "edit"), width)

    def prompt(self) -> Text | str:
        robot = robot_name(self.mode.steering.selected, self.theme)
        how = " with the arrows or a click. Space chooses another robot."
        return self.arrival_note(self.mode.steering) or Text.assemble("Slide ", robot, how)

    def closing_buttons(self) -> list[Text]:
        return [
            self.button("R", "Review", "review"),
            *super().closing_buttons(),
            *[self.button("d", "Harder", "difficulty")] * (not self.mode.daily),
        ]

    def action_par(self) -> None:
        self.referee.change_setting(PAR, not self.settings[PAR.name])

    def action_difficulty(self) -> None:
        self._ask_for_a_puzzle(DIFFICULTY, "How long should its shortest solution be?")

    def action_helpers(self) -> None:
        self._ask_for_a_puzzle(HELPERS, "How many other robots should have to move?")

    def _ask_for_a_puzzle(self, setting: Setting, question: str) -> None:
        names, at = setting.choices.values(), list(setting.choices).index(self.settings[setting.name])
        dialog = Choose("A new puzzle", [name.capitalize() for name in names], question, at=at)
        self.screen.ask(
            dialog, lambda index: self.referee.change_setting(setting, list(setting.choices)[index])
        )

    def action_review(self) -> None:
        if self.playthrough.final_outcome and not self.board.may_move:
            self.referee.open(ReviewSet.of_puzzle(self.playthrough))
        else:
            self.mode.steering.action_select("red")

    def action_bounds(self) -> None:
        self.referee.toggle(BOUNDS)
        shown = "The fewest moves from each cell, if a robot could stop anywhere."
        self.referee.say(shown if self.settings[BOUNDS.name] else "The bounds are hidden.")

    def action_solutions(self) -> None:
        self.referee.open(SolutionList(start=self.playthrough.start, take_over=self.referee.restart))

    def action_edit(self) -> None:
        self.referee.open(SetUp(start=self.playthrough.start, play=self.mode.begin_puzzle))


class RobotWatchView(WatchView):
    mode_class = RobotWatch
    board_class = RobotBoard
    board: RobotBoard[RobotWatch]
    actions = (Action("w", "numbers", "Show in how few moves each cell is reached"),)

    def action_numbers(self) -> None:
        self.board.shows_numbers = not self.board.shows_numbers

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        return goal_line(self.state, self.theme), *super().panel_lines(width)
