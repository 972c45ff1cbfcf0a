"""A race: the rival answers each of your picks with one of its own, on its own copy of the board."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NotRequired, TypedDict

from arcade.background.jobs import Scope
from arcade.drawing.text import counted, finding, printable
from arcade.games.colorwalk.settings import BOARD, DEPTH, RIVAL, TIME, WIDTH
from arcade.games.colorwalk.walk import Walk
from arcade.referee.engine import on_all_cores
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from arcade.storage.replay import MOST_MOVES
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult, SavedGame
from engines.colorwalk import State, rules
from engines.colorwalk.rivals import RIVALS
from engines.colorwalk.strategies import STRATEGIES
from engines.core import AlgorithmError, GameError, Outcome
from engines.core.declarations import AnyAlgorithm, takes_depth
from engines.core.options import Options
from engines.core.playthrough import Playthrough
from engines.core.query import Query, query_for


class RaceData(TypedDict):
    rival: str
    depth: int | None
    line: NotRequired[str]  # the rival's picks


class Race(Walk):
    """The rival plans its whole game at the start, and the plan is shown a move at a time."""

    name = "race"
    how_to_retry = "press r"
    own_settings = (RIVAL, DEPTH, TIME, *BOARD, WIDTH)

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self._player: AnyAlgorithm = self.stored(RIVAL)  # a level's name, too
        self._data = RaceData(rival=str(self._player), depth=self.stored(DEPTH))
        self.rival: Playthrough[State, int] | None = None
        if self.saved:
            self._adopt_line(self.saved.extra.get("line"))
            if self.rival and ".py:" in (name := str(self.saved.extra.get(RIVAL.name))):
                self._data["rival"] = name  # its line is known, so its code is not run again

    def _adopt_line(self, line: object) -> None:
        """One that does not clear the board is dropped, and the rival plans again."""
        if isinstance(line, str) and len(line) <= MOST_MOVES:
            with suppress(GameError):
                picks = [rules.colour_of(digit) for digit in line]
                walk = Playthrough(self.game, self.playthrough.start, picks)
                if walk.final_outcome:
                    self.rival, self._data["line"] = walk, line

    @property
    def rival_title(self) -> str:
        name, depth = self._data["rival"], self._data["depth"]
        if name in RIVALS:
            return RIVALS[name].title
        return (
            f"{name} {depth}"
            if depth and name in STRATEGIES and STRATEGIES[name].looks_ahead
            else printable(name)
        )

    @property
    def rival_state(self) -> State:
        states = self.rival.states if self.rival else [self.playthrough.start]
        return states[min(self.playthrough.cursor, len(states) - 1)]

    def advance(self) -> None:
        """The rival plans before par is sought, so that it has the machine to itself."""
        if not self.rival:
            self.jobs.ensure("rival", self._plan, Scope.GAME)
        elif len(self.playthrough.moves) >= len(self.rival.moves) and not self.playthrough.final_outcome:
            self.referee.declare(Outcome(None, f"{self.rival_title} cleared the board first"))
        else:
            super().advance()

    async def _plan(self) -> None:
        plan = await self.engine.search(query := on_all_cores(self.tuned_query()), "planning")
        if plan.status != "solved":
            raise AlgorithmError(f"{self.rival_title} cannot race. {finding(plan, query)}")
        self._adopt_line("".join(map(rules.digit_of, plan.moves)))
        self.referee.proceed()

    def tuned_query(self) -> Query:
        """The rival's search."""
        start = self.playthrough.start
        if level := RIVALS.get(str(self._player)):
            return Query(self.game, start, level.algorithm, level.limits, level.options)
        return query_for(self.game, start, {**self.settings.options(), "algorithm": self._player})

    def depth_ignorer(self) -> str | None:
        is_tuned = self._player not in RIVALS and takes_depth(self.game, self._player)
        return None if is_tuned else self.rival_title

    def use_algorithm(self, name: str) -> None:
        self.referee.set(RIVAL, name)

    def settings_in_force(self) -> Options:
        return {**super().settings_in_force(), **self._data}

    def setting_changed(self, setting: Setting) -> None:
        """Another rival is another race, on the same board."""
        if setting is RIVAL or (setting in (DEPTH, TIME, WIDTH) and self._data["rival"] not in RIVALS):
            self.retry()
        super().setting_changed(setting)

    def level(self) -> str:
        return f"vs {self.rival_title}"

    def result(self, outcome: Outcome) -> GameResult:
        if self.rival is None:
            return "played"
        lead = len(self.rival.moves) - len(self.playthrough.moves)
        return "loss" if outcome.winner is None or lead < 0 else "win" if lead else "draw"

    def verdict(self, outcome: Outcome) -> str:
        own = len(self.playthrough.moves)
        if self.rival is None:
            return f"Cleared in {own}. The rival has yet to finish."
        theirs, title = len(self.rival.moves), self.rival_title
        if outcome.winner is None and own < theirs:  # at the board's limit
            return super().verdict(outcome)
        verdicts = {"win": f"You win, {own} to {theirs}.", "draw": f"A dead heat at {counted(own, 'move')}."}
        return verdicts.get(self.result(outcome), f"{title} wins in {counted(theirs, 'move')}.")

    def extra(self) -> RaceData:
        return self._data

    def record(self) -> SavedGame | None:
        """A race is recorded against the rival rather than par, and only once both have a result."""
        game = super().record()
        return replace(game, par=None) if game and (self.rival or not game.result) else None
