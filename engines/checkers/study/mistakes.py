"""A move that threw something away, and how it is graded."""

from dataclasses import dataclass
from typing import Literal

from engines.checkers.rules import plies_to_draw
from engines.checkers.state import Move, State
from engines.checkers.study.analyst import fall

Severity = Literal["inaccuracy", "mistake", "blunder"]

# The least fall in the mover's chances for each. From a level game: about 0.75, 0.4 and 0.25 of a man.
FALLS: dict[Severity, float] = {"blunder": 0.28, "mistake": 0.17, "inaccuracy": 0.1}
LONGEST_BETTER_LINE = 8
_MARKS: dict[Severity, str] = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


@dataclass(frozen=True)
class Mistake:
    """The move `moves[ply]`, played in `state`. Both scores are for the side that played it."""

    ply: int
    state: State
    severity: Severity
    played_score: int
    better: tuple[Move, ...]
    better_score: int
    is_turning_point: bool = False

    @property
    def mark(self) -> str:
        return _MARKS[self.severity]

    @property
    def makes_a_problem(self) -> bool:
        """Another move was clearly better, and not by a repetition or a count that a diagram cannot show."""
        state = self.state
        repeats = len(set(state.history)) < len(state.history)
        is_late = plies_to_draw(state) < state.quiet_plies
        return self.severity != "inaccuracy" and not (repeats or is_late)

    @property
    def label(self) -> str:
        return "turning point" if self.is_turning_point else self.severity


def severity_of(better_score: int, played_score: int) -> Severity | None:
    lost = fall(better_score, played_score)
    return next((severity for severity, least in FALLS.items() if lost >= least), None)
