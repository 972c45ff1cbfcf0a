"""A game for two, in which the engine may hold either seat or both."""

import secrets
from collections.abc import Iterable, Iterator
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing.text import sentence, valuation
from arcade.inputs.queries import Query, query_for
from arcade.play.board_screen import Move, State
from arcade.play.game_screen import GameScreen
from arcade.play.runner import Runner
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult
from arcade.ui.widgets.base import key_button, spread
from engines.core import Outcome, Result

_SEATS = {"first": "you first", "second": "you second", "people": "two people", "engines": "AI v AI"}
PLAYERS = Setting("players", "Players", "Who plays which side", _SEATS, "first")
_THINKING_PAUSE = 0.25  # seconds, so that an instant reply can still be followed


class DuelScreen(GameScreen[State, Move]):
    """Its `own_settings` include PLAYERS."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "solve", "Autoplay", tooltip="Let the engine play from here"),
    ]

    _autoplay = False  # the engine plays both sides until stopped
    _halted = False  # the stop key holds the engine until the position or a setting changes

    def engine_replied(self, result: Result[Move]) -> None:
        """The engine has chosen its move in `state`, and is about to make it."""

    def side_label(self, side: int) -> Text:
        return Text(self.game.sides[side], "bold")

    @property
    def people(self) -> set[int]:
        """The sides that people play."""
        first = self.game.turn(self.playthrough.start)
        seats: dict[str, set[int]] = {"first": {first}, "second": {1 - first}, "people": {0, 1}}
        return seats.get(self.settings[PLAYERS.name], set())

    @property
    def engine_to_move(self) -> bool:
        return not self.sitting.watching and (self._autoplay or self.game.turn(self.state) not in self.people)

    def on_mount(self) -> None:
        self.call_after_refresh(Runner(self, self.game).warm_up)

    def sat_down(self) -> None:
        self._autoplay = False
        self.settings.adopt({PLAYERS.name: self.sitting.extra.get(PLAYERS.name)})
        self.sitting.extra[PLAYERS.name] = self.settings[PLAYERS.name]

    def engine_query(self) -> Query:
        return query_for(self.game, self.state, {**self.settings.values(), "seed": secrets.randbits(32)})

    def proceed(self) -> None:
        is_due = self.engine_to_move and self.playthrough.at_end and not self.playthrough.outcome
        if is_due and not (self._halted or self.engine.busy or self.animation.is_waiting):
            self.engine.search(self.engine_query(), self._reply)
            self.refresh_view()

    def _reply(self, result: Result[Move]) -> None:
        def move() -> None:
            if self.engine_to_move:  # the seats may have changed during the pause
                self.engine_replied(result)
                self.playthrough.play(result.moves[0])
                self.position_changed(animate=True)

        self.animation.then(move, self.paced(_THINKING_PAUSE))

    def interrupt(self) -> None:
        super().interrupt()
        if not self.replaying:
            self.animation.cancel()  # a reply that waits its turn is stale too

    def position_changed(self, *, animate: bool = False) -> None:
        self._halted = False
        self._autoplay = self._autoplay and self.playthrough.at_end and not self.playthrough.outcome
        super().position_changed(animate=animate)

    def setting_changed(self, setting: Setting) -> None:
        self._halted = False
        if setting is PLAYERS:
            self._reseat()
        super().setting_changed(setting)

    def _reseat(self) -> None:
        self._autoplay = False
        self.sitting.extra[PLAYERS.name] = self.settings[PLAYERS.name]
        if len(self.playthrough.moves) > 1:
            self.sitting.assisted = True  # a win from a borrowed position is not one for the records

    def refusal(self) -> str | None:
        if self.engine_to_move and not self.playthrough.outcome:
            return "It is the engine's move. Press t to take its side."
        return super().refusal()

    def undo_target(self) -> int | None:
        return next(self._stops(range(self.playthrough.cursor - 1, -1, -1)), None)

    def redo_target(self) -> int:
        end = len(self.playthrough.moves)
        return next(self._stops(range(self.playthrough.cursor + 1, end)), end)

    def _stops(self, cursors: range) -> Iterator[int]:
        """Undo and redo pass over the engine's turns, unless no person is playing."""
        sides = {0, 1} if self.sitting.watching else self.people or {0, 1}
        return (cursor for cursor in cursors if self.game.turn(self.playthrough.states[cursor]) in sides)

    def result(self, outcome: Outcome) -> GameResult:
        if len(self.people) != 1 or self.sitting.watching:
            return "played"
        return "draw" if outcome.winner is None else "win" if outcome.winner in self.people else "loss"

    def verdict(self, outcome: Outcome) -> str:
        if outcome.winner is None:
            return sentence(f"A draw: {outcome.reason}")
        winner = {"win": "You win", "loss": "The engine wins"}.get(self.result(outcome))
        return sentence(f"{winner or self.game.sides[outcome.winner] + ' wins'}: {outcome.reason}")

    def prompt(self) -> Text | str:
        side, look = self.game.sides[self.game.turn(self.state)], self.look
        take_over = key_button(look, "t", "Take over", "take_over")
        if self.sitting.watching or self.replaying or (self.engine_to_move and not self.playthrough.at_end):
            return Text.assemble(f"{side} to move.  ", take_over)
        if not self.engine_to_move:
            return f"Your move, as {side}." if len(self.people) == 1 else f"{side} to move."
        if self._halted:
            return Text.assemble("Stopped.  ", key_button(look, "s", "Go on", "solve"), "  ", take_over)
        return Text(f"The engine is thinking, as {side}…", look.muted)

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        first = self.game.turn(self.playthrough.start)
        for side in (first, 1 - first):
            to_move = side == self.game.turn(self.state) and not self.playthrough.outcome
            person = "you" if len(self.people) == 1 else "a person"
            player = "" if self.sitting.watching else person if side in self.people else "engine"
            marker = ("▸ " if to_move else "  ", self.look.accent)
            yield spread(Text.assemble(marker, self.side_label(side)), Text(player, self.look.muted), width)

    def action_stop(self) -> None:
        self._autoplay = False
        self._halted = True
        super().action_stop()

    def action_solve(self) -> None:
        if self.playthrough.outcome:
            self.say("The game is over.")
            return
        self.sitting.watching = self.replaying = False
        if not (self._halted and self.engine_to_move):  # else it only goes on with its own move
            self._autoplay = self.sitting.assisted = True
        self.playthrough.continue_with([])
        self.position_changed()

    def action_take_over(self) -> None:
        self._autoplay = False
        turn = self.game.turn(self.state)
        if turn not in self.people and not self.playthrough.outcome:
            is_first = turn == self.game.turn(self.playthrough.start)
            self.settings.adopt({PLAYERS.name: "first" if is_first else "second"})
            self._reseat()
        super().action_take_over()

    def action_hint(self) -> None:
        if refusal := self.refusal():
            self.say(refusal)
        else:
            self.engine.search(self.hint_query(), self._show_hint, "finding a hint")

    def hint_query(self) -> Query:
        """Full strength, whatever the opponent's level: a hint should be good."""
        return query_for(self.game, self.state, {"time": 1})

    def _show_hint(self, result: Result[Move]) -> None:
        self.sitting.assisted = True
        self.hint = result.moves[0]
        self.say(f"Try {self.game.format_move(self.state, self.hint)} ({valuation(result)}).")
