"""What the views with moves share: entering one, and the ways from one mode to another."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from arcade.games.checkers.documents import Study
from arcade.games.checkers.drawing.board import Marks
from arcade.games.checkers.pasting import read_pasted
from arcade.games.checkers.saving import Saving
from arcade.games.checkers.table_view import HOME_SQUARES, AnyCheckers, TableView
from arcade.games.checkers.tablebase_dialog import TablebaseDialog
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from engines.checkers import Move, State, notation, pdn, rules
from engines.checkers.entry import Entry
from engines.checkers.geometry import file_and_rank
from engines.checkers.state import BLACK
from engines.core import GameError
from engines.core.playthrough import Playthrough

ANALYSE = Action("a", "open_analysis", "Analyse: the best three lines, live")
REVIEW = Action("R", "open_review", "Review the game for mistakes")
TABLES = Action("T", "open_tables", "Endgame tables", "Add the endings of five pieces")


class CheckersView(TableView[AnyCheckers]):
    help_page = "checkers"
    actions: Sequence[Action] = (
        *TableView.actions,
        Action("y", "copy_game", "Copy the whole game as PDN"),
        Action("E", "edit", "Edit this position"),
        TABLES,
    )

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

    def marks(self) -> Marks:
        marks, entry = super().marks(), self.entry
        if self.motion or marks.search:
            return marks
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
            origin = self._square_name(self.entry.path[-1])
            verb = "Jump" if self.entry.routes[0].captured else "Move"
            return Text(f"{verb} from {origin} to {ahead}.  ") + self.button("esc", "Cancel", "escape")
        duty = "  A capture is compulsory." if self.pointing and rules.captures(self.state) else ""
        return Text.assemble(status, (duty, self.theme.bad))

    def action_cursor(self, across: int, down: int) -> None:
        """With a piece in hand, the cursor keeps to the squares on which it can land."""
        if self.entry.path:
            targets = self._targets(by_rows=bool(down))
            place = targets.index(self.cursor) + across + down if self.cursor in targets else 0
            self._point_at(targets[place % len(targets)])
        else:
            super().action_cursor(across, down)

    def action_activate(self) -> None:
        self.pick_square()

    def pick_square(self) -> None:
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
        self.hops_by_hand = max(len(self.entry.path) - 1, 0)
        self.referee.attempt(move)
        self.hops_by_hand = 0

    def _ask_route(self, routes: Sequence[Move]) -> None:
        """The piece goes as far as the routes agree, and the board shows where they part."""
        self.entry = self.entry.up_to_the_fork(routes)
        self.cursor, self.pointing = self._targets()[0], True
        ways = " or ".join(notation.format_route(self.state.variant, route) for route in routes)
        self.referee.say(f"Which route: {ways}? Choose the next square on it.")

    def _square_name(self, square: int) -> str:
        return notation.square_name(self.state.variant, square)

    def open_study(self, mode: str, study: Study) -> None:
        self.referee.note_help()
        self.open(mode, Launch(document=study))

    def _as_study(self, *, analysing: bool) -> Study:
        return Study(self.mode.to_save(), self.mode.main_cursor(), self.flipped, analysing, self.adopt)

    def action_open_analysis(self) -> None:
        self.open_study("study", self._as_study(analysing=True))

    def action_open_review(self) -> None:
        if self.mode.as_pdn().plies:
            self.open_study("review", self._as_study(analysing=False))
        else:
            self.referee.say("There are no moves to review.")

    def action_copy_game(self) -> None:
        self.screen.app.copy_to_clipboard(pdn.write_text([self.mode.as_pdn()]))
        self.referee.say("Copied the whole game, as PDN.")

    def paste(self, text: str) -> None:
        self._use_pasted(read_pasted(text))

    def action_type_position(self) -> None:
        from arcade.ui.writing import AskAtLength

        position, advice = self.game.format(self.state), "A FEN, or one game as PDN"
        dialog = AskAtLength(
            "Paste or type a position or a game", read_pasted, position, advice, replaces=True
        )
        self.screen.ask(dialog, self._use_pasted)

    def _use_pasted(self, pasted: State | pdn.Record) -> None:
        if isinstance(pasted, State):
            self.use_position(pasted)
            return
        if self.state.placement in (state.placement for state in pasted.states[1:]):
            self.referee.note_help()  # a study can analyse it
        self.open("study", Launch(document=Study(pasted)))

    def action_edit(self) -> None:
        state: State = self.state
        start = State(state.variant, *state.placement, state.turn)  # with no draw counters
        self.open("editor", Launch(playthrough=Playthrough(self.game, start), document=self.referee))

    def action_open_tables(self) -> None:
        self.screen.app.push_screen(TablebaseDialog(self.state.variant))

    def action_save_pdn(self) -> None:
        record = self.mode.to_save()
        Saving(self.screen, record, partial(self.mode.note_saved, record)).ask()

    def adopt(self, record: pdn.Record) -> None:
        """A study or a review that was opened from here has saved the game."""
