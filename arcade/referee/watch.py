"""Watch: the engine plays by itself with its search on the board, one position after another."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from arcade.background.jobs import Scope
from arcade.drawing.text import counted, sentence
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.duel import seated
from arcade.referee.engine import WHOLE_LINE, move_of
from arcade.referee.launch import Launch, WatchTour
from arcade.referee.mode import Mode, Move, State
from arcade.referee.referee import ENGINE, Activity, Referee
from arcade.referee.tuning import Tuning, algorithm_setting
from arcade.storage.settings import PACE, Setting, depth_setting, time_setting
from engines.core import Outcome, Result
from engines.core.options import Options
from engines.core.playthrough import Playthrough, random_opening
from engines.core.query import deal
from engines.core.seeded_random import SeededRandom, seed_for

_DEALING = "dealing"
_END_PAUSE = 2.5  # seconds for which a finished position stays
_READING_SECONDS = 5  # more, while the chart of depths is open
_PATIENCE_SECONDS = 20  # for which a search that suits another pace goes on
_PLIES_ON_TOUR = 8


@dataclass(frozen=True)
class WatchPreset:
    """The settings, and the kind of position, that make a search last a few seconds at one pace."""

    settings: Options = field(default_factory=dict)
    deal: Options = field(default_factory=dict)
    opening: int = 0  # plies made at random first


class Watch(Mode[State, Move]):
    """Each of `presets` serves from its pace up to the next one's. That for None is for full speed."""

    name = "watch"
    keeps_settings = keeps_games = False
    always_shows_search = True
    tuning_class: ClassVar[type[Tuning]] = Tuning
    presets: ClassVar[Mapping[int | None, WatchPreset]] = {0: WatchPreset(), None: WatchPreset()}
    actions = (
        Action("space", "pause", "Pause", "Pause, or go on", True),
        Action("full_stop", "step_once", "Step", "Go on by one state of the search, or by one move", True),
        Action("minus", "pace(-1)", "Slower", "Search more slowly"),
        Action("plus,equals_sign", "pace(1)", "Faster", "Search faster"),
        Action("n", "next", "Next", "Go on to the next position", True),
        Action("t,enter", "take_over", "Take over", "Take over from here", True),
        *actions.TUNING,
        actions.STOP,
        Action("s", "go_on", "Go on, after a stop"),
        actions.COPY,
        actions.LAB,
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        self._launch = launch
        self.seed: int = launch.options.get("seed", secrets.randbits(32))
        self.preset = self._preset_for(referee.settings[PACE.name])
        super().__init__(referee, launch)
        self.tuning = self.add(self.tuning_class(self, seed=self.seed))  # which chooses among equal moves
        self.is_leaving = False  # for the next game of a tour
        if launch.position is None:
            self.settings.adopt(self.preset.settings)
            self.settings.adopt(launch.options)

    @classmethod
    def all_settings(cls) -> tuple[Setting, ...]:
        depth = depth_setting("How far it searches", 12, unset="auto")
        return cls.own_settings or (depth, algorithm_setting(cls.game), time_setting(3))

    def _preset_for(self, pace: int | None) -> WatchPreset:
        return self.presets[pace and max(each for each in self.presets if each is not None and each <= pace)]

    @property
    def _preset_for_the_pace(self) -> WatchPreset:
        return self._preset_for(self.settings[PACE.name])

    @property
    def is_dealing(self) -> bool:
        return _DEALING in self.jobs

    @property
    def _has_played_enough(self) -> bool:
        is_touring = isinstance(self._launch, WatchTour)
        return is_touring and not self.game.is_puzzle and self.playthrough.cursor >= _PLIES_ON_TOUR

    def new_start(self, flags: Options) -> State:
        start = deal(self.game, {**self.settings.options(), **self.preset.deal, "seed": self.seed})
        opened: State = random_opening(self.game, start, self.preset.opening, SeededRandom(self.seed))
        return opened

    async def next_start(self) -> State:
        """A game replaces this if it needs a search to find a position."""
        return self.new_start({})

    def successor(self, launch: Launch) -> Self:
        options = self._launch.options | {"seed": self.seed}
        return super().successor(replace(self._launch, start=launch.start, playthrough=None, options=options))

    def refusal(self) -> str:
        return "The engine is playing. Press t to take over."

    def verdict(self, outcome: Outcome) -> str:
        if self.game.is_puzzle:
            return f"Solved in {counted(self.playthrough.cursor, 'move')}."
        winner = "A draw" if outcome.winner is None else f"{self.game.sides[outcome.winner]} wins"
        return sentence(f"{winner}: {outcome.reason}")

    def advance(self) -> None:
        if self.is_leaving and isinstance(tour := self._launch, WatchTour):
            if self.referee.is_visible:  # a dialog is never closed from under a person
                games, seed = [*tour.games[1:], tour.games[0]], seed_for(self.seed, 1)
                following = WatchTour(games=games, options=tour.options | {"seed": seed})
                self.referee.open(following, game=games[0], replaces=True)
        elif not (self.is_dealing or self.referee.replaying):
            self.jobs.ensure(ENGINE, self._play_on)
            if self.preset != self._preset_for_the_pace:
                self.jobs.ensure("patience", self._lose_patience)

    async def _play_on(self) -> None:
        await self.referee.timing.shown()
        needs_another_board = self.preset.deal != self._preset_for_the_pace.deal
        is_over = self.playthrough.outcome or self._has_played_enough
        if not (is_over or needs_another_board):
            query = self.tuning.query()
            subject = "solution" if self.game.is_puzzle else move_of(query)
            result = await self.tuning.search(query, subject, WHOLE_LINE)
            await self._wait(0)
            if result.status == "solved" or not self.game.is_puzzle:
                self.show(result)
                return
        await self._wait(_END_PAUSE)
        await self.referee.pause.over()
        self._move_on()

    async def _wait(self, seconds: float) -> None:
        await self.referee.timing.sleep(seconds + _READING_SECONDS * self.tuning.is_open)

    def show(self, result: Result[Move]) -> None:
        """Make the move that was found, or replay the solution."""
        if self.game.is_puzzle:
            played = self.playthrough.played
            self.referee.set_line([*played, *result.moves], len(played), activity=Activity.REPLAYING)
        else:
            self.referee.play(result.moves[0])

    async def _lose_patience(self) -> None:
        await self.referee.timing.sleep(_PATIENCE_SECONDS)
        if not self.referee.pause.is_on:  # or else it is started again when the pause ends
            self.action_next()

    def _rewind(self) -> None:
        """A puzzle is solved again, by the new settings."""
        if self.game.is_puzzle and self.playthrough.moves:
            self.referee.set_line([])

    def setting_changed(self, setting: Setting) -> None:
        self._rewind()
        super().setting_changed(setting)

    def action_depth(self, step: int) -> None:
        self._rewind()  # even at the dial's end, or the replay would close the table
        self.tuning.action_depth(step)

    def action_take_over(self) -> None:
        """The position on the board, or else its start, becomes a game for the person."""
        played = [] if self.playthrough.outcome else self.playthrough.played
        playthrough = Playthrough(self.game, self.playthrough.start, played)
        side = self.game.turn(playthrough.states[-1])
        self.referee.open(seated(playthrough, side, helped=True), replaces=True)

    def deal_the_next(self) -> None:
        async def begin() -> None:
            self.begin_at(await self.next_start())

        if self.preset != self._preset_for_the_pace:
            is_persons_choice = self.settings["algorithm"] != self.preset.settings.get("algorithm")
            self.preset = self._preset_for_the_pace
            if not is_persons_choice:
                self.settings.adopt(self.preset.settings)
        self.seed = seed_for(self.seed, 1)
        self.jobs.start(_DEALING, begin, Scope.GAME)

    def action_next(self) -> None:
        self.referee.pause.switch(is_on=False)
        self._move_on()

    def _move_on(self) -> None:
        if isinstance(self._launch, WatchTour):
            self.is_leaving = True
        else:
            self.deal_the_next()
        self.referee.start_again()

    action_new_game = action_next  # for a setting that deals anew

    def action_pause(self) -> None:
        if self.referee.activity is Activity.HALTED:
            self.action_go_on()
        else:
            self._set_pause(is_on=not self.referee.pause.is_on)

    def action_step_once(self) -> None:
        if not self.referee.pause.is_on:
            self._set_pause(is_on=True)
        elif not self.overlay.step():
            self.referee.pause.let_one_pass()

    def _set_pause(self, *, is_on: bool) -> None:
        self.referee.pause.switch(is_on=is_on)
        self.overlay.follow_pause()
        self.referee.say()
        self.referee.proceed()

    def action_go_on(self) -> None:
        self._set_pause(is_on=False)
        self.referee.seek(self.playthrough.cursor, activity=Activity.REPLAYING)
