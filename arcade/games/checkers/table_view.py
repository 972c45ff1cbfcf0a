"""What every view of checkers has: the board, which can be flipped, and a cursor on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from arcade.drawing import Canvas
from arcade.games.checkers.drawing.board import Marks
from arcade.games.checkers.drawing.table import Table
from arcade.games.checkers.mode import CheckersMode
from arcade.games.checkers.preferences import NAMES
from arcade.referee.actions import Action
from arcade.ui.view import View
from engines.checkers import Move, State
from engines.checkers.state import BLACK, WHITE
from engines.core.files import asset

HOME_SQUARES = {WHITE: 21, BLACK: 10}  # where the cursor starts
FLIP = Action("f", "flip", "Flip the board")
NAME_SQUARES = Action("w", "names", "Name every square")
_HOP_SECONDS = 0.28
AnyCheckers = TypeVar("AnyCheckers", bound=CheckersMode)


class TableView(View[AnyCheckers]):
    stylesheet = asset("styles", "checkers.tcss")
    actions: Sequence[Action] = (
        FLIP,
        NAME_SQUARES,
        Action("S", "save_pdn", "Save as PDN"),
    )

    flipped = False
    cursor = HOME_SQUARES[WHITE]
    pointing = True  # whether the cursor and the movable pieces are shown
    hops_by_hand = 0  # of the move being made
    _hops_skipped = 0  # of the move being shown

    @property
    def table(self) -> Table:
        return Table.fitting(*self.board.size, flipped=self.flipped)

    def marks(self) -> Marks:
        marks, played = (
            Marks(names=self.settings[NAMES.name], search=self.mode.snapshot()),
            self.playthrough.played,
        )
        if self.motion:
            hops = len(self.motion.move.path) - 1 - self._hops_skipped
            return replace(marks, moving=(self.motion.move, self._hops_skipped + self.motion.fraction * hops))
        return replace(marks, last=played[-1] if played else None)

    def motion_seconds(self, before: State, move: Move) -> float:
        self._hops_skipped = self.hops_by_hand
        return _HOP_SECONDS * (len(move.path) - 1 - self._hops_skipped)

    def draw(self, width: int, height: int) -> Canvas:
        state = self.motion.before if self.motion else self.state
        return self.table.draw(state, self.theme, self.marks(), self.mode.players(), self.mode.white_share())

    def hovered(self, x: int, y: int) -> None:
        square = self.table.square_at(x, y)
        if square is not None and (square != self.cursor or not self.pointing):
            self._point_at(square)

    def clicked(self, x: int, y: int) -> None:
        if (square := self.table.square_at(x, y)) is not None:
            self.cursor = square
            self.pick_square()

    def pick_square(self) -> None:
        """The one at the cursor."""
        self.action_activate()

    def _point_at(self, square: int) -> None:
        self.cursor, self.pointing = square, True
        self.board.redraw()

    def action_cursor(self, across: int, down: int) -> None:
        self._point_at(self.table.grid.beside(self.cursor, across, down))

    def action_flip(self) -> None:
        self.flipped = not self.flipped
        self.board.redraw()

    def action_names(self) -> None:
        self.toggle(NAMES)
