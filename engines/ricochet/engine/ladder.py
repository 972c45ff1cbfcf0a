"""The rungs of Randy Coulman's talk "Shall We Play A Game?", each of which adds one idea to the one before.

Two kernels serve them all: depth-first search, and the passes that store.py describes. Both try the robots
slot by slot, and each robot up, down, left, right. docs/ricochet-engine.md states what each rung counts.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.core import Limits, Progress, Result
from engines.core.counters import Counters, counters_of, is_time_to_tick, report_depth, tick
from engines.core.intrinsics import lowest_bit, prefetch
from engines.core.jit import helper, inlined, kernel, record
from engines.core.options import Options
from engines.core.progress import TICK_STATES, report
from engines.core.watching import SearchSnapshot, count_states, showing, states_by_pass, watcher_of
from engines.ricochet import rules, stop_anywhere
from engines.ricochet.board import ANY, CELLS
from engines.ricochet.engine.bounds import BOUNDS, BOUNDS_TYPE, TABLE_BYTES, Bounds, PairTables, pair_bound
from engines.ricochet.engine.driver import Explored, SearchReader, already_finished, set_up, solved, unsolved
from engines.ricochet.engine.history import (
    CHILDREN,
    HISTORY_TYPE,
    KEEP_ORDER,
    SORT_ALL,
    SORT_HELPERS,
    TRACKS_TYPE,
    History,
    RuleHistory,
    Tracks,
    has_track_room,
    is_finished,
    key_of,
    list_children,
    takers_in,
)
from engines.ricochet.engine.sliding import (
    GOAL_SLOT,
    PUZZLE_TYPE,
    Puzzle,
    cell_in,
)
from engines.ricochet.engine.store import (
    EXHAUSTED,
    FOUND,
    FULL,
    MOST_CHILDREN,
    NEVER,
    NO_NODE,
    OUT_OF_TRACKS,
    STOPPED,
    STORE_TYPES,
    TOO_DEEP,
    WHOLE_KEY,
    Keys,
    Nodes,
    NodeStore,
    Passes,
    add_key,
    bucket_of,
    has_room,
    is_done,
)
from engines.ricochet.rules import Move, State

_RUNGS = ("dfs", "bfs", "goal-first", "early-goal", "wall-stops", "sorted-helpers", "astar", "pair-bound")
_TRACKS_SHARE = 8  # the tracks may take an eighth of the memory limit
_LONGEST_PATH = 1000
_NO_BOUNDS: Bounds = np.empty(1, BOUNDS)[0]
_LONGEST_SCAN = 256  # nodes between two ticks; each adds a few states

DESCENT = record(
    states=np.int64,  # not yet reported
    unwatched=np.int64,  # states that may pass before the counters are read
    ticked_at=np.int64,  # the depth of the tick under way
    path=(np.int64, _LONGEST_PATH + 1),
    children=(CHILDREN, _LONGEST_PATH),  # of each state on the path
)
Descent = Any  # one record of DESCENT

IDEAS = record(
    early_goal=np.int64,
    wall_stops=np.int64,
    sorting=np.int64,
    astar=np.int64,
    pair_bound=np.int64,
    distances=(np.int64, CELLS),  # to the target, for a robot that may stop anywhere
    children=CHILDREN,  # of the state being expanded
    keys=(np.int64, MOST_CHILDREN),
)
Ideas = Any  # one record of IDEAS


@inlined
def _is_on_path(descent: Descent, history: History, robots: int, depth: int) -> bool:
    key_bits = key_of(history, WHOLE_KEY, KEEP_ORDER)
    while depth >= 0 and (descent.path[np.uint64(depth)] ^ robots) & key_bits:
        depth -= 1
    return depth >= 0


@kernel(int64(PUZZLE_TYPE, from_dtype(DESCENT), int64[::1], HISTORY_TYPE, TRACKS_TYPE, int64, int64))
def _depth_first(
    puzzle: Puzzle,
    descent: Descent,
    counters: Counters,
    history: History,
    tracks: Tracks,
    depth: int,
    limit: int,
) -> int:
    """Search below `path[depth]`. After FOUND, `path` holds a solution of `limit` moves."""
    descent.states += 1
    if descent.states >= descent.unwatched and is_time_to_tick(counters, descent.states):
        descent.ticked_at = depth
        must_stop = tick(counters, descent.states)
        descent.states = descent.ticked_at = 0
        if must_stop:
            return STOPPED
    robots = descent.path[depth]
    if depth == limit:
        return FOUND if is_finished(puzzle, history, robots) else TOO_DEEP
    if not has_track_room(puzzle, history, tracks):
        return OUT_OF_TRACKS
    ending, children = EXHAUSTED, descent.children[depth]
    for index in range(list_children(puzzle, history, tracks, robots, 0, children)):
        if not _is_on_path(descent, history, children.states[index], depth):
            descent.path[depth + 1] = children.states[index]
            below = _depth_first(puzzle, descent, counters, history, tracks, depth + 1, limit)
            if below not in (EXHAUSTED, TOO_DEEP):
                return below
            ending = TOO_DEEP if below == TOO_DEEP else ending
    return ending


@inlined
def _bound(puzzle: Puzzle, ideas: Ideas, bounds: Bounds, history: History, robots: int) -> int:
    if not ideas.astar:
        return 0
    least, takers = NEVER, takers_in(puzzle, history, robots)
    if ideas.pair_bound:
        least = pair_bound(puzzle, bounds, robots, takers)
        return least if least or is_finished(puzzle, history, robots) else 2  # it must leave and come back
    while takers:
        least = min(least, ideas.distances[cell_in(robots, lowest_bit(takers))])
        takers &= takers - 1
    return least


@helper
def _expand(
    puzzle: Puzzle,
    passes: Passes,
    nodes: Nodes,
    keys: Keys,
    ideas: Ideas,
    bounds: Bounds,
    history: History,
    tracks: Tracks,
) -> None:
    """Store the new children of the node at the cursor that fit this pass, and note when it is due again."""
    node = nodes[passes.cursor]
    depth, node.due, fitting = node.depth + 1, NEVER, 0
    for index in range(list_children(puzzle, history, tracks, node.robots, ideas.wall_stops, ideas.children)):
        child = ideas.children.states[index]
        estimate = depth + _bound(puzzle, ideas, bounds, history, child)
        if estimate > passes.limit:
            node.due = min(node.due, estimate)
        elif estimate == passes.limit:
            key = key_of(history, child, ideas.sorting)
            prefetch(keys, bucket_of(keys, key & passes.naming_bits))
            ideas.children.states[fitting], ideas.keys[fitting], fitting = child, key, fitting + 1
    for index in range(fitting):
        if add_key(keys, ideas.keys[index], passes.naming_bits):
            child, due = ideas.children.states[index], max(passes.limit, depth + 1)
            new = nodes[passes.size]
            new.robots, new.parent, new.depth, new.due = child, passes.cursor, depth, due
            passes.size = passes.keys_used = passes.size + 1
            if ideas.early_goal and is_finished(puzzle, history, child):
                passes.found = passes.size - 1
                if is_done(passes):
                    return


@kernel(int64(*STORE_TYPES, from_dtype(IDEAS), BOUNDS_TYPE, HISTORY_TYPE, TRACKS_TYPE))
def _advance(
    puzzle: Puzzle,
    passes: Passes,
    nodes: Nodes,
    keys: Keys,
    counters: Counters,
    ideas: Ideas,
    bounds: Bounds,
    history: History,
    tracks: Tracks,
) -> int:
    """Breadth-first search, or A* if there is a bound. Nodes are expanded in the order they were stored.

    Without `ideas.early_goal` a state is tested one pass after it was stored, when it is due.
    """
    if not passes.keys_used:
        for root in nodes[: passes.size]:
            passes.keys_used += add_key(keys, key_of(history, root.robots, ideas.sorting), passes.naming_bits)
    while has_room(passes, keys):
        size_before, end = passes.size, passes.cursor + _LONGEST_SCAN
        while passes.cursor < min(end, passes.size) and has_room(passes, keys) and not is_done(passes):
            if not has_track_room(puzzle, history, tracks):
                tick(counters, passes.size - size_before)
                return OUT_OF_TRACKS
            node = nodes[passes.cursor]
            if node.due == passes.limit:
                if not ideas.early_goal and is_finished(puzzle, history, node.robots):
                    passes.found = passes.cursor
                elif passes.limit <= passes.deepest:
                    _expand(puzzle, passes, nodes, keys, ideas, bounds, history, tracks)
            passes.next_limit = min(passes.next_limit, node.due)
            passes.cursor += 1
        must_stop, is_pass_over = tick(counters, passes.size - size_before), passes.cursor == passes.size
        if is_done(passes) or (is_pass_over and passes.found != NO_NODE):
            return FOUND
        if must_stop:
            return STOPPED
        if is_pass_over:
            if passes.limit > passes.deepest:
                return TOO_DEEP
            passes.limit, passes.next_limit, passes.cursor = passes.next_limit, NEVER, 0
            if passes.limit >= NEVER:
                return EXHAUSTED
            if passes.limit > passes.deepest and ideas.early_goal:
                return TOO_DEEP
            report_depth(counters, min(passes.limit, passes.deepest))
    return FULL


def search(
    state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
) -> Result[Move]:
    if rules.outcome(state):
        return already_finished(progress)
    rung_search = RungSearch(state, algorithm, limits, progress)
    if algorithm == "dfs":
        return rung_search.deepen()
    ending = rung_search.explore()
    return solved(ending.moves, progress) if isinstance(ending, Explored) else ending


class RungSearch:
    """One search, with the ideas of a rung and of all those below it."""

    def __init__(self, state: State, rung: str, limits: Limits, progress: Progress) -> None:
        self._state, self._limits, self._progress = state, limits, progress
        self._rungs = rungs = _RUNGS[: _RUNGS.index(rung) + 1]
        needs_slot = bool(rules.tracks_in_doubt(state)) or "pair-bound" in rungs
        goal_first = needs_slot or ("goal-first" in rungs and state.target.colour != ANY)
        self._puzzle, roots = set_up(state, goal_first)
        self._rule = rule = RuleHistory(state, self._puzzle, limits.memory * 2**20 // _TRACKS_SHARE)
        self._roots = [root for cells in roots for root in rule.added_to(cells)]
        self._reader = SearchReader(state, self._puzzle, progress, rule)

    def explore(self, finishes_pass: bool = False) -> Explored | Result[Move]:
        puzzle, rule, progress = self._puzzle, self._rule, self._progress
        bounds, table_bytes = _NO_BOUNDS, rule.tracks.nbytes
        if "pair-bound" in self._rungs:
            tables = PairTables(puzzle)
            tables.add_approaches()
            bounds, table_bytes = tables.bounds, table_bytes + TABLE_BYTES
        # Two tracks to a position are enough, as no line of moves can straighten both.
        store = NodeStore(self._roots, rule.naming_bits, MOST_CHILDREN, self._limits, table_bytes)
        store.passes["finishes_pass"], cause = finishes_pass, None
        extras = (counters_of(progress), self._ideas(), bounds, rule.history, rule.tracks)
        lag = int("early-goal" not in self._rungs)  # such a rung tests for the goal a pass later
        with self._reader.showing(store, lag):
            while (ending := _advance(puzzle, store.passes, store.nodes, store.keys, *extras)) == FULL:
                if cause := store.grow(progress):
                    break
        if ending == FOUND:
            return Explored(self._reader.moves_along(store.path()), puzzle, store)
        failure = unsolved(ending, int(store.passes["limit"]), progress, cause)
        if failure.lower_bound and failure.stopped_by != "depth":
            return replace(failure, lower_bound=max(failure.lower_bound - lag, 1))
        return failure

    def _ideas(self) -> Ideas:
        ideas, rungs = np.zeros(1, IDEAS)[0], self._rungs
        for rung in ("early-goal", "wall-stops", "astar", "pair-bound"):
            ideas[rung.replace("-", "_")] = rung in rungs
        sorting = SORT_HELPERS if self._puzzle["takers"] == GOAL_SLOT else SORT_ALL
        are_alike = "sorted-helpers" in rungs and not self._state.board.barriers
        ideas["sorting"] = sorting if are_alike else KEEP_ORDER
        if rungs[-1] == "astar":
            distances = stop_anywhere.distances(self._state.board, self._state.target)
            ideas["distances"] = [distances.get(cell, NEVER) for cell in range(CELLS)]
        return ideas

    def deepen(self) -> Result[Move]:
        """Iterative deepening, by which depth-first search finds a shortest solution."""
        progress, descent = self._progress, np.zeros(1, DESCENT)[0]
        path = descent["path"]
        path[0], descent["unwatched"] = self._roots[0], 0 if watcher_of(progress) else TICK_STATES
        deepest = self._limits.depth or _LONGEST_PATH
        starts: dict[int, int] = {}

        def snapshot() -> SearchSnapshot:
            seen = self._reader.snapshot_of_path(path[: descent["ticked_at"] + 1].tolist())
            return replace(
                seen, states_by_depth=states_by_pass(starts, progress.states), lower_bound=progress.depth
            )

        with showing(progress, snapshot):
            for limit in range(1, deepest + 1):
                starts[limit] = progress.states
                report(progress, depth=limit)
                ending = self._round(descent, limit)
                if ending == FOUND:
                    return solved(self._reader.moves_along(path[: limit + 1].tolist()), progress)
                if ending != TOO_DEEP:
                    return unsolved(ending, limit, progress)
                if progress.stopped_by:
                    return unsolved(STOPPED, limit + 1, progress)
        return unsolved(TOO_DEEP, deepest + 1, progress)

    def _round(self, descent: Descent, limit: int) -> int:
        extras, endings = (counters_of(self._progress), self._rule.history, self._rule.tracks), set()
        for root in self._roots:
            descent["path"][0] = root
            ending = _depth_first(self._puzzle, descent, *extras, 0, limit)
            count_states(self._progress, int(descent["states"]))
            descent["states"] = 0
            if ending not in (EXHAUSTED, TOO_DEEP):
                return ending
            endings.add(ending)
        return TOO_DEEP if TOO_DEEP in endings else EXHAUSTED
