"""Where a route left every shortest way."""

from typing import NamedTuple

from engines.core import Limits, Progress
from engines.ricochet import rules
from engines.ricochet.game import Ricochet
from engines.ricochet.rules import State
from engines.ricochet.ways import Way

MEGABYTES = 1024


class Fork(NamedTuple):
    """The route's first `kept` moves begin the shortest way `best`, and no shortest way shares more."""

    kept: int
    best: Way


def find_fork(start: State, route: Way, shortest: Way, progress: Progress) -> Fork | None:
    """`shortest` is any one shortest way. None if a search was cut short."""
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
