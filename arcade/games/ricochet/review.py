"""A review: where a person's route left every shortest way, the better one, and another try."""

from typing import Any

from arcade.background.jobs import Scope
from arcade.games.ricochet.casebook import Case, Casebook
from arcade.games.ricochet.gallery import PAGING
from arcade.games.ricochet.handing import launch_at
from arcade.games.ricochet.sliding import Sliding
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.engine import ENGINE
from arcade.referee.launch import Launch
from arcade.referee.mode import next_among
from arcade.referee.referee import Activity, Referee
from engines.core import GameError, Limits, Result
from engines.core.query import Query
from engines.ricochet import Move
from engines.ricochet.review import MEGABYTES, Fork, find_fork
from engines.ricochet.ways import Way

SHORTEST = "Shortest"  # the name of the engine's way, among the players'
_LIMITS = Limits(time=20, memory=MEGABYTES)


class Review(Sliding):
    """`Launch.document` is a Casebook. Nothing is saved, so a retry leaves the records as they were."""

    name = "review"
    actions = (
        *actions.REPLAY,
        Action("b", "better", "Best way", "Watch the shortest way", True),
        Action("r", "retry", "Retry", "Try this one again; it is not recorded", True),
        *actions.UNDO,
        actions.TYPE_MOVE,
        Action("m", "lost(1)", "Go to the next lost chip"),
        Action("M", "lost(-1)", "Go to the lost chip before"),
        *(action._replace(in_footer=False) for action in PAGING),
        Action("", "watch"),
    )

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        book: Casebook = launch.document
        self.cases, self.number = book.cases, book.first
        self.found: Result[Move] | None = None  # by the search for the shortest way
        self.fork: Fork | None = None
        self.watched: str | None = None  # whose way is on the board
        self.is_retrying = False
        super().__init__(referee, launch_at(self.case.start))

    @property
    def case(self) -> Case:
        return self.cases[self.number]

    @property
    def ways(self) -> dict[str, Way]:
        return {**self.case.ways, **({SHORTEST: self.fork.best} if self.fork else {})}

    @property
    def wrong_turn(self) -> tuple[Move, Move] | None:
        """The move that left every shortest way and a better one, while the board stands just before it."""
        fork, route = self.fork, self.case.route
        if self.case.person == self.case.winner and self.case.ruling:
            return None  # the route won, so none of its moves is blamed
        if fork and self.watched == self.case.person and self.playthrough.cursor == fork.kept < len(route):
            return route[fork.kept], fork.best[fork.kept]
        return None

    def refusal(self) -> str | None:
        if not self.is_retrying:
            return "Press r to try this one again."
        return "It is solved. Press r for another try." if self.playthrough.outcome else None

    def record(self) -> None:
        return None

    def advance(self) -> None:
        if self.found is None:
            self.jobs.ensure(ENGINE, self._judge, Scope.GAME)

    async def _judge(self) -> None:
        start, route = self.case.start, self.case.route
        result = await self.engine.search(Query(self.game, start, limits=_LIMITS), "reviewing")
        if result.moves:
            self.fork = await self.engine.run(
                lambda progress: find_fork(start, route, result.moves, progress)
            )
        self.found = result
        if self.is_retrying or self.watched:
            self.referee.proceed()
        else:
            self.open_case()

    def open_case(self) -> None:
        """The person's route, stopped where it went wrong. With no route, nothing is given away."""
        self.is_retrying, self.watched = False, self.case.person if self.found else None
        route = self.case.route if self.found else ()
        self.referee.set_line(route, self.fork.kept if self.fork else None, start=self.case.start)

    def _go_to(self, number: int) -> None:
        if number != self.number:
            self.jobs.cancel(ENGINE)
            self.number, self.found, self.fork = number, None, None
        self.open_case()

    def action_turn(self, step: int) -> None:
        self._go_to((self.number + step) % len(self.cases))

    def action_lost(self, step: int) -> None:
        if not (lost := [number for number, case in enumerate(self.cases) if case.is_lost]):
            raise GameError("no chip was lost")
        self._go_to(next_among(lost, self.number, step))

    def action_watch(self, name: str) -> None:
        """The shortest way is played from where the person's left it."""
        if name == self.case.person:
            self.open_case()
        else:
            self.is_retrying, self.watched = False, name
            kept = self.fork.kept if self.fork and name == SHORTEST else 0
            cursor = kept % len(self.ways[name])
            self.referee.set_line(self.ways[name], cursor, activity=Activity.REPLAYING)

    def action_better(self) -> None:
        if not self.fork:
            raise GameError("no shortest way is known" if self.found else "the engine is still looking")
        self.action_watch(SHORTEST)

    def action_retry(self) -> None:
        self.is_retrying, self.watched = True, None
        self.referee.set_line([])
        self.select_goal_robot()
