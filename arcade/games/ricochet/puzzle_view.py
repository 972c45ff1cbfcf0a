"""A puzzle on the screen, with the overlay of bounds and the ways to its solutions and the editor."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rich.text import Text

from arcade.games.ricochet.board import Marks
from arcade.games.ricochet.gallery import Album
from arcade.games.ricochet.puzzle import BOUNDS, DIFFICULTY, HINT_STEPS, PAR, RobotPuzzle
from arcade.games.ricochet.steering import SteeringView
from arcade.games.ricochet.symbols import goal_line, robot_name
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.ui.dialogs import Choose
from arcade.ui.widgets.base import spread
from engines.ricochet.stop_anywhere import distances

_bounds_of = lru_cache(maxsize=1)(distances)


class PuzzleView(SteeringView[RobotPuzzle]):
    mode_class = RobotPuzzle
    panel_title = "Puzzle"
    actions = (
        *SteeringView.actions,
        Action("d", "difficulty", "Choose a difficulty"),
        Action("a", "solutions", "Page through the optimal solutions"),
        Action("w", "bounds", "Show each cell's lower bound"),
        Action("P", "par", "Hide or show par"),
        Action("E", "edit", "Set up a position"),
    )

    def marks(self) -> Marks:
        if not self.settings[BOUNDS.name]:
            return super().marks()
        return replace(super().marks(), bounds=_bounds_of(self.state.board, self.state.target.cell))

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        look, moves, par = self.look, self.playthrough.cursor, self.mode.par if self.mode.shows_par else None
        count = Text(str(moves), f"bold {look.bad}" if par is not None and moves > par else "bold")
        yield goal_line(self.state, look)
        par_text = self.button("P", f"Par {self.mode.par_text() if self.mode.shows_par else 'hidden'}", "par")
        yield spread(Text.assemble(("Moves ", look.muted), count), par_text, width)
        yield self.robot_buttons()
        difficulty = DIFFICULTY.choices[self.settings[DIFFICULTY.name]]
        yield spread(self.button("d", "Next puzzle", "difficulty"), difficulty, width)
        yield self.button("i", f"Hint: {HINT_STEPS[self.mode.hints_given]}", "hint")
        yield self.button("a", "All optimal solutions", "solutions")
        bounds = "Hide bounds" if self.settings[BOUNDS.name] else "Bounds"
        yield spread(self.button("w", bounds, "bounds"), self.button("E", "Set up", "edit"), width)

    def prompt(self) -> Text | str:
        robot = robot_name(self.mode.selected, self.look)
        how = " with the arrows or a click. Space chooses another robot."
        return self.arrival_note() or Text.assemble("Slide ", robot, how)

    def closing_buttons(self) -> list[Text]:
        return [
            *super().closing_buttons(),
            *[self.button("d", "Harder", "difficulty")] * (not self.mode.daily),
        ]

    def action_par(self) -> None:
        self.referee.set(PAR, not self.settings[PAR.name])

    def action_difficulty(self) -> None:
        names = [name.capitalize() for name in DIFFICULTY.choices.values()]
        dialog = Choose("A new puzzle", names, "How long should its shortest solution be?")
        self.screen.ask(dialog, lambda index: self.referee.set(DIFFICULTY, list(DIFFICULTY.choices)[index]))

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
