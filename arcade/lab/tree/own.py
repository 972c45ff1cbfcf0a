"""A person's own function, as the search tree takes it."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from arcade.lab.tree.duels import DuelStudy
from arcade.lab.tree.reading import Notice, Reading, StrategyReading
from arcade.lab.tree.searches import SearchStudy, length_verdict
from engines.core import OptionError, Progress
from engines.core.options import Options
from engines.core.query import AnyGame
from engines.tracing.strategy import trace_strategy


class OwnFunction(NamedTuple):
    """It gets a tab, and is traced on a thread once that tab is chosen.

    `call` answers for a state: a strategy with a move, a heuristic with the moves to go, and an evaluation
    with a score for the side to move. It may be slow, and may raise GameError. Its Progress is stopped when
    the trace is no longer wanted, and whatever it then returns or raises is dropped.
    """

    name: str
    kind: Literal["strategy", "heuristic", "evaluation"]
    call: Callable[[Any, Progress], Any]


class Untraced(Notice):
    def __init__(self, function: OwnFunction, start: Any) -> None:
        super().__init__(function.name, start, f"Tracing {function.name}…")
        self.function = function


def read_own(
    function: OwnFunction, game: AnyGame, study: SearchStudy | DuelStudy, changes: Options, progress: Progress
) -> Reading:
    """Raises GameError."""

    def call(state: Any) -> Any:
        return function.call(state, progress)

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
