"""A game for two, in which the engine may hold either seat or both."""

from collections.abc import Iterable
from typing import Any, NotRequired, TypedDict

from arcade.background.jobs import Scope
from arcade.drawing.text import sentence, valuation
from arcade.referee.actions import Action, of_a_game
from arcade.referee.clock import Clock, ClockData
from arcade.referee.engine import ENGINE, WHOLE_LINE
from arcade.referee.launch import Launch
from arcade.referee.mode import Move, State
from arcade.referee.players import BuiltIn, Player
from arcade.referee.referee import Activity, Referee
from arcade.referee.searching import Searching
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult
from engines.core import Outcome, Result
from engines.core.options import Options
from engines.core.playthrough import Playthrough
from engines.core.query import query_for

_SEATS = {"first": "you first", "second": "you second", "people": "two people", "engines": "AI v AI"}
PLAYERS = Setting("players", "Players", "Who plays which side", _SEATS, "first", waits=True)
CUSTOM = "custom"  # the strength of an engine that did not keep to one
_HINT_LIMITS = {"time": 1}
_THINKING_PAUSE = 0.25  # seconds, so that an instant reply can still be followed


class DuelData(TypedDict):
    players: str
    level: NotRequired[str]  # the strength at which the engine has made all its moves
    clock: NotRequired[ClockData]


def seated(playthrough: Playthrough[State, Move], side: int) -> Launch:
    """A game to go on with from its end, in which the person has `side` and the engine any other."""
    playthrough.seek(len(playthrough.moves))
    seat = "first" if side == playthrough.game.turn(playthrough.start) else "second"
    return Launch(playthrough=playthrough, options={PLAYERS.name: seat})


class Duel(Searching[State, Move]):
    """Its `own_settings` include PLAYERS."""

    actions = of_a_game(Action("s", "solve", "Autoplay", "Let the engine play from here", True))

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self._data = DuelData(players=self.stored(PLAYERS))
        if self.saved and "level" in self.saved.extra:
            self._data["level"] = str(self.saved.extra["level"])
        self._is_warm = False
        self._remembering = self.game.remembering()

    def strength_set(self) -> str:
        """A name for the engine's strength by the present settings."""
        return ""

    @property
    def strength(self) -> str:
        return self._data.get("level", self._strength_now())

    def _strength_now(self) -> str:
        return self.own_algorithm.name if self.own_algorithm else self.strength_set()

    @property
    def people(self) -> set[int]:
        """The sides that people play."""
        first = self.game.turn(self.playthrough.start)
        seats: dict[str, set[int]] = {"first": {first}, "second": {1 - first}, "people": {0, 1}}
        return seats.get(self._data["players"], set())

    @property
    def engine_to_move(self) -> bool:
        is_autoplay = self.referee.activity is Activity.AUTOPLAY
        return not self.watching and (is_autoplay or self.game.turn(self.state) not in self.people)

    @property
    def may_show_lines(self) -> bool:
        """The engine's line has the person's best reply in it, so it shows only to one who asks."""
        referee = self.referee
        is_asked = referee.shows_search or referee.hint is not None or referee.activity is Activity.AUTOPLAY
        return is_asked or self.watching or not self.people

    def player(self) -> Player:
        """Who takes the engine's turn."""
        line = WHOLE_LINE if self.may_show_lines else 0
        options = {**self.settings.options(), **self.query().options}
        return BuiltIn(self._remembering, self.sight, options, line)

    def replying(self, result: Result[Move]) -> None:
        """The engine has chosen its move in `state`, and is about to make it."""
        self._data["level"] = self.strength if self.strength == self._strength_now() else CUSTOM

    def advance(self) -> None:
        if self.engine_to_move and self.playthrough.at_end and not self.playthrough.outcome:
            self.jobs.ensure(ENGINE, self._reply)
        elif not self._is_warm:  # so that the first reply need not wait for numba
            self._is_warm = True
            self.jobs.start("warm-up", self.engine.warm_up, Scope.GAME)

    async def think(self, clock: Clock | None = None) -> Result[Move]:
        """The engine's search for its move."""
        return await self.player().choose(self.playthrough, clock)

    async def _reply(self) -> None:
        result = await self.think()
        await self.referee.timing.shown(self.referee.at_speed(_THINKING_PAUSE))
        self.replying(result)
        self.referee.play(result.moves[0])

    def settings_in_force(self) -> Options:
        return {**super().settings_in_force(), PLAYERS.name: self._data["players"]}

    def setting_changed(self, setting: Setting) -> None:
        if setting is PLAYERS and self.settings[PLAYERS.name] != self._data["players"]:
            self._reseat(self.settings[PLAYERS.name])
        super().setting_changed(setting)

    def _reseat(self, seats: str) -> None:
        if self.playthrough.moves[1:] or (self.engine.shown and self.engine.shown.line):
            self.referee.note_help()  # a win from a borrowed position or line is not one for the records
        self._data["players"] = seats
        self.settings.adopt({PLAYERS.name: seats})
        self.referee.seek(self.playthrough.cursor, activity=Activity.PLAYING)

    def refusal(self) -> str | None:
        if self.engine_to_move and not self.playthrough.outcome:
            return "It is the engine's move. Press t to take its side."
        return super().refusal()

    def stops(self, cursors: Iterable[int]) -> Iterable[int]:
        """Undo and redo pass over the engine's turns, unless no person is playing."""
        sides = {0, 1} if self.watching else self.people or {0, 1}
        return (cursor for cursor in cursors if self.game.turn(self.playthrough.states[cursor]) in sides)

    def result(self, outcome: Outcome) -> GameResult:
        if len(self.people) != 1 or self.watching:
            return "played"
        return "draw" if outcome.winner is None else "win" if outcome.winner in self.people else "loss"

    def verdict(self, outcome: Outcome) -> str:
        if outcome.winner is None:
            return sentence(f"A draw: {outcome.reason}")
        winner = {"win": "You win", "loss": "The engine wins"}.get(self.result(outcome))
        return sentence(f"{winner or self.game.sides[outcome.winner] + ' wins'}: {outcome.reason}")

    def extra(self) -> DuelData:
        return self._data

    def action_solve(self) -> None:
        if self.playthrough.outcome:
            self.referee.say("The game is over.")
            return
        self.watching = False
        only_goes_on = self.referee.activity is Activity.HALTED and self.engine_to_move
        if not only_goes_on:
            self.referee.note_help()
        activity = Activity.PLAYING if only_goes_on else Activity.AUTOPLAY
        self.referee.set_line(self.playthrough.played, activity=activity)

    def action_take_over(self) -> None:
        self.jobs.cancel(ENGINE)
        turn = self.game.turn(self.state)
        if turn not in self.people and not self.playthrough.outcome:
            self._reseat("first" if turn == self.game.turn(self.playthrough.start) else "second")
        super().action_take_over()

    def show_a_search(self) -> None:
        if not self.refusal():
            self.action_hint()

    def action_hint(self) -> None:
        if refusal := self.refusal():
            self.referee.say(refusal)
        else:
            self.referee.note_help()
            self.jobs.start(ENGINE, self._hint)

    async def _hint(self) -> None:
        """At full strength, whatever the opponent's level: a hint should be good."""
        query = query_for(self.game, self.state, _HINT_LIMITS)
        result = await self.sight.search(query, "finding a hint", line=WHOLE_LINE)
        self.referee.hint = result.moves[0]
        self.referee.say("Try ", result.moves[0], f" ({valuation(result)}).")
