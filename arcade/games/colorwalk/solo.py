"""Color Walk alone: against par, within a limit if you like, with the strategies to step through."""

from collections.abc import Mapping, Sequence
from typing import Any

from arcade.drawing.text import counted
from arcade.games.colorwalk import flood_it
from arcade.games.colorwalk.board import gain
from arcade.games.colorwalk.settings import ALGORITHM, BOARD, DEPTH, FLOOD_IT, LIMIT, TIME, WIDTH
from arcade.games.colorwalk.shapes import board_text
from arcade.games.colorwalk.walk import Walk
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from engines.colorwalk import State
from engines.core import GameError
from engines.core.options import Options
from engines.core.query import Query


class Solo(Walk):
    own_settings = (ALGORITHM, DEPTH, TIME, LIMIT, *BOARD, FLOOD_IT, WIDTH)
    actions = (*Walk.actions, Action("a", "step_strategy", "Let the strategy make one pick"))

    _plan: tuple[Query, Sequence[int]] | None = None  # the rest of the line being stepped through
    has_stepped = False  # into the position on the board

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        was_flood_it = bool(self.saved and self.saved.extra.get(FLOOD_IT.name) is True)
        is_new = not (self.saved or self.daily or launch.helped or self.watching)
        self.is_flood_it = was_flood_it or (is_new and bool(self.settings[FLOOD_IT.name]))

    def new_start(self, flags: Options) -> State:
        start = super().new_start(flags)
        is_exact = "seed" in flags or "series" in flags
        return flood_it.with_coloured_start(start) if self.settings[FLOOD_IT.name] and not is_exact else start

    def choose_board(self, start: State, is_flood_it: bool = False) -> None:
        self.settings.set(FLOOD_IT.name, is_flood_it)
        super().choose_board(flood_it.with_coloured_start(start) if is_flood_it else start)

    def settings_in_force(self) -> Options:
        return {**super().settings_in_force(), FLOOD_IT.name: self.is_flood_it}

    def extra(self) -> Mapping[str, Any]:
        return {FLOOD_IT.name: True} if self.is_flood_it else {}

    def level(self) -> str:
        return "Flood-It, " * self.is_flood_it + board_text(self.playthrough.start)

    @property
    def limit(self) -> int | None:
        allowance: int | None = self.settings[LIMIT.name]
        if super().limit is not None:
            return super().limit
        if allowance is None or self.watching:
            return max(flood_it.move_limit(self.state), self.par or 0) if self.is_flood_it else None
        return len(self.best_line) + allowance

    def make(self, move: int) -> None:
        if self.is_flood_it and move == flood_it.flood_colour(self.state):
            raise GameError("the flood has that colour already")
        super().make(move)

    def position_changed(self) -> None:
        super().position_changed()
        self.has_stepped = False

    def action_step_strategy(self) -> None:
        if self._plan and self._plan[0] == self.query() and self._plan[1]:
            self._step(self._plan[1])
        else:
            self.find_solution(self.query(), lambda result: self._step(result.moves), "thinking")

    def _step(self, line: Sequence[int]) -> None:
        cells = counted(gain(self.state, line[0]), "cell")
        super().make(line[0])
        if not self.playthrough.outcome:
            self._plan, self.has_stepped = (self.query(), line[1:]), True
            self.referee.say(f"{self.settings[ALGORITHM.name]} picks ", line[0], f" and clears {cells}.")
