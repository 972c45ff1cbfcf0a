"""Choosing a robot and sliding it, by keys and by mouse."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType

from arcade.drawing.text import sentence
from arcade.games.ricochet.board import Marks, Slide
from arcade.games.ricochet.controls import choice_bindings, robot_button
from arcade.games.ricochet.view import RobotView
from arcade.play.game_screen import GameScreen
from engines.core.options import Options
from engines.ricochet import Move, State, rules
from engines.ricochet.board import DIRECTIONS

_DIRECTION_OF = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}


class Steering(RobotView, GameScreen[State, Move]):
    BINDINGS: ClassVar[list[BindingType]] = [*choice_bindings()]

    selected: str
    _hovered: int | None = None

    def sat_down(self) -> None:
        super().sat_down()
        self.select_goal_robot()

    def select_goal_robot(self) -> None:
        self.selected = next(filter(self.state.target.accepts, self.state.colours))

    def settings_of(self, state: State) -> Options:
        return {**super().settings_of(state), **({"robots": len(state.cells)} if state.board.faces else {})}

    def offers(self) -> list[Slide]:
        """The selected robot's slides, if it may be moved."""
        if self.refusal() or self.replaying:
            return []
        slides = (Slide.of(self.state, Move(self.selected, direction)) for direction in DIRECTIONS)
        return [slide for slide in slides if len(slide.path) > 1]

    def _move_over(self, cell: int | None) -> Move | None:
        return next((offer.move for offer in self.offers() if cell in offer.path[1:]), None)

    def marks(self) -> Marks:
        if self.refusal() or self.replaying:
            return super().marks()
        return replace(
            super().marks(),
            selected=self.selected,
            offers=() if self.motion else self.offers(),
            favoured=self.hint or self._move_over(self._hovered),
        )

    def robot_buttons(self) -> Text:
        buttons = (robot_button(colour, colour == self.selected, self.look) for colour in self.state.colours)
        return Text(" ").join(buttons)

    def arrival_note(self) -> Text | None:
        """Why the robot on the target has not finished."""
        reason = rules.refused_arrival(self.state)
        has_just_arrived = (
            self.state.last and self.state.robot_at(self.state.target.cell) == self.state.last.robot
        )
        if reason and (has_just_arrived or not self.state.last):
            return Text(sentence(reason), self.look.bad if has_just_arrived else "")
        return None

    def read_move(self, text: str) -> Move:
        """A typed reversal is let through, to replace the last move."""
        return self.game.parse_move(replace(self.state, last=None), text)

    def attempt(self, move: Move) -> bool:
        self.selected = move.robot
        if self.playthrough.cursor and rules.is_reversal(self.state, move) and not self.refusal():
            self._replace_last(move)
            return True
        return super().attempt(move)

    def _replace_last(self, move: Move) -> None:
        """Sliding straight back ends where sliding that way at once would have, so only that counts."""
        shown, playthrough = self.state, self.playthrough
        playthrough.seek(playthrough.cursor - 1)
        playthrough.continue_with([])
        self.sitting.watching = self.replaying = False
        if move in self.game.moves(self.state):
            playthrough.play(move)
            self.position_changed()
            self.animation.start(shown, move, self.paced(self.motion_seconds(shown, move)))
            remark = f"Straight back, so {move} replaces the last move."
        else:
            self.position_changed()
            remark = "Straight back to where it stood, so the last move is taken back."
        if not (playthrough.outcome or self.arrival_note()):
            self.say(remark)

    def board_hovered(self, x: int, y: int) -> None:
        if (cell := self.grid.cell_at(x, y)) != self._hovered:
            self._hovered = cell
            self.board.redraw()

    def board_clicked(self, x: int, y: int) -> None:
        cell = self.grid.cell_at(x, y)
        if cell is None:
            super().board_clicked(x, y)
        elif refusal := self.refusal():
            self.say(refusal)
        elif robot := self.state.robot_at(cell):
            self.action_select(robot)
        elif move := self._move_over(cell):
            self._hovered = None
            self.attempt(move)
        else:
            self.say("Click a robot, then any cell on its way.")

    def action_select(self, colour: str) -> None:
        if colour in self.state.colours:
            self.selected = colour
            self.refresh_view()
        else:
            self.say(f"There is no {colour} robot here.")

    def action_activate(self) -> None:
        colours = self.state.colours
        self.action_select(colours[(colours.index(self.selected) + 1) % len(colours)])

    def action_cursor(self, across: int, down: int) -> None:
        self.attempt(Move(self.selected, _DIRECTION_OF[across, down]))
