"""The part that a puzzle, a match and a review share: the chosen robot, and a slide straight back."""

from collections.abc import Sequence
from dataclasses import replace

from arcade.drawing.text import sentence
from arcade.games.ricochet.settings import BARRIERS
from arcade.referee.mode import Mode, Part
from engines.core.options import Options
from engines.ricochet import Move, Ricochet, State, rules
from engines.ricochet.board import OPPOSITE


class Steering(Part):
    def __init__(self, mode: Mode[State, Move]) -> None:
        self._mode = mode
        self.select_goal_robot()

    def select_goal_robot(self) -> None:
        self.selected = next(filter(self._mode.state.target.accepts, self._mode.state.colours))

    def settings_in_force(self) -> Options:
        dealt = {"robots": len(self._mode.state.cells), BARRIERS.name: bool(self._mode.state.board.barriers)}
        return dealt if self._mode.state.board.faces else {}

    def arrival_note(self) -> str | None:
        """Why the robot that has just reached the target, or starts on it, has not finished."""
        state, reason = self._mode.state, rules.refused_arrival(self._mode.state)
        is_news = not state.last or state.robot_at(state.target.cell) == state.last.robot
        return sentence(reason) if reason and is_news and not self._mode.playthrough.outcome else None

    def read_move(self, text: str) -> Move:
        """A slide straight back is accepted, since `make` lets it replace the last move."""
        return Ricochet().parse_move(replace(self._mode.state, last=None), text)

    def line_after(self, moves: Sequence[Move]) -> list[Move]:
        """The whole game after these moves. A slide straight back replaces the move before it."""
        line = self._mode.playthrough.played
        states = self._mode.playthrough.states[: len(line) + 1]
        for move in moves:
            if line and rules.is_reversal(states[-1], move):
                move = Move(move.robot, OPPOSITE[line.pop().direction])
                del states[-1]
            if not rules.refused_move(states[-1], move):  # or it is back where it stood
                line.append(move)
                states.append(rules.play(states[-1], move))
        return line

    def make(self, move: Move) -> None:
        self.selected = move.robot
        if not (self._mode.playthrough.cursor and rules.is_reversal(self._mode.state, move)):
            self._mode.referee.play(move)
            return
        rules.play(replace(self._mode.state, last=None), move)  # refuses a way back that ends on a barrier
        line = self.line_after([move])
        if len(line) == self._mode.playthrough.cursor:
            self._mode.referee.set_line(line, motion=(self._mode.state, move))
            remark = f"Straight back, so {line[-1]} replaces the last move."
        else:
            self._mode.referee.set_line(line)
            remark = "Straight back to where it stood, so the last move is taken back."
        if not (self._mode.playthrough.outcome or self.arrival_note()):
            self._mode.referee.say(remark)

    def action_select(self, colour: str) -> None:
        if colour in self._mode.state.colours:
            self.selected = colour
            self._mode.referee.proceed()
        else:
            self._mode.referee.say(f"There is no {colour} robot here.")
