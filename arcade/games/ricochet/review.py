"""A review: where a person's route left every shortest way, the better one, and another try."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from arcade.background.jobs import Scope
from arcade.drawing.text import counted
from arcade.games.ricochet.gallery import PAGING
from arcade.games.ricochet.match import name_of
from arcade.games.ricochet.steering import Steering
from arcade.referee import actions
from arcade.referee.actions import Action
from arcade.referee.launch import Help, Launch
from arcade.referee.mode import Mode
from arcade.referee.referee import ENGINE, Activity, Referee, next_among
from engines.core import GameError, Limits, Result
from engines.core.playthrough import Playthrough
from engines.core.query import Query
from engines.ricochet import Move, Ricochet, State
from engines.ricochet.match import Match, Round
from engines.ricochet.ways import MEGABYTES, Fork, Way, find_fork


@dataclass(frozen=True)
class ReviewedTry:
    """One person's try at one target. `ways` has theirs, if they showed one, and the winner's, by name."""

    start: State
    ways: Mapping[str, Way] = field(default_factory=dict)
    person: str | None = None
    winner: str | None = None
    round: int | None = None  # of the match, from 1
    ruling: str = ""  # why the winner's way counted, if the rules do not accept it

    @property
    def route(self) -> Way:
        return self.ways[self.person] if self.person else ()

    @property
    def is_lost(self) -> bool:
        return not self.winner or self.winner != self.person

    @property
    def story(self) -> str:
        if not self.winner:
            return "Nobody took this chip."
        moves = counted(len(self.ways[self.winner]), "move")
        ruling = f", {self.ruling}" if self.ruling else ""
        return f"{self.winner} {'took this chip' if self.round else 'solved it'} in {moves}{ruling}."


@dataclass(frozen=True, kw_only=True)
class ReviewSet(Launch):
    """The review opens at the case numbered `first`."""

    destination = "review"
    cases: Sequence[ReviewedTry]
    first: int = 0

    @classmethod
    def of_puzzle(cls, playthrough: Playthrough[State, Move]) -> Self:
        ruling = playthrough.declared.reason if playthrough.declared else ""
        case = ReviewedTry(playthrough.start, {"You": tuple(playthrough.moves)}, "You", "You", ruling=ruling)
        return cls(cases=[case])

    @classmethod
    def of_match(cls, match: Match) -> Self:
        """It opens at the chip just played or, once the match is over, at the first that was lost."""
        cases = [
            case for number, past in enumerate(match.rounds, 1) for case in _cases_of(match, past, number)
        ]
        lost = (number for number, case in enumerate(cases) if case.is_lost)
        first = next(lost, 0) if match.phase == "over" else len(cases) - 1
        return cls(cases=cases, first=first, help=Help.NONE)  # it shows only chips that have been played


def _cases_of(match: Match, past: Round, number: int) -> list[ReviewedTry]:
    """One for each person who showed any moves, or else one with no route."""
    winner = None if past.winner is None else name_of(match, past.winner)
    won = {winner: past.solution} if winner else {}
    people = {
        name_of(match, player): way for player, way in past.shown.items() if way and not match.players[player]
    }
    cases = [
        ReviewedTry(past.start, {name: way, **won}, name, winner, number, past.ruling)
        for name, way in people.items()
    ]
    return cases or [ReviewedTry(past.start, won, None, winner, number, past.ruling)]


SHORTEST = "Shortest"  # the name of the engine's way, among the players'
_LIMITS = Limits(time=20, memory=MEGABYTES)


class RobotReview(Mode[State, Move]):
    """Nothing is saved, so a retry leaves the records as they were."""

    game = Ricochet()
    name = "review"
    keeps_games = False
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
        assert isinstance(launch, ReviewSet)
        self.cases, self.number = launch.cases, launch.first
        self.found: Result[Move] | None = None  # by the search for the shortest way
        self.fork: Fork | None = None
        self.watched: str | None = None  # whose way is on the board
        self.is_retrying = False
        super().__init__(referee, Launch(start=self.case.start))
        self.steering = self.add(Steering(self))

    @property
    def case(self) -> ReviewedTry:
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

    def read_move(self, text: str) -> Move:
        return self.steering.read_move(text)

    def make(self, move: Move) -> None:
        self.steering.make(move)

    def advance(self) -> None:
        if self.found is None:
            self.jobs.ensure(ENGINE, self._judge, Scope.GAME)

    async def _judge(self) -> None:
        start, route = self.case.start, self.case.route
        result = await self.engine.search(Query(self.game, start, limits=_LIMITS), "review")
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
        """Show the person's route up to its first wrong move, or else the bare position."""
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
        self.steering.select_goal_robot()
