"""Solutions (*ways*) as a person sees them: which ones are easy to find, their themes, and their mistakes.

The ways that a person might find are a robot alone, one with a helper, or the best plan done clumsily.
They are found by the plain rules, and need not be shortest.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from engines.core import Limits, Progress
from engines.ricochet import rules
from engines.ricochet.board import DIRECTIONS, STEPS
from engines.ricochet.game import Ricochet
from engines.ricochet.rules import Move, State

Way = tuple[Move, ...]

_MOST_MOVES_TO_SPARE = 6
_LONGEST_WITHOUT_PAR = 20
_PLACING_MOVES = 3  # the most that are spent on putting a helper in place
MEGABYTES = 1024  # for each search of a review


def helpers_of(way: Sequence[Move]) -> set[str]:
    """The robots that move, other than the one that finishes."""
    return {move.robot for move in way} - {way[-1].robot}


def finishes(start: State, moves: Sequence[Move]) -> bool:
    """Whether the moves are legal, and solve the puzzle."""
    state = start
    for move in moves:
        if rules.refused_move(state, move):
            return False
        state = rules.play(state, move)
    return rules.outcome(state) is not None


def ways_to_see(start: State, shortest: Way) -> list[Way]:
    """One way of each length and number of helpers, shortest first. None has a move that is not needed.

    `shortest` is the solver's, or empty. Nobody would bid on a way much longer than that, so none is listed.
    """
    par = len(shortest)
    longest = par + min(par, _MOST_MOVES_TO_SPARE) if par else _LONGEST_WITHOUT_PAR
    ways: dict[tuple[int, int], Way] = {}
    for way in filter(None, chain([shortest], _plain_ways(start, longest), _detours(start, shortest))):
        kind = len(way), len(helpers_of(way))
        if len(way) <= longest and kind not in ways and finishes(start, way) and _is_tidy(start, way):
            ways[kind] = way
    return [ways[kind] for kind in sorted(ways)]


def _plain_ways(start: State, longest: int) -> Iterator[Way]:
    """The finisher's run alone, after any first slide of its own or a few of one helper's."""
    for finisher in filter(start.target.accepts, start.colours):
        openings = (
            _routes(start, robot, 1 if robot == finisher else _PLACING_MOVES) for robot in start.colours
        )
        for opening, state in chain([((), start)], *openings):
            runs = _routes(state, finisher, longest - len(opening))
            yield from (opening + run for run, end in runs if rules.outcome(end))


def _detours(start: State, way: Way) -> Iterator[Way]:
    """The same plan, with one robot going a longer way round to its place."""
    states = list(accumulate(way, rules.play, initial=start))
    rest = {state.cells: way[made:] for made, state in enumerate(states)}
    for made, move in enumerate(way):
        for slide, state in _routes(states[made], move.robot, 1):
            for route, end in _routes(state, move.robot, _MOST_MOVES_TO_SPARE):
                if end.cells in rest:
                    yield way[:made] + slide + route + rest[end.cells]


def _routes(start: State, robot: str, longest: int) -> Iterator[tuple[Way, State]]:
    """One robot's routes, breadth first: one to each cell where it can stop, and each to the target."""
    slides = [Move(robot, direction) for direction in DIRECTIONS]
    seen = {start.robots[robot]}
    queue: list[tuple[Way, State]] = [((), start)]
    for route, state in queue:
        for move in slides if len(route) < longest else ():
            stop = rules.stop(state, move)
            if (stop not in seen or stop == start.target.cell) and not rules.refused_move(state, move):
                found = (*route, move), rules.play(state, move)
                queue += [found] * (stop not in seen)
                seen.add(stop)
                yield found


def _is_tidy(start: State, way: Way) -> bool:
    """Whether no run of its moves can be left out."""
    runs = ((first, end) for first in range(len(way)) for end in range(first + 1, len(way)))
    return not any(finishes(start, way[:first] + way[end:]) for first, end in runs)


class PuzzleTheme(NamedTuple):
    """How many other robots a puzzle's shortest solutions must put in place as blockers."""

    phrase: str  # as in "a puzzle with …"
    fewest_moves: int  # a slide for each blocker, and two for the robot that must turn


THEMES = {
    "alone": PuzzleTheme("no helper", 2),
    "one": PuzzleTheme("one blocker", 3),
    "more": PuzzleTheme("two or more blockers", 4),
}


def _blockers_of(start: State, way: Way) -> set[str]:
    """The helpers that move, and then stop another robot's slide."""
    state, moved, met = start, set(), set()
    for move in way:
        state = rules.play(state, move)
        moved.add(move.robot)
        stop = state.robots[move.robot]
        if not state.has_wall(stop, state.heading):
            met |= {state.robot_at(stop + STEPS[state.heading])} & moved
    return {helper for helper in helpers_of(way) if helper in met}


def theme_of(start: State, way: Way) -> str | None:
    """One of THEMES, or None for a way on which a helper only steps aside."""
    helpers, blockers = len(helpers_of(way)), len(_blockers_of(start, way))
    if blockers >= 2:
        return "more"
    return ("alone", "one")[blockers] if helpers == blockers else None


class Fork(NamedTuple):
    """The route's first `kept` moves begin the shortest way `best`, and no shortest way shares more."""

    kept: int
    best: Way


def find_fork(start: State, route: Way, shortest: Way, progress: Progress) -> Fork | None:
    """Where a route left every shortest way, given any one of those. None if a search was cut short."""
    state, best = start, shortest
    for kept, move in enumerate(route):
        state, to_go = rules.play(state, move), len(best) - kept - 1
        if move == best[kept] or (not to_go and rules.outcome(state)):
            best = (*best[:kept], move, *best[kept + 1 :])
            continue
        if not to_go:
            return Fork(kept, best)
        rest = Ricochet().search(state, limits=Limits(depth=to_go, memory=MEGABYTES), progress=progress)
        if rest.status != "solved":
            return Fork(kept, best) if rest.stopped_by in (None, "depth") else None
        best = (*route[: kept + 1], *rest.moves)
    return Fork(len(route), best)
