"""Runs a plan on background threads, for the command and the screen alike."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from arcade.inputs.queries import Query
from arcade.lab.compare.plan import Entrant, Plan
from arcade.lab.compare.positions import Position, Refusal, positions_of
from arcade.lab.compare.standings import Standing
from arcade.lab.compare.trials import Job, Trial, Trials
from engines.core import Limits, Progress, Result, kernel_cache
from engines.core.declarations import kernel_module

THREAD_NAME = "compare"
_POLL_SECONDS = 0.02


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
    """`start` it, and call `collect` from one thread until that returns False.

    `await_kernels(module, progress)` may have a module compiled elsewhere before it is loaded here.
    """

    def __init__(self, plan: Plan, await_kernels: Callable[[str, Progress], None] | None = None) -> None:
        self.plan = plan
        self.optima: dict[int, int] = {}  # by the position's index
        self.standings = [Standing(entrant, plan.kind, self.optima) for entrant in plan.entrants]
        self.positions: list[Position] = []
        self.refusals: list[Refusal] = []
        self.error: Exception | None = None
        self.done = self.total = 0  # jobs
        self.latest: Trial | None = None
        self.searches: list[Search] = []
        self._await_kernels = await_kernels
        self._control = Progress()
        self._arrived: deque[list[Trial]] = deque()
        self._ended = threading.Event()
        self._states_by_thread: dict[int, int] = {}
        self._began = self._finished = 0.0

    def start(self) -> None:
        def run_to_the_end() -> None:
            self._guarded(self._run)
            self._finished = time.perf_counter()
            self._ended.set()

        # Daemons, because quitting must not wait while numba loads.
        threading.Thread(target=run_to_the_end, name=THREAD_NAME, daemon=True).start()

    def stop(self) -> None:
        """End soon, keeping every trial that is complete."""
        self._control.stop()

    def collect(self, wait: float = 0) -> bool:
        """Add the trials that have arrived to the standings. Returns whether more may come."""
        has_ended = self._ended.wait(wait)
        by_entrant = {standing.entrant: standing for standing in self.standings}
        while self._arrived:
            self.done += 1
            for trial in self._arrived.popleft():
                if trial.optimal:
                    self.optima[trial.index] = len(trial.moves)
                if trial.entrant in by_entrant:
                    by_entrant[trial.entrant].add(trial)
                    self.latest = trial
        return not has_ended

    @property
    def was_stopped(self) -> bool:
        return self._control.stopped_by is not None and (self.done < self.total or not self.total)

    @property
    def states(self) -> int:
        """On all cores, the searches under way included."""
        live = sum(search.progress.states for search in list(self.searches))
        return live + sum(list(self._states_by_thread.values()))

    @property
    def seconds(self) -> float:
        """By the clock, since the first search began."""
        return (self._finished or time.perf_counter()) - self._began if self._began else 0.0

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            with suppress(_StoppedError):
                work()
        except Exception as error:  # handed over, to be shown or raised where it can be seen
            self.error = self.error or error
            self.stop()

    def _run(self) -> None:
        self._load_kernels()
        for found in positions_of(self.plan, self._control):
            if isinstance(found, Position):
                self.positions.append(found)
            else:
                self.refusals.append(found)
        if not self.positions:
            return
        # Position by position, so that the rows can be compared whenever it is stopped.
        trials = Trials(self.plan, self._search)
        jobs = (job for index, position in enumerate(self.positions) for job in trials.jobs(index, position))
        self.total = len(self.positions) * len(list(trials.jobs(0, self.positions[0])))
        self._began = time.perf_counter()
        self._share_out(jobs)

    def _load_kernels(self) -> None:
        game = self.plan.game
        algorithms = [entrant.algorithm for entrant in self.plan.entrants] + [None] * game.is_puzzle
        for module in dict.fromkeys(kernel_module(game, algorithm) for algorithm in algorithms):
            if self._await_kernels:
                self._await_kernels(module, self._control)
            if self._control.stopped_by:
                raise _StoppedError
            kernel_cache.load(module)

    def _share_out(self, jobs: Iterator[Job]) -> None:
        turn = threading.Lock()

        def work() -> None:
            while not self._control.stopped_by:
                with turn:
                    job = next(jobs, None)
                if job is None:
                    return
                self._arrived.append(job())

        workers = [
            threading.Thread(target=self._guarded, args=[work], name=THREAD_NAME, daemon=True)
            for _ in range(min(self.plan.threads, self.total))
        ]
        for worker in workers:
            worker.start()
        for worker in workers:
            while worker.is_alive():
                self._enforce_limits()
                worker.join(_POLL_SECONDS)

    def _enforce_limits(self) -> None:
        for search in list(self.searches):
            progress, limits = search.progress, search.outer_limits
            if self._control.stopped_by:
                progress.stop()
            elif limits and limits.states and progress.states > limits.states:
                progress.stop("states")
            elif limits and limits.time and progress.seconds > limits.time:
                progress.stop("time")

    def _search(self, entrant: Entrant, query: Query, outer_limits: Limits | None) -> Result[Any]:
        search, thread = Search(entrant, query.state, Progress(), outer_limits), threading.get_ident()
        self.searches.append(search)
        began = time.thread_time()  # the clock would charge a search for the other threads' turns
        try:
            result = replace(query.run(search.progress), seconds=time.thread_time() - began)
        finally:
            self.searches.remove(search)
        self._states_by_thread[thread] = self._states_by_thread.get(thread, 0) + result.states
        if self._control.stopped_by:
            raise _StoppedError
        return result
