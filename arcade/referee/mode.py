"""What all modes share. One instance is one game, so nothing of it can linger into the next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, ClassVar, Generic, Self, TypeVar

from arcade.drawing.text import sentence
from arcade.referee.actions import Action
from arcade.referee.engine import Engine
from arcade.referee.launch import Launch
from arcade.referee.referee import Activity, Referee
from arcade.storage.replay import Replay
from arcade.storage.settings import SPEED, Setting
from arcade.storage.store import Draft, GameResult, SavedGame
from engines.core import GameError, Outcome
from engines.core.declarations import AnyGame, declared_options
from engines.core.options import Options, pick
from engines.core.playthrough import Playthrough
from engines.core.query import deal
from engines.core.seeded_random import daily_seed
from engines.core.watching import SearchSnapshot

State = TypeVar("State")
Move = TypeVar("Move")


def next_among(cursors: Iterable[int], here: int, step: int) -> int:
    """The nearest one that way, going round at the end."""
    ordered = sorted(cursors)[::step]
    return next((cursor for cursor in ordered if (cursor - here) * step > 0), ordered[0])


class Mode(Generic[State, Move]):
    """It changes its playthrough only by way of the referee. An action may raise GameError to refuse."""

    game: ClassVar[AnyGame]
    name: ClassVar[str] = "play"  # under which its games are saved
    own_settings: ClassVar[tuple[Setting, ...]] = ()
    keeps_settings: ClassVar[bool] = True  # whether a change to one of those is stored
    how_to_retry: ClassVar[str] = "press s"  # once a person's own algorithm has failed
    has_moves: ClassVar[bool] = True  # an editor has none, and so no engine or settings
    actions: Sequence[Action] = ()

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        self.referee, self.settings, self.jobs = referee, referee.settings, referee.jobs
        self.engine = Engine(self.game, referee.services.chores, referee.timing)
        self.watching = launch.watch  # no engine moves and nothing is saved, until it is taken over
        self.saved = saved = launch.saved
        self.stored_draft = launch.draft
        self.playthrough: Playthrough[State, Move]
        if saved:
            self.playthrough = saved.replay.playthrough(saved.cursor)
            self.assisted, self.daily = saved.assisted, saved.daily
        else:
            self.playthrough = launch.playthrough or Playthrough(self.game, self._start_of(launch))
            # Somebody else's moves may have won it already.
            self.assisted = launch.helped or bool(self.playthrough.moves)
            self.daily = str(launch.daily) if launch.daily else None

    @property
    def state(self) -> State:
        return self.playthrough.state

    def stored(self, setting: Setting) -> Any:
        """The value with which a saved game was begun, or else the present one."""
        extra = self.saved.extra if self.saved else {}
        is_sound = setting.name in extra and setting.allows(extra[setting.name])
        return extra[setting.name] if is_sound else self.settings[setting.name]

    # Beginning.

    def _start_of(self, launch: Launch) -> State:
        return self.daily_start(launch.daily) if launch.daily else self.new_start(launch.options)

    def new_start(self, flags: Options) -> State:
        """A new game's first position, by the settings and any flags of the command line."""
        start: State = deal(self.game, {**self.settings.options(), **flags})
        return start

    def daily_start(self, day: date) -> State:
        """A day's puzzle. It must not depend on the settings, the machine or the release."""
        start: State = self.game.deal(daily_seed(day))
        return start

    def settings_in_force(self) -> Options:
        """What the pane must show to describe this game."""
        return self.game.options(self.playthrough.start)

    def successor(self, launch: Launch) -> Self:
        return type(self)(self.referee, launch)

    def begin_at(self, start: State) -> None:
        self.referee.begin(self.successor(Launch(playthrough=Playthrough(self.game, start))))

    def retry(self, moves: Sequence[Move] = ()) -> None:
        """The same game afresh. The help that was given still counts."""
        playthrough = Playthrough(self.game, self.playthrough.start, moves)
        again = self.successor(Launch(playthrough=playthrough))
        again.assisted, again.daily = again.assisted or self.assisted, self.daily
        self.referee.begin(again)
        self.referee.seek(-1)

    def read_position(self, text: str) -> State:
        """By the rules in the pane if the text allows them, else by those that the text implies."""
        rules = pick(declared_options(self.game).rules, self.settings.options())
        try:
            state: State = self.game.parse(text, **rules)
        except GameError:
            state = self.game.parse(text)
        return state

    # Playing.

    def refusal(self) -> str | None:
        """Why a person may not move now, if they may not."""
        return "The game is over. Undo, or start a new one." if self.playthrough.outcome else None

    def read_move(self, text: str) -> Move:
        move: Move = self.game.parse_move(self.state, text)
        return move

    def make(self, move: Move) -> None:
        """A person's move, which `refusal` has let through. Raises GameError."""
        self.referee.play(move)

    def advance(self) -> None:
        """Start the jobs that the machine owes here. It is called often, so it must start none twice."""

    def position_changed(self) -> None:
        """Forget what held only for the last position."""

    def setting_changed(self, setting: Setting) -> None:
        if setting.deals:
            self.action_new_game()

    def preference_changed(self, setting: Setting) -> None:
        """One of the settings that the whole arcade shares has a new value."""

    def snapshot(self) -> SearchSnapshot | None:
        """The search to show on the board, if there is one."""
        return None

    def suspend(self) -> None:
        """The game is out of sight until the next `advance`, so clocks must stop."""

    def resume(self) -> None:
        """The game is in sight again. Unlike `advance`, this is called even while the engine is halted."""

    def news(self) -> str:
        """What the machine is doing, if that matters more than the prompt."""
        return ""

    def stops(self, cursors: Iterable[int]) -> Iterable[int]:
        """Those of the positions at which undo and redo stop."""
        return cursors

    # Ending.

    def result(self, outcome: Outcome) -> GameResult:
        return "win" if outcome.winner == 0 else "loss"

    def verdict(self, outcome: Outcome) -> str:
        return sentence(outcome.reason)

    def level(self) -> str:
        """What the records group this game under. It comes from the game, never from the settings."""
        return ""

    def extra(self) -> Mapping[str, Any]:
        """What must be saved beside the moves, as JSON. It is part of the stored format."""
        return {}

    def record(self) -> SavedGame | None:
        """The row for the store, or None if there is nothing worth keeping."""
        playthrough = self.playthrough
        if not (playthrough.moves or playthrough.declared or self.saved):
            return None
        if outcome := playthrough.final_outcome:
            return replace(self.row(), cursor=len(playthrough.moves), result=self.result(outcome))
        return self.row()

    def row(self) -> SavedGame:
        return SavedGame(
            replay=Replay.of(self.playthrough),
            mode=self.name,
            cursor=self.playthrough.cursor,
            extra=dict(self.extra()),
            level=self.level(),
            assisted=self.assisted,
            daily=self.daily,
        )

    def unsaved(self) -> str | None:
        """Says what is not saved, if the person has made something that belongs in a file."""
        return None

    def draft(self) -> Draft | None:
        """That work, for the store. `Launch.draft` brings it back."""
        return None

    # Actions, for a mode to list.

    def action_new_game(self) -> None:
        self.begin_at(self.new_start({}))

    def action_restart(self) -> None:
        self.retry()

    def action_undo(self) -> None:
        if (target := next(iter(self.stops(reversed(range(self.playthrough.cursor)))), None)) is not None:
            self.referee.seek(target)
        elif self.referee.go_back():
            self.referee.say("Back to the game before.")
        else:
            self.referee.say("There is nothing to undo.")

    def action_redo(self) -> None:
        cursor, end = self.playthrough.cursor, len(self.playthrough.moves)
        if cursor == end:
            self.referee.say("There is nothing to redo.")
        else:
            self.referee.seek(next(iter(self.stops(range(cursor + 1, end))), end))

    def action_take_over(self) -> None:
        self.watching = False
        if self.playthrough.at_end:
            self.referee.seek(-1, activity=Activity.PLAYING)
        else:
            self.referee.set_line(self.playthrough.played, activity=Activity.PLAYING)

    def action_stop(self) -> None:
        self.referee.halt()

    def action_seek(self, cursor: int) -> None:
        self.referee.seek(cursor)

    def action_step(self, step: int) -> None:
        if 0 <= (cursor := self.playthrough.cursor + step) <= len(self.playthrough.moves):
            self.referee.seek(cursor, animate=step == 1)

    def action_toggle_replay(self) -> None:
        playthrough = self.playthrough
        if self.referee.replaying:
            self.referee.seek(playthrough.cursor)
        elif playthrough.moves:
            self.referee.seek(0 if playthrough.at_end else playthrough.cursor, activity=Activity.REPLAYING)

    def action_speed(self, step: int) -> None:
        self.nudge(SPEED, step)

    def nudge(self, preference: Setting, step: int) -> None:
        if self.settings.nudge(preference.name, step):
            self.preference_changed(preference)
        value = preference.choices[self.settings[preference.name]]
        self.referee.say(f"{preference.label}: {value}. {preference.help}.")
