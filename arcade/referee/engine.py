"""Runs a game's searches on threads, and knows which of them the Engine panel should show."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from arcade.background.jobs import Jobs, Scope, in_thread
from arcade.background.tasks import has_kernels
from arcade.drawing.text import finding
from arcade.referee.services import Services, Timing
from engines.core import Progress, Result
from engines.core.playthrough import Playthrough
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.query import AnyGame, Query, kernel_module, measure_speed
from engines.core.search import THREADS, key_of
from engines.core.watching import watcher_of

Found = TypeVar("Found")
WHOLE_LINE = 30  # moves; the panel has room for no more
_RATED_STATES, _RATED_SECONDS = 100_000, 0.1  # a search under both of these is mostly set-up
_TRIAL_SECONDS = 0.3
CORES = min(os.cpu_count() or 1, int(THREADS.maximum))


def on_all_cores(query: Query) -> Query:
    """For a puzzle's search that a person waits for. The par search runs while they play, on one core."""
    return replace(query, limits=replace(query.limits, threads=CORES))


def move_of(query: Query) -> str:
    """The subject of a search for a move that the engine will make."""
    return f"{query.game.sides[query.game.turn(query.state)]}'s move"


def _speed_key(query: Query) -> tuple[str, str]:
    return query.game.name, str(query.algorithm or next(iter(query.game.algorithms)))


@dataclass
class EngineRun:
    """One search, as the screen knows it."""

    subject: str = ""  # what it is for, such as "par". A search with none is not shown
    query: Query | None = None
    line: int = 0  # how many moves of its best line may be shown
    progress: Progress = field(default_factory=Progress)
    ending: str | None = None  # None while it runs

    @property
    def hides_its_speed(self) -> bool:
        """Whether its time went mostly on being held to a pace, or on setting up."""
        progress, watcher = self.progress, watcher_of(self.progress)
        is_brief = progress.states < _RATED_STATES and progress.seconds < _RATED_SECONDS
        return bool(watcher and watcher.has_held) or is_brief

    @property
    def is_a_move(self) -> bool:
        """Whether it chose a move for the engine to make."""
        return self.query is not None and self.subject == move_of(self.query)

    def line_texts(self) -> list[str]:
        moves = self.progress.moves[: self.line]
        return self.query.game.format_line(self.query.state, moves) if self.query else []

    def explains(self, playthrough: Playthrough[Any, Any]) -> bool:
        """Whether it searched the position on the board, or led to it by what it found."""
        if not self.query:
            return False
        found = self.progress.moves[: None if self.query.game.is_puzzle else 1] if self.ending else ()
        played, end = tuple(playthrough.played), playthrough.cursor
        return any(
            played[start:] == found[: end - start]
            and key_of(playthrough.states[start]) == key_of(self.query.state)
            for start in range(max(end - len(found), 0), end + 1)
        )


class Engine:
    """Jobs await its methods."""

    def __init__(self, game: AnyGame, services: Services, timing: Timing, jobs: Jobs) -> None:
        self._game, self._services, self._timing, self._jobs = game, services, timing, jobs
        self.shown: EngineRun | None = None  # the latest that has a subject
        self.earlier: EngineRun | None = None  # the one before that, in the same position
        self.lasting: EngineRun | None = None  # one of the whole game, such as par's, to fall back on
        self.tells_values = True  # or something else on the screen says who leads

    def forget(self) -> None:
        """The figures on show are of a position that has gone."""
        self.shown, self.earlier = self.lasting, None

    def position_changed(self, playthrough: Playthrough[Any, Any]) -> None:
        if not (self.shown and self.shown.explains(playthrough)):
            self.forget()
        elif self.earlier and not self._game.is_puzzle:
            self.earlier = None

    async def search(
        self, query: Query, subject: str = "", *, line: int = 0, progress: Progress | None = None
    ) -> Result[Any]:
        return await self.carry_out(EngineRun(subject, query, line, progress or Progress()))

    async def carry_out(self, search: EngineRun) -> Result[Any]:
        assert search.query
        result = await self._follow(search, search.query.run, search.progress.stop)
        search.progress.moves = result.moves
        if search.subject and search.hides_its_speed:
            self.find_top_speed(search.query)
        return result

    def top_speed(self, query: Query) -> float | None:
        """Of its algorithm, in states a second, once that has been measured."""
        return self._services.top_speeds.get(_speed_key(query))

    def find_top_speed(self, query: Query) -> None:
        """There is no trial of a learner, which does not search, nor of a person's own, which may print."""
        algorithm = query.algorithm
        if isinstance(algorithm, OwnAlgorithm) or algorithm == "q-learning" or self.top_speed(query):
            return

        async def try_it() -> None:
            await self.warm_up(query)
            speed = await in_thread(lambda: measure_speed(self._game, algorithm, _TRIAL_SECONDS))
            self._services.top_speeds[_speed_key(query)] = speed

        self._jobs.ensure("speed trial", try_it, Scope.GAME)

    async def run(
        self, work: Callable[[Progress], Found], subject: str = "", *, stop: Callable[[], None] | None = None
    ) -> Found:
        """Other work that needs the default algorithm's kernels. `stop` ends what ignores the Progress."""
        search = EngineRun(subject)
        return await self._follow(search, work, stop or search.progress.stop)

    async def warm_up(self, query: Query | None = None) -> None:
        """Wait until the kernels of a query, or of the default algorithm, are compiled and loaded."""
        search = EngineRun(query=query)
        await self._follow(search, lambda progress: None, search.progress.stop)

    async def _follow(
        self, search: EngineRun, work: Callable[[Progress], Found], stop: Callable[[], None]
    ) -> Found:
        progress, query = search.progress, search.query
        module = kernel_module(self._game, query.algorithm if query else None)
        load_kernels = self._services.tasks.load_kernels
        if search.subject:
            self.shown, self.earlier = search, self.shown
        try:
            await self._timing.painted()
            found: Any = await self._stand_in(search, module)
            if found is None:
                await in_thread(lambda: load_kernels(self._game, module, progress), progress.stop)
                found = await in_thread(lambda: work(progress), stop)
        except BaseException as error:
            search.ending = "Stopped" if isinstance(error, asyncio.CancelledError) else "Failed"
            raise
        if query and isinstance(found, Result):
            search.ending = finding(found, query, tells_values=self.tells_values)
        else:
            search.ending = "Done"
        return cast(Found, found)

    async def _stand_in(self, search: EngineRun, module: str) -> Result[Any] | None:
        """A search that is watched or charted is there for the real algorithm's figures, so it has none."""
        query, progress = search.query, Progress()
        if not (query and search.subject) or watcher_of(search.progress):
            return None
        found = await in_thread(
            lambda: None if has_kernels(module) else query.run_stand_in(progress), progress.stop
        )
        search.progress = progress if found else search.progress
        return found
