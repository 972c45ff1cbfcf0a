"""Setting up a board. Any position can be made, but only a possible one leaves."""

from dataclasses import replace
from typing import Any

from arcade.drawing.text import sentence
from arcade.games.checkers.settings import NAMES, VARIANT
from arcade.referee.actions import Action
from arcade.referee.editing import Editing
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from engines.checkers import Checkers, Move, State, notation, rules
from engines.checkers.state import VARIANTS, Piece, opening_position, piece_at, with_piece
from engines.core import GameError


class CheckersEditor(Editing[State, Move]):
    game = Checkers()
    own_settings = (VARIANT, NAMES)
    actions = (
        *Editing.actions,
        Action("t", "play", "Play", "Play from this position", True),
        Action("a", "analyse", "Analyse", "Analyse this position", True),
        Action("n", "clear", "Clear", "Empty the board", True),
        Action("r", "reset", "Reset", "Set up the start of a game", True),
        Action("m", "turn", "Change the side to move"),
        Action("V", "variant", "Change between English and Russian"),
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self._kept = {*map(opening_position, VARIANTS), *([] if launch.draft else [self.state])}

    def note_kept(self, start: State) -> None:
        self._kept.add(start)
        self.referee.proceed()

    def unsaved(self) -> str | None:
        is_work = self.state not in self._kept and self.state.white | self.state.black
        return "The board that you set up is not saved. S saves it." if is_work else None

    def read_draft(self, data: dict[str, Any]) -> State:
        return notation.read_fen(data["position"], data["options"]["variant"], auto_draw=True)

    def refusal(self) -> str | None:
        try:
            notation.check_position(self.state)
            rules.require_unfinished(self.state)
        except GameError as error:
            return sentence(error)
        return None

    def place(self, square: int, piece: Piece | None) -> None:
        """If that piece is there already, it is taken off."""
        is_there = piece_at(self.state, square) == piece
        self.begin_at(with_piece(self.state, square, None if is_there else piece))

    def action_turn(self) -> None:
        self.begin_at(replace(self.state, turn=1 - self.state.turn))

    def action_variant(self) -> None:
        self.begin_at(replace(self.state, variant=VARIANTS[1 - VARIANTS.index(self.state.variant)]))

    def action_clear(self) -> None:
        self.begin_at(replace(self.state, white=0, black=0, kings=0))

    def action_reset(self) -> None:
        self.begin_at(opening_position(self.state.variant))
