"""A mistake of a reviewed game, tried again as a problem. Nothing of it is recorded."""

from typing import Any

from arcade.games.checkers.practice.solving import Solving, solving_actions
from arcade.games.checkers.preferences import NAMES
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from engines.checkers import Move, State
from engines.checkers.study import Problem
from engines.core import GameError


class Retry(Solving):
    """`Launch.playthrough` starts before the mistake, and `Launch.document` is the move that was played."""

    name = "retry"
    own_settings = (NAMES,)
    actions = tuple(action for action in solving_actions("mistake") if action.call != "new_game")

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self._played: Move = launch.document
        self.played_text = self.game.format_move(self.playthrough.start, self._played)

    def problem_at(self, start: State) -> Problem:
        return Problem("Retry", start, start.turn, "improve")

    def refusal(self) -> str | None:
        return "Press r to try again, or q for the review." if self.playthrough.outcome else super().refusal()

    def make(self, move: Move) -> None:
        if move.effect == self._played.effect:
            raise GameError(f"the mistake was {self.played_text} itself. Try another move")
        super().make(move)

    def action_restart(self) -> None:
        self.referee.set_line([])

    def record(self) -> None:
        return None
