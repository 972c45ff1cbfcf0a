"""The search on the board: while the referee shows searches, each is held to the pace and glimpsed."""

from dataclasses import replace
from typing import Any

from arcade.referee.engine import Engine
from arcade.referee.referee import Referee
from arcade.storage.settings import PACE
from engines.core import Limits, Progress, Result
from engines.core.declarations import declared_options
from engines.core.query import Query
from engines.core.watching import SearchSnapshot, Watcher

_LINGER_SECONDS = 0.9  # for which a finished search stays on the board before anything is done with it
# A paced search that would never end by itself gets this long, or this many states if that is more.
_ENDLESS_SECONDS, _LEAST_STATES = 4, 80


class SearchOverlay:
    """`endless` says that only a limit ends this game's searches."""

    def __init__(self, referee: Referee[Any], engine: Engine, *, endless: bool) -> None:
        self._referee, self._engine, self._endless = referee, engine, endless
        self._watcher: Watcher | None = None

    def snapshot(self) -> SearchSnapshot | None:
        """Of the search that is on the board, if one is."""
        return self._watcher.snapshot() if self._watcher else None

    def keep_pace(self) -> None:
        if self._watcher:
            self._watcher.pace = self._referee.settings[PACE.name]

    def forget(self) -> None:
        self._watcher = None

    async def search(self, query: Query, activity: str, *, line: int) -> Result[Any]:
        """Search the position on the board. If that is shown, it is help."""
        referee = self._referee
        if not referee.shows_search:
            return await self._engine.search(query, activity, line=line)
        referee.note_help()
        progress, pace = Progress(), referee.settings[PACE.name]
        self._watcher = watcher = Watcher(progress, pace)
        try:
            shown = replace(query, limits=self._limits(query.limits, pace), options=_valuing_all_moves(query))
            result = await self._engine.search(shown, activity, line=line, progress=progress)
            await referee.timing.shown(referee.at_speed(_LINGER_SECONDS))
        finally:
            if self._watcher is watcher:
                self.forget()
        return result

    def _limits(self, limits: Limits, pace: int | None) -> Limits:
        """A limit on time would end a paced search before it had done anything."""
        if not pace:
            return limits
        needs_an_end = self._endless and not limits.depth
        states = max(pace * _ENDLESS_SECONDS, _LEAST_STATES) if needs_an_end else limits.states
        return replace(limits, time=None, states=states)


def _valuing_all_moves(query: Query) -> dict[str, Any]:
    """Else alpha-beta knows of the moves that are not best only that they are not."""
    lines = {each.name: each.maximum for each in declared_options(query.game).search if each.name == "lines"}
    return {**query.options, **lines}
