"""The positions of a comparison: read, dealt from a seed, or the targets of a board in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from arcade.games.lab_kit import Tour
from arcade.inputs.positions import Case, read_query
from arcade.lab.compare.plan import Plan
from engines.core import GameError, Progress
from engines.core.options import Options
from engines.core.query import AnyGame, deal
from engines.core.seeded_random import seed_for
from engines.deals import position_at


@dataclass(frozen=True)
class Position:
    id: Any
    state: Any
    options: Options = field(default_factory=dict)  # its line's own, which outrank the flags


@dataclass(frozen=True)
class Refusal:
    case: Case
    error: GameError


def positions_of(plan: Plan, progress: Progress) -> Iterator[Position | Refusal]:
    """It may search, so it belongs on a thread. It ends early once `progress` is stopped."""
    for found in _starts(plan, progress):
        if progress.stopped_by:
            return
        if isinstance(found, Position) and plan.contest.tour:
            yield from _toured(plan.game, plan.contest.tour, found, progress)
        else:
            yield found


def _starts(plan: Plan, progress: Progress) -> Iterator[Position | Refusal]:
    if plan.cases is not None:
        yield from (_read(plan, case) for case in plan.cases[: plan.count])
    elif plan.state is not None:
        yield Position("1", plan.state)
    else:
        for index in range(plan.count or plan.contest.count):
            yield Position(str(index + 1), _dealt(plan, index, progress))


def _read(plan: Plan, case: Case) -> Position | Refusal:
    own = {name: value for name, value in case.options.items() if name != "algorithm" and value is not None}
    try:
        state = read_query(plan.game, replace(case, options=own), plan.options).state
        if plan.contest.tour:
            plan.contest.tour.targets(state)
    except GameError as error:
        return Refusal(case, error)
    return Position(case.id, state, own)


def _dealt(plan: Plan, index: int, progress: Progress) -> Any:
    if plan.contest.tour:  # it sets the targets itself, so any board will do
        return deal(plan.game, {**plan.options, "seed": seed_for(plan.seed, index)})
    return position_at(plan.game, plan.seed, index, plan.options, progress)


def _toured(game: AnyGame, tour: Tour, start: Position, progress: Progress) -> Iterator[Position]:
    """Each target starts where the default solver ended the last, so that all get the same positions."""
    state = start.state
    for name, set_target in tour.targets(state).items():
        state = set_target(state)
        yield Position(name, state, start.options)
        state = reduce(game.play, game.search(state, progress=progress).moves, state)
