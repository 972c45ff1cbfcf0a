"""What the checkers screens share: the board, entering moves, and the ways from one screen to another."""

import math
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App
from textual.binding import Binding, BindingType

from arcade.drawing import Canvas
from arcade.drawing.text import sentence
from arcade.games.checkers.board import Marks
from arcade.games.checkers.documents import Study
from arcade.games.checkers.entry import Entry
from arcade.games.checkers.preferences import NAMES
from arcade.games.checkers.table import Table
from arcade.play.duel_screen import PLAYERS
from arcade.play.game_screen import GameScreen
from arcade.referee.launch import Launch
from arcade.ui.dialogs import Choose, save_as
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import key_button
from engines.checkers import Move, State, notation, pdn, rules
from engines.checkers.engine import tablebase
from engines.checkers.geometry import file_and_rank
from engines.checkers.state import BLACK, WHITE
from engines.core import GameError
from engines.core.files import asset
from engines.core.playthrough import Playthrough

_HOP_SECONDS = 0.28
_PIECES_BEFORE_TABLES = 10  # from here a search may reach them, and they are ready by the time it does
HOME_SQUARES = {WHITE: 21, BLACK: 10}  # where the cursor starts


class CheckersScreen(GameScreen[State, Move]):
    """Its `own_settings` include NAMES."""

    CSS_PATH = asset("styles", "checkers.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f", "flip", "Flip the board", show=False),
        Binding("w", "names", "Name every square", show=False),
        Binding("a", "analyse", "Analyse: the best three lines, live", show=False),
        Binding("R", "review", "Review the game for mistakes", show=False),
        Binding("S", "save_pdn", "Save as PDN", show=False),
        Binding("E", "edit", "Edit this position", show=False),
    ]

    game_name = help_page = "checkers"
    lacks: ClassVar[tuple[str, ...]] = ()  # inherited actions that make no sense on this screen

    flipped = False
    pointing = True  # whether the cursor and the movable pieces are shown
    _hops_by_hand = 0  # of the move being made
    _hops_skipped = 0  # of the move being shown

    # What a screen fills in.

    def players(self) -> Sequence[str]:
        """A name for each side."""
        return "", ""

    def near_side(self) -> int:
        """The side at the bottom when a game begins."""
        return WHITE

    def white_share(self) -> float | None:
        """How much of the evaluation bar is White's, if there is a bar."""
        return None

    def hinted_squares(self) -> Sequence[int]:
        return self.hint.path if self.hint else ()

    def record(self) -> pdn.Record:
        """The game on the board, for saving or study."""
        return pdn.Record.from_moves(self.playthrough.start, self.playthrough.moves)

    # What a screen calls.

    def take_seat(self) -> None:
        self.flipped = self.near_side() == BLACK
        self.cursor = HOME_SQUARES[self.near_side()]

    def need_tables(self, state: State) -> threading.Event | None:
        """Have the endgame tables built in the background if `state` nears them, and say when they are."""
        if (state.white | state.black).bit_count() > _PIECES_BEFORE_TABLES or tablebase.is_built(
            state.variant
        ):
            return None
        return self.services.chores.start("Building endgame tables", tablebase.__name__, state.variant)

    # The shared screens' side.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in self.lacks

    def sat_down(self) -> None:
        super().sat_down()
        self.entry = Entry(self.state)
        self.take_seat()

    def read_position(self, text: str) -> State:
        """Both variants read both notations, so the text alone says which is meant."""
        return self.game.parse(text)

    def forget_input(self) -> None:
        self.entry = Entry(self.state)
        if not self.refusal():
            self.cursor = min(sorted(self.entry.choices), key=self._distance_from_cursor, default=self.cursor)

    def _distance_from_cursor(self, square: int) -> float:
        return math.dist(file_and_rank(square), file_and_rank(self.cursor))

    def motion_seconds(self, before: State, move: Move) -> float:
        self._hops_skipped = self._hops_by_hand
        return _HOP_SECONDS * (len(move.path) - 1 - self._hops_skipped)

    def draw_board(self, width: int, height: int) -> Canvas:
        table = Table.fitting(width, height, flipped=self.flipped)
        state = self.motion.before if self.motion else self.state
        return table.draw(state, self.look, self._marks(), self.players(), self.white_share())

    def _marks(self) -> Marks:
        marks, entry = Marks(names=self.settings[NAMES.name]), self.entry
        if self.motion:
            move, skipped = self.motion.move, self._hops_skipped
            return replace(
                marks, moving=(move, skipped + self.motion.fraction * (len(move.path) - 1 - skipped))
            )
        marks = replace(marks, last=self.playthrough.played[-1] if self.playthrough.cursor else None)
        marks = replace(marks, hint=self.hinted_squares())
        if self.refusal() or self.replaying or not self.pointing:
            return marks
        marks = replace(marks, cursor=self.cursor)
        if entry.path:
            return replace(marks, targets=entry.choices, moving=(entry.routes[0], len(entry.path) - 1))
        return replace(marks, movable=entry.choices, forced=bool(rules.captures(self.state)))

    def status(self) -> Text | str:
        status = super().status()
        if self.refusal() or self.replaying:
            return status
        if self.entry.path:
            ahead = " or ".join(map(self._square_name, sorted(self.entry.choices)))
            verb = "Jump" if self.entry.routes[0].captured else "Move"
            cancel = key_button(self.look, "esc", "Cancel", "escape")
            return Text.assemble(
                f"{verb} from {self._square_name(self.entry.path[-1])} to {ahead}.  ", cancel
            )
        duty = "  A capture is compulsory." if self.pointing and rules.captures(self.state) else ""
        return Text.assemble(status, (duty, self.look.bad))

    def board_hovered(self, x: int, y: int) -> None:
        square = self.table.square_at(x, y)
        if square is not None and (square != self.cursor or not self.pointing):
            self.cursor, self.pointing = square, True
            self.board.redraw()

    def board_clicked(self, x: int, y: int) -> None:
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
        try:
            if refusal := self.refusal():
                raise GameError(refusal)
            if self.replaying:
                self.action_seek(self.playthrough.cursor)
            picked = self.entry.pick(self.cursor)
        except GameError as error:
            self.say(sentence(error), bad=True)
            return
        if isinstance(picked, Entry):
            self.action_escape()  # clears any complaint about the last try
            self.entry, self.pointing = picked, True
            self.cursor = self._targets()[0] if picked.path else self.cursor
            self.refresh_view()
        elif len(picked) == 1:
            self._finish_entry(picked[0])
        else:
            self._ask_route(picked)

    def _targets(self, *, by_rows: bool = False) -> list[int]:
        box = self.table.grid.box
        return sorted(self.entry.choices, key=lambda at: (box(at).y, box(at).x) if by_rows else box(at)[:2])

    def _finish_entry(self, move: Move) -> None:
        self._hops_by_hand = max(len(self.entry.path) - 1, 0)
        self.attempt(move)
        self._hops_by_hand = 0

    def _ask_route(self, routes: Sequence[Move]) -> None:
        entry = self.entry

        def chosen(index: int | None) -> None:
            if index is not None and self.entry is entry:
                self._finish_entry(routes[index])

        choices = [
            f"{notation.format_route(self.state.variant, route)}, "
            f"taking {', '.join(map(self._square_name, route.captured))}"
            for route in routes
        ]
        self.app.push_screen(Choose("Which route?", choices), chosen)

    def _square_name(self, square: int) -> str:
        return notation.square_name(self.state.variant, square)

    def action_flip(self) -> None:
        self.flipped = not self.flipped
        self.board.redraw()

    def action_names(self) -> None:
        self.settings.set(NAMES.name, not self.settings[NAMES.name])
        self.refresh_view()

    # The other screens, which import this one.

    def pause(self) -> None:
        """Stop all work, which `proceed` takes up again on the return from another screen."""
        self.replaying = False
        self.interrupt()
        self.animation.cancel()
        self.refresh_view()

    def visit(self, screen: ArcadeScreen) -> None:
        self.pause()
        self.app.push_screen(screen)

    def play_on(self, moves: Sequence[Move], side: int | None = None) -> None:
        """Open a game against the engine after these moves. The person takes `side`, or the one to move."""
        playthrough = Playthrough(self.game, self.playthrough.start, moves)
        playthrough.seek(len(moves))
        if not playthrough.state.auto_draw:  # the record ignored a draw; the new game must not
            playthrough = Playthrough(self.game, replace(playthrough.state, auto_draw=True))
        if playthrough.outcome:
            self.say("The game is over here. Step back first.")
        else:
            self.pause()
            self.open(
                self.game_name, "play", seated(playthrough, playthrough.state.turn if side is None else side)
            )

    def main_cursor(self) -> int:
        """How many plies of `record` are on the board."""
        return self.playthrough.cursor

    def _study(self, *, analysing: bool) -> Launch:
        if not self.playthrough.final_outcome:
            self.sitting.assisted = True
            self.save()
        return Launch(document=Study(self.record(), self.main_cursor(), self.flipped, analysing))

    def action_analyse(self) -> None:
        from arcade.games.checkers.study import StudyScreen

        self.visit(StudyScreen(self._study(analysing=True)))

    def action_review(self) -> None:
        from arcade.games.checkers.review import ReviewScreen

        if self.record().plies:
            self.visit(ReviewScreen(self._study(analysing=False)))
        else:
            self.say("There are no moves to review.")

    def action_edit(self) -> None:
        self.pause()
        self.open(self.game_name, "editor", Launch(document=self.state))

    def action_save_pdn(self) -> None:
        save_pdn(self.app, self.record())


def seated(playthrough: Playthrough[State, Move], side: int) -> Launch:
    """A game to go on with, in which the person has `side` and the engine the other."""
    seat = "first" if side == playthrough.start.turn else "second"
    return Launch(playthrough=playthrough, options={PLAYERS.name: seat})


def save_pdn(app: App[Any], record: pdn.Record) -> None:
    text = pdn.write_text([record])
    save_as(app, "Save as PDN", "checkers.pdn", lambda path: text)
