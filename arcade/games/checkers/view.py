"""What the views of checkers share: the board, entering moves, and the ways from one mode to another."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rich.text import Text

from arcade.drawing import Canvas
from arcade.games.checkers.board import Marks
from arcade.games.checkers.documents import Study
from arcade.games.checkers.mode import CheckersMode
from arcade.games.checkers.preferences import NAMES
from arcade.games.checkers.saving import save_pdn
from arcade.games.checkers.table import Table
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.ui.dialogs import Choose
from arcade.ui.view import View
from engines.checkers import Move, State, notation, pdn, rules
from engines.checkers.entry import Entry
from engines.checkers.geometry import file_and_rank
from engines.checkers.state import BLACK, WHITE
from engines.core import GameError
from engines.core.files import asset

_HOP_SECONDS = 0.28
HOME_SQUARES = {WHITE: 21, BLACK: 10}  # where the cursor starts
ANALYSE = Action("a", "open_analysis", "Analyse: the best three lines, live")
REVIEW = Action("R", "open_review", "Review the game for mistakes")
AnyCheckers = TypeVar("AnyCheckers", bound=CheckersMode)


class CheckersView(View[AnyCheckers]):
    stylesheet = asset("styles", "checkers.tcss")
    help_page = "checkers"
    actions: Sequence[Action] = (
        Action("f", "flip", "Flip the board"),
        Action("w", "names", "Name every square"),
        Action("S", "save_pdn", "Save as PDN"),
        Action("E", "edit", "Edit this position"),
    )

    pointing = True  # whether the cursor and the movable pieces are shown
    _hops_by_hand = 0  # of the move being made
    _hops_skipped = 0  # of the move being shown

    def reset(self) -> None:
        self._near_side = self.mode.near_side()
        self.flipped, self.cursor = self._near_side == BLACK, HOME_SQUARES[self._near_side]

    def update(self) -> None:
        if self._near_side != self.mode.near_side():  # the person has changed seats
            self.reset()
            self.forget_input()

    def hinted_squares(self) -> Sequence[int]:
        return self.referee.hint.path if self.referee.hint else ()

    def forget_input(self) -> None:
        self.entry = Entry(self.state)
        if not self.mode.refusal():
            self.cursor = min(sorted(self.entry.choices), key=self._distance_from_cursor, default=self.cursor)

    def _distance_from_cursor(self, square: int) -> float:
        return math.dist(file_and_rank(square), file_and_rank(self.cursor))

    def motion_seconds(self, before: State, move: Move) -> float:
        self._hops_skipped = self._hops_by_hand
        return _HOP_SECONDS * (len(move.path) - 1 - self._hops_skipped)

    def draw(self, width: int, height: int) -> Canvas:
        table = Table.fitting(width, height, flipped=self.flipped)
        state = self.motion.before if self.motion else self.state
        return table.draw(state, self.look, self._marks(), self.mode.players(), self.mode.white_share())

    def _marks(self) -> Marks:
        marks, entry = Marks(names=self.settings[NAMES.name]), self.entry
        if self.motion:
            move, skipped = self.motion.move, self._hops_skipped
            return replace(
                marks, moving=(move, skipped + self.motion.fraction * (len(move.path) - 1 - skipped))
            )
        marks = replace(marks, last=self.playthrough.played[-1] if self.playthrough.cursor else None)
        marks = replace(marks, hint=self.hinted_squares())
        if not (self.may_move and self.pointing):
            return marks
        marks = replace(marks, cursor=self.cursor)
        if entry.path:
            return replace(marks, targets=entry.choices, moving=(entry.routes[0], len(entry.path) - 1))
        return replace(marks, movable=entry.choices, forced=bool(rules.captures(self.state)))

    def status(self) -> Text | str:
        status = super().status()
        if not self.may_move:
            return status
        if self.entry.path:
            ahead = " or ".join(map(self._square_name, sorted(self.entry.choices)))
            verb = "Jump" if self.entry.routes[0].captured else "Move"
            cancel = self.button("esc", "Cancel", "escape")
            return Text.assemble(
                f"{verb} from {self._square_name(self.entry.path[-1])} to {ahead}.  ", cancel
            )
        duty = "  A capture is compulsory." if self.pointing and rules.captures(self.state) else ""
        return Text.assemble(status, (duty, self.look.bad))

    def hovered(self, x: int, y: int) -> None:
        square = self.table.square_at(x, y)
        if square is not None and (square != self.cursor or not self.pointing):
            self.cursor, self.pointing = square, True
            self.board.redraw()

    def clicked(self, x: int, y: int) -> None:
        if (square := self.table.square_at(x, y)) is not None:
            self.cursor = square
            self.action_activate()

    @property
    def table(self) -> Table:
        return Table.fitting(*self.board.size, flipped=self.flipped)

    def action_cursor(self, across: int, down: int) -> None:
        """With a piece in hand, the cursor keeps to the squares on which it can land."""
        self.pointing = True
        if self.entry.path:
            targets = self._targets(by_rows=bool(down))
            place = targets.index(self.cursor) + across + down if self.cursor in targets else 0
            self.cursor = targets[place % len(targets)]
        else:
            self.cursor = self.table.grid.beside(self.cursor, across, down)
        self.board.redraw()

    def action_activate(self) -> None:
        if refusal := self.mode.refusal():
            raise GameError(refusal)
        if self.referee.replaying:
            self.referee.seek(self.playthrough.cursor)
        picked = self.entry.pick(self.cursor)
        if isinstance(picked, Entry):
            self.entry, self.pointing = picked, True
            self.cursor = self._targets()[0] if picked.path else self.cursor
            self.referee.say()  # clears any complaint about the last try
        elif len(picked) == 1:
            self._finish_entry(picked[0])
        else:
            self._ask_route(picked)

    def _targets(self, *, by_rows: bool = False) -> list[int]:
        box = self.table.grid.box
        return sorted(self.entry.choices, key=lambda at: (box(at).y, box(at).x) if by_rows else box(at)[:2])

    def _finish_entry(self, move: Move) -> None:
        self._hops_by_hand = max(len(self.entry.path) - 1, 0)
        self.referee.attempt(move)
        self._hops_by_hand = 0

    def _ask_route(self, routes: Sequence[Move]) -> None:
        entry = self.entry

        def chosen(index: int) -> None:
            if self.entry is entry:
                self._finish_entry(routes[index])

        choices = [
            f"{notation.format_route(self.state.variant, route)}, "
            f"taking {', '.join(map(self._square_name, route.captured))}"
            for route in routes
        ]
        self.ask(Choose("Which route?", choices), chosen)

    def _square_name(self, square: int) -> str:
        return notation.square_name(self.state.variant, square)

    def action_flip(self) -> None:
        self.flipped = not self.flipped
        self.board.redraw()

    def action_names(self) -> None:
        self.toggle(NAMES)

    def _open_study(self, mode: str, *, analysing: bool) -> None:
        self.referee.note_help()
        study = Study(self.mode.as_pdn(), self.mode.main_cursor(), self.flipped, analysing, self.keep)
        self.open(mode, Launch(document=study))

    def action_open_analysis(self) -> None:
        self._open_study("study", analysing=True)

    def action_open_review(self) -> None:
        if self.mode.as_pdn().plies:
            self._open_study("review", analysing=False)
        else:
            self.referee.say("There are no moves to review.")

    def action_edit(self) -> None:
        self.open("editor", Launch(document=self.state))

    def action_save_pdn(self) -> None:
        record = self.mode.as_pdn()
        save_pdn(self.screen, record, lambda: self.keep(record))

    def keep(self, record: pdn.Record) -> None:
        """The game has been saved, from here or from a study or a review of it."""
