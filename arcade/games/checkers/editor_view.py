"""The position editor on the screen."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rich.text import Text

from arcade.games.checkers.documents import Study
from arcade.games.checkers.drawing.board import Marks
from arcade.games.checkers.drawing.pieces import token
from arcade.games.checkers.editor import CheckersEditor
from arcade.games.checkers.saving import Saving
from arcade.games.checkers.table_view import TableView
from arcade.referee.actions import Action
from arcade.referee.duel import seated
from arcade.referee.launch import Launch
from arcade.ui.widgets.base import clickable, key_lines
from arcade.ui.widgets.text_panel import TextPanel
from engines.checkers import pdn
from engines.checkers.pieces import Piece
from engines.checkers.state import BLACK, SIDES, WHITE
from engines.core import GameError
from engines.core.playthrough import Playthrough

_BRUSHES = (
    ("White man", Piece(WHITE, False)),
    ("White king", Piece(WHITE, True)),
    ("Black man", Piece(BLACK, False)),
    ("Black king", Piece(BLACK, True)),
    ("Empty square", None),
)


class EditorView(TableView[CheckersEditor]):
    mode_class = CheckersEditor
    help_page = "checkers-editor"
    panel_title = "Place"
    actions = (
        Action("enter,space", "activate", "Put the chosen piece at the cursor"),
        *(
            Action(f"{n + 1}", f"brush({n})", f"Place: {name.lower()}")
            for n, (name, _) in enumerate(_BRUSHES)
        ),
        Action("c", "copy_position", "Copy the position"),
        *TableView.actions,
    )

    _brush = 0

    def heading(self) -> str:
        return f"{self.game.title} ▸ Set up"

    def marks(self) -> Marks:
        return replace(super().marks(), cursor=self.cursor)

    def panel_lines(self, width: int) -> Iterator[Text]:
        for index, (name, piece) in enumerate(_BRUSHES):
            label = f"{token(piece.side, self.theme) if piece else ' '} {name}"
            line = self.button(str(index + 1), label.ljust(width - 2), f"brush({index})")
            line.stylize(self.theme.chosen if index == self._brush else "")
            yield line

    def side_panels(self) -> list[TextPanel]:
        return [TextPanel(self._position_lines, "Position")]

    def _position_lines(self, width: int) -> Iterator[Text]:
        yield self.button("m", f"{SIDES[self.state.turn]} to move", "turn")
        yield self.button("V", f"{self.state.variant.capitalize()} rules", "variant")
        keys = [("f", "Flip", "flip"), ("w", "Names", "names"), ("c", "Copy", "copy_position")]
        keys += [("v", "Paste", "type_position"), ("S", "Save PDN", "save_pdn")]
        yield from (*key_lines(self.theme, keys, width), Text())
        fen = clickable(Text(self.game.format(self.state), self.theme.muted), "screen.copy_position")
        yield from fen.wrap(self.screen.app.console, width)

    def status(self) -> Text | str:
        if refusal := self.mode.refusal():
            return Text(f"✗ {refusal}", self.theme.bad)
        return "Click a square, or press enter, to place the piece or to take it off."

    def _as_record(self) -> pdn.Record:
        if refusal := self.mode.refusal():
            raise GameError(refusal)
        return pdn.Record(self.state)

    def _consult(self, mode: str, launch: Launch) -> None:
        if self.mode.document:
            self.mode.document.note_help()
        self.open(mode, launch)

    def action_activate(self) -> None:
        self.mode.place(self.cursor, _BRUSHES[self._brush][1])

    def action_brush(self, index: int) -> None:
        self._brush = index
        self.referee.say()

    def action_play(self) -> None:
        self._consult("play", seated(Playthrough(self.game, self._as_record().start), self.state.turn))
        self.mode.note_kept(self.state)  # as the start of that game

    def action_analyse(self) -> None:
        study = Study(self._as_record(), flipped=self.flipped, analysing=True)
        self._consult("study", Launch(document=study))

    def action_save_pdn(self) -> None:
        Saving(self.screen, self._as_record(), partial(self.mode.note_kept, self.state)).ask()
