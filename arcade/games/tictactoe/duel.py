"""A game of tic-tac-toe, and the values of its cells."""

from arcade.referee.actions import DEPTH
from arcade.referee.duel import CUSTOM, PLAYERS, Duel
from arcade.storage.settings import ON_OFF, Setting, algorithm_setting, depth_setting, time_setting
from engines.core import Line
from engines.core.options import Options
from engines.core.query import Query
from engines.tictactoe import State, TicTacToe

_BOARDS = {"3x3": (3, 3), "4x4": (4, 4), "4x4-3": (4, 3)}  # size, and marks in a row
_BOARD_NAMES = {"3x3": "3x3", "4x4": "4x4", "4x4-3": "4x4, 3 win"}
BOARD = Setting("board", "Board", "Its size, and how many in a row win", _BOARD_NAMES, "3x3", deals=True)
VALUES = Setting("values", "Values", "Show what each cell is worth with perfect play", ON_OFF, False)


class TicTacToeDuel(Duel[State, int]):
    game = TicTacToe()
    own_settings = (
        depth_setting("Plies ahead: single moves of either side", 16),
        algorithm_setting(game),
        time_setting(5),
        PLAYERS,
        BOARD,
        VALUES,
    )
    actions = (*DEPTH, *Duel.actions)

    values: tuple[Line[int], ...] = ()  # of the position on the board

    def new_start(self, flags: Options) -> State:
        if "size" in flags or "in_a_row" in flags:
            return super().new_start({"size": flags.get("in_a_row"), **flags})
        size, in_a_row = _BOARDS[self.settings[BOARD.name]]
        return self.game.deal(size=size, in_a_row=in_a_row)

    @property
    def _board(self) -> str:
        return {shape: name for name, shape in _BOARDS.items()}[self.state.size, self.state.in_a_row]

    def settings_in_force(self) -> Options:
        return {**super().settings_in_force(), BOARD.name: self._board}

    def strength_set(self) -> str:
        return f"depth {self.settings['depth']}" if self.settings["depth"] else "full depth"

    def level(self) -> str:
        return f"{_BOARD_NAMES[self._board]}, {'mixed depths' if self.strength == CUSTOM else self.strength}"

    def position_changed(self) -> None:
        self.values = ()

    def advance(self) -> None:
        super().advance()
        if self.settings[VALUES.name] and not self.refusal() and not self.values:
            self.referee.note_help()
            self.jobs.ensure("values", self._find_values)

    async def _find_values(self) -> None:
        query = Query(self.game, self.state, options={"lines": len(self.state.cells)})
        self.values = (await self.engine.search(query)).lines
