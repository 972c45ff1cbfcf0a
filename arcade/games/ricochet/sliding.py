"""What a puzzle and a match share: the chosen robot, and a slide straight back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from arcade.drawing.text import sentence
from arcade.games.ricochet.options import BARRIERS
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode
from arcade.referee.referee import Referee
from engines.core.options import Options
from engines.ricochet import Move, Ricochet, State, rules
from engines.ricochet.board import OPPOSITE


class Sliding(Mode[State, Move]):
    game = Ricochet()

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self.select_goal_robot()

    def select_goal_robot(self) -> None:
        self.selected = next(filter(self.state.target.accepts, self.state.colours))

    def settings_in_force(self) -> Options:
        dealt = {"robots": len(self.state.cells), BARRIERS.name: bool(self.state.board.barriers)}
        return {**super().settings_in_force(), **(dealt if self.state.board.faces else {})}

    def arrival_note(self) -> str | None:
        """Why the robot that has just reached the target, or starts on it, has not finished."""
        state, reason = self.state, rules.refused_arrival(self.state)
        is_news = not state.last or state.robot_at(state.target.cell) == state.last.robot
        return sentence(reason) if reason and is_news and not self.playthrough.outcome else None

    def read_move(self, text: str) -> Move:
        """A typed reversal is let through, to replace the last move."""
        return self.game.parse_move(replace(self.state, last=None), text)

    def line_after(self, moves: Sequence[Move]) -> list[Move]:
        """Sliding straight back ends where setting off the other way would have, so only that counts."""
        line, states = self.playthrough.played, self.playthrough.states[: self.playthrough.cursor + 1]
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
        if not (self.playthrough.cursor and rules.is_reversal(self.state, move)):
            super().make(move)
            return
        rules.play(replace(self.state, last=None), move)  # refuses a way back that ends on a barrier
        self.watching, line = False, self.line_after([move])
        if len(line) == self.playthrough.cursor:
            self.referee.set_line(line, motion=(self.state, move))
            remark = f"Straight back, so {line[-1]} replaces the last move."
        else:
            self.referee.set_line(line)
            remark = "Straight back to where it stood, so the last move is taken back."
        if not (self.playthrough.outcome or self.arrival_note()):
            self.referee.say(remark)

    def action_select(self, colour: str) -> None:
        if colour in self.state.colours:
            self.selected = colour
            self.referee.proceed()
        else:
            self.referee.say(f"There is no {colour} robot here.")
