"""The parts that playing alone and racing share: the dial, a par that can always be met, and the review."""

from dataclasses import replace
from typing import Any

from arcade.drawing.text import counted
from arcade.games.colorwalk.settings import DEEPEST
from arcade.games.colorwalk.shapes import shape_options
from arcade.referee.engine import CORES
from arcade.referee.mode import Mode, Part
from arcade.referee.puzzle import Par
from arcade.referee.referee import ENGINE
from arcade.referee.tuning import DepthRange, Tuning
from engines.colorwalk import State, rules
from engines.colorwalk.game import boards_with_par
from engines.colorwalk.review import MoveJudgement, WalkReview, review
from engines.colorwalk.strategies import STRATEGIES
from engines.core import Limits, Outcome, Result
from engines.core.query import Query

_REVIEW_LIMITS = Limits(time=30, memory=512, threads=CORES)
_REVIEWING = "review"


def strategy_depths(query: Query) -> DepthRange:
    strategy = STRATEGIES.get(str(query.algorithm))
    return DepthRange(max((stage.depth for stage in strategy.stages), default=1) if strategy else 1, DEEPEST)


class WalkTuning(Tuning):
    heading = "Picks"

    def depth_range(self) -> DepthRange:
        return strategy_depths(self.query())


class WalkPar(Par):
    """It begins as the length of a greedy solution, and falls while the search goes on."""

    def __init__(self, mode: Mode[Any, Any]) -> None:
        super().__init__(mode)
        self._best_line = rules.greedy_line(mode.playthrough.start)

    def known_in_advance(self) -> int | None:
        return boards_with_par().get(self.mode.playthrough.start) or super().known_in_advance()

    @property
    def best_line(self) -> tuple[int, ...]:
        if 0 < len(found := self.progress.moves) < len(self._best_line):
            self._best_line = found
        return self._best_line

    def inherit(self, earlier: "WalkPar") -> None:
        """A restart keeps what is known."""
        if earlier.mode.playthrough.start == self.mode.playthrough.start:
            self._best_line = earlier.best_line

    def text(self) -> str:
        return super().text() if self.is_proven else f"{len(self.best_line)}, so far"

    def found(self, result: Result[int]) -> None:
        self._best_line = min(result.moves or self.best_line, self.best_line, key=len)
        super().found(replace(result, moves=self._best_line))


class Reviewer(Part):
    """A review lasts until it is closed, or until the moves that it judged are changed."""

    def __init__(self, mode: Mode[State, int]) -> None:
        self._mode = mode
        self._reviewed: tuple[list[int], WalkReview] | None = None

    @property
    def review(self) -> WalkReview | None:
        return (
            self._reviewed[1]
            if self._reviewed and self._reviewed[0] == self._mode.playthrough.moves
            else None
        )

    @property
    def mistakes(self) -> dict[int, MoveJudgement]:
        """By the cursor before each."""
        return {mistake.number - 1: mistake for mistake in self.review.mistakes} if self.review else {}

    def news(self) -> str:
        if (search := self._mode.engine.shown) and search.subject == _REVIEWING and ENGINE in self._mode.jobs:
            return f"Reviewing: {search.progress.score or 0} of {len(self._mode.playthrough.moves)} moves…"
        return ""

    def action_review(self) -> None:
        start, moves = self._mode.playthrough.start, list(self._mode.playthrough.moves)

        async def go_over() -> None:
            found = await self._mode.engine.run(
                lambda live: review(start, moves, live, _REVIEW_LIMITS), _REVIEWING
            )
            self._reviewed = moves, found
            self._mode.referee.seek(min(self.mistakes, default=-1))

        if self.review:
            self._reviewed = None
            self._mode.referee.seek(-1)
        elif moves and self._mode.playthrough.final_outcome:
            self._mode.referee.seek(-1)
            self._mode.referee.consult(go_over)
        else:
            self._mode.referee.say("Finish the game first, then review it.")


def pick(mode: Mode[State, int], colour: int, limit: int | None) -> None:
    """Only the last move allowed ends a game: a limit that is set once it has been passed does not."""
    mode.referee.play(colour)
    if mode.playthrough.cursor == limit and (left := rules.cells_left(mode.state)):
        mode.referee.declare(Outcome(None, f"out of moves, with {counted(left, 'cell')} left"))


def begin_on_board(mode: Mode[State, int], start: State) -> None:
    """Its shape and its start are kept for new games."""
    for name, value in shape_options(start).items():
        mode.settings.set(name, value)
    mode.begin_at(start)
