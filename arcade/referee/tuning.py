"""The depth of a search as a dial: the depths that can matter, and what each buys in this position."""

from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from arcade.referee.engine import Engine
from arcade.referee.referee import Referee
from engines.core import Result
from engines.core.query import Query
from engines.core.search import DEPTH

_JOB = "depths"
_SECONDS_A_ROW = 2.0  # the table ends at the first depth that takes longer


class DepthRange(NamedTuple):
    """With no depth set, a search goes `natural` deep. Unless `deepest` is given, none goes deeper."""

    natural: int
    deepest: int | None = None


class Row(NamedTuple):
    depth: int
    result: Result[Any]


class Tunable(Protocol):
    """What the dial needs of a mode. `Searching` explains each member."""

    referee: Referee[Any]
    engine: Engine

    @property
    def depth_algorithm(self) -> str: ...
    def tuned_query(self) -> Query: ...
    def depth_range(self) -> DepthRange: ...
    def depth_ignorer(self) -> str | None: ...
    def use_algorithm(self, name: str) -> None: ...


class Tuning:
    def __init__(self, mode: Tunable) -> None:
        self._mode, self._referee, self._settings = mode, mode.referee, mode.referee.settings
        self.rows: list[Row] = []
        self._tabled: Query | None = None  # with no depth

    @property
    def depth(self) -> int:
        """How deep the search goes by the settings."""
        natural, deepest = self._mode.depth_range()
        return min(int(self._settings[DEPTH.name] or natural), deepest or natural)

    @property
    def text(self) -> str:
        if self._mode.depth_ignorer():
            return "unused"
        chosen = self._settings[DEPTH.name] or (self._mode.depth_range().deepest and self.depth)
        return self._settings.setting(DEPTH.name).choices[chosen]

    @property
    def note(self) -> str:
        if ignorer := self._mode.depth_ignorer():
            return f"{ignorer} ignores depth. Go deeper to switch to {self._mode.depth_algorithm}"
        return self._settings.setting(DEPTH.name).help

    def turn(self, step: int) -> None:
        """One ply shallower or deeper, and show the table."""
        mode, setting = self._mode, self._settings.setting(DEPTH.name)
        if mode.depth_ignorer():
            if step < 0:
                self._referee.say(f"{self.note}.")
                return
            mode.use_algorithm(mode.depth_algorithm)
            self._referee.mode.tuning.tabulate()  # a race starts again with another rival
            return
        (natural, deepest), depth = mode.depth_range(), self.depth + step
        if 1 <= depth <= (deepest or natural):
            self._referee.set(setting, None if depth == natural and not deepest else depth)
            self._referee.say(f"Depth: {self.text}. {setting.help}.")
        else:
            self._referee.say("No deeper search would differ." if step > 0 else "1 is the least depth.")
        self._referee.mode.tuning.tabulate()

    @property
    def is_open(self) -> bool:
        return self._tabled is not None

    @property
    def is_filling(self) -> bool:
        return _JOB in self._referee.jobs

    def close(self) -> None:
        self._referee.jobs.cancel(_JOB)
        self.rows, self._tabled = [], None

    def tabulate(self) -> None:
        """Search the position at each depth in turn. Rows that are already known stay."""
        query = self._mode.tuned_query()
        seconds = min(query.limits.time or _SECONDS_A_ROW, _SECONDS_A_ROW)
        query = replace(query, limits=replace(query.limits, depth=None, time=seconds))
        if query != self._tabled:
            self.close()
        if not (self._mode.depth_ignorer() or query.game.outcome(query.state)):
            self._tabled = query
            self._referee.jobs.ensure(_JOB, lambda: self._fill(query))

    async def _fill(self, query: Query) -> None:
        natural, deepest = self._mode.depth_range()
        while len(self.rows) < (deepest or natural) and not (self.rows and _is_last(self.rows[-1])):
            depth = len(self.rows) + 1
            result = await self._mode.engine.search(replace(query, limits=replace(query.limits, depth=depth)))
            if result.depth < depth and result.verdict:
                return  # the game ends sooner, so this search was the same as the one before
            self.rows.append(Row(depth, result))


def _is_last(row: Row) -> bool:
    result = row.result
    return result.optimal or result.status == "unsolvable" or result.stopped_by in ("time", "memory")
