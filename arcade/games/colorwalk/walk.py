"""What playing alone and racing share: a par that can always be met, and the review of a finished game."""

from dataclasses import replace
from typing import Any, Self

from arcade.drawing.text import counted
from arcade.games.colorwalk import depths
from arcade.games.colorwalk.shapes import shape_options
from arcade.referee.actions import TUNING, Action
from arcade.referee.engine import CORES, ENGINE
from arcade.referee.launch import Launch
from arcade.referee.puzzle import Puzzle
from arcade.referee.referee import Referee
from arcade.referee.tuning import DepthRange
from engines.colorwalk import ColorWalk, State, rules
from engines.colorwalk.review import Judgement, Review, review
from engines.core import Limits, Outcome, Result
from engines.core.options import Options
from engines.core.query import deal

_REVIEW_LIMITS = Limits(time=30, memory=512, threads=CORES)
_REVIEWING = "reviewing"


class Walk(Puzzle[State, int]):
    """A review lasts until it is closed, or until the moves that it judged are changed."""

    game = ColorWalk()
    actions = (*TUNING, *Puzzle.actions, Action("R", "review", "Review a finished game"))

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self._best_line = rules.greedy_line(self.playthrough.start)
        self._reviewed: tuple[list[int], Review] | None = None

    def new_start(self, flags: Options) -> State:
        start: State = deal(self.game, flags) if flags.get("series") else super().new_start(flags)
        return start

    def settings_in_force(self) -> Options:
        return shape_options(self.playthrough.start)

    def depth_range(self) -> DepthRange:
        return depths.depth_range(self.tuned_query().algorithm)

    def choose_board(self, start: State, is_flood_it: bool = False) -> None:
        """Its shape and start are kept for new games."""
        for name, value in shape_options(start).items():
            self.settings.set(name, value)
        self.begin_at(start)

    def successor(self, launch: Launch) -> Self:
        following = super().successor(launch)
        if following.playthrough.start == self.playthrough.start:
            following._best_line = self.best_line  # a restart keeps what is known
        return following

    @property
    def best_line(self) -> tuple[int, ...]:
        """The shortest real solution known, which gets shorter while par is sought."""
        if 0 < len(found := self.par_progress.moves) < len(self._best_line):
            self._best_line = found
        return self._best_line

    @property
    def limit(self) -> int | None:
        """The moves allowed. A board that has a limit of its own, as a Flood ID does, keeps to that."""
        return self.playthrough.start.limit

    def make(self, move: int) -> None:
        """Only the last move allowed ends a game: a limit set or tightened behind the person does not."""
        self.referee.play(move)
        if self.playthrough.cursor == self.limit and (left := rules.cells_left(self.state)):
            self.referee.declare(Outcome(None, f"out of moves, with {counted(left, 'cell')} left"))

    def par_text(self) -> str:
        return f"{'optimal' if self.par_is_proven else 'best known'} {len(self.best_line)}"

    def par_found(self, result: Result[int]) -> None:
        self._best_line = min(result.moves or self.best_line, self.best_line, key=len)
        super().par_found(replace(result, moves=self._best_line))

    def show_hint(self, result: Result[int], last: str = "it clears the board") -> None:
        super().show_hint(result, last)

    @property
    def review(self) -> Review | None:
        return self._reviewed[1] if self._reviewed and self._reviewed[0] == self.playthrough.moves else None

    @property
    def mistakes(self) -> dict[int, Judgement]:
        """By the cursor before each."""
        return {mistake.number - 1: mistake for mistake in self.review.mistakes} if self.review else {}

    def news(self) -> str:
        if (search := self.engine.shown) and search.activity == _REVIEWING and ENGINE in self.jobs:
            return f"Reviewing: {search.progress.score or 0} of {len(self.playthrough.moves)} moves…"
        return super().news()

    def action_review(self) -> None:
        start, moves = self.playthrough.start, list(self.playthrough.moves)

        async def go_over() -> None:
            found = await self.engine.run(lambda live: review(start, moves, live, _REVIEW_LIMITS), _REVIEWING)
            self.referee.note_help()
            self._reviewed = moves, found
            self.referee.seek(min(self.mistakes, default=-1))

        if self.review:
            self._reviewed = None
            self.referee.seek(-1)
        elif moves and self.playthrough.final_outcome:
            self.referee.seek(-1)
            self.jobs.start(ENGINE, go_over)
        else:
            self.referee.say("Finish the game first, then review it.")
