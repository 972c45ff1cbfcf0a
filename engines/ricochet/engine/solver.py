"""The default solver: A* with the pair bound and, once a puzzle proves slow, all threads.

It ignores the ricochet rule, which seldom matters. No solution can be shorter than the one that it finds,
and only if that one breaks the rule is there a second search, with the rule's history.
"""

from dataclasses import replace
from functools import partial, reduce

import numpy as np

from engines.core import Limits, Progress, Result
from engines.core.counters import counters_of
from engines.core.options import Options
from engines.core.progress import StopCause
from engines.core.watching import watcher_of
from engines.core.workers import ALONE, ThreadGroup
from engines.ricochet import rules
from engines.ricochet.board import CELLS, cell_at, coordinates
from engines.ricochet.engine.bounds import TABLE_BYTES, PairTables
from engines.ricochet.engine.driver import Explored, SearchReader, already_finished, set_up, solved, unsolved
from engines.ricochet.engine.ladder import RungSearch
from engines.ricochet.engine.solver_kernel import (
    BATCH_CHILDREN,
    NAMING_BITS,
    WORKER,
    Worker,
    advance,
    begin_pass,
)
from engines.ricochet.engine.store import FOUND, FULL, NEVER, PASS_OVER, NodeStore
from engines.ricochet.rules import Move, State

_NOT_EASY = 3_000  # states that cost about as much as the bound's approaches
_SLOW = 80_000  # states; from here on all threads share the work


def search(
    state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
) -> Result[Move]:
    if rules.outcome(state):
        return already_finished(progress)
    ending = explore(state, limits, progress)
    return solved(ending.moves, progress) if isinstance(ending, Explored) else ending


def explore(
    state: State, limits: Limits, progress: Progress, finishes_pass: bool = False
) -> Explored | Result[Move]:
    """Solve an unfinished state, or return the Result that says why not.

    With `finishes_pass`, the store ends up holding every state of every shortest solution.
    """
    at_least = 0
    robot_on_target = state.robot_at(state.target.cell)
    if not (robot_on_target and state.target.accepts(robot_on_target)):
        # A watcher pauses one thread to read the store, which other threads would go on changing.
        with ThreadGroup(1 if watcher_of(progress) else limits.threads) as group:
            ending = _RuleFreeSearch(state, limits, progress, group).run(finishes_pass)
        if isinstance(ending, Result) or _keeps_the_rule(state, ending.moves):
            return ending
        at_least = len(ending.moves)
        del ending  # its store would count against the memory limit
    ending = RungSearch(state, "pair-bound", limits, progress).explore(finishes_pass)
    if isinstance(ending, Result) and ending.lower_bound is not None:
        return replace(ending, lower_bound=max(ending.lower_bound, at_least))
    return ending


def _keeps_the_rule(state: State, moves: tuple[Move, ...]) -> bool:
    """Of a shortest solution without the ricochet rule, only the first move can be a reversal."""
    if state.ricochet_rule and rules.is_reversal(state, moves[0]):
        return False
    return not rules.tracks_in_doubt(state) or bool(rules.outcome(reduce(rules.play, moves, state)))


def _is_symmetric(state: State) -> bool:
    """Whether the diagonal from the top left mirrors the walls and the target, and there is no barrier."""
    x, y = coordinates(state.target.cell)
    mirrors = ((cell, cell_at(*coordinates(cell)[::-1])) for cell in range(CELLS))
    return (
        x == y
        and not state.board.barriers
        and all(state.has_wall(one, "right") == state.has_wall(other, "down") for one, other in mirrors)
    )


class _RuleFreeSearch:
    """One search without the ricochet rule."""

    def __init__(self, state: State, limits: Limits, progress: Progress, group: ThreadGroup) -> None:
        self._state, self._progress, self._group = state, progress, group
        self._counters, (self._puzzle, roots) = counters_of(progress), set_up(state)
        self._tables = PairTables(self._puzzle)
        self._store = NodeStore(roots, NAMING_BITS, BATCH_CHILDREN, limits, TABLE_BYTES)
        self._workers = np.zeros(1, WORKER)
        self._cause: StopCause | None = None

    def run(self, finishes_pass: bool) -> Explored | Result[Move]:
        store, reader = self._store, SearchReader(self._state, self._puzzle, self._progress)
        store.passes["finishes_pass"] = finishes_pass
        self._puzzle["is_symmetric"] = not finishes_pass and _is_symmetric(self._state)
        with reader.showing(store):
            ending = self._search_passes(until=_NOT_EASY)
            if ending == PASS_OVER:
                self._tables.add_approaches()
                ending = self._search_passes(until=_SLOW)
            if ending == PASS_OVER:
                self._workers = np.zeros(self._group.size, WORKER)
                store.passes["margin"] = self._group.size * BATCH_CHILDREN
            while ending == PASS_OVER:
                ending = self._search_passes()
        if ending == FOUND:
            return Explored(reader.moves_along(store.path()), self._puzzle, store)
        return unsolved(ending, int(store.passes["limit"]), self._progress, self._cause)

    def _search_passes(self, until: int = 0) -> int:
        """Search to the end of the first pass that leaves this many states, and begin the next."""
        store, workers = self._store, list(self._workers)
        while (ending := min(self._group.share(partial(self._advance, until), workers))) == FULL:
            if cause := store.grow(self._progress, self._group if workers[1:] else ALONE):
                self._cause = cause
                break
        if ending != PASS_OVER:
            return ending
        limit = store.passes["limit"] + 1 if self._workers["has_seen_waiting"].any() else NEVER
        self._workers["has_seen_waiting"] = False
        return begin_pass(store.passes, self._counters, limit)

    def _advance(self, until: int, worker: Worker) -> int:
        store, bounds = self._store, self._tables.bounds
        return advance(
            self._puzzle, store.passes, store.nodes, store.keys, self._counters, bounds, until, worker
        )
