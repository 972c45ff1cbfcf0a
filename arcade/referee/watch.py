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
from arcade.referee.engine import ENGINE, WHOLE_LINE
from arcade.referee.launch import Launch
from arcade.referee.mode import Move, State
from arcade.referee.referee import Activity, Referee
from arcade.referee.searching import Searching
from arcade.storage.settings import PACE, Setting
from engines.core import Outcome, Result
from engines.core.options import Options
from engines.core.playout import random_opening
from engines.core.playthrough import Playthrough
from engines.core.query import Query, deal, query_for
from engines.core.seeded_random import SeededRandom, seed_for

_DEALING = "dealing"
_CURTAIN_SECONDS = 2.5  # for which a finished position stays
_READING_SECONDS = 5  # more, while the table of depths is open
_PATIENCE_SECONDS = 20  # for work that was chosen for another pace
_PLIES_ON_TOUR = 8


@dataclass(frozen=True)
class Act:
    """Work that takes a few seconds at one pace: the settings for it, and how its position is dealt."""

    settings: Options
    deal: Options = field(default_factory=dict)
    opening: int = 0  # plies made at random first


class Watch(Searching[State, Move]):
    """It saves no game and no setting."""

    name = "watch"
    keeps_settings = False
    acts: ClassVar[Mapping[int | None, Act]]  # by pace
    actions = (
        Action("t,enter", "take_over", "Take over", "Take over from here", True),
        Action("n", "next", "Next", "Go on to the next position", True),
        Action("minus", "pace(-1)", "Slower", "Search more slowly", True),
        Action("plus,equals_sign", "pace(1)", "Faster", "Search faster", True),
        *actions.TUNING,
        actions.STOP,
        Action("s", "go_on", "Go on, after a stop"),
        actions.COPY,
        actions.LAB,
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        self._flags = launch.options
        self.seed: int = launch.options.get("seed", secrets.randbits(32))
        self.act = self.acts[referee.settings[PACE.name]]
        super().__init__(referee, launch)
        referee.shows_search = self.assisted = True
        self.is_touring, self.has_had_its_turn = launch.on_tour, False
        if not launch.playthrough:
            self.settings.adopt(self.act.settings)
            self.settings.adopt(launch.options)

    @property
    def _act_for_the_pace(self) -> Act:
        return self.acts[self.settings[PACE.name]]

    @property
    def is_dealing(self) -> bool:
        return _DEALING in self.jobs

    @property
    def _has_played_enough(self) -> bool:
        return not self.game.is_puzzle and self.playthrough.cursor >= _PLIES_ON_TOUR

    def query(self) -> Query:
        """The seed varies the choice among equal moves."""
        return query_for(self.game, self.state, {**self.settings.options(), "seed": self.seed})

    def new_start(self, flags: Options) -> State:
        start = deal(self.game, {**self.settings.options(), **self.act.deal, "seed": self.seed})
        opened: State = random_opening(self.game, start, self.act.opening, SeededRandom(self.seed))
        return opened

    async def next_start(self) -> State:
        """For a game whose positions must be sought."""
        return self.new_start({})

    def successor(self, launch: Launch) -> Self:
        return super().successor(
            replace(launch, options=self._flags | {"seed": self.seed}, on_tour=self.is_touring)
        )

    def next_stop(self) -> Launch:
        """For the game that follows this one on a tour."""
        return Launch(options=self._flags | {"seed": seed_for(self.seed, 1)}, on_tour=True)

    def refusal(self) -> str:
        return "The engine is playing. Press t to take over."

    def verdict(self, outcome: Outcome) -> str:
        if self.game.is_puzzle:
            return f"Solved in {counted(self.playthrough.cursor, 'move')}."
        winner = "A draw" if outcome.winner is None else f"{self.game.sides[outcome.winner]} wins"
        return sentence(f"{winner}: {outcome.reason}")

    def record(self) -> None:
        return None

    def advance(self) -> None:
        if not (self.is_dealing or self.referee.replaying or self.has_had_its_turn):
            self.jobs.ensure(ENGINE, self._perform)

    async def _perform(self) -> None:
        await self.referee.timing.shown()
        needs_another_board = self.act.deal != self._act_for_the_pace.deal
        is_over = self.playthrough.outcome or (self.is_touring and self._has_played_enough)
        if not (is_over or needs_another_board):
            activity = "solving" if self.game.is_puzzle else "thinking"
            result = await self.sight.search(self.query(), activity, line=WHOLE_LINE)
            await self._pause(0)
            if result.status == "solved" or not self.game.is_puzzle:
                self.show(result)
                return
        await self._pause(_CURTAIN_SECONDS)
        self.action_next()

    async def _pause(self, seconds: float) -> None:
        await self.referee.timing.sleep(seconds + _READING_SECONDS * self.tuning.is_open)

    def show(self, result: Result[Move]) -> None:
        """Make the move that was found, or replay the solution."""
        if self.game.is_puzzle:
            played = self.playthrough.played
            self.referee.set_line([*played, *result.moves], len(played), activity=Activity.REPLAYING)
        else:
            self.referee.play(result.moves[0])

    def preference_changed(self, setting: Setting) -> None:
        super().preference_changed(setting)
        if setting is PACE:
            self.jobs.start("patience", self._lose_patience)

    async def _lose_patience(self) -> None:
        await self.referee.timing.sleep(_PATIENCE_SECONDS)
        if self.act != self._act_for_the_pace:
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
        super().action_depth(step)

    def taken_over(self) -> Launch:
        """The position on the board, or else its start, as a game for the person."""
        played = [] if self.playthrough.outcome else self.playthrough.played
        playthrough = Playthrough(self.game, self.playthrough.start, played)
        return replace(seated(playthrough, self.game.turn(playthrough.states[-1])), helped=True)

    def deal_the_next(self) -> None:
        async def begin() -> None:
            self.begin_at(await self.next_start())

        if self.act != self._act_for_the_pace:
            if self.settings["algorithm"] == self.act.settings["algorithm"]:  # else the person chose it
                self.settings.adopt(self._act_for_the_pace.settings)
            self.act = self._act_for_the_pace
        self.seed = seed_for(self.seed, 1)
        self.jobs.start(_DEALING, begin, Scope.GAME)

    def action_next(self) -> None:
        if self.is_touring:
            self.has_had_its_turn = True
        else:
            self.deal_the_next()
        self.referee.start_again()

    action_new_game = action_next  # for a setting that deals anew

    def action_go_on(self) -> None:
        self.referee.seek(self.playthrough.cursor, activity=Activity.REPLAYING)
