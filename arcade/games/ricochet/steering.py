"""Choosing a robot and sliding it, by keys and by mouse."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rich.text import Text

from arcade.games.ricochet.board import Marks, Slide
from arcade.games.ricochet.controls import CHOOSING, SIDES, robot_button
from arcade.games.ricochet.sliding import Sliding
from arcade.games.ricochet.symbols import ink_of
from arcade.games.ricochet.view import RobotView
from arcade.referee.actions import Action
from engines.ricochet import Move
from engines.ricochet.board import COLOURS, DIRECTIONS

# R reviews in every game, and here is red's letter too. The two are never of use at the same time.
REVIEW = Action("R", "review", "Review; while a robot may move, choose red")
AnySliding = TypeVar("AnySliding", bound=Sliding)


class SteeringView(RobotView[AnySliding]):
    actions: Sequence[Action] = (*RobotView.actions, *CHOOSING)

    _hovered: int | None = None

    def offers(self) -> list[Slide]:
        """The selected robot's slides, if it may be moved."""
        slides = (Slide.of(self.state, Move(self.mode.selected, direction)) for direction in DIRECTIONS)
        return [slide for slide in slides if len(slide.path) > 1] if self.may_move else []

    def _move_over(self, cell: int | None) -> Move | None:
        """Barriers can lead two slides over one cell. Then the one that stops there is meant."""
        offers = sorted(self.offers(), key=lambda offer: offer.path[-1] != cell)
        return next((offer.move for offer in offers if cell in offer.path[1:]), None)

    def marks(self) -> Marks:
        if not self.may_move or self.mode.snapshot():
            return super().marks()
        return replace(
            super().marks(),
            selected=self.mode.selected,
            offers=() if self.motion else self.offers(),
            favoured=self.referee.hint or self._move_over(self._hovered),
        )

    def robot_buttons(self) -> Text:
        selected, colours = self.mode.selected, self.state.colours
        return Text(" ").join(robot_button(colour, colour == selected, self.theme) for colour in colours)

    def arrival_note(self) -> Text:
        return Text(self.mode.arrival_note() or "", self.theme.bad if self.state.last else "")

    def remark(self) -> Text:
        return super().remark() if self.referee.is_complaint else self.coloured(super().remark())

    def coloured(self, words: Text) -> Text:
        """With each robot's name in its colour."""
        for colour in COLOURS:
            words.highlight_regex(rf"\b{colour}\b", f"bold {ink_of(colour, self.theme)}")
        return words

    def hovered(self, x: int, y: int) -> None:
        if (cell := self.grid.cell_at(x, y)) != self._hovered:
            self._hovered = cell
            self.board.redraw()

    def clicked(self, x: int, y: int) -> None:
        if (cell := self.grid.cell_at(x, y)) is None:
            super().clicked(x, y)
        elif refusal := self.mode.refusal():
            self.referee.say(refusal)
        elif robot := self.state.robot_at(cell):
            self.mode.action_select(robot)
        elif move := self._move_over(cell):
            self._hovered = None
            self.referee.attempt(move)
        else:
            self.referee.say("Click a robot, then any cell on its way.")

    def action_activate(self) -> None:
        colours = self.state.colours
        self.mode.action_select(colours[(colours.index(self.mode.selected) + 1) % len(colours)])

    def action_cursor(self, across: int, down: int) -> None:
        self.referee.attempt(Move(self.mode.selected, SIDES[across, down]))
