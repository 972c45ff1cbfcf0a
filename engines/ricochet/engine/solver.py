"""The default solver: A* with the pair bound and, once a puzzle proves slow, the trio bound and all threads.

It ignores the ricochet rule, which seldom matters. No solution can be shorter than the one that it finds,
and only if that one breaks the rule is there a second search, with the rule's history.
"""

from collections.abc import Callable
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
from engines.ricochet.engine.bounds import (
    NO_TRIOS,
    PAIR_BYTES,
    TRIO_BYTES,
    TRIO_ROBOTS,
    Trios,
    pair_tables,
    trio_bounds,
)
from engines.ricochet.engine.driver import Explored, SearchReader, already_finished, set_up, solved, unsolved
from engines.ricochet.engine.ladder import RungSearch
from engines.ricochet.engine.solver_kernel import (
    LARGEST_BATCH,
    NAMING_BITS,
    WORKER,
    Worker,
    advance,
    begin_pass,
    judge_again,
)
from engines.ricochet.engine.store import FOUND, FULL, MOST_CHILDREN, NEVER, PASS_OVER, NodeStore
from engines.ricochet.rules import Move, State

_FIRST_BATCH = 32  # nodes; a larger one is quicker, but goes further past an easy solution
_MAYBE_SLOW = 5_000  # states; from here on a spare thread builds the trio bound's table, to have it ready
_SLOW = 80_000  # states that cost about as much as that table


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
        self._tables, self._trios = pair_tables(self._puzzle), NO_TRIOS
        self._store = NodeStore(roots, NAMING_BITS, _FIRST_BATCH * MOST_CHILDREN, limits, PAIR_BYTES)
        self._workers = [_new_worker(_FIRST_BATCH)]
        self._cause: StopCause | None = None

    def run(self, finishes_pass: bool) -> Explored | Result[Move]:
        store, reader = self._store, SearchReader(self._state, self._puzzle, self._progress)
        store.passes["finishes_pass"] = finishes_pass
        self._puzzle["is_symmetric"] = not finishes_pass and _is_symmetric(self._state)
        with reader.showing(store):
            ending = self._search_passes(until=_MAYBE_SLOW)
            if ending == PASS_OVER:
                ending = self._search_until_slow()
            if ending == PASS_OVER:
                self._workers = [_new_worker(LARGEST_BATCH) for _ in range(self._group.size)]
                store.passes["margin"] = self._group.size * LARGEST_BATCH * MOST_CHILDREN
            while ending == PASS_OVER:
                ending = self._search_passes()
        if ending == FOUND:
            return Explored(reader.moves_along(store.path()), self._puzzle, store)
        return unsolved(ending, int(store.passes["limit"]), self._progress, self._cause)

    def _search_until_slow(self) -> int:
        """Search until the puzzle proves slow, and then change to the trio bound if there is room for it."""
        store = self._store
        build: Callable[[], Trios] = partial(trio_bounds, self._puzzle, self._tables)
        may_change = len(self._state.cells) >= TRIO_ROBOTS and store.free_bytes > 2 * TRIO_BYTES
        if may_change:
            store.set_aside(TRIO_BYTES)
            build = self._group.submit(build).result if self._group.size > 1 else build
        ending = self._search_passes(until=_SLOW)
        if ending == PASS_OVER and may_change:
            self._trios = build()
            judge_again(store.filled)
        return ending

    def _search_passes(self, until: int = 0) -> int:
        """Search to the end of the first pass that leaves this many states, and begin the next."""
        while (ending := min(self._group.share(partial(self._advance, until), self._workers))) == FULL:
            if cause := self._store.grow(self._progress, self._group if self._workers[1:] else ALONE):
                self._cause = cause
                break
        if ending != PASS_OVER:
            return ending
        is_exhausted = not any(worker["has_seen_waiting"] for worker in self._workers)
        for worker in self._workers:
            worker["has_seen_waiting"] = False
        limit = NEVER if is_exhausted else self._store.passes["limit"] + 1
        return begin_pass(self._store.passes, self._counters, limit)

    def _advance(self, until: int, worker: Worker) -> int:
        store, bounds = self._store, (self._tables.bounds, self._trios)
        return advance(
            self._puzzle, store.passes, store.nodes, store.keys, self._counters, *bounds, until, worker
        )


def _new_worker(batch: int) -> Worker:
    worker = np.empty(1, WORKER)[0]
    worker["batch"], worker["has_seen_waiting"], worker["height"] = batch, False, 0
    return worker
