"""Answers a list of cases in input order, on one core or several. A bad case never stops the rest."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, reduce
from threading import get_ident
from time import monotonic, sleep
from typing import Any

from rich.console import RenderableType

from arcade.cli.console import REFUSED, abandon, complain, out, print_json, progress_bar
from arcade.drawing.text import compact, counted, rate
from arcade.inputs.positions import Case
from engines.core import GameError, Progress, Result
from engines.core.query import AnyGame, Query
from engines.core.search import is_solved
from engines.core.workers import map_on_threads

_SECONDS_TO_STOP = 5


@dataclass(frozen=True)
class Answer:
    """The fields for `--json`, and how to show them to a person."""

    fields: dict[str, Any]
    shown: Callable[[], RenderableType]


class _StoppedError(Exception):
    """No search may begin after Ctrl+C."""


class Watch:
    """Hands out a Progress for each search, and shows the latest beside the progress bar."""

    def __init__(self) -> None:
        self.is_stopped = False
        self._latest: tuple[Progress, Query | None] = Progress(), None
        self._by_thread: dict[int, Progress] = {}

    def next_search(self) -> Progress:
        """For work that is worth nothing unless it is finished."""
        self._latest = (progress := Progress()), None
        return progress

    def search(self, query: Query) -> Result[Any]:
        """After Ctrl+C it returns the best that it has."""
        self._by_thread[get_ident()] = progress = Progress()
        if self.is_stopped:
            raise _StoppedError
        self._latest = progress, query
        return query.run(progress)

    def finished(self) -> None:
        """This thread has answered its case."""
        self._by_thread.pop(get_ident(), None)

    def stop(self) -> None:
        """Waits for the answers of the searches under way, but not for one that is still compiling."""
        self.is_stopped, deadline = True, monotonic() + _SECONDS_TO_STOP
        for progress in list(self._by_thread.values()):
            progress.stop()
        while any(progress.seconds for progress in list(self._by_thread.values())) and monotonic() < deadline:
            sleep(0.01)

    def figures(self) -> str:
        live, query = self._latest
        if not live.seconds:
            return "preparing: a first run compiles, and may build tables"
        moves, reach = live.moves, f"depth {live.depth}"
        if query and query.game.is_puzzle and moves and _solves(query.game, query.state, moves):
            reach = f"best {counted(len(moves), 'move')}"
        return f"{reach}, {compact(live.states)} states, {rate(live.states, live.seconds)}"


@lru_cache(1)
def _solves(game: AnyGame, state: Any, moves: tuple[Any, ...]) -> bool:
    """A strategy publishes its moves as it goes."""
    return is_solved(game, reduce(game.play, moves, state))


Answerer = Callable[[Case, Watch], Iterable[Answer]]


def answer_all(cases: Sequence[Case], answerer: Answerer, *, as_json: bool, threads: int = 1) -> None:
    """Print every case's answers, or after Ctrl+C all that there are. Exits with an error if any is one."""
    watch, refused = Watch(), []
    unprinted: list[list[Answer | GameError]] = [[] for _ in cases]

    def attempt(index: int) -> int:
        try:
            with suppress(_StoppedError):
                for answer in answerer(cases[index], watch):
                    unprinted[index].append(answer)
        except GameError as error:
            unprinted[index].append(error)
            refused.append(index)
        watch.finished()
        return index

    def show(index: int) -> None:
        while unprinted[index]:
            _print_answer(cases[index], unprinted[index].pop(0), as_json)

    try:
        with progress_bar("Working", len(cases) if len(cases) > 1 else None, watch.figures) as advance:
            try:
                # Even one search runs on a worker, so that the main thread stays free to hear Ctrl+C.
                for index in map_on_threads(attempt, range(len(cases)), threads):
                    show(index)
                    advance(index + 1)
            except KeyboardInterrupt:
                watch.stop()
                for index in range(len(cases)):
                    show(index)
    finally:
        if watch.is_stopped:  # even if the terminal has closed, and printing has failed
            abandon()
    if refused:
        sys.exit(REFUSED)


def _print_answer(case: Case, answer: Answer | GameError, as_json: bool) -> None:
    if isinstance(answer, GameError):
        print_refusal(case, answer, as_json)
    elif as_json:
        print_json({"id": case.id, **answer.fields})
    else:
        out.print(answer.shown())


def print_refusal(case: Case, error: GameError, as_json: bool) -> None:
    if as_json:
        print_json({"id": case.id, "status": "error", "error": str(error)})
    else:
        complain(f"line {case.line}: {error}" if case.line else str(error))
