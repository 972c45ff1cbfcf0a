"""Runs a game's searches on threads, and shows one on the board when that is asked for."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from arcade.background.jobs import in_thread
from arcade.background.tasks import BackgroundTasks
from arcade.drawing.text import finding
from arcade.referee.referee import Referee
from arcade.referee.services import Timing
from arcade.storage.settings import PACE
from engines.core import Limits, Progress, Result
from engines.core.query import AnyGame, Query, declared_options, kernel_module
from engines.core.search import THREADS
from engines.core.watching import SearchSnapshot, Watcher

Found = TypeVar("Found")
WHOLE_LINE = 30  # moves; the panel has room for no more
_LINGER_SECONDS = 0.9  # for which a finished search stays on the board before anything is done with it
# A paced search that would never end by itself gets this long, or this many states if that is more.
_ENDLESS_SECONDS, _LEAST_STATES = 4, 80
CORES = min(os.cpu_count() or 1, int(THREADS.maximum))


def on_all_cores(query: Query) -> Query:
    """For a puzzle's search that a person waits for. The par search runs while they play, on one core."""
    return replace(query, limits=replace(query.limits, threads=CORES))


@dataclass
class EngineRun:
    """`line` is how many moves of its best line may be shown. `ending` is None while it runs."""

    activity: str
    progress: Progress
    query: Query | None = None
    line: int = 0
    ending: str | None = None

    def line_texts(self) -> list[str]:
        moves = self.progress.moves[: self.line]
        return self.query.game.format_line(self.query.state, moves) if self.query else []


class Engine:
    """Jobs await its methods. The Engine panel shows the latest search that names an `activity`."""

    def __init__(self, game: AnyGame, tasks: BackgroundTasks, timing: Timing) -> None:
        self._game, self._tasks, self._timing = game, tasks, timing
        self.shown: EngineRun | None = None

    async def search(
        self, query: Query, activity: str = "", *, line: int = 0, progress: Progress | None = None
    ) -> Result[Any]:
        search = EngineRun(activity, progress or Progress(), query, line)
        result = await self._follow(search, query.run, search.progress.stop)
        search.progress.moves = result.moves
        return result

    async def run(
        self, work: Callable[[Progress], Found], activity: str = "", *, stop: Callable[[], None] | None = None
    ) -> Found:
        """Other work that needs the default algorithm's kernels. `stop` ends what ignores the Progress."""
        search = EngineRun(activity, Progress())
        return await self._follow(search, work, stop or search.progress.stop)

    async def warm_up(self, query: Query | None = None) -> None:
        """Wait until the kernels of a query, or of the default algorithm, are compiled and loaded."""
        search = EngineRun("", Progress(), query)
        await self._follow(search, lambda progress: None, search.progress.stop)

    async def _follow(
        self, search: EngineRun, work: Callable[[Progress], Found], stop: Callable[[], None]
    ) -> Found:
        progress, query = search.progress, search.query
        module = kernel_module(self._game, query.algorithm if query else None)
        if search.activity:
            self.shown = search
        try:
            await self._timing.painted()
            await in_thread(lambda: self._tasks.load_kernels(self._game, module, progress), progress.stop)
            found = await in_thread(lambda: work(progress), stop)
        except BaseException as error:
            search.ending = "Stopped" if isinstance(error, asyncio.CancelledError) else "Failed"
            raise
        search.ending = finding(found, query) if query and isinstance(found, Result) else "Done"
        return found


class SearchOverlay:
    """While the referee shows searches, it holds each to the pace and takes snapshots for the board."""

    def __init__(self, referee: Referee[Any], engine: Engine) -> None:
        self._referee, self._engine = referee, engine
        self._watcher: Watcher | None = None

    def snapshot(self) -> SearchSnapshot | None:
        """Of the search that is on the board, if one is."""
        return self._watcher.snapshot() if self._watcher else None

    def keep_pace(self) -> None:
        if self._watcher:
            self._watcher.pace = self._referee.settings[PACE.name]

    def forget(self) -> None:
        self._watcher = None

    async def search(self, query: Query, activity: str, *, line: int, endless: bool) -> Result[Any]:
        """Search the position on the board. `endless` says that only a limit would end the search."""
        referee = self._referee
        if not referee.shows_search:
            return await self._engine.search(query, activity, line=line)
        progress, pace = Progress(), referee.settings[PACE.name]
        self._watcher = watcher = Watcher(progress, pace)
        try:
            limits = _paced(query.limits, pace, endless) if pace else query.limits
            shown = replace(query, limits=limits, options=_valuing_all_moves(query))
            result = await self._engine.search(shown, activity, line=line, progress=progress)
            await referee.timing.shown(referee.at_speed(_LINGER_SECONDS))
        finally:
            if self._watcher is watcher:
                self.forget()
        return result


def _paced(limits: Limits, pace: int, endless: bool) -> Limits:
    """A limit on time would end a paced search before it had done anything."""
    states = max(pace * _ENDLESS_SECONDS, _LEAST_STATES) if endless and not limits.depth else limits.states
    return replace(limits, time=None, states=states)


def _valuing_all_moves(query: Query) -> dict[str, Any]:
    """Otherwise alpha-beta would find the value of the best move alone."""
    lines = {each.name: each.maximum for each in declared_options(query.game).search if each.name == "lines"}
    return {**query.options, **lines}
