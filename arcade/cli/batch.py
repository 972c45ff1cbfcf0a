"""Answers a list of cases in input order, on one core or several. A bad case never stops the rest."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType

from arcade.cli.console import REFUSED, abandon, complain, out, print_json, progress_bar
from arcade.drawing.text import compact, rate
from arcade.inputs.positions import Case
from engines.core import GameError, Progress
from engines.core.workers import map_on_threads


@dataclass(frozen=True)
class Answer:
    """The fields for `--json`, and how to show them to a person."""

    fields: dict[str, Any]
    shown: Callable[[], RenderableType]


class Watch:
    """Hands out a Progress for each search, and shows the latest beside the progress bar."""

    def __init__(self) -> None:
        self._latest = Progress()

    def next_search(self) -> Progress:
        self._latest = progress = Progress()
        return progress

    def figures(self) -> str:
        live = self._latest
        if not live.seconds:
            return "preparing: a first run compiles, and may build tables"
        return f"depth {live.depth}, {compact(live.states)} states, {rate(live.states, live.seconds)}"


Answerer = Callable[[Case, Watch], Iterable[Answer]]


def answer_all(cases: Sequence[Case], answerer: Answerer, *, as_json: bool, threads: int = 1) -> None:
    """Print every case's answers, and exit with an error status if any case was refused."""
    watch, refused = Watch(), False

    def attempt(case: Case) -> list[Answer] | GameError:
        try:
            return list(answerer(case, watch))
        except GameError as error:
            return error

    try:
        with progress_bar("Working", len(cases) if len(cases) > 1 else None, watch.figures) as advance:
            # Even one search runs on a worker, so that the main thread stays free to hear Ctrl+C.
            answered = zip(cases, map_on_threads(attempt, cases, threads), strict=True)
            for done, (case, answers) in enumerate(answered, start=1):
                if isinstance(answers, GameError):
                    refused = True
                    print_refusal(case, answers, as_json)
                else:
                    _print_answers(case, answers, as_json)
                advance(done)
    except KeyboardInterrupt:
        abandon()
    if refused:
        sys.exit(REFUSED)


def _print_answers(case: Case, answers: list[Answer], as_json: bool) -> None:
    for answer in answers:
        if as_json:
            print_json({"id": case.id, **answer.fields})
        else:
            out.print(answer.shown())


def print_refusal(case: Case, error: GameError, as_json: bool) -> None:
    if as_json:
        print_json({"id": case.id, "status": "error", "error": str(error)})
    else:
        complain(f"line {case.line}: {error}" if case.line else str(error))
