"""A search problem as the tracers see it, and the switches that change how they search it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from engines.tracing.figures import counted

MOST_NODES = 5_000
MOST_MOVES = 100  # from the start to the deepest node of a trace

Memory = Literal["none", "path", "global"]
Estimate = Callable[[Any], float]  # of the length to go from a state; infinite if there is no finish


@dataclass(frozen=True)
class Switches:
    memory: Memory = "path"  # which states depth-first search and iterative deepening will not enter again
    early_goal: bool = False  # a state is tested when it is generated, rather than when it is opened
    goal_first: bool = False  # the moves of the piece that must finish are tried first
    interchangeable: bool = False  # states that differ only by a swap of helpers are the same
    weight: float = 1  # multiplies A*'s estimate


USUAL = Switches()


class Problem(ABC):
    """A move has a `length`, by which solutions are judged, and a `cost` for cheapest-first search."""

    length_is = cost_is = "moves"
    move_is = "{}"  # a move's text, within a sentence
    move_noun = "move"
    best_is = "shortest"  # the solution of least length
    least_length = 1  # of any move

    def __init__(self, start: Any) -> None:
        self.start = start
        self.most_nodes = MOST_NODES

    @abstractmethod
    def moves(self, state: Any, switches: Switches) -> Sequence[Any]: ...

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any: ...

    @abstractmethod
    def format_move(self, state: Any, move: Any) -> str: ...

    @abstractmethod
    def is_solved(self, state: Any) -> bool: ...

    def key(self, state: Any, switches: Switches) -> Hashable:
        """Equal for states that are repeats of each other."""
        key: Hashable = state
        return key

    def length(self, before: Any, move: Any, after: Any) -> int:
        return 1

    def cost(self, before: Any, move: Any, after: Any) -> int:
        return self.length(before, move, after)

    def bound(self, state: Any) -> float:
        """No way to a finish is shorter. It is infinite if there can be none."""
        return 0 if self.is_solved(state) else self.least_length

    def write_length(self, length: float) -> str:
        return counted(length, self.move_noun)
