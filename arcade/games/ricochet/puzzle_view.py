"""A puzzle on the screen, with its time, the overlay of bounds and the doors to other modes."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rich.text import Text
from textual.timer import Timer

from arcade.games.ricochet.board import Marks
from arcade.games.ricochet.casebook import Casebook
from arcade.games.ricochet.dealing import DIFFICULTY, HELPERS
from arcade.games.ricochet.gallery import Album
from arcade.games.ricochet.puzzle import BOUNDS, HINT_STEPS, PAR, RobotPuzzle
from arcade.games.ricochet.steering import REVIEW, SteeringView
from arcade.games.ricochet.symbols import goal_line, robot_name
from arcade.games.ricochet.timed import clock_face
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.storage.settings import Setting
from arcade.ui.dialogs import Choose
from arcade.ui.widgets.base import spread
from arcade.ui.widgets.text_panel import TextPanel
from engines.ricochet.stop_anywhere import distances

_bounds_of = lru_cache(maxsize=1)(distances)


class PuzzleView(SteeringView[RobotPuzzle]):
    mode_class = RobotPuzzle
    panel_title = "Puzzle"
    actions = (
        *SteeringView.actions,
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
        self.mode.keep_time()  # the referee does not advance a mode that has been stopped
        if (stopwatch := self.mode.stopwatch) and stopwatch.running and not self._tick:
            self._tick = self.screen.set_timer(1 - stopwatch.seconds % 1, self._show_time)

    def _show_time(self) -> None:
        self._tick = None
        self.update()
        self.screen.query_one("#game-panel", TextPanel).redraw()

    def marks(self) -> Marks:
        if not self.settings[BOUNDS.name]:
            return super().marks()
        return replace(super().marks(), bounds=_bounds_of(self.state.board, self.state.target))

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, moves, par = (
            self.theme,
            self.playthrough.cursor,
            self.mode.par if self.mode.shows_par else None,
        )
        count = Text(str(moves), f"bold {theme.bad}" if par is not None and moves > par else "bold")
        yield goal_line(self.state, theme)
        par_text = self.button("P", f"Par {self.mode.par_text() if self.mode.shows_par else 'hidden'}", "par")
        yield spread(Text.assemble(("Moves ", theme.muted), count), par_text, width)
        if stopwatch := self.mode.stopwatch:
            yield spread(Text("Time taken", theme.muted), clock_face(int(stopwatch.seconds)), width)
        yield self.robot_buttons()
        for key, label, setting in (("d", "Next puzzle", DIFFICULTY), ("H", "Helpers", HELPERS)):
            chosen = setting.choices[self.settings[setting.name]]
            yield spread(self.button(key, label, setting.name), chosen, width)
        yield self.button("i", f"Hint: {HINT_STEPS[self.mode.hints_given]}", "hint")
        yield self.button("a", "All optimal solutions", "solutions")
        bounds = "Hide bounds" if self.settings[BOUNDS.name] else "Bounds"
        yield spread(self.button("w", bounds, "bounds"), self.button("E", "Set up", "edit"), width)

    def prompt(self) -> Text | str:
        robot = robot_name(self.mode.selected, self.theme)
        how = " with the arrows or a click. Space chooses another robot."
        return self.arrival_note() or Text.assemble("Slide ", robot, how)

    def closing_buttons(self) -> list[Text]:
        return [
            self.button("R", "Review", "review"),
            *super().closing_buttons(),
            *[self.button("d", "Harder", "difficulty")] * (not self.mode.daily),
        ]

    def action_par(self) -> None:
        self.referee.set(PAR, not self.settings[PAR.name])

    def action_difficulty(self) -> None:
        self._ask_for_a_puzzle(DIFFICULTY, "How long should its shortest solution be?")

    def action_helpers(self) -> None:
        self._ask_for_a_puzzle(HELPERS, "How many other robots should have to move?")

    def _ask_for_a_puzzle(self, setting: Setting, question: str) -> None:
        names, at = setting.choices.values(), list(setting.choices).index(self.settings[setting.name])
        dialog = Choose("A new puzzle", [name.capitalize() for name in names], question, at=at)
        self.screen.ask(dialog, lambda index: self.referee.set(setting, list(setting.choices)[index]))

    def action_review(self) -> None:
        if self.playthrough.final_outcome and not self.may_move:
            self.referee.note_help()
            self.open("review", Launch(document=Casebook.of_puzzle(self.playthrough)))
        else:
            self.mode.action_select("red")

    def action_bounds(self) -> None:
        self.toggle(BOUNDS)
        shown = "The fewest moves from each cell, if a robot could stop anywhere."
        self.referee.say(shown if self.settings[BOUNDS.name] else "The bounds are hidden.")

    def action_solutions(self) -> None:
        self.referee.note_help()
        album = Album.of_solutions(self.playthrough.start, may_take_over=True)
        self.open("gallery", Launch(document=album), lambda taken: self.mode.retry(taken.document))

    def action_edit(self) -> None:
        launch = Launch(playthrough=self.playthrough, document=True)
        self.open("setup", launch, lambda made: self.referee.begin(self.mode.successor(made)))
