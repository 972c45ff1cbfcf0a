"""The rungs of Randy Coulman's talk "Shall We Play A Game?", each one idea ahead of the one before.

docs/ricochet-engine.md states exactly which states each rung visits and counts.
"""

from dataclasses import replace

import numpy as np

from engines.core import Limits, Progress, Result
from engines.core.counters import counters_of
from engines.core.options import Options
from engines.core.progress import TICK_STATES, report
from engines.core.watching import count_states, showing, watcher_of
from engines.ricochet import rules, stop_anywhere
from engines.ricochet.board import ANY
from engines.ricochet.engine import ladder_kernels
from engines.ricochet.engine.driving import (
    Explored,
    already_finished,
    set_up,
    solved,
    unsolved,
    watched,
)
from engines.ricochet.engine.history import KEEP_ORDER, SORT_ALL, SORT_HELPERS, Past
from engines.ricochet.engine.ladder_kernels import DESCENT, IDEAS, LONGEST_PATH, NO_PAIRS, Descent, Ideas
from engines.ricochet.engine.lines import Lines
from engines.ricochet.engine.pair_bound import pair_tables
from engines.ricochet.engine.sightings import Sightings
from engines.ricochet.engine.sliding import GOAL_SLOT
from engines.ricochet.engine.store import (
    EXHAUSTED,
    FOUND,
    FULL,
    MOST_CHILDREN,
    NEVER,
    STOPPED,
    TOO_DEEP,
    Store,
)
from engines.ricochet.rules import Move, State

_RUNGS = ("dfs", "bfs", "goal-first", "early-goal", "wall-stops", "sorted-helpers", "astar", "pair-bound")
_TRACKS_SHARE = 8  # the tracks may take an eighth of the memory limit


def search(
    state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
) -> Result[Move]:
    if rules.outcome(state):
        return already_finished(progress)
    climb = _Climb(state, algorithm, limits, progress)
    if algorithm == "dfs":
        return climb.deepen()
    ending = climb.explore()
    return solved(ending.moves, progress) if isinstance(ending, Explored) else ending


def explore_with_history(
    state: State, limits: Limits, progress: Progress, finishes_pass: bool
) -> Explored | Result[Move]:
    """The top rung on this kernel, for the few puzzles that the solver's own cannot do."""
    return _Climb(state, _RUNGS[-1], limits, progress).explore(finishes_pass)


class _Climb:
    """One search, with the ideas of a rung and of all those below it."""

    def __init__(self, state: State, rung: str, limits: Limits, progress: Progress) -> None:
        self._state, self._limits, self._progress = state, limits, progress
        self._climbed = climbed = _RUNGS[: _RUNGS.index(rung) + 1]
        needs_slot = bool(rules.tracks_in_doubt(state)) or "pair-bound" in climbed
        goal_first = needs_slot or ("goal-first" in climbed and state.target.colour != ANY)
        self._puzzle, roots = set_up(state, goal_first)
        self._past = past = Past(state, self._puzzle, limits.memory * 2**20 // _TRACKS_SHARE)
        self._roots = [root for cells in roots for root in past.added_to(cells)]
        self._lines = Lines(state, self._puzzle, past.history, past.tracks)

    def explore(self, finishes_pass: bool = False) -> Explored | Result[Move]:
        puzzle, past, progress = self._puzzle, self._past, self._progress
        pairs = pair_tables(puzzle).bounds if "pair-bound" in self._climbed else NO_PAIRS
        # Any moves that follow rub out at most one track, so two tracks to a position are enough.
        table_bytes = past.tracks.nbytes + pairs.nbytes
        store = Store(self._roots, past.naming_bits, MOST_CHILDREN, self._limits, table_bytes)
        store.passes["finishes_pass"], cause = finishes_pass, None
        extras = (counters_of(progress), self._ideas(), pairs, past.history, past.tracks)
        with watched(self._lines, store, progress):
            while (
                ending := ladder_kernels.advance(puzzle, store.passes, store.nodes, store.keys, *extras)
            ) == FULL:
                if cause := store.grow(progress):
                    break
        if ending == FOUND:
            return Explored(
                self._lines.moves_along(store.path()), puzzle, store, bool(past.history["has_tracks"])
            )
        failure = unsolved(ending, int(store.passes["limit"]), progress, cause)
        if "early-goal" not in self._climbed and failure.lower_bound and failure.stopped_by != "depth":
            return replace(failure, lower_bound=max(failure.lower_bound - 1, 1))  # the tests lag by a pass
        return failure

    def _ideas(self) -> Ideas:
        ideas, climbed = np.zeros(1, IDEAS)[0], self._climbed
        ideas["early_goal"], ideas["wall_stops"] = "early-goal" in climbed, "wall-stops" in climbed
        sorting = SORT_HELPERS if self._puzzle["takers"] == GOAL_SLOT else SORT_ALL
        are_alike = "sorted-helpers" in climbed and not self._state.board.barriers
        ideas["sorting"] = sorting if are_alike else KEEP_ORDER
        if climbed[-1] == "astar":
            distances = stop_anywhere.distances(self._state.board, self._state.target)
            ideas["bounded"], ideas["distances"] = True, NEVER
            ideas["distances"][list(distances)] = list(distances.values())
        return ideas

    def deepen(self) -> Result[Move]:
        """Iterative deepening, by which depth-first search finds a shortest solution."""
        progress, descent = self._progress, np.zeros(1, DESCENT)[0]
        path, sightings = descent["path"], Sightings(self._lines, progress)
        path[0], descent["unwatched"] = self._roots[0], 0 if watcher_of(progress) else TICK_STATES
        deepest = self._limits.depth or LONGEST_PATH
        with showing(progress, lambda: sightings.of_path(path[: descent["ticked_at"] + 1].tolist())):
            for limit in range(1, deepest + 1):
                report(progress, depth=limit)
                ending = self._round(descent, limit)
                if ending == FOUND:
                    return solved(self._lines.moves_along(path[: limit + 1].tolist()), progress)
                if ending != TOO_DEEP:
                    return unsolved(ending, limit, progress)
                if progress.stopped_by:
                    return unsolved(STOPPED, limit + 1, progress)
        return unsolved(TOO_DEEP, deepest + 1, progress)

    def _round(self, descent: Descent, limit: int) -> int:
        extras, endings = (counters_of(self._progress), self._past.history, self._past.tracks), set()
        for root in self._roots:
            descent["path"][0] = root
            ending = ladder_kernels.depth_first(self._puzzle, descent, *extras, 0, limit)
            count_states(self._progress, int(descent["states"]))
            descent["states"] = 0
            if ending not in (EXHAUSTED, TOO_DEEP):
                return ending
            endings.add(ending)
        return TOO_DEEP if TOO_DEEP in endings else EXHAUSTED
