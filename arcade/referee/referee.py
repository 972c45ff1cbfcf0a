"""The one object that commits every move of every game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from arcade.background.jobs import Jobs, Scope
from arcade.drawing.text import sentence
from arcade.referee.launch import Launch
from arcade.referee.services import Services
from arcade.referee.timing import Timing
from arcade.storage.settings import SPEED, Setting, Settings
from arcade.storage.store import Draft, SavedGame
from engines.core import AlgorithmError, GameError, Outcome
from engines.core.declarations import AnyGame
from engines.core.options import Options
from engines.core.playthrough import Playthrough

_LONGEST_POSITION_SHOWN = 80  # in a remark
_REPLAY_PAUSE = 0.35  # seconds between moves at normal speed


class Activity(Enum):
    PLAYING = auto()
    AUTOPLAY = auto()  # the engine takes every turn
    HALTED = auto()  # by the stop key: nothing starts until the position or a setting changes
    REPLAYING = auto()


@dataclass(frozen=True)
class Event:
    """Something has changed, and has been committed. With nothing set, the position is still the same."""

    new_board: bool = False
    new_position: bool = False
    motion: tuple[Any, Any] | None = None  # a state, and the move to show being made from it


class Refereed(Protocol):
    """What the referee needs of a game in progress. `Mode` explains each member."""

    game: ClassVar[AnyGame]
    own_settings: ClassVar[tuple[Setting, ...]]
    keeps_settings: ClassVar[bool]
    how_to_retry: ClassVar[str]
    playthrough: Playthrough[Any, Any]
    saved: SavedGame | None
    stored_draft: Draft | None
    watching: bool
    assisted: bool

    def __init__(self, referee: "Referee[Any]", launch: Launch) -> None: ...
    def settings_in_force(self) -> Options: ...
    def refusal(self) -> str | None: ...
    def make(self, move: Any) -> None: ...
    def advance(self) -> None: ...
    def record(self) -> SavedGame | None: ...
    def draft(self) -> Draft | None: ...
    def position_changed(self) -> None: ...
    def setting_changed(self, setting: Setting) -> None: ...
    def suspend(self) -> None: ...
    def resume(self) -> None: ...


AnyMode = TypeVar("AnyMode", bound=Refereed)


def shared_plies(line: Sequence[Any], other: Sequence[Any]) -> int:
    """How many moves two lines from one start have in common before they part."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(line, other, strict=False))))


class Referee(Generic[AnyMode]):
    """The only writer of the playthrough. Nothing runs until `uncover`, or the first change.

    Each change cancels the position's jobs, tells the listener, and lets the mode start what it owes.
    """

    def __init__(
        self,
        mode: type[AnyMode],
        launch: Launch,
        services: Services,
        timing: Timing,
        failed: Callable[[Exception], None],
    ) -> None:
        self.services, self.timing, self.report_failure = services, timing, failed
        self.listener: Callable[[Event], None] = lambda event: None
        self.jobs = Jobs(self._explain, lambda: self.listener(Event()))
        file, shared = services.settings_file, services.preferences
        self.settings = Settings(file, mode.game.name, mode.own_settings, shared, keeps=mode.keeps_settings)
        self.in_sight = False
        self.shows_search = False  # on the board, for as long as the screen is open
        self.hint: Any = None  # a move
        self.remark: tuple[object, ...] = ()
        self.is_complaint = False
        self._saver = Jobs(failed)
        self._earlier: AnyMode | None = None
        self.settings.adopt(launch.options)
        self.mode = mode(self, launch)
        self.activity = Activity.REPLAYING if self.mode.watching else Activity.PLAYING
        self.settings.adopt(self.mode.settings_in_force())

    @property
    def playthrough(self) -> Playthrough[Any, Any]:
        return self.mode.playthrough

    @property
    def replaying(self) -> bool:
        return self.activity is Activity.REPLAYING and not self.playthrough.at_end

    def at_speed(self, seconds: float) -> float:
        """A time at the chosen speed of animation."""
        speed: float = self.settings[SPEED.name]
        return seconds / speed if speed else 0.0

    # Changing the playthrough.

    def attempt(self, move: Any) -> None:
        """Make a person's move, or say why not."""
        with self.explaining():
            if refusal := self.mode.refusal():
                raise GameError(refusal)
            self.mode.make(move)
            self._earlier = None

    def play(self, move: Any) -> None:
        """Raises IllegalMoveError, and then changes nothing."""
        before = self.playthrough.state
        self.mode.game.play(before, move)
        self.mode.watching = False
        self.set_line([*self.playthrough.played, move], motion=(before, move))

    def set_line(
        self,
        moves: Sequence[Any],
        cursor: int | None = None,
        *,
        start: Any = None,
        ending: Outcome | None = None,
        motion: tuple[Any, Any] | None = None,
        activity: Activity | None = None,
    ) -> None:
        """Put legal moves in place of all that there are, from another `start` if one is given."""
        self._flush()
        if start is not None:
            self.mode.playthrough = Playthrough(self.mode.game, start)
        playthrough = self.playthrough
        playthrough.seek(shared_plies(playthrough.moves, moves))
        playthrough.continue_with(moves[playthrough.cursor :])
        playthrough.seek(len(moves) if cursor is None else cursor)
        playthrough.declared = ending
        self._commit(Event(start is not None, True, motion), activity)

    def declare(self, outcome: Outcome) -> None:
        """The last move has ended the game, for a reason that the board does not show."""
        self.playthrough.declared = outcome
        self.jobs.leave(Scope.POSITION)
        self.proceed()

    def seek(self, cursor: int, *, animate: bool = False, activity: Activity | None = None) -> None:
        """Go to the position after so many moves, or to the end for -1. If that is here, its jobs go on."""
        self._flush()
        playthrough, was = self.playthrough, self.playthrough.cursor
        playthrough.seek(len(playthrough.moves) if cursor < 0 else cursor)
        motion = (playthrough.states[was], playthrough.moves[was]) if animate else None
        self._commit(Event(new_position=playthrough.cursor != was, motion=motion), activity)

    def begin(self, mode: AnyMode) -> None:
        """Put another game on the board. Until a person moves in it, `go_back` returns to this one."""
        if self._earlier is None or self.mode.record():
            self._earlier = self.mode
        self._switch_to(mode)

    def go_back(self) -> bool:
        earlier, later, self._earlier = self._earlier, self.mode, None
        if earlier:
            self._switch_to(earlier)
            if later.assisted and later.playthrough.start == earlier.playthrough.start:
                self.note_help()
        return earlier is not None

    def _switch_to(self, mode: AnyMode) -> None:
        self.close()
        self.mode = mode
        self.settings.adopt(mode.settings_in_force())
        if self.shows_search:
            self.note_help()
        self._commit(Event(new_board=True, new_position=True), Activity.PLAYING)

    def _commit(self, event: Event, activity: Activity | None) -> None:
        playthrough = self.playthrough
        goes_on = self.activity is Activity.AUTOPLAY and playthrough.at_end and not playthrough.outcome
        self.activity = activity or (Activity.AUTOPLAY if goes_on else Activity.PLAYING)
        self.remark = ()
        self.jobs.cancel("replay")
        if event.new_position:
            self.jobs.leave(Scope.POSITION)
            self.hint = None
            self.mode.position_changed()
        self.proceed(event)

    # Starting and stopping.

    def proceed(self, event: Event | None = None) -> None:
        """Show and save what has changed, and start whatever is owed. It may be called at any time."""
        if (draft := self.mode.draft()) != self.mode.stored_draft:  # at once: it may be an hour's work
            self.mode.stored_draft = self.services.store.replace_draft(self.mode.stored_draft, draft)
        self.listener(event or Event())
        self._saver.ensure("save", self._save_once_seen)
        if self.replaying:
            self.jobs.ensure("replay", self._replay_next)
        if self.activity is not Activity.HALTED:
            self.mode.advance()

    async def _replay_next(self) -> None:
        await self.timing.shown(self.at_speed(_REPLAY_PAUSE) or _REPLAY_PAUSE)
        self.seek(self.playthrough.cursor + 1, animate=True, activity=Activity.REPLAYING)

    def halt(self) -> None:
        self.activity = Activity.HALTED
        self.jobs.leave()
        self.listener(Event())

    def set(self, setting: Setting, value: Any) -> None:
        self.settings.set(setting.name, value)
        self.apply(setting)

    def apply(self, setting: Setting) -> None:
        """One of the game's own settings has a new value."""
        self.start_again(lambda: self.mode.setting_changed(setting))

    def start_again(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        """Drop the position's jobs and any halt, and start what is owed afresh."""
        self.jobs.leave(Scope.POSITION)
        self.remark = ()
        if self.activity is Activity.HALTED:
            self.activity = Activity.PLAYING
        meanwhile()
        self.proceed()

    def cover(self, *, wholly: bool) -> None:
        """Behind a dialog only clocks stop. Behind another screen, everything does."""
        self.in_sight = False
        self.mode.suspend()
        if wholly:
            self.activity = Activity.PLAYING if self.replaying else self.activity
            self.close()

    def uncover(self) -> None:
        self.in_sight = True
        self.mode.resume()
        self.proceed()

    def close(self) -> None:
        self.jobs.leave()
        self.mode.suspend()
        self.save()

    # Speaking and saving.

    def say(self, *parts: object, bad: bool = False) -> None:
        """Words under the board, until the position changes. A part that is no str is a move."""
        self.remark, self.is_complaint = parts, bad
        self.listener(Event())

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """A GameError becomes a remark."""
        try:
            yield
        except GameError as error:
            self.refuse(error)

    def refuse(self, cause: GameError) -> None:
        self.say(sentence(cause), bad=True)

    def _explain(self, error: Exception) -> None:
        """A fault in a person's own algorithm halts the engine, so that it can be read and mended."""
        if not isinstance(error, AlgorithmError):
            self.report_failure(error)
            return
        self.halt()
        is_brief = len(error.position or "") <= _LONGEST_POSITION_SHOWN
        self.say(
            sentence(error if is_brief else error.cause), f" Mend it, and {self.mode.how_to_retry}.", bad=True
        )

    def note_help(self) -> None:
        """Call it before the engine shows a person anything. A game already finished keeps its record."""
        self._flush()
        self.mode.assisted = True
        self.save()

    def save(self) -> None:
        self._saver.leave()
        store, previous = self.services.store, self.mode.saved
        if self.mode.watching or not (game := self.mode.record()):
            return
        if previous and previous.result:
            if previous.replay != game.replay:
                previous = None  # a finished game stays in the records; playing on makes another
            elif game.par == previous.par:
                game = previous
            else:  # par may be found after the finish, and may decide the level
                game = replace(previous, par=game.par, level=game.level)
        if game != previous or store.trouble:
            trouble, self.mode.saved = store.trouble, store.save(game, previous)
            if store.trouble != trouble:
                self.listener(Event())

    def discard_draft(self) -> None:
        """The mode goes on believing that it is stored, so only a further change stores it again."""
        self.services.store.replace_draft(self.mode.stored_draft, None)

    async def _save_once_seen(self) -> None:
        await self.timing.painted()
        self.save()

    def _flush(self) -> None:
        if self._saver:
            self.save()
