"""Answers a list of cases in input order, as JSON or for a person. A bad case never stops the rest."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from threading import get_ident
from time import monotonic, sleep
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from arcade.cli.console import REFUSED, abandon, complain, out, print_json, progress_bar
from arcade.drawing import Theme
from arcade.drawing.text import compact, counted, duration, printable, rate, stop_reason, summary, valuation
from arcade.games import spec_of
from arcade.inputs.positions import InputCase
from engines.core import GameError, Line, Progress, Result
from engines.core.plugins.algorithm import MOST_MOVES, OwnAlgorithm
from engines.core.query import AnyGame, Query
from engines.core.search import is_solved
from engines.core.workers import map_on_threads

_SECONDS_TO_STOP = 5
_BOARD_ROWS = 21


@dataclass(frozen=True)
class Answer:
    """The fields for `--json`, and how to show them to a person."""

    fields: dict[str, Any]
    shown: Callable[[], RenderableType]


class _InterruptedError(Exception):
    """No search may begin after Ctrl+C."""


class SearchMonitor:
    """Hands out a Progress for each search, and shows the latest beside the progress bar."""

    def __init__(self) -> None:
        self.is_stopped = False
        self._latest: tuple[Progress, Query | None] = Progress(), None
        self._by_thread: dict[int, Progress] = {}

    def next_search(self) -> Progress:
        """The Progress for work that has no partial answer, which Ctrl+C therefore does not wait for."""
        self._latest = (progress := Progress()), None
        return progress

    def search(self, query: Query) -> Result[Any]:
        """Run a search. After Ctrl+C it returns the best result so far."""
        self._by_thread[get_ident()] = progress = Progress()
        if self.is_stopped:
            raise _InterruptedError
        self._latest = progress, query
        return query.run(progress)

    def finished(self) -> None:
        """Note that this thread has answered its case."""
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
            return "preparing"
        moves, reach = live.moves, f"depth {live.depth}"
        if query and query.game.is_puzzle and moves and _solves(query.game, query.state, moves):
            reach = f"best {counted(len(moves), 'move')}"
        return f"{reach}, {compact(live.states)} states, {rate(live.states, live.seconds)}"


@lru_cache(1)
def _solves(game: AnyGame, state: Any, moves: tuple[Any, ...]) -> bool:
    """Whether live moves are a whole solution. A strategy also publishes unfinished ones."""
    return is_solved(game, reduce(game.play, moves, state))


def answer_all(
    cases: Sequence[InputCase],
    answerer: Callable[[InputCase, SearchMonitor], Iterable[Answer]],
    *,
    as_json: bool,
    threads: int = 1,
) -> None:
    """Print every case's answers, or after Ctrl+C all that there are. Exits with 1 if a case was refused."""
    monitor, refused = SearchMonitor(), []
    unprinted: list[list[Answer | GameError]] = [[] for _ in cases]

    def attempt(index: int) -> int:
        try:
            with suppress(_InterruptedError):
                for answer in answerer(cases[index], monitor):
                    unprinted[index].append(answer)
        except GameError as error:
            unprinted[index].append(error)
            refused.append(index)
        monitor.finished()
        return index

    def show(index: int) -> None:
        while unprinted[index]:
            _print_answer(cases[index], unprinted[index].pop(0), as_json)

    try:
        with progress_bar("Working", len(cases) if len(cases) > 1 else None, monitor.figures) as advance:
            try:
                # Even one search runs on a worker, so that the main thread stays free to hear Ctrl+C.
                for index in map_on_threads(attempt, range(len(cases)), threads):
                    show(index)
                    advance(index + 1)
            except KeyboardInterrupt:
                monitor.stop()
                for index in range(len(cases)):
                    show(index)
    finally:
        if monitor.is_stopped:  # even if the terminal has closed, and printing has failed
            abandon()
    if refused:
        sys.exit(REFUSED)


def _print_answer(case: InputCase, answer: Answer | GameError, as_json: bool) -> None:
    if isinstance(answer, GameError):
        print_refusal(replace(case, error=str(answer)), as_json)
    elif as_json:
        print_json({"id": case.id, **answer.fields})
    else:
        out.print(answer.shown())


def print_refusal(case: InputCase, as_json: bool) -> None:
    if as_json:
        print_json({"id": case.id, "status": "error", "error": case.error})
    else:
        complain(f"line {case.line}: {case.error}" if case.line else str(case.error))


def answer_to(query: Query, result: Result[Any], *, label: object = None, **extra: Any) -> Answer:
    """A labelled answer is one of many, and is shown without its board."""
    remark = spec_of(query.game.name).remark(query, result)
    fields = {**extra, **_fields(query, result), **({"remark": remark} if remark else {})}
    return Answer(fields, lambda: _shown(query, result, label, remark))


def drawn_board(game: AnyGame, state: Any) -> RenderableType:
    return spec_of(game.name).draw(state, out.width, _BOARD_ROWS, Theme.of(out))


def _fields(query: Query, result: Result[Any]) -> dict[str, Any]:
    moves = query.game.format_line(query.state, result.moves)
    if query.game.is_puzzle:
        found = {"moves": moves, "optimal": result.optimal, "lower_bound": result.lower_bound}
    else:
        found = {"best": moves[0] if moves else None, **_line_fields(query, result), "depth": result.depth}
        if len(result.lines) > 1:
            found["lines"] = [_line_fields(query, line) for line in result.lines]
    effort = {"stopped_by": result.stopped_by, "states": result.states, "seconds": round(result.seconds, 6)}
    return {"status": result.status, **found, **effort}


def _line_fields(query: Query, line: Line[Any] | Result[Any]) -> dict[str, Any]:
    moves = query.game.format_line(query.state, line.moves)
    visits = {"visits": line.visits} if isinstance(line, Line) and line.visits else {}
    return {"line": moves, "score": line.score, "result": line.verdict, "plies": line.plies, **visits}


def _headline(query: Query, result: Result[Any]) -> str:
    kind = query.algorithm.kind if isinstance(query.algorithm, OwnAlgorithm) else None
    if kind == "strategy" and result.stopped_by == "depth":
        return f"not finished after {MOST_MOVES:,} moves, which is the limit"
    if kind == "strategy" and not query.game.is_puzzle:
        if result.status == "stopped":
            return f"the first legal move, since the strategy was {stop_reason(result)}"
        return "the strategy's choice" if result.moves else "the game is over"
    return summary(result, query.game.is_puzzle)


def _shown(query: Query, result: Result[Any], label: object, remark: str) -> RenderableType:
    game, state = query.game, query.state
    headline = _headline(query, result)
    if not game.is_puzzle:
        headline = f"{game.sides[game.turn(state)]} to move: {headline}"
    work = (counted(result.states, "state"), duration(result.seconds), rate(result.states, result.seconds))
    parts: list[RenderableType] = [drawn_board(game, state), ""] if label is None else []
    title = "" if label is None else f"{printable(label)}: "
    parts.append(Text.assemble(title, (headline, "bold"), (f"  ({', '.join(work)})", "dim")))
    if result.moves:
        parts.append(Text(_listed(query, result)))
    parts += [Text(f"{valuation(line)}: {_listed(query, line)}") for line in result.lines[1:]]
    return Group(*parts, *[Text(remark)] * bool(remark))


def _listed(query: Query, line: Line[Any] | Result[Any]) -> str:
    moves = query.game.format_line(query.state, line.moves)
    return (", " if any(" " in move for move in moves) else " ").join(moves)
