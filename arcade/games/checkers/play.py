"""A game of checkers, against the engine or between two people."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.timer import Timer

from arcade.drawing.text import counted, moves_to_end
from arcade.games.checkers.preferences import (
    CUSTOM,
    EVALUATION,
    LEVEL,
    NAMES,
    PRESETS,
    STRENGTH,
    THREADS,
    VARIANT,
    level_of,
)
from arcade.games.checkers.screen import CheckersScreen
from arcade.games.checkers.wording import Key, Opinion, key_lines
from arcade.inputs.queries import Query
from arcade.play.duel_screen import PLAYERS, DuelScreen
from arcade.play.game_screen import Sitting
from arcade.play.runner import Runner
from arcade.referee.launch import Launch
from arcade.storage.settings import Setting
from arcade.ui.dialogs import confirm
from arcade.ui.widgets.base import key_button, spread
from engines.checkers import Move, State, pdn
from engines.checkers.draws import plies_to_draw
from engines.checkers.levels import accepts_draw
from engines.checkers.state import SIDES, WHITE, opening_position
from engines.core import Limits, Outcome, Result

_GLANCE = Limits(states=300_000)  # for the evaluation bar, whatever the opponent's level
_GLANCE_DELAY = 0.2  # seconds, so that stepping quickly through a game starts no search
_SOUND_DEPTH = 12  # from which the opponent's own search is better than a glance
_DRAW_WARNING_PLIES = 20
_AGREED = Outcome(None, "by agreement")


class PlayScreen(CheckersScreen, DuelScreen[State, Move]):
    """`extra["level"]` is the level at which the engine has made all its moves, or else CUSTOM."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "offer_draw", "Offer a draw", show=False),
        Binding("g", "resign", "Give up: resign the game", show=False),
    ]

    own_settings = (LEVEL, STRENGTH[0], PLAYERS, VARIANT, *STRENGTH[1:], THREADS, EVALUATION, NAMES)

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self._valuer = Runner(self, self.game)
        self._glance_timer: Timer | None = None
        self._opinion: Opinion | None = None
        preset = PRESETS.get(self.settings[LEVEL.name], {})
        self.settings.adopt({name: value for name, value in preset.items() if not self._is_stored(name)})
        self.settings.adopt({LEVEL.name: level_of(self.settings.values())})

    def first_sitting(self, launch: Launch) -> Sitting:
        """A game taken over in the middle may be won already, so it does not count in the records."""
        sitting = super().first_sitting(launch)
        sitting.assisted = sitting.assisted or bool(launch.playthrough and launch.playthrough.moves)
        return sitting

    def near_side(self) -> int:
        return next(iter(self.people)) if len(self.people) == 1 and not self.sitting.watching else WHITE

    def heading(self) -> str:
        return f"{super().heading()} ▸ {VARIANT.choices[self.state.variant]}"

    def players(self) -> Sequence[str]:
        if self.sitting.watching:
            return "", ""
        person = "You" if len(self.people) == 1 else ""
        engine = f"Engine ({LEVEL.choices[self.settings[LEVEL.name]]})"
        return [person if side in self.people else engine for side in (0, 1)]

    def level(self) -> str:
        start = self.playthrough.start
        rules = VARIANT.choices[start.variant] + (
            "" if start == opening_position(start.variant) else " set-up"
        )
        played = self.sitting.extra.get(LEVEL.name, self.settings[LEVEL.name])
        return rules if len(self.people) == 2 else f"{rules}, {LEVEL.choices.get(str(played), 'Custom')}"

    def record(self) -> pdn.Record:
        start = self.playthrough.start
        tags = {
            "Event": self.app.TITLE or "",
            "Date": date.today().strftime("%Y.%m.%d"),
            **{side: name or "?" for side, name in zip(SIDES, self.players(), strict=True)},
            "Result": pdn.result_of(start.variant, self.playthrough.final_outcome),
        }
        return pdn.Record.from_moves(start, self.playthrough.moves, tags)

    # Levels.

    def setting_changed(self, setting: Setting) -> None:
        if setting is LEVEL or setting in STRENGTH:
            self._store_strength(chosen_level=setting is LEVEL)
        super().setting_changed(setting)
        if setting is PLAYERS:
            self.take_seat()

    def _store_strength(self, *, chosen_level: bool) -> None:
        """A level sets the engine's settings; changing one of those names the level that they now match."""
        values = {setting.name: self.settings[setting.name] for setting in STRENGTH}
        if chosen_level:
            values |= PRESETS.get(self.settings[LEVEL.name], {})
        else:
            values[LEVEL.name] = level_of(values)
        for name, value in values.items():
            if value != self.settings[name] or not self._is_stored(name):
                self.settings.set(name, value)

    def _is_stored(self, name: str) -> bool:
        return self.services.settings_file.get(self.game_name, name) is not None

    # The evaluation.

    def engine_replied(self, result: Result[Move]) -> None:
        level = self.settings[LEVEL.name]
        if self.sitting.extra.setdefault(LEVEL.name, level) != level:
            self.sitting.extra[LEVEL.name] = CUSTOM
        if result.verdict or result.depth >= _SOUND_DEPTH:
            self._opinion = Opinion.of(self.state, result).one_move_on()

    def proceed(self) -> None:
        super().proceed()
        self._drop_glance()
        if self.playthrough.outcome:
            return
        if self.settings["tables"] or self.settings[EVALUATION.name]:
            self.need_tables(self.state)
        if self.settings[EVALUATION.name] and not self._current_opinion():
            self._glance_timer = self.set_timer(_GLANCE_DELAY, self._glance)

    def _glance(self) -> None:
        state = self.state

        def valued(result: Result[Move]) -> None:
            self._opinion = Opinion.of(state, result)
            self.refresh_view()

        self._valuer.search(Query(self.game, state, limits=_GLANCE), valued)

    def _drop_glance(self) -> None:
        self._valuer.cancel()
        if self._glance_timer:
            self._glance_timer.stop()

    def interrupt(self) -> None:
        super().interrupt()
        self._drop_glance()

    def _current_opinion(self) -> Opinion | None:
        return self._opinion if self._opinion and self._opinion.state == self.state else None

    def white_share(self) -> float | None:
        """Until a new position is valued the bar stays where it was, so that it does not flicker."""
        if not self.settings[EVALUATION.name]:
            return None
        if outcome := self.playthrough.outcome:
            return 0.5 if outcome.winner is None else float(outcome.winner == WHITE)
        return self._opinion.white_share if self._opinion else 0.5

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        look, opinion = self.look, self._current_opinion()
        if self.settings[EVALUATION.name] and not self.playthrough.outcome:
            yield spread(Text(opinion.verdict if opinion else "…", "bold"), self._draw_countdown(), width)
            yield Text.assemble(("Expects ", look.muted), opinion.line if opinion else "")
        elif countdown := self._draw_countdown():
            yield countdown
        keys: list[Key] = [("a", "Analyse", "analyse"), ("R", "Review", "review"), ("f", "Flip", "flip")]
        keys += [("w", "Names", "names"), ("/", "Type", "type_move")]
        keys += [("S", "Save PDN", "save_pdn"), ("E", "Edit", "edit")]
        if not self.playthrough.outcome:
            keys += [("d", "Draw?", "offer_draw"), ("g", "Resign", "resign")]
        yield from key_lines(look, keys, width)

    def _draw_countdown(self) -> Text:
        plies = plies_to_draw(self.state)
        if plies > _DRAW_WARNING_PLIES or self.playthrough.outcome or not self.state.auto_draw:
            return Text()
        return Text(f"draw in {counted(moves_to_end(plies), 'move')}", self.look.accent)

    def closing_buttons(self) -> list[Text]:
        return [*super().closing_buttons(), key_button(self.look, "R", "Review", "review")]

    # Ending by word.

    def _may_end_game(self) -> bool:
        if self.playthrough.outcome:
            self.say("The game is over.")
        elif self.sitting.watching or not self.people:
            self.say("You are not playing. Press t to take a side.")
        else:
            return True
        return False

    def _speaker(self) -> int:
        """The person who resigns or offers a draw: of two, the one to move."""
        return self.state.turn if self.state.turn in self.people else 1 - self.state.turn

    def _declare_unless_over(self, outcome: Outcome) -> None:
        if not self.playthrough.outcome:  # the engine may have ended the game behind a dialog
            self.declare(outcome)

    def action_resign(self) -> None:
        if self._may_end_game():
            side = self._speaker()
            outcome = Outcome(1 - side, f"{SIDES[side]} resigned")
            confirm(
                self.app, f"Resign as {SIDES[side]}?", "Resign", lambda: self._declare_unless_over(outcome)
            )

    def action_offer_draw(self) -> None:
        if not self._may_end_game():
            return
        side, state = self._speaker(), self.state

        def answer(result: Result[Move]) -> None:
            if accepts_draw(result, state, 1 - side):
                self.declare(_AGREED)
            else:
                self.say("The engine declines the draw.")

        if len(self.people) == 2:
            question = f"{SIDES[side]} offers a draw. Does {SIDES[1 - side]} accept?"
            confirm(self.app, question, "Accept the draw", lambda: self._declare_unless_over(_AGREED))
        elif self.engine_to_move:
            self.say("Offer a draw on your own move.")
        else:
            self.engine.search(Query(self.game, state, limits=_GLANCE), answer, "weighing a draw")
