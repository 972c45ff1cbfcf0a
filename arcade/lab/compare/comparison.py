"""Runs a plan in the background, for the command and the screen alike."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, starmap
from threading import Lock, get_ident
from typing import Any

from arcade.background.jobs import in_thread
from arcade.games.lab_kit import Kind
from arcade.lab.compare.marking import Marks
from arcade.lab.compare.plan import Entrant, Plan
from arcade.lab.compare.positions import Position, Refusal, positions_of
from arcade.lab.compare.standings import Standing
from arcade.lab.compare.trials import Task, Trial, Trials
from engines.core import Limits, Progress, Result
from engines.core.plugins import isolated
from engines.core.query import AnyAlgorithm, Query, kernel_module
from engines.core.workers import timed

_POLL_SECONDS, _POLLS_A_FRAME = 0.02, 6

# Blocks until a module of kernels is loaded, or the Progress is stopped.
Loader = Callable[[str, Progress], object]


@dataclass(frozen=True, eq=False)
class Search:
    """A search under way."""

    entrant: Entrant
    state: Any
    progress: Progress
    outer_limits: Limits | None


class _StoppedError(Exception):
    """Abandons a trial, whose figures would only tell when the person lost patience."""


class Comparison:
    """Its standings change only on the event loop that awaits `run`."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.optima: dict[int, int] = {}  # by the position's index
        self.standings = [Standing(entrant, plan.kind, self.optima) for entrant in plan.entrants]
        self.positions: list[Position] = []
        self.refusals: list[Refusal] = []
        self.has_ended = False
        self.done = self.total = 0  # tasks
        self.latest: Trial | None = None
        self.searches: list[Search] = []
        self._control = Progress()
        self._arrived: deque[Sequence[Trial | Marks]] = deque()
        self._states_by_thread: dict[int, int] = {}
        self._began = self._finished = 0.0

    async def run(self, load: Loader, follow: Callable[[], None]) -> None:
        """Calls `follow` several times a second, and last when it has ended. Raises what a trial raises."""
        work = asyncio.create_task(self._share_out(load))
        try:
            while not self.has_ended:
                for _ in range(_POLLS_A_FRAME):
                    await asyncio.wait([work], timeout=_POLL_SECONDS)
                    self._enforce_limits()
                if work.done():
                    self.has_ended, self._finished = True, time.perf_counter()
                self._collect()
                if self.has_ended:
                    self._keep_shared_positions()
                follow()
            work.result()
        except BaseException:  # cancelled, or one core has failed
            work.cancel()
            self.stop()
            self._collect()
            self._keep_shared_positions()
            raise

    def stop(self) -> None:
        """End soon, keeping the positions that every entrant has tried."""
        self._control.stop()
        for search in list(self.searches):
            search.progress.stop()

    @property
    def was_stopped(self) -> bool:
        return self._control.stopped_by is not None and (self.done < self.total or not self.total)

    @property
    def failed(self) -> int:
        """How often a person's own code has failed."""
        return sum(len(standing.errors) for standing in self.standings)

    @property
    def states(self) -> int:
        """On all cores, the searches under way included."""
        live = sum(search.progress.states for search in list(self.searches))
        return live + sum(list(self._states_by_thread.values()))

    @property
    def seconds(self) -> float:
        """By the clock, since the first search began."""
        return (self._finished or time.perf_counter()) - self._began if self._began else 0.0

    def _collect(self) -> None:
        by_entrant = {standing.entrant: standing for standing in self.standings}
        while self._arrived:
            self.done += 1
            for found in self._arrived.popleft():
                if isinstance(found, Marks):
                    by_entrant[found.entrant].marks.append(found)
                    continue
                if found.optimal:
                    self.optima[found.index] = len(found.moves)
                if found.entrant in by_entrant:
                    by_entrant[found.entrant].add(found)
                    self.latest = found

    def _keep_shared_positions(self) -> None:
        """After a stop, whoever was still at work on a hard position must not be spared it."""
        each = 2 * (len(self.standings) - 1) if self.plan.kind is Kind.MATCH else 1
        tried = Counter(trial.index for standing in self.standings for trial in standing.trials)
        shared = {index for index, trials in tried.items() if trials == each * len(self.standings)}
        if 0 < len(shared) < len(tried):
            self.standings = [standing.on(shared) for standing in self.standings]

    async def _share_out(self, load: Loader) -> None:
        await in_thread(partial(self._prepare, load))
        if not self.positions:
            return
        # Position by position, so that the rows can be compared whenever it is stopped.
        trials = Trials(self.plan, self._search, self._control)
        examinations = trials.examinations(self.positions)
        tasks = chain(chain.from_iterable(starmap(trials.tasks, enumerate(self.positions))), examinations)
        self.total = len(self.positions) * len(list(trials.tasks(0, self.positions[0]))) + len(examinations)
        self._began = time.perf_counter()
        work = partial(self._work_through, tasks, Lock())
        await asyncio.gather(*(in_thread(work) for _ in range(min(self.plan.threads, self.total))))

    def _prepare(self, load: Loader) -> None:
        game = self.plan.game
        for own in filter(None, (entrant.own for entrant in self.plan.entrants)):
            isolated.load(own, game, self._control)
        algorithms: list[AnyAlgorithm | None] = [
            each.algorithm for each in self.plan.entrants if not each.own
        ]
        if game.is_puzzle or self.plan.examines_own:
            algorithms.append(None)  # the exact solver
        for module in dict.fromkeys(kernel_module(game, algorithm) for algorithm in algorithms):
            load(module, self._control)
            if self._control.stopped_by:
                return
        for found in positions_of(self.plan, self._control):
            if isinstance(found, Position):
                self.positions.append(found)
            else:
                self.refusals.append(found)

    def _work_through(self, tasks: Iterator[Task], turn: Lock) -> None:
        with suppress(_StoppedError):
            while True:
                with turn:
                    task = next(tasks, None)
                if task is None:
                    return
                self._arrived.append(task())

    def _enforce_limits(self) -> None:
        for search in list(self.searches):
            progress, limits = search.progress, search.outer_limits
            if limits and limits.states and progress.states > limits.states:
                progress.stop("states")
            elif limits and limits.time and progress.seconds > limits.time:
                progress.stop("time")

    def _search(self, entrant: Entrant, query: Query, outer_limits: Limits | None) -> Result[Any]:
        search, thread = Search(entrant, query.state, Progress(), outer_limits), get_ident()
        self.searches.append(search)
        try:
            if self._control.stopped_by:  # before `stop` could see this search
                raise _StoppedError
            result, seconds = timed(partial(query.run, search.progress))
        finally:
            self.searches.remove(search)
        self._states_by_thread[thread] = self._states_by_thread.get(thread, 0) + result.states
        if self._control.stopped_by:
            raise _StoppedError
        return result if entrant.own else replace(result, seconds=seconds)  # its process has timed it
