"""A person's own function, as the search tree takes it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Literal, NamedTuple

from arcade.lab.tree.duels import DuelStudy
from arcade.lab.tree.reading import Notice, Reading, StrategyReading
from arcade.lab.tree.searches import SearchStudy, length_verdict
from engines.core import OptionError, Progress
from engines.core.declarations import AnyGame
from engines.core.options import Options
from engines.tracing.strategy import trace_strategy


class OwnFunction(NamedTuple):
    """It gets a tab, and is traced on a thread once that tab is chosen.

    Each trace enters `connect` for a function of a state: a strategy gives a move, a heuristic the moves to
    go, and an evaluation a score for the side to move. Either may be slow, and may raise GameError. The
    Progress is stopped when the trace is no longer wanted.
    """

    name: str
    kind: Literal["strategy", "heuristic", "evaluation"]
    connect: Callable[[Progress], AbstractContextManager[Callable[[Any], Any]]]


class Untraced(Notice):
    def __init__(self, function: OwnFunction, start: Any) -> None:
        super().__init__(function.name, start, f"Tracing {function.name}…")
        self.function = function


def read_own(
    function: OwnFunction, game: AnyGame, study: SearchStudy | DuelStudy, changes: Options, progress: Progress
) -> Reading:
    """Raises GameError."""
    with function.connect(progress) as call:
        if function.kind == "heuristic" and isinstance(study, SearchStudy):
            return study.with_estimate(function.name, call, changes, progress)
        if function.kind == "evaluation" and isinstance(study, DuelStudy):
            return study.with_evaluation(function.name, call, progress)
        if function.kind != "strategy":
            raise OptionError(f"{game.title} has no use for the {function.kind} {function.name}")
        trace = trace_strategy(game, study.start, call, progress)
    verdict = ""
    if isinstance(study, SearchStudy) and trace.value is not None:
        verdict = f"It takes {length_verdict(study.problem, trace.value, study.best)}"
    return StrategyReading(trace, function.name, verdict)
