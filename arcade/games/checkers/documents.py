"""What the checkers modes are given as their `Launch.document`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engines.checkers import pdn
from engines.checkers.study import problems_from
from engines.checkers.study.problem_sets import ProblemSet


@dataclass(frozen=True)
class Collection:
    """A file of games, for the library or the problems."""

    path: Path
    records: list[pdn.Record]

    @classmethod
    def read(cls, path: Path, **options: Any) -> "Collection":
        """`options` are those of `pdn.read_file`. Raises GameError."""
        return cls(path, pdn.read_file(path, **options))

    def problem_set(self) -> ProblemSet:
        """Raises GameError if the file holds no problem."""
        return ProblemSet(self.path.name, problems_from(self.records))


@dataclass(frozen=True)
class Study:
    """A game to look into, at the position after `cursor` plies. `keep` is given it once it is saved."""

    record: pdn.Record
    cursor: int = 0
    flipped: bool = False
    analysing: bool = False
    keep: Callable[[pdn.Record], None] = lambda record: None
