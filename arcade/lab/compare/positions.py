"""The positions of a comparison: read, dealt from a seed, or the targets of a board in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from arcade.inputs.positions import Case
from arcade.inputs.queries import deal, read_query
from arcade.lab.compare.plan import Kind, Plan
from engines.core import GameError, Progress
from engines.core.declarations import AnyGame, declared_options
from engines.core.dice import Dice
from engines.core.options import SEED, Options, pick
from engines.ricochet.tour import retarget, targets_in_turn

# Dealt Ricochet Robots puzzles are this long at most, so that every rung of the ladder finishes.
LONGEST_PUZZLE = 6
_PUZZLE_SPREAD, _LONGEST_COMMON_PUZZLE = 2, 10


@dataclass(frozen=True)
class Position:
    id: Any
    state: Any
    options: Options = field(default_factory=dict)  # its line's own, which outrank the flags


@dataclass(frozen=True)
class Refusal:
    case: Case
    error: GameError


def seed_for(seed: int, *numbers: int) -> int:
    """A seed of its own for a position or a move, whichever core gets to it and when."""
    for number in numbers:
        seed = Dice(Dice(seed).below(int(SEED.maximum)) + number).below(int(SEED.maximum))
    return seed


def random_opening(game: AnyGame, state: Any, plies: int, dice: Dice) -> Any:
    """The state after some random moves, none of which ends the game."""
    for _ in range(plies):
        after = game.play(state, dice.choice(game.moves(state)))
        state = state if game.outcome(after) else after
    return state


def positions_of(plan: Plan, progress: Progress) -> Iterator[Position | Refusal]:
    """It may search, so it belongs on a thread. It ends early once `progress` is stopped."""
    for found in _starts(plan, progress):
        if progress.stopped_by:
            return
        if isinstance(found, Position) and plan.kind is Kind.TOUR:
            yield from _tour(plan.game, found, progress)
        else:
            yield found


def _starts(plan: Plan, progress: Progress) -> Iterator[Position | Refusal]:
    if plan.cases is not None:
        yield from (_read(plan, case) for case in plan.cases[: plan.count])
    elif plan.state is not None:
        yield Position("1", plan.state)
    else:
        yield from (Position(str(index + 1), _dealt(plan, index, progress)) for index in range(plan.deals))


def _read(plan: Plan, case: Case) -> Position | Refusal:
    own = {name: value for name, value in case.options.items() if name != "algorithm" and value is not None}
    try:
        state = read_query(plan.game, replace(case, options=own), plan.options).state
        if plan.kind is Kind.TOUR:
            targets_in_turn(state)
    except GameError as error:
        return Refusal(case, error)
    return Position(case.id, state, own)


def _dealt(plan: Plan, index: int, progress: Progress) -> Any:
    game, options = plan.game, {**plan.options, "seed": seed_for(plan.seed, index)}
    if plan.kind is Kind.WORK:
        return _short_puzzle(game, options, progress)
    if "series" in options:
        options["series"] += index
    plies = plan.custom.opening_plies if index else 0
    return random_opening(game, deal(game, options), plies, Dice(options["seed"]))


def _short_puzzle(game: AnyGame, options: Options, progress: Progress) -> Any:
    from engines.ricochet.puzzles import find_puzzle  # loads numba

    declared, longest = declared_options(game), options.get("depth", LONGEST_PUZZLE)
    shortest = min(max(longest - _PUZZLE_SPREAD, 1), _LONGEST_COMMON_PUZZLE)
    rules = pick(declared.rules + declared.deal, options)
    puzzle = find_puzzle(shortest, longest, seed=options["seed"], progress=progress, **rules)
    return puzzle and puzzle.state


def _tour(game: AnyGame, start: Position, progress: Progress) -> Iterator[Position]:
    """The robots stay where the default solver leaves them, so that all get the same positions."""
    state = start.state
    for target in targets_in_turn(state):
        state = retarget(state, target)
        yield Position(target.name, state, start.options)
        state = reduce(game.play, game.search(state, progress=progress).moves, state)
