"""Color Walk alone: against par, within a limit if you like, with the strategies to step through."""

from collections.abc import Sequence

from arcade.drawing.text import counted
from arcade.games.colorwalk.board import gain
from arcade.games.colorwalk.settings import ALGORITHM, BOARD, DEPTH, LIMIT, TIME, WIDTH
from arcade.games.colorwalk.shapes import shape_text
from arcade.games.colorwalk.walk import Walk
from arcade.referee.actions import Action
from engines.colorwalk import rules
from engines.core import Outcome
from engines.core.query import Query


class Solo(Walk):
    own_settings = (ALGORITHM, DEPTH, TIME, LIMIT, *BOARD, WIDTH)
    actions = (*Walk.actions, Action("a", "step_strategy", "Let the strategy make one pick"))

    _plan: tuple[Query, Sequence[int]] | None = None  # the rest of the line being stepped through
    has_stepped = False  # into the position on the board

    def level(self) -> str:
        return shape_text(self.state)

    @property
    def limit(self) -> int | None:
        allowance: int | None = self.settings[LIMIT.name]
        return None if allowance is None or self.watching else len(self.best_line) + allowance

    def make(self, move: int) -> None:
        """Only the last move allowed ends a game: a limit set or tightened behind the person does not."""
        super().make(move)
        if self.playthrough.cursor == self.limit and (left := rules.cells_left(self.state)):
            self.referee.declare(Outcome(None, f"out of moves, with {counted(left, 'cell')} left"))

    def position_changed(self) -> None:
        self.has_stepped = False

    def action_step_strategy(self) -> None:
        if self._plan and self._plan[0] == self.query() and self._plan[1]:
            self._step(self._plan[1])
        else:
            self.find_solution(lambda result: self._step(result.moves), "thinking")

    def _step(self, line: Sequence[int]) -> None:
        cells = counted(gain(self.state, line[0]), "cell")
        self.referee.attempt(line[0])
        if not self.playthrough.outcome:
            self._plan, self.has_stepped = (self.query(), line[1:]), True
            self.referee.say(f"{self.settings[ALGORITHM.name]} picks ", line[0], f" and clears {cells}.")
