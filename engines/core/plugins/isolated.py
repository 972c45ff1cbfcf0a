"""Uses a person's algorithm in a process of its own, so that no mistake in it can harm or hang the caller.

`load`, `search` and `evaluate` block, run the file again if it has been edited, obey `Progress.stop`, and
raise AlgorithmError for whatever the person's code does wrong. `worker.py` is the other process.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from mmap import PAGESIZE
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from engines.core.errors import AlgorithmError
from engines.core.files import ENGINES_FOLDER
from engines.core.options import Options
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.progress import STATES_SLOT, Progress, StopCause, report, running, shared_block
from engines.core.search import MEMORY, Limits, Result, Rules
from engines.core.watching import SearchSnapshot, watcher_of

CALL_SECONDS = 5.0  # for one call of a function, unless the search has a limit of time
LOAD_SECONDS = 15.0  # for running its file
_SECONDS_A_STATE = 0.002  # that a call earns back with each state, so that only a crawling search runs out
_BASE_MEGABYTES = 200  # for Python and its libraries, on top of a search's limit
_POLL_SECONDS = 0.02
_STOP_SECONDS = 0.3  # for a call to return once the person has asked to stop
_OVERTIME_SECONDS = 1.0  # for a call to return once the search's time is up
_LONGEST_POLL = 0.25  # any longer, and this program was suspended, which is not the code's fault

# It finds the engines where this process did, even if they are not installed.
_PROGRAM = "import sys; sys.path.append(sys.argv.pop()); from engines.core.plugins.worker import main; main()"


# The pickled messages. The parent sends a Control with the work, and then one without whenever it wants
# a WorkerReport. The worker sends its last report unasked, with the WorkResult.


@dataclass(frozen=True)
class LoadWork:
    """Run the algorithm's file, unless that has been done and it has not changed since."""

    function: str
    game: Rules


@dataclass(frozen=True)
class SearchWork:
    """Search with the function last loaded, for a Result."""

    state: Any
    limits: Limits
    options: Options


@dataclass(frozen=True)
class EvaluateWork:
    """Call the function last loaded on each state, for a list of its answers."""

    states: Sequence[Any]


Work = LoadWork | SearchWork | EvaluateWork


@dataclass(frozen=True)
class Control:
    """New work, if there is any; whether the work must stop; and how it is watched."""

    work: Work | None
    stop: StopCause | None
    is_watched: bool
    pace: int | None = None
    hold_at: int | None = None


@dataclass(frozen=True)
class RunningCall:
    """The person's code that is running. Two are equal if they are the same call."""

    number: int
    place: str | None = field(default=None, compare=False)
    position: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class WorkResult:
    answer: Any = None
    error: AlgorithmError | None = None


@dataclass(frozen=True, kw_only=True)
class WorkerReport:
    states: int
    depth: int
    moves: tuple[Any, ...]
    score: int | None
    lines: tuple[Any, ...]
    snapshot: SearchSnapshot | None
    printed: str
    call: RunningCall | None
    ending: WorkResult | None


# The processes, which are kept for the next search.


def kill_with_workers(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):  # all have ended; macOS gives the second
            os.killpg(leader, signal.SIGKILL)


class RunawayError(AlgorithmError):
    """Code that lost its process: it ended it, never returned, or took too much memory."""


class _ProcessEndedError(Exception):
    """Its argument is the exit status."""


class _WorkerProcess:
    """Runs one file, for one thread at a time. So nothing that one file does can affect another."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._reports: SimpleQueue[WorkerReport | None] = SimpleQueue()
        self._ending, self._is_ended = threading.Lock(), False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, file, ENGINES_FOLDER.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # it cannot open the terminal, and it leads a group of processes
        )
        threading.Thread(target=self._read, daemon=True).start()  # Windows cannot wait on a pipe for a while

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @property
    def megabytes(self) -> int:
        """The memory that it holds, or 0 on a system other than Linux."""
        with suppress(OSError, IndexError):
            return int(Path(f"/proc/{self._process.pid}/statm").read_text().split()[1]) * PAGESIZE >> 20
        return 0

    def send(self, message: Control) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # it has ended, as `receive` will tell
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def receive(self, seconds: float) -> WorkerReport | None:
        """None if no report came in time. Raises _ProcessEndedError."""
        try:
            report = self._reports.get(timeout=seconds)
        except Empty:
            return None
        if report is None:
            raise _ProcessEndedError(self._process.returncode)
        return report

    def end(self) -> None:
        """Kill it and any processes that it has started, even if it has itself ended."""
        with self._ending:
            if not self._is_ended:  # once only, since another process may come to have its number
                self._is_ended = True
                kill_with_workers(self._process.pid)
                self._process.kill()  # taskkill can fail, as under Wine, and the wait would never end
        self._process.wait()

    def _read(self) -> None:
        # Whatever spoils the stream of reports, the process is of no more use.
        with suppress(Exception), self._process as process:
            while process.stdout:
                self._reports.put(pickle.load(process.stdout))
        self.end()
        self._reports.put(None)


_lock = threading.Lock()
_idle: list[_WorkerProcess] = []
_busy: set[_WorkerProcess] = set()


@contextmanager
def _borrowed(file: Path) -> Iterator[_WorkerProcess]:
    """An idle process for the file, or else a new one. The caller must end it if it leaves it busy."""
    with _lock:
        _idle[:] = [process for process in _idle if process.is_alive]
        if process := next((process for process in _idle[::-1] if process.file == file), None):
            _idle.remove(process)
        process = process or _WorkerProcess(file)
        _busy.add(process)
    try:
        yield process
    finally:
        with _lock:
            _busy.remove(process)
            _idle.append(process)


def release(file: Path) -> None:
    """End the idle processes of a file, and whatever the code has left running in them."""
    with _lock:
        for process in _idle:
            if process.file == file:
                process.end()


@atexit.register
def end_all() -> None:
    with _lock:
        for process in (*_idle, *_busy):
            process.end()


# What the front ends call.

_print_listeners: list[Callable[[str], None]] = []


@contextmanager
def relaying_prints(show: Callable[[str], None]) -> Iterator[None]:
    """Give `show`, on any thread, each line that people's code prints. Without this, they are dropped."""
    _print_listeners.append(show)
    try:
        yield
    finally:
        _print_listeners.remove(show)


def load(algorithm: OwnAlgorithm, game: Rules, progress: Progress) -> None:
    """Run the algorithm's file now, so that an error in it is reported once and not by every search."""
    with _borrowed(algorithm.path) as process:
        _Exchange(process, algorithm, progress).load(game)


def search(
    algorithm: OwnAlgorithm, game: Rules, state: Any, limits: Limits, progress: Progress, options: Options
) -> Result[Any]:
    """The result's `seconds` are those of the other process's CPU."""
    patience = limits.time + _OVERTIME_SECONDS if limits.time else CALL_SECONDS
    result: Result[Any] | None = None
    with _borrowed(algorithm.path) as process:
        exchange = _Exchange(process, algorithm, progress)
        if exchange.load(game):
            with running(progress, None, None):
                result = exchange.ask(SearchWork(state, limits, options), patience, game.format(state))
    if result and result.stopped_by:
        progress.stop(result.stopped_by)
    return result or Result(
        status="stopped",
        moves=() if game.is_puzzle else progress.moves or tuple(game.moves(state)[:1]),
        states=progress.states,
        seconds=progress.seconds,
        stopped_by=progress.stopped_by,
    )


def evaluate(
    algorithm: OwnAlgorithm, game: Rules, states: Sequence[Any], progress: Progress | None = None
) -> list[Any]:
    """The function's answer for each unfinished state; for fewer if it is stopped."""
    with _borrowed(algorithm.path) as process:
        exchange = _Exchange(process, algorithm, progress or Progress())
        return (exchange.load(game) and exchange.ask(EvaluateWork(states), CALL_SECONDS)) or []


def call(algorithm: OwnAlgorithm, game: Rules, state: Any, progress: Progress) -> Any:
    """As `evaluate`, for one state. None if it is stopped."""
    return next(iter(evaluate(algorithm, game, [state], progress)), None)


class _Exchange:
    """The requests to one process for one algorithm."""

    def __init__(self, process: _WorkerProcess, algorithm: OwnAlgorithm, progress: Progress) -> None:
        self._process, self._algorithm, self._progress = process, algorithm, progress
        self._unfinished_line = ""

    def load(self, game: Rules) -> bool:
        """False if it was stopped."""
        if not self._progress.stopped_by:
            self.ask(LoadWork(self._algorithm.function, game), LOAD_SECONDS)
        return not self._progress.stopped_by

    def ask(self, work: Work, patience: float, position: str | None = None) -> Any:
        """The answer, or None if it had to be stopped by force. `patience` is the seconds for one call."""
        ending = None
        try:
            ending = self._await_ending(work, patience, position)
        except _ProcessEndedError as ended:
            cause = f"{self._algorithm.name} ended its process, with exit status {ended}"
            raise RunawayError(cause, position) from None
        finally:
            self._relay("\n" if self._unfinished_line else "")
            if ending is None:
                self._process.end()
        if ending and ending.error:
            raise AlgorithmError(ending.error.cause, ending.error.position or position)
        return ending and ending.answer

    def _await_ending(self, work: Work, patience: float, position: str | None) -> WorkResult | None:
        self._process.send(self._control(work))
        memory = work.limits.memory if isinstance(work, SearchWork) else MEMORY.default
        call: RunningCall | None = None
        is_report_due = False
        in_call = earned = since_stop = 0.0
        while since_stop < _STOP_SECONDS:
            began = monotonic()
            news = self._process.receive(_POLL_SECONDS)
            waited = min(monotonic() - began, _LONGEST_POLL)
            in_call += waited
            since_stop += waited if self._progress.stopped_by == "request" else 0
            if news:
                states = self._progress.states
                self._mirror(news, is_search=isinstance(work, SearchWork))
                if news.ending:
                    return news.ending
                if call and news.call == call:
                    earning = (self._progress.states - states) * _SECONDS_A_STATE
                    in_call, earned = max(in_call - earning, 0), earned + earning
                else:
                    in_call = earned = 0.0
                call, is_report_due = news.call, False
            elif not is_report_due:
                self._process.send(self._control())
                is_report_due = True
            if self._process.megabytes > memory + _BASE_MEGABYTES:
                raise self._runaway(work, call, position, f"took over the limit of {memory:,} MB")
            if in_call > patience and earned:
                slow = f"had hung, or slowed to under {1 / _SECONDS_A_STATE:g} states a second"
                raise self._runaway(work, call, position, slow)
            if in_call > patience:
                ended = "loaded" if isinstance(work, LoadWork) else "returned"
                endless = f"had not {ended} after the limit of {patience:g} s; is there an endless loop?"
                raise self._runaway(work, call, position, endless)
        return None

    def _runaway(self, work: Work, call: RunningCall | None, position: str | None, deed: str) -> RunawayError:
        call = call or RunningCall(0)
        what = "the file" if isinstance(work, LoadWork) else self._algorithm.function
        return RunawayError(
            f"{call.place or self._algorithm.path.name}: {what} {deed}", call.position or position
        )

    def _control(self, work: Work | None = None) -> Control:
        if watcher := watcher_of(self._progress):
            return Control(work, self._progress.stopped_by, True, watcher.pace, watcher.hold_at)
        return Control(work, self._progress.stopped_by, False)

    def _mirror(self, news: WorkerReport, *, is_search: bool) -> None:
        self._relay(news.printed)
        if is_search:
            shared_block(self._progress)[STATES_SLOT] = news.states
            report(self._progress, depth=news.depth, moves=news.moves, score=news.score, lines=news.lines)
            if news.snapshot and (watcher := watcher_of(self._progress)):
                watcher.latest = news.snapshot

    def _relay(self, printed: str) -> None:
        *lines, self._unfinished_line = (self._unfinished_line + printed).split("\n")
        for show in list(_print_listeners):
            for line in lines:
                show(line.removesuffix("\r"))
