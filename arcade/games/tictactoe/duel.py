"""A game of tic-tac-toe, and the values of its cells."""

from typing import Any

from arcade.games.tictactoe import settings
from arcade.games.tictactoe.settings import BOARD, SHAPES, VALUES
from arcade.referee.actions import TUNING
from arcade.referee.algorithms import algorithm_setting
from arcade.referee.duel import CUSTOM, PLAYERS, Duel
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from arcade.referee.tuning import DepthRange
from engines.core import Line
from engines.core.options import Options
from engines.core.query import Query
from engines.tictactoe import State, TicTacToe


def _strength_at(depth: int | None) -> str:
    return f"depth {depth}" if depth else "full depth"


class TicTacToeDuel(Duel[State, int]):
    game = TicTacToe()
    own_settings = (
        settings.DEPTH,
        PLAYERS,
        BOARD,
        VALUES,
        algorithm_setting(game, advanced=True),
        settings.TIME,
    )
    actions = (*TUNING, *Duel.actions)

    values: tuple[Line[int], ...] = ()  # of the position on the board

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        """A saved game goes on at its own depth, whatever level has been chosen since."""
        super().__init__(referee, launch)
        for depth in settings.DEPTH.choices if self.saved else ():
            if _strength_at(depth) == self.strength:
                self.settings.adopt({"depth": depth})

    def new_start(self, flags: Options) -> State:
        if "size" in flags or "in_a_row" in flags:
            return super().new_start({"size": flags.get("in_a_row"), **flags})
        size, in_a_row = SHAPES[self.settings[BOARD.name]]
        return self.game.deal(size=size, in_a_row=in_a_row)

    @property
    def _board(self) -> str:
        return {shape: name for name, shape in SHAPES.items()}[self.state.size, self.state.in_a_row]

    def settings_in_force(self) -> Options:
        return {**super().settings_in_force(), BOARD.name: self._board}

    def strength_set(self) -> str:
        return _strength_at(self.settings["depth"])

    def level(self) -> str:
        return f"{BOARD.choices[self._board]}, {'mixed depths' if self.strength == CUSTOM else self.strength}"

    def depth_range(self) -> DepthRange:
        return DepthRange(len(self.state.cells))

    def position_changed(self) -> None:
        super().position_changed()
        self.values = ()

    def advance(self) -> None:
        super().advance()
        if self.settings[VALUES.name] and not self.refusal() and not self.values:
            self.referee.note_help()
            self.jobs.ensure("values", self._find_values)

    async def _find_values(self) -> None:
        query = Query(self.game, self.state, options={"lines": len(self.state.cells)})
        self.values = (await self.engine.search(query)).lines
