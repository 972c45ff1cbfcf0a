"""One entrant's attempt at one position: a solution, a search at each depth, or a game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations
from typing import Any

from arcade.games.lab_kit import Kind
from arcade.lab.compare.marking import Examiner, Marks, overestimates
from arcade.lab.compare.plan import Entrant, Plan
from arcade.lab.compare.positions import Position
from engines.core import AlgorithmError, Limits, Outcome, Progress, Result
from engines.core.playthrough import TOO_LONG, play_out, verdict_for
from engines.core.plugins.isolated import evaluate
from engines.core.progress import StopCause
from engines.core.query import Query, query_for
from engines.core.search import Verdict
from engines.core.seeded_random import seed_for

_OPTIMUM_STATES = 5_000_000  # the most spent on an optimum that nobody asked for

# Runs a search for an entrant. The limits are those that the runner must enforce from outside, if any.
Searcher = Callable[[Entrant, Query, Limits | None], Result[Any]]


@dataclass(frozen=True, kw_only=True)
class Trial:
    entrant: Entrant
    index: int  # of the position
    position: Position
    moves: tuple[Any, ...]
    states: int
    seconds: float
    finished: bool = True  # rather than cut short by a limit
    solved: bool = False
    optimal: bool = False
    depth: int = 0  # the deepest asked for
    states_by_depth: tuple[int, ...] = ()  # from depth 1, as far as the searches finished
    opponent: Entrant | None = None
    side: int = 0
    verdict: Verdict | None = None
    stopped_by: StopCause | None = None
    error: AlgorithmError | None = None  # of the person's own code. In a match it forfeits the game

    @property
    def order(self) -> tuple[int, str, int]:
        """Sorts an entrant's trials alike, in whatever order the cores finished them."""
        return self.index, self.opponent.name if self.opponent else "", self.side


Task = Callable[[], Sequence[Trial | Marks]]


class Trials:
    """The tasks of a plan. None depends on another, so any core may take any of them."""

    def __init__(self, plan: Plan, search: Searcher, control: Progress) -> None:
        self._plan, self._game, self._search, self._control = plan, plan.game, search, control
        self._exact = Entrant(next(iter(plan.game.algorithms)))
        # Finds the optimum for the gaps, unless it takes part anyway.
        self._yardstick = self._exact if plan.has_gaps and self._exact not in plan.entrants else None

    def examinations(self, positions: Sequence[Position]) -> list[Task]:
        if not self._plan.examines_own:
            return []
        return [partial(self._examine, positions, entrant) for entrant in self._plan.entrants if entrant.own]

    def tasks(self, index: int, position: Position) -> Iterator[Task]:
        entrants = self._plan.entrants
        if self._plan.kind is Kind.MATCH:
            yield from (partial(self._play, index, position, pair) for pair in permutations(entrants, 2))
            return
        attempt = self._deepen if self._plan.kind is Kind.DEPTHS else self._solve
        for entrant in (*entrants, self._yardstick) if self._yardstick else entrants:
            yield partial(self._attempt, attempt, index, position, entrant)

    def _query(self, position: Position, entrant: Entrant, seed: int | None = None) -> Query:
        options = {"seed": seed, **self._plan.limited_options, **position.options}
        options |= {"algorithm": entrant.algorithm, "threads": 1}
        if entrant.own and self._plan.own_states:
            options["states"] = min(options.get("states", self._plan.own_states), self._plan.own_states)
        if entrant.own and "depth" not in position.options:
            options["depth"] = self._plan.depth_of(entrant)
        if entrant.depth:
            options["depth"] = entrant.depth
        if entrant == self._yardstick:
            options["states"] = min(options.get("states", _OPTIMUM_STATES), _OPTIMUM_STATES)
        return query_for(self._game, position.state, options)

    def _attempt(
        self,
        attempt: Callable[[int, Position, Entrant], Trial],
        index: int,
        position: Position,
        entrant: Entrant,
    ) -> Sequence[Trial | Marks]:
        try:
            trial = attempt(index, position, entrant)
        except AlgorithmError as error:
            return [
                replace(
                    _trial_of(entrant, index, position, Result(status="stopped")), finished=False, error=error
                )
            ]
        return [trial, *self._mark_heuristics(trial)] if entrant == self._exact and trial.optimal else [trial]

    def _mark_heuristics(self, shortest: Trial) -> Iterator[Marks]:
        for entrant in self._plan.entrants:
            if entrant.own and entrant.own.kind == "heuristic":
                estimate = partial(evaluate, entrant.own, self._game, progress=self._control)
                try:
                    yield overestimates(
                        self._game, entrant, shortest.position.state, shortest.moves, estimate
                    )
                except AlgorithmError as error:
                    yield Marks(entrant, error=error)

    def _examine(self, positions: Sequence[Position], entrant: Entrant) -> list[Marks]:
        def choose(state: Any) -> Result[Any]:
            query = self._query(Position(None, state), entrant, self._plan.seed)
            limits = replace(query.limits, depth=self._plan.playing_depth(entrant))
            return self._search(entrant, replace(query, limits=limits), None)

        def solve(state: Any) -> Result[Any]:
            return self._search(self._exact, Query(self._game, state), None)

        return [Examiner(self._game, choose, solve).mark(entrant, [position.state for position in positions])]

    def _solve(self, index: int, position: Position, entrant: Entrant) -> Trial:
        query = self._query(position, entrant, seed_for(self._plan.seed, index, 0))
        result = self._search(entrant, query, None)
        finished = result.status != "stopped" and not result.stopped_by
        trial = _trial_of(entrant, index, position, result)
        solved = finished and result.status == "solved"
        return replace(trial, finished=finished, solved=solved, optimal=result.optimal)

    def _deepen(self, index: int, position: Position, entrant: Entrant) -> Trial:
        """The limits stay outside the search, which would answer them by deepening and counting more."""
        is_strategy = entrant.own is not None and entrant.own.kind == "strategy"
        query = self._query(position, entrant, self._plan.seed if is_strategy else None)
        limits, counts = query.limits, []
        deepest = 1 if is_strategy else limits.depth or max(len(self._game.moves(position.state)), 1)
        for depth in range(1, deepest + 1):
            one_pass = Limits(depth=depth, memory=limits.memory)
            result = self._search(entrant, replace(query, limits=one_pass), limits)
            if result.status == "stopped" or result.states > (limits.states or result.states):
                break
            counts.append(result.states)
        trial = _trial_of(entrant, index, position, result)
        return replace(trial, finished=len(counts) == deepest, depth=deepest, states_by_depth=tuple(counts))

    def _play(self, index: int, position: Position, pair: Sequence[Entrant]) -> list[Trial]:
        results: list[list[Result[Any]]] = [[], []]
        errors: dict[int, AlgorithmError] = {}

        def choose(side: int, state: Any) -> Any:
            seed = seed_for(self._plan.seed, index, sum(map(len, results)))
            query = self._query(replace(position, state=state), pair[side], seed)
            try:
                results[side].append(self._search(pair[side], query, None))
            except AlgorithmError as error:
                errors[side] = error
                return Outcome(1 - side, "the other side's code failed")
            return results[side][-1].best

        played = play_out(self._game, position.state, [partial(choose, 0), partial(choose, 1)])
        return [
            Trial(
                entrant=entrant,
                index=index,
                position=position,
                moves=tuple(played.moves),
                states=sum(result.states for result in results[side]),
                seconds=sum(result.seconds for result in results[side]),
                opponent=pair[1 - side],
                side=side,
                verdict=verdict_for(side, played),
                finished=played.outcome is not TOO_LONG and side not in errors,
                error=errors.get(side),
            )
            for side, entrant in enumerate(pair)
        ]


def _trial_of(entrant: Entrant, index: int, position: Position, result: Result[Any]) -> Trial:
    return Trial(
        entrant=entrant,
        index=index,
        position=position,
        moves=result.moves,
        states=result.states,
        seconds=result.seconds,
        stopped_by=result.stopped_by,
    )
