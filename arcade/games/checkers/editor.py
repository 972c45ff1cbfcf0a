"""The position editor."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing import Canvas
from arcade.drawing.text import sentence
from arcade.games.checkers import CABINET
from arcade.games.checkers.board import Marks
from arcade.games.checkers.documents import Study
from arcade.games.checkers.mode import seated
from arcade.games.checkers.pieces import token
from arcade.games.checkers.saving import save_pdn
from arcade.games.checkers.table import Table
from arcade.games.checkers.view import HOME_SQUARES
from arcade.referee.launch import Launch
from arcade.ui.editor_screen import PositionEditor
from arcade.ui.widgets.base import clickable, key_button, key_lines
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.text_panel import TextPanel
from engines.checkers import Move, State, notation, pdn, rules
from engines.checkers.pieces import Piece, piece_at, with_piece
from engines.checkers.state import BLACK, SIDES, VARIANTS, WHITE, opening_position
from engines.core import GameError
from engines.core.files import asset
from engines.core.playthrough import Playthrough

_BRUSHES: dict[str, Piece | None] = {
    "White man": Piece(WHITE, False),
    "White king": Piece(WHITE, True),
    "Black man": Piece(BLACK, False),
    "Black king": Piece(BLACK, True),
    "Empty square": None,
}


class EditorScreen(PositionEditor[State, Move]):
    """Any position can be set up, but only a possible one leaves. Its document is the State to begin with."""

    CSS_PATH = asset("styles", "checkers.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "play", "Play", tooltip="Play from this position"),
        Binding("a", "analyse", "Analyse", tooltip="Analyse this position"),
        Binding("n", "clear", "Clear", tooltip="Empty the board"),
        Binding("r", "reset", "Reset", tooltip="Set up the start of a game"),
        *(
            Binding(str(index + 1), f"brush({index})", f"Place: {name.lower()}", show=False)
            for index, name in enumerate(_BRUSHES)
        ),
        Binding("m", "turn", "Change the side to move", show=False),
        Binding("V", "variant", "Change between English and Russian", show=False),
        Binding("f", "flip", "Flip the board", show=False),
        Binding("w", "names", "Name every square", show=False),
        Binding("S", "save_pdn", "Save as PDN", show=False),
    ]

    help_page = "checkers-editor"

    def __init__(self, launch: Launch) -> None:
        super().__init__(CABINET.game)
        given: State | None = launch.document
        variant = given.variant if given else self.services.settings_file.get("checkers", "variant")
        start = given or opening_position(variant if variant in VARIANTS else VARIANTS[0])
        self.versions.append(State(start.variant, *start.placement, start.turn))
        self._brush = 0
        self.cursor = HOME_SQUARES[WHITE]
        self._flipped = self._names = False

    @property
    def table(self) -> Table:
        return Table.fitting(*self.board.size, flipped=self._flipped)

    def objection(self) -> str | None:
        """Why no game could be played from here."""
        try:
            notation.check_position(self.state)
            rules.require_unfinished(self.state)
        except GameError as error:
            return sentence(error)
        return None

    def draw_board(self, width: int, height: int) -> Canvas:
        return self.table.draw(self.state, self.look, Marks(cursor=self.cursor, names=self._names))

    def panels(self) -> list[TextPanel]:
        return [TextPanel(self._brush_lines, "Place"), TextPanel(self._position_lines, "Position")]

    def _brush_lines(self, width: int) -> Iterator[Text]:
        for index, (name, piece) in enumerate(_BRUSHES.items()):
            label = f"{token(piece.side, self.look) if piece else ' '} {name}"
            line = key_button(self.look, str(index + 1), label.ljust(width - 2), f"brush({index})")
            line.stylize(f"bold reverse {self.look.accent}" if index == self._brush else "")
            yield line

    def _position_lines(self, width: int) -> Iterator[Text]:
        look, state = self.look, self.state
        yield key_button(look, "m", f"{SIDES[state.turn]} to move", "turn")
        yield key_button(look, "V", f"{state.variant.capitalize()} rules", "variant")
        keys = [("f", "Flip", "flip"), ("w", "Names", "names"), ("c", "Copy", "copy_position")]
        yield from key_lines(
            look, [*keys, ("v", "Paste", "type_position"), ("S", "Save PDN", "save_pdn")], width
        )
        yield Text()
        fen = clickable(Text(notation.format_position(state), look.muted), "screen.copy_position")
        yield from fen.wrap(self.app.console, width)

    def prompt(self) -> Text:
        if objection := self.objection():
            return Text(f"✗ {objection}", self.look.bad)
        return Text("Click a square, or press enter, to place the piece or to take it off.")

    def _is_playable(self) -> bool:
        if objection := self.objection():
            self.complain(objection)
        return objection is None and self.is_active

    def on_canvas_view_hovered(self, event: CanvasView.Hovered) -> None:
        if (square := self.table.square_at(event.x, event.y)) not in (None, self.cursor):
            self.cursor = square
            self.board.redraw()

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        if (square := self.table.square_at(event.x, event.y)) is not None:
            self.cursor = square
            self.action_place()

    def action_cursor(self, across: int, down: int) -> None:
        self.cursor = self.table.grid.beside(self.cursor, across, down)
        self.say()

    def action_place(self) -> None:
        piece = list(_BRUSHES.values())[self._brush]
        is_there = piece_at(self.state, self.cursor) == piece
        self.edit(lambda: with_piece(self.state, self.cursor, None if is_there else piece))

    def action_brush(self, index: int) -> None:
        self._brush = index
        self.refresh_view()

    def action_turn(self) -> None:
        self.edit(lambda: replace(self.state, turn=1 - self.state.turn))

    def action_variant(self) -> None:
        self.edit(lambda: replace(self.state, variant=VARIANTS[1 - VARIANTS.index(self.state.variant)]))

    def action_clear(self) -> None:
        self.edit(lambda: replace(self.state, white=0, black=0, kings=0))

    def action_reset(self) -> None:
        self.edit(lambda: opening_position(self.state.variant))

    def action_flip(self) -> None:
        self._flipped = not self._flipped
        self.board.redraw()

    def action_names(self) -> None:
        self._names = not self._names
        self.board.redraw()

    def action_play(self) -> None:
        if self._is_playable():
            self.open("checkers", "play", seated(Playthrough(self.game, self.state), self.state.turn))

    def action_analyse(self) -> None:
        if self._is_playable():
            study = Study(pdn.Record(self.state), flipped=self._flipped, analysing=True)
            self.open("checkers", "study", Launch(document=study))

    def action_save_pdn(self) -> None:
        if self._is_playable():
            save_pdn(self, pdn.Record(self.state))
