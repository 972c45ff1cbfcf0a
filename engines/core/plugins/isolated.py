"""Uses a person's algorithm in a process of its own, so that no mistake in it can harm or hang the caller.

Each function blocks, runs the file again if it has been edited, obeys `Progress.stop`, and raises
AlgorithmError for whatever the person's code does wrong.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any

from engines.core.errors import AlgorithmError
from engines.core.options import Options
from engines.core.plugins import limits as own_limits
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.plugins.messages import Call, Ending, Evaluate, Load, Report, Request, Search, Steer, Work
from engines.core.plugins.processes import Process, ProcessEndedError, borrowed
from engines.core.progress import STATES_SLOT, Progress, report, running, shared_block
from engines.core.search import Limits, Result, Rules
from engines.core.watching import watcher_of

_POLL_SECONDS = 0.02
_STOP_SECONDS = 0.3  # for a call to return once the person has asked to stop
_OVERTIME_SECONDS = 1.0  # for a call to return once the search's time is up
_LONGEST_POLL = 0.25  # any longer, and this program was suspended, which is not the code's fault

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
    """Run its file ahead of the searches, which would each fail alike if that does."""
    with borrowed(algorithm.path.parent) as process:
        _Exchange(process, algorithm, progress).load(game)


def search(
    algorithm: OwnAlgorithm, game: Rules, state: Any, limits: Limits, progress: Progress, options: Options
) -> Result[Any]:
    """The result's `seconds` are those of the other process's CPU."""
    patience = limits.time + _OVERTIME_SECONDS if limits.time else own_limits.CALL_SECONDS
    result: Result[Any] | None = None
    with borrowed(algorithm.path.parent) as process:
        exchange = _Exchange(process, algorithm, progress)
        if exchange.load(game):
            with running(progress, None, None):
                result = exchange.ask(Search(state, limits, options), patience, game.format(state))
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
    """The function's number, or a strategy's move, for each unfinished state; for fewer if it is stopped."""
    with borrowed(algorithm.path.parent) as process:
        exchange = _Exchange(process, algorithm, progress or Progress())
        return (exchange.load(game) and exchange.ask(Evaluate(states), own_limits.CALL_SECONDS)) or []


def call(algorithm: OwnAlgorithm, game: Rules, state: Any, progress: Progress) -> Any:
    """As `evaluate`, for one state. None if it is stopped."""
    return next(iter(evaluate(algorithm, game, [state], progress)), None)


class _Exchange:
    """The requests to one process for one algorithm."""

    def __init__(self, process: Process, algorithm: OwnAlgorithm, progress: Progress) -> None:
        self._process, self._algorithm, self._progress = process, algorithm, progress
        self._unfinished_line = ""

    def load(self, game: Rules) -> bool:
        """False if it was stopped."""
        if not self._progress.stopped_by:
            self.ask(Load(self._algorithm, game), own_limits.LOAD_SECONDS)
        return not self._progress.stopped_by

    def ask(self, work: Work, patience: float, position: str | None = None) -> Any:
        """The answer, or None if it had to be stopped by force. `patience` is the seconds for one call."""
        ending = None
        try:
            ending = self._await_ending(work, patience, position)
        except ProcessEndedError as ended:
            cause = f"{self._algorithm.name} ended its process, with exit status {ended}"
            raise AlgorithmError(cause, position) from None
        finally:
            self._relay("\n" if self._unfinished_line else "")
            if ending is None:
                self._process.end()
        if ending and ending.error:
            raise ending.error
        return ending and ending.answer

    def _await_ending(self, work: Work, patience: float, position: str | None) -> Ending | None:
        self._process.send(Request(work, self._steer()))
        under_way: Call | None = None
        is_report_due = False
        in_call = since_stop = 0.0
        while since_stop < _STOP_SECONDS:
            began = monotonic()
            news = self._process.receive(_POLL_SECONDS)
            waited = min(monotonic() - began, _LONGEST_POLL)
            in_call += waited
            since_stop += waited if self._progress.stopped_by == "request" else 0
            if news:
                self._mirror(news, is_search=isinstance(work, Search))
                if news.ending:
                    return news.ending
                in_call = in_call if under_way and news.call == under_way else 0.0
                under_way, is_report_due = news.call, False
            elif not is_report_due:
                self._process.send(self._steer())
                is_report_due = True
            if in_call > patience:
                raise self._endless(work, under_way or Call(0), patience, position)
        return None

    def _endless(self, work: Work, call: Call, patience: float, position: str | None) -> AlgorithmError:
        where = call.place or self._algorithm.path.name
        what = (
            "the file had not loaded"
            if isinstance(work, Load)
            else f"{self._algorithm.function} had not returned"
        )
        cause = f"{where}: {what} after the limit of {patience:g} s; is there an endless loop?"
        return AlgorithmError(cause, call.position or position)

    def _steer(self) -> Steer:
        watcher = watcher_of(self._progress)
        return Steer(self._progress.stopped_by, watcher is not None, watcher.pace if watcher else None)

    def _mirror(self, news: Report, *, is_search: bool) -> None:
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
