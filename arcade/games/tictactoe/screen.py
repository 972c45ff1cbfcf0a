"""Tic-tac-toe's screen."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing import Canvas
from arcade.drawing.text import valuation
from arcade.games.tictactoe import CABINET
from arcade.games.tictactoe.board import Grid, Marks, draw, mark_colour
from arcade.inputs.queries import Query
from arcade.play.duel_screen import PLAYERS, DuelScreen
from arcade.play.runner import Runner
from arcade.referee.launch import Launch
from arcade.storage.settings import ON_OFF, Setting, algorithm_setting, depth_setting, time_setting
from arcade.ui.widgets.base import key_button
from engines.core import Line, Result
from engines.core.options import Options
from engines.tictactoe import State

_BOARDS = {"3x3": (3, 3), "4x4": (4, 4), "4x4-3": (4, 3)}  # size, and marks in a row
_BOARD_NAMES = {"3x3": "3x3", "4x4": "4x4", "4x4-3": "4x4, 3 win"}
BOARD = Setting("board", "Board", "Its size, and how many in a row win", _BOARD_NAMES, "3x3", deals=True)
VALUES = Setting("values", "Values", "Show what each cell is worth with perfect play", ON_OFF, False)


class TicTacToeScreen(DuelScreen[State, int]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "values", "Show what each cell is worth", show=False),
    ]

    game_name = help_page = "tictactoe"
    own_settings = (
        depth_setting("Plies ahead: single moves of either side", 16),
        algorithm_setting(CABINET.game),
        time_setting(5),
        PLAYERS,
        BOARD,
        VALUES,
    )

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self._valuer = Runner(self, self.game)
        self._values: tuple[State, tuple[Line[int], ...]] | None = None

    def new_start(self, flags: Options) -> State:
        if "size" in flags or "in_a_row" in flags:
            return super().new_start({"size": flags.get("in_a_row"), **flags})
        size, in_a_row = _BOARDS[self.settings[BOARD.name]]
        return self.game.deal(size=size, in_a_row=in_a_row)

    def settings_of(self, state: State) -> Options:
        return {
            BOARD.name: next(name for name, shape in _BOARDS.items() if shape == (state.size, state.in_a_row))
        }

    def sat_down(self) -> None:
        super().sat_down()
        self.cursor = self.state.size + 1

    def level(self) -> str:
        depth = self.settings["depth"]
        return f"{_BOARD_NAMES[self.settings[BOARD.name]]}, {f'depth {depth}' if depth else 'full depth'}"

    def motion_seconds(self, before: State, move: int) -> float:
        return 0.25

    def draw_board(self, width: int, height: int) -> Canvas:
        marks = Marks(
            cursor=None if self.refusal() or self.replaying else self.cursor,
            hint=self.hint,
            drawing=(self.motion.move, self.motion.fraction) if self.motion else None,
            notes={line.moves[0]: self._note(line) for line in self._shown_values()},
        )
        return draw(self.state, width, height, self.look, marks)

    def side_label(self, side: int) -> Text:
        mark = self.game.sides[side]
        return Text(mark, f"bold {mark_colour(mark, self.look)}")

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        yield from super().panel_lines(width)
        yield Text(f"{self.state.in_a_row} in a row wins", self.look.muted)
        yield key_button(
            self.look, "w", "Hide values" if self.settings[VALUES.name] else "Show values", "values"
        )

    def proceed(self) -> None:
        super().proceed()
        state = self.state

        def valued(result: Result[int]) -> None:
            self._values = (state, result.lines)
            self.board.redraw()

        if self.settings[VALUES.name] and not self.refusal() and not self._shown_values():
            self.sitting.assisted = True
            self._valuer.search(Query(self.game, state, options={"lines": len(state.cells)}), valued)

    def interrupt(self) -> None:
        super().interrupt()
        self._valuer.cancel()

    def _shown_values(self) -> tuple[Line[int], ...]:
        is_current = self._values is not None and self._values[0] == self.state
        return self._values[1] if self._values and is_current and self.settings[VALUES.name] else ()

    def _note(self, line: Line[int]) -> tuple[str, str]:
        ink = {"win": self.look.good, "loss": self.look.bad}.get(line.verdict or "", self.look.muted)
        return valuation(line), ink

    def board_hovered(self, x: int, y: int) -> None:
        cell = self._cell_at(x, y)
        if cell is not None and cell != self.cursor:
            self.cursor = cell
            self.board.redraw()

    def board_clicked(self, x: int, y: int) -> None:
        if (cell := self._cell_at(x, y)) is not None:
            self.cursor = cell
            self.attempt(cell)

    def _cell_at(self, x: int, y: int) -> int | None:
        return Grid.fitting(self.state.size, *self.board.size).cell_at(x, y)

    def action_cursor(self, across: int, down: int) -> None:
        size = self.state.size
        row, column = divmod(self.cursor, size)
        self.cursor = (row + down) % size * size + (column + across) % size
        self.board.redraw()

    def action_activate(self) -> None:
        self.attempt(self.cursor)

    def action_values(self) -> None:
        self.settings.set(VALUES.name, not self.settings[VALUES.name])
        self.proceed()
        self.refresh_view()
