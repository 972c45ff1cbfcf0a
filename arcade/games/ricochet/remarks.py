"""What `arcade solve` says beside an answer."""

from dataclasses import replace
from functools import reduce

from arcade.drawing.text import counted
from engines.core import Limits, Result
from engines.core.query import Query
from engines.core.search import DEPTH
from engines.ricochet import Move, rules


def shorter_way(query: Query, result: Result[Move]) -> str:
    """Why a way that one can see does not count, if the ricochet rule is the reason."""
    state = query.state
    if not rules.tracks_in_doubt(state) or not (result.optimal or result.status == "unsolvable"):
        return ""
    depth = min(len(result.moves), int(DEPTH.maximum)) or None
    limits = Limits(depth=depth, time=query.limits.time, memory=query.limits.memory)
    free = query.game.search(replace(state, ricochet_rule=False), limits=limits)
    if free.status != "solved" or (result.optimal and len(free.moves) == len(result.moves)):
        return ""
    way = f" ({', '.join(map(str, free.moves))})" if free.moves else ""
    reason = rules.refused_arrival(reduce(rules.play, free.moves, state))
    return f"Without the ricochet rule it takes {counted(len(free.moves), 'move')}{way}. But {reason}."
