"""Playing a game: new games, moves, undo, saving and sharing."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from arcade.drawing.text import printable, sentence
from arcade.inputs.queries import Query, deal, query_for
from arcade.play.board_screen import BoardScreen, Move, State
from arcade.referee.launch import Launch, daily_seed
from arcade.storage.records import share_line
from arcade.storage.replay import SUFFIX, Replay
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult, SavedGame
from arcade.ui.dialogs import Ask, save_as
from arcade.ui.host import OpenLab
from arcade.ui.widgets.base import key_button
from engines.core import GameError, Outcome
from engines.core.declarations import declared_options
from engines.core.options import Options, pick
from engines.core.playthrough import Playthrough


@dataclass
class Sitting:
    """What belongs to one game besides its moves. `extra` is the screen's own, and is saved as JSON."""

    playthrough: Playthrough[Any, Any]
    watching: bool = False
    assisted: bool = False
    daily: str | None = None
    par: int | None = None
    extra: dict[str, Any] = field(default_factory=dict)
    saved: SavedGame | None = None

    @classmethod
    def resumed(cls, saved: SavedGame) -> "Sitting":
        playthrough = saved.replay.playthrough()
        playthrough.seek(saved.cursor)
        return cls(playthrough, False, saved.assisted, saved.daily, saved.par, deepcopy(saved.extra), saved)


class GameScreen(BoardScreen[State, Move]):
    """A game's screen subclasses DuelScreen or PuzzleScreen, which add the engine's part to this."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new_game", "New", tooltip="New game (undo brings the old one back)"),
        Binding("r", "restart", "Restart", tooltip="Start this game again"),
        Binding("u,ctrl+z", "undo", "Undo"),
        Binding("U,ctrl+y", "redo", "Redo"),
        Binding("i", "hint", "Hint"),
        Binding("s", "solve", "Solve", tooltip="Let the engine play or solve from here"),
        Binding("t", "take_over", "Take over from here", show=False),
        Binding("slash", "type_move", "Type a move", show=False),
        Binding("c", "copy_position", "Copy the position", show=False),
        Binding("v", "type_position", "Paste or type a position", show=False),
        Binding("C", "share", "Copy a line to share", show=False),
        Binding("e", "export", "Export a replay file", show=False),
        Binding("L", "lab", "Open this position in the lab", show=False),
    ]

    mode: ClassVar[str] = "play"

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.hint: Move | None = None
        self._earlier: Sitting | None = None
        self.settings.adopt(launch.options)
        self._sit(self.first_sitting(launch))
        self.replaying = launch.watch

    # What a game may fill in.

    def first_sitting(self, launch: Launch) -> Sitting:
        if launch.saved:
            return Sitting.resumed(launch.saved)
        if launch.daily:
            return Sitting(Playthrough(self.game, self.daily_start(launch.daily)), daily=str(launch.daily))
        playthrough = launch.playthrough or Playthrough(self.game, self.new_start(launch.options))
        return Sitting(playthrough, watching=launch.watch)

    def new_start(self, flags: Options) -> State:
        """A new game's first position, by the settings and any flags of the command line."""
        start: State = deal(self.game, {**self.settings.values(), **flags})
        return start

    def daily_start(self, day: date) -> State:
        """A day's puzzle. It must not depend on the settings, the machine or the release."""
        return self.game.deal(daily_seed(day))

    def settings_of(self, state: State) -> Options:
        """The settings that a position implies, so that the pane describes the game on the board."""
        return self.game.options(state)

    def sat_down(self) -> None:
        """Another game is on the board. The first call comes from __init__, before anything is shown."""

    def level(self) -> str:
        """What the records group this game under."""
        return ""

    def result(self, outcome: Outcome) -> GameResult:
        return "win" if outcome.winner == 0 else "loss"

    def verdict(self, outcome: Outcome) -> str:
        """The end of the game, in a sentence."""
        return sentence(outcome.reason)

    def prompt(self) -> Text | str:
        """What to do now, while the game goes on."""
        return "Your move."

    def refusal(self) -> str | None:
        """Why a person may not move now, if they may not."""
        return "The game is over. Undo, or start a new one." if self.playthrough.outcome else None

    def read_move(self, text: str) -> Move:
        return self.game.parse_move(self.state, text)

    def undo_target(self) -> int | None:
        return self.playthrough.cursor - 1 if self.playthrough.cursor else None

    def redo_target(self) -> int:
        return self.playthrough.cursor + 1

    def engine_query(self) -> Query:
        """A search of the position on the board, by the settings."""
        return query_for(self.game, self.state, self.settings.values())

    # What a game calls.

    def begin(self, sitting: Sitting) -> None:
        """Put another game on the board. Until a move is made in it, undo brings this one back."""
        if self.worth_saving() or self._earlier is None:
            self._earlier = self.sitting
        self._switch_to(sitting)

    def attempt(self, move: Move) -> bool:
        """Make a person's move, or say why not."""
        try:
            if refusal := self.refusal():
                raise GameError(refusal)
            self.playthrough.play(move)
        except GameError as error:
            self.say(sentence(error), bad=True)
            return False
        self.sitting.watching = self.replaying = False
        self._earlier = None
        self.position_changed(animate=True)
        return True

    def declare(self, outcome: Outcome) -> None:
        """End the game at the cursor for a reason that the board does not show."""
        self.playthrough.continue_with([])
        self.playthrough.declared = outcome
        self.position_changed()

    def save(self) -> None:
        sitting, playthrough = self.sitting, self.playthrough
        if sitting.watching or not self.worth_saving():
            return
        outcome, previous = playthrough.final_outcome, sitting.saved
        game = SavedGame(
            replay=Replay.of(playthrough),
            mode=self.mode,
            cursor=len(playthrough.moves) if outcome else playthrough.cursor,
            extra=deepcopy(sitting.extra),
            level=self.level(),
            result=self.result(outcome) if outcome else None,
            assisted=sitting.assisted,
            par=sitting.par,
            daily=sitting.daily,
        )
        if previous and previous.result:
            if previous.replay == game.replay:
                game = replace(previous, par=game.par)
            else:
                previous = None  # a finished game stays in the records; playing on makes another
        if game != previous or self.services.store.trouble:
            sitting.saved = self.services.store.save(game, previous)
            self.title_bar.redraw()

    def worth_saving(self) -> bool:
        return bool(self.playthrough.moves or self.playthrough.declared or self.sitting.saved)

    def position_changed(self, *, animate: bool = False) -> None:
        self.hint = None
        super().position_changed(animate=animate)
        self.call_after_refresh(self.save)  # the disk may be slow, and the move should be seen first

    def heading(self) -> str:
        return self.game.title + (f" ▸ Daily puzzle, {self.sitting.daily}" if self.sitting.daily else "")

    def status(self) -> Text | str:
        look, outcome = self.look, self.playthrough.outcome
        if outcome is None:
            return self.prompt()
        ink = {"win": look.good, "loss": look.bad}.get(self.result(outcome), look.accent)
        parts = [
            Text(f" {printable(self.verdict(outcome))} ", f"bold reverse {ink}"),
            *self.closing_buttons(),
        ]
        return Text("  ").join(parts)

    def closing_buttons(self) -> list[Text]:
        share = [key_button(self.look, "C", "Share", "share")] if self.sitting.daily else []
        return [*share, key_button(self.look, "n", "New game", "new_game")]

    def setting_changed(self, setting: Setting) -> None:
        if setting.deals:
            self.action_new_game()

    def on_unmount(self) -> None:
        self.save()

    def on_paste(self, event: events.Paste) -> None:
        try:
            self._play_from(self.read_position(event.text))
        except GameError as error:
            self.say(sentence(error), bad=True)

    def action_new_game(self) -> None:
        self.begin(Sitting(Playthrough(self.game, self.new_start({}))))

    def action_restart(self) -> None:
        old = self.sitting
        self.begin(
            Sitting(Playthrough(self.game, self.playthrough.start), assisted=old.assisted, daily=old.daily)
        )

    def action_undo(self) -> None:
        if (target := self.undo_target()) is not None:
            self.action_seek(target)
        elif self._earlier:
            earlier, self._earlier = self._earlier, None
            self._switch_to(earlier)
            self.say("Back to the game before.")
        else:
            self.say("There is nothing to undo.")

    def action_redo(self) -> None:
        if self.playthrough.at_end:
            self.say("There is nothing to redo.")
        else:
            self.action_seek(self.redo_target())

    def action_take_over(self) -> None:
        self.sitting.watching = self.replaying = False
        if not self.playthrough.at_end:
            self.playthrough.continue_with([])
        self.position_changed()

    def action_type_move(self) -> None:
        def typed(text: str | None) -> None:
            try:  # read again: the engine may have moved meanwhile
                if text is not None:
                    self.attempt(self.read_move(text))
            except GameError as error:
                self.say(sentence(error), bad=True)

        def check(text: str) -> str:
            self.read_move(text)
            return text

        examples = [self.game.format_move(self.state, move) for move in self.game.moves(self.state)[:1]]
        self.app.push_screen(
            Ask("Type a move", check, message=f"Such as {examples[0]}" if examples else ""), typed
        )

    def action_copy_position(self) -> None:
        self.copy(self.game.format(self.state))

    def action_type_position(self) -> None:
        dialog = Ask("Paste or type a position", self.read_position, self.game.format(self.state))
        self.app.push_screen(dialog, self._play_from)

    def action_share(self) -> None:
        self.save()
        if self.sitting.saved and self.sitting.saved.result:
            self.copy(share_line(self.sitting.saved))
        else:
            self.say("Finish the game first.")

    def action_export(self) -> None:
        text = Replay.of(self.playthrough).to_text()
        save_as(self.app, "Export a replay", self.game_name + SUFFIX, lambda path: text)

    def action_lab(self) -> None:
        self.action_stop()
        self.post_message(OpenLab(self.game_name, self.state))

    def read_position(self, text: str) -> State:
        """By the rules in the pane if the text allows them, else by those that the text implies."""
        try:
            return self.game.parse(text, **pick(declared_options(self.game).rules, self.settings.values()))
        except GameError:
            return self.game.parse(text)

    def _play_from(self, start: State | None) -> None:
        if start is not None:
            self.begin(Sitting(Playthrough(self.game, start)))

    def _switch_to(self, sitting: Sitting) -> None:
        self.save()
        self.interrupt()
        self.replaying = False
        self._sit(sitting)
        self.position_changed()

    def _sit(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.playthrough = sitting.playthrough
        self.settings.adopt(self.settings_of(sitting.playthrough.start))
        self.sat_down()
