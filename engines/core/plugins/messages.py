"""What passes, pickled, between a program and the process that runs a person's code for it.

The program sends a Request, and then a Steer whenever the last one has had its Report. The last Report
of a request has its Ending.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engines.core.errors import GameError
from engines.core.options import Options
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.progress import StopCause
from engines.core.search import Limits, Rules
from engines.core.watching import SearchSnapshot


@dataclass(frozen=True)
class Load:
    """Run the algorithm's file, unless that has been done and it has not changed since."""

    algorithm: OwnAlgorithm
    game: Rules


@dataclass(frozen=True)
class Search:
    """Search with the function last loaded, for a Result."""

    state: Any
    limits: Limits
    options: Options


@dataclass(frozen=True)
class Evaluate:
    """Call the function last loaded on each state, for a list of its answers."""

    states: Sequence[Any]


@dataclass(frozen=True)
class Steer:
    stop: StopCause | None
    is_watched: bool
    pace: int | None


Work = Load | Search | Evaluate


@dataclass(frozen=True)
class Request:
    work: Work
    steer: Steer


@dataclass(frozen=True)
class Call:
    """The person's code that is running. Two are equal if they are the same call."""

    number: int
    place: str | None = field(default=None, compare=False)
    position: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Ending:
    answer: Any = None
    error: GameError | None = None


@dataclass(frozen=True, kw_only=True)
class Report:
    states: int
    depth: int
    moves: tuple[Any, ...]
    score: int | None
    lines: tuple[Any, ...]
    snapshot: SearchSnapshot | None
    printed: str
    call: Call | None
    ending: Ending | None
