"""A game of checkers on the screen."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeVar

from rich.text import Text

from arcade.drawing import Canvas
from arcade.drawing.text import counted, moves_to_end
from arcade.games.checkers.playing.play import AGREED, CheckersGame
from arcade.games.checkers.preferences import EVALUATION, VARIANT
from arcade.games.checkers.view import ANALYSE, REVIEW, TABLES, CheckersView
from arcade.referee.actions import Action
from arcade.ui.duel import duel_prompt
from arcade.ui.widgets.base import key_lines, spread
from engines.checkers.draws import plies_to_draw
from engines.checkers.state import SIDES
from engines.core import Outcome

_DRAW_WARNING_PLIES = 20
_PIECES_OF_AN_ENDING = 8  # until then the button for the tables would be clutter
Played = TypeVar("Played", bound=CheckersGame)


class PlayView(CheckersView[Played]):
    mode_class: ClassVar[type[CheckersGame]] = CheckersGame
    actions: Sequence[Action] = (
        *CheckersView.actions,
        ANALYSE,
        REVIEW,
        Action("d", "offer_draw", "Offer a draw"),
        Action("g", "resign", "Give up: resign the game"),
    )
    prompt = duel_prompt

    def heading(self) -> str:
        return f"{super().heading()} ▸ {VARIANT.choices[self.state.variant]}"

    def draw(self, width: int, height: int) -> Canvas:
        canvas, clock = super().draw(width, height), self.mode.clock
        running = self.state.turn if clock and clock.is_running else None
        for side, seconds in self.mode.times().items():
            self.table.draw_clock(canvas, side, seconds, self.theme, is_running=side == running)
        return canvas

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, opinion = self.theme, self.mode.opinion
        if self.settings[EVALUATION.name] and not self.playthrough.outcome:
            yield spread(Text(opinion.verdict if opinion else "…", "bold"), self._draw_countdown(), width)
            if self.mode.may_show_lines:
                yield Text.assemble(("Expects ", theme.muted), opinion.line if opinion else "")
        elif countdown := self._draw_countdown():
            yield countdown
        keys = [("a", "Analyse", ANALYSE.call), ("R", "Review", REVIEW.call), ("f", "Flip", "flip")]
        keys += [("w", "Names", "names"), ("/", "Type", "type_move")]
        keys += [("S", "Save PDN", "save_pdn"), ("E", "Edit", "edit")]
        if not self.playthrough.outcome:
            keys += [("d", "Draw?", "offer_draw"), ("g", "Resign", "resign")]
            if (self.state.white | self.state.black).bit_count() <= _PIECES_OF_AN_ENDING:
                keys.append(("T", "Endgame tables", TABLES.call))
        yield from key_lines(theme, keys, width)

    def _draw_countdown(self) -> Text:
        plies = plies_to_draw(self.state)
        if plies > _DRAW_WARNING_PLIES or self.playthrough.outcome or not self.state.auto_draw:
            return Text()
        return Text(f"draw in {counted(moves_to_end(plies), 'move')}", self.theme.accent)

    def closing_buttons(self) -> list[Text]:
        return [*super().closing_buttons(), self.button("R", "Review", REVIEW.call)]

    def action_type_move(self) -> None:
        self.mode.is_typing = True
        super().action_type_move()

    def action_resign(self) -> None:
        side = self.mode.speaker()
        outcome = Outcome(1 - side, f"{SIDES[side]} resigned")
        self.screen.confirm(f"Resign as {SIDES[side]}?", "Resign", lambda: self.mode.end_with(outcome))

    def action_offer_draw(self) -> None:
        side = self.mode.speaker()
        if len(self.mode.people) == 2:
            question = f"{SIDES[side]} offers a draw. Does {SIDES[1 - side]} accept?"
            self.screen.confirm(question, "Accept the draw", lambda: self.mode.end_with(AGREED))
        else:
            self.mode.offer_the_engine_a_draw()
