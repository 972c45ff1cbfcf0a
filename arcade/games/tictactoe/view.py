"""Tic-tac-toe on the screen."""

from collections.abc import Iterable
from dataclasses import replace

from rich.text import Text

from arcade.drawing.text import printable
from arcade.games.tictactoe.board import Grid, Marks, mark_colour
from arcade.games.tictactoe.board_view import GridView
from arcade.games.tictactoe.duel import TicTacToeDuel
from arcade.games.tictactoe.settings import LEVELS, VALUES
from arcade.referee.actions import Action
from arcade.ui.duel import duel_prompt
from arcade.ui.widgets.base import spread


class TicTacToeView(GridView[TicTacToeDuel]):
    mode_class = TicTacToeDuel
    help_page = "tictactoe"
    actions = (Action("w", "values", "Show what each cell is worth"),)
    prompt = duel_prompt

    def reset(self) -> None:
        self.cursor: int = self.state.size + 1

    def marks(self) -> Marks:
        marks = replace(
            super().marks(), cursor=self.cursor if self.may_move else None, hint=self.referee.hint
        )
        if self.settings[VALUES.name] and not self.mode.snapshot():
            return replace(marks, values=self.notes_of(self.mode.values))
        return marks

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, people, first = self.theme, self.mode.people, self.game.turn(self.playthrough.start)
        own = self.mode.own_algorithm
        level = printable(own.function) if own else LEVELS.get(self.settings["depth"])
        engine = f"engine, {level}" if level else "engine"
        for side in (first, 1 - first):
            to_move = side == self.game.turn(self.state) and not self.playthrough.outcome
            person, mark = "you" if len(people) == 1 else "a person", self.game.sides[side]
            player = "" if self.mode.watching else person if side in people else engine
            pointer = ("▸ " if to_move else "  ", theme.accent)
            name = Text.assemble(pointer, (mark, f"bold {mark_colour(mark, theme)}"))
            yield spread(name, Text(player, theme.muted), width)
        yield Text(f"{self.state.in_a_row} in a row wins", theme.muted)
        yield self.button("w", "Hide values" if self.settings[VALUES.name] else "Show values", "values")

    def hovered(self, x: int, y: int) -> None:
        if (cell := self._cell_at(x, y)) is not None and cell != self.cursor:
            self.cursor = cell
            self.board.redraw()

    def clicked(self, x: int, y: int) -> None:
        if (cell := self._cell_at(x, y)) is not None:
            self.cursor = cell
            self.referee.attempt(cell)

    def _cell_at(self, x: int, y: int) -> int | None:
        return Grid.fitting(self.state.size, *self.board.size).cell_at(x, y)

    def action_cursor(self, across: int, down: int) -> None:
        size = self.state.size
        row, column = divmod(self.cursor, size)
        self.cursor = (row + down) % size * size + (column + across) % size
        self.board.redraw()

    def action_values(self) -> None:
        self.toggle(VALUES)

    def action_activate(self) -> None:
        self.referee.attempt(self.cursor)
