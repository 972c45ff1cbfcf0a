"""A game's searches, awaited from jobs. The latest one that has an activity is the Engine panel's."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from arcade.background.chores import BackgroundTasks
from arcade.background.jobs import in_thread
from arcade.drawing.text import finding
from arcade.referee.timing import Timing
from engines.core import Progress, Result
from engines.core.declarations import AnyGame, kernel_module
from engines.core.query import Query
from engines.core.search import THREADS

Found = TypeVar("Found")
ENGINE = "engine"  # the job for a reply, or for what a person asks of the engine: one at a time
WHOLE_LINE = 30  # moves; the panel has room for no more
CORES = min(os.cpu_count() or 1, int(THREADS.maximum))


def on_all_cores(query: Query) -> Query:
    """For a puzzle's search that a person waits for. Par, which is sought while they play, keeps to one."""
    return replace(query, limits=replace(query.limits, threads=CORES))


@dataclass
class Search:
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
    def __init__(self, game: AnyGame, chores: BackgroundTasks, timing: Timing) -> None:
        self._game, self._chores, self._timing = game, chores, timing
        self.shown: Search | None = None

    async def search(
        self, query: Query, activity: str = "", *, line: int = 0, progress: Progress | None = None
    ) -> Result[Any]:
        search = Search(activity, progress or Progress(), query, line)
        result = await self._follow(search, query.run, search.progress.stop)
        search.progress.moves = result.moves
        return result

    async def run(
        self, work: Callable[[Progress], Found], activity: str = "", *, stop: Callable[[], None] | None = None
    ) -> Found:
        """Other work that needs the default algorithm's kernels. `stop` ends what ignores the Progress."""
        search = Search(activity, Progress())
        return await self._follow(search, work, stop or search.progress.stop)

    async def warm_up(self, query: Query | None = None) -> None:
        """Until the kernels of a query, or of the default algorithm, are compiled and loaded."""
        search = Search("", Progress(), query)
        await self._follow(search, lambda progress: None, search.progress.stop)

    async def _follow(
        self, search: Search, work: Callable[[Progress], Found], stop: Callable[[], None]
    ) -> Found:
        progress, query = search.progress, search.query
        module = kernel_module(self._game, query.algorithm if query else None)
        if search.activity:
            self.shown = search
        try:
            await self._timing.painted()
            await in_thread(lambda: self._chores.load_kernels(self._game, module, progress), progress.stop)
            found = await in_thread(lambda: work(progress), stop)
        except BaseException as error:
            search.ending = "Stopped" if isinstance(error, asyncio.CancelledError) else "Failed"
            raise
        search.ending = finding(found, query) if query and isinstance(found, Result) else "Done"
        return found
