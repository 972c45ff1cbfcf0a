"""A position's shortest solutions, a page each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from arcade.drawing.text import counted, puzzle_summary, sentence
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.referee.mode import Mode
from arcade.referee.referee import ENGINE, Activity, Referee
from engines.core import Limits, Progress, Result
from engines.ricochet import Move, Ricochet, State

_LIMITS = Limits(time=60, memory=1024)
PAGING = (
    Action("A", "turn(-1)", "Previous", "The page before (also left)", True),
    Action("a", "turn(1)", "Next", "The next page (also right)", True),
)


@dataclass(frozen=True)
class Page:
    moves: Sequence[Move]
    note: str


@dataclass(frozen=True, kw_only=True)
class SolutionList(Launch):
    """If it has `take_over`, a person may play on from a page, and that is given the moves so far."""

    destination = "gallery"
    take_over: Callable[[Sequence[Move]], None] | None = None


class Gallery(Mode[State, Move]):
    game = Ricochet()
    name = "gallery"

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        self.take_over = launch.take_over if isinstance(launch, SolutionList) else None
        self.pages: Sequence[Page] = [Page((), "Looking for every shortest solution…")]
        self.number, self._is_due = 0, True
        super().__init__(referee, Launch(start=launch.position, is_replay=True))
        self.actions = (actions.STOP, *actions.REPLAY, *PAGING, *[actions.TAKE_OVER] * bool(self.take_over))

    def refusal(self) -> str:
        return "These solutions are only to be watched."

    def advance(self) -> None:
        if self._is_due:
            self.jobs.ensure(ENGINE, self._find)

    async def _find(self) -> None:
        start = self.playthrough.start

        def find(progress: Progress) -> tuple[Result[Move], int]:
            from engines.ricochet.solutions import MOST_SOLUTIONS, shortest_solutions  # loads numba

            return shortest_solutions(start, limits=_LIMITS, progress=progress), MOST_SOLUTIONS

        result, cap = await self.engine.run(find, "solutions")
        count, moves = len(result.lines), counted(len(result.moves), "move")
        if count == 1:
            note = f"The only way to do it in {moves}."
        elif count < cap:
            note = f"{count} ways to do it in {moves}, fewest cells travelled first."
        else:
            note = f"The list stops at {cap} ways to do it in {moves}, fewest cells travelled first."
        pages = [Page(line.moves, note) for line in result.lines]
        self._show(pages or [Page((), sentence(puzzle_summary(result)))])

    def _show(self, pages: Sequence[Page], number: int = 0) -> None:
        self.pages, self.number, self._is_due = pages, number, False
        self.referee.set_line(pages[number].moves, 0, activity=Activity.REPLAYING)

    def action_turn(self, step: int) -> None:
        if not self._is_due:
            self._show(self.pages, (self.number + step) % len(self.pages))

    def action_stop(self) -> None:
        if self._is_due:
            self._show([Page((), "Stopped before any solution was listed.")])
        self.referee.halt()
