"""The solutions that a person might see: a robot alone, one with a helper, or the best plan done clumsily.

They are found by the plain rules, and need not be shortest.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

from engines.ricochet import rules
from engines.ricochet.board import DIRECTIONS
from engines.ricochet.rules import Move, State

Way = tuple[Move, ...]

_MOST_MOVES_TO_SPARE = 6
_LONGEST_WITHOUT_PAR = 20
_PLACING_MOVES = 3  # the most that are spent on putting a helper in place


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
    """Whether it fails without any run of its moves."""
    runs = ((first, end) for first in range(len(way)) for end in range(first + 1, len(way)))
    return not any(finishes(start, way[:first] + way[end:]) for first, end in runs)
