"""Asking the engine about a position, and its answer in words."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from arcade.drawing.text import moves_to_end
from arcade.referee.engine import Found
from arcade.referee.mode import Mode
from engines.checkers import Checkers, Move, State
from engines.checkers.engine import tablebase
from engines.checkers.engine.scores import DECISIVE, MAN, WIN
from engines.checkers.state import SIDES, WHITE, piece_count
from engines.checkers.study.analyst import Analyst, win_chance
from engines.core import Line, Result

_LONGEST_LINE = 16  # plies; no panel has room for more
_PIECES_BEFORE_TABLEBASE = 10  # from here a search may reach it, and it is ready by the time one does


@dataclass(frozen=True)
class Evaluation:
    """What the engine makes of a position. `score` is for White."""

    state: State
    score: int
    moves: tuple[Move, ...] = ()
    is_drawn: bool = False

    @classmethod
    def of(cls, state: State, found: Line[Move] | Result[Move]) -> "Evaluation":
        score = found.score or 0
        return cls(state, score if state.turn == WHITE else -score, found.moves, found.verdict == "draw")

    @property
    def white_share(self) -> float:
        return win_chance(self.score)

    @property
    def verdict(self) -> str:
        """Such as `Black wins in 3` or `White +0.25`."""
        if self.is_drawn or not self.score:
            return "Drawn" if self.is_drawn else "Even"
        leader, lead = SIDES[self.score < 0], abs(self.score)
        if lead == WIN:
            return f"{leader} has won"
        if lead > DECISIVE:
            return f"{leader} wins in {moves_to_end(WIN - lead)}"
        return f"{leader} +{lead / MAN:.2f}"

    @property
    def brief(self) -> str:
        """The verdict for a narrow column: `B in 3` or `W +0.25`."""
        return self.verdict.replace("White", "W").replace("Black", "B").replace(" wins", "")

    @cached_property
    def line(self) -> str:
        return line_text(self.state, self.moves)


def line_text(state: State, moves: Sequence[Move]) -> str:
    return " ".join(Checkers().format_line(state, moves[:_LONGEST_LINE]))


def need_tablebase(mode: Mode[State, Move], state: State) -> threading.Event | None:
    """Have it built in the background if `state` is near it. The event is set when that is done."""
    if piece_count(state) > _PIECES_BEFORE_TABLEBASE or tablebase.is_built(state.variant):
        return None
    return mode.referee.services.tasks.start("Building endgame tables", tablebase.__name__, state.variant)


async def run_analyst(mode: Mode[State, Move], analyst: Analyst, work: Callable[[Analyst], Found]) -> Found:
    """Work that takes many searches, such as a review."""
    return await mode.engine.run(lambda progress: work(analyst), stop=analyst.stop)
