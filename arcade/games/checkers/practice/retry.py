"""A mistake of a reviewed game, tried again as a problem. Nothing of it is recorded."""

from collections.abc import Iterable
from typing import Any

from rich.text import Text

from arcade.games.checkers.practice.solving import Solving, solving_actions
from arcade.games.checkers.practice.solving_view import ANALYSE_KEY, SolvingView, paragraph
from arcade.games.checkers.preferences import NAMES
from arcade.games.checkers.view import ANALYSE, CheckersView
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from arcade.ui.widgets.base import key_lines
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

    def make(self, move: Move) -> None:
        if move.effect == self._played.effect:
            raise GameError(f"the mistake was {self.played_text} itself. Try another move")
        super().make(move)

    def action_restart(self) -> None:
        self.referee.set_line([])

    def record(self) -> None:
        return None


class RetryView(SolvingView[Retry]):
    mode_class = Retry
    help_page = "checkers-problems"
    panel_title = "Retry"
    actions = (*CheckersView.actions, ANALYSE)

    def heading(self) -> str:
        return f"{super().heading()} ▸ Retry"

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        yield from paragraph(f"Find a better move than {self.mode.played_text}", width, "bold")
        yield self.tally("", width)
        yield from key_lines(self.look, [ANALYSE_KEY, ("t", "Play on", "take_over")], width)

    def closing_buttons(self) -> list[Text]:
        return [self.button("q", "Back to the review", "back")]
