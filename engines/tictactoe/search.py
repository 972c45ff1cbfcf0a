"""Negamax on bitboards (plain, with alpha-beta, and with a table of positions), and the search at the root.

`mover` and `waiter` are the cells of the side to move and of the side that has just moved. A win scores WIN
less the marks on the board when it comes. So sooner is better, and a position's score does not depend on the
path to it, which lets the table store scores unadjusted. The horizon scores 0, like a draw.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numba import from_dtype, int64
from numpy.typing import NDArray

from engines.core import Limits, Line, Progress, Result
from engines.core.counters import counters_of, is_time_to_tick, tick
from engines.core.intrinsics import count_bits, lowest_bit, shift_right
from engines.core.jit import inlined, kernel, record
from engines.core.options import Options
from engines.core.progress import TICK_STATES, report
from engines.core.search import Verdict, final_result, result_of
from engines.core.seeded_random import shuffled_by
from engines.core.watching import SearchSnapshot, count_states, showing, watcher_of
from engines.tictactoe import rules
from engines.tictactoe.rules import State

WIN = 100
MOST_CELLS = 16
SYMMETRIES = 8
TABLE_BITS = 17
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D

SCRATCH = record(
    all_cells=np.int64,
    states=np.int64,  # not yet reported
    stopped=np.int64,
    cuts=np.int64,  # whether alpha-beta may skip moves
    unnoted=np.int64,  # states that may pass without recording the path: 0 if it is watched
    path=(np.int64, MOST_CELLS),  # by depth left, the marked cells of the line being searched
    visits=(np.int64, MOST_CELLS),  # by depth left; whole only if the search is watched
    ticked_at=np.int64,  # the depth left at the tick under way
    has_line=(np.uint8, 1 << MOST_CELLS),  # by a side's cells
    mirrored=(np.int32, (SYMMETRIES, 2, 256)),  # by symmetry, half of the board, and its cells
    table=(record(key=np.uint32, low=np.int8, high=np.int8), 1 << TABLE_BITS),
)
Scratch = Any  # one record of SCRATCH
# The counters, seen as a record: an array argument would add seven words to every recursive call.
LIVE = record(counters=(np.int64, counters_of(Progress()).shape))
Live = Any
_NEGAMAX = int64(from_dtype(SCRATCH), from_dtype(LIVE), int64, int64, int64, int64, int64)


@inlined
def _count_state(scratch: Scratch, live: Live, marked: int, depth: int) -> None:
    scratch.states += 1
    if scratch.states >= scratch.unnoted:
        scratch.path[np.uint8(depth)] = marked
        scratch.visits[np.uint8(depth)] += 1
        if is_time_to_tick(live.counters, scratch.states):
            scratch.ticked_at = depth
            scratch.stopped = tick(live.counters, scratch.states)
            scratch.states, scratch.ticked_at = 0, MOST_CELLS


@inlined
def _has_line(scratch: Scratch, cells: int) -> bool:
    return bool(scratch.has_line[np.uint16(cells)])  # unsigned, so numba skips its check for a negative index


@inlined
def _is_leaf(scratch: Scratch, mover: int, waiter: int, depth: int) -> bool:
    return bool(depth == 0 or _has_line(scratch, waiter) or mover | waiter == scratch.all_cells)


@inlined
def _leaf_score(scratch: Scratch, mover: int, waiter: int) -> int:
    return count_bits(mover | waiter) - WIN if _has_line(scratch, waiter) else 0


@kernel(_NEGAMAX)
def negamax(scratch: Scratch, live: Live, mover: int, waiter: int, depth: int, alpha: int, beta: int) -> int:
    """Minimax, or alpha-beta if `scratch.cuts`: a score outside the window is then only a bound."""
    _count_state(scratch, live, mover | waiter, depth)
    if _is_leaf(scratch, mover, waiter, depth):
        return _leaf_score(scratch, mover, waiter)
    best, is_watched = -WIN, not scratch.unnoted
    free = scratch.all_cells & ~(mover | waiter)
    while free and not scratch.stopped:
        cell = free & -free
        free ^= cell
        if _is_leaf(scratch, waiter, mover | cell, depth - 1):  # most states are, and a call costs more
            scratch.states += 1
            if is_watched:
                scratch.visits[np.uint8(depth - 1)] += 1
            score = -_leaf_score(scratch, waiter, mover | cell)
        else:
            score = -negamax(scratch, live, waiter, mover | cell, depth - 1, -beta, -max(alpha, best))
        best = max(best, score)
        if scratch.cuts and best >= beta:
            break
    return best


@inlined
def _mirror(images: NDArray[np.int32], cells: int) -> int:
    return int(images[0, cells & 255]) | int(images[1, cells >> 8])


@inlined
def _canonical_key(scratch: Scratch, mover: int, waiter: int) -> int:
    """The same number for a position and for all of its turns and reflections."""
    key = 1 << 2 * MOST_CELLS
    for symmetry in range(SYMMETRIES):
        images = scratch.mirrored[symmetry]
        key = min(key, _mirror(images, mover) << MOST_CELLS | _mirror(images, waiter))
    return key


@inlined
def _completing_cells(scratch: Scratch, side: int, free: int) -> int:
    found = 0
    while free:
        cell = 1 << lowest_bit(free)
        free ^= cell
        if _has_line(scratch, side | cell):
            found |= cell
    return found


@inlined
def _cells_worth_trying(scratch: Scratch, mover: int, waiter: int, depth: int) -> int:
    """A winning cell if there is one, else the cells that must be blocked, else all."""
    free: int = scratch.all_cells & ~(mover | waiter)
    wins = _completing_cells(scratch, mover, free)
    if wins:
        return wins & -wins
    blocks = _completing_cells(scratch, waiter, free) if depth > 1 else 0
    return blocks if blocks else free


@inlined
def _first_bounds(scratch: Scratch, mover: int, waiter: int) -> tuple[int, int]:
    """A side cannot win if even all the free cells would give it no line."""
    low = -WIN if _has_line(scratch, scratch.all_cells & ~mover) else 0
    high = WIN if _has_line(scratch, scratch.all_cells & ~waiter) else 0
    return low, high


@kernel(_NEGAMAX)
def negamax_with_table(
    scratch: Scratch, live: Live, mover: int, waiter: int, depth: int, alpha: int, beta: int
) -> int:
    """Alpha-beta that keeps bounds on each position's score.

    One search always meets a position at the same depth, so entries need not record it.
    """
    _count_state(scratch, live, mover | waiter, depth)
    if _is_leaf(scratch, mover, waiter, depth):
        return _leaf_score(scratch, mover, waiter)
    key = _canonical_key(scratch, mover, waiter)
    entry = scratch.table[shift_right(key * _HASH_MULTIPLIER, 64 - TABLE_BITS)]
    low, high = (
        (int(entry.low), int(entry.high)) if entry.key == key else _first_bounds(scratch, mover, waiter)
    )
    if low >= beta or low == high:
        return low
    if high <= alpha:
        return high

    best = -WIN
    cells = _cells_worth_trying(scratch, mover, waiter, depth)
    while cells and best < beta and not scratch.stopped:
        cell = cells & -cells
        cells ^= cell
        floor = max(alpha, best)
        best = max(best, -negamax_with_table(scratch, live, waiter, mover | cell, depth - 1, -beta, -floor))

    entry.key = key
    entry.low = best if best > alpha else low
    entry.high = best if best < beta else high
    return best


# The root, in Python: it compares and shuffles the first moves, and turns their scores into lines.


@cache
def _line_table(size: int, in_a_row: int) -> NDArray[np.bool_]:
    sides = np.arange(1 << size * size)
    masks = [sum(1 << cell for cell in line) for line in rules.lines(size, in_a_row)]
    return np.asarray(np.any([sides & mask == mask for mask in masks], axis=0))


@cache
def _mirrored(size: int) -> NDArray[np.int64]:
    grid = np.arange(size * size).reshape(size, size)
    images = np.zeros((SYMMETRIES, MOST_CELLS), dtype=np.int64)
    images[:, : size * size] = [
        1 << np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)
    ]
    bits_of_byte = np.arange(256) >> np.arange(8)[:, None] & 1
    return np.asarray(images.reshape(SYMMETRIES, 2, 8) @ bits_of_byte)


def _bitboard(state: State, side: int) -> int:
    return sum(1 << cell for cell, mark in enumerate(state.cells) if mark == rules.MARKS[side])


class _Scorer:
    """Scores moves with one algorithm's kernel."""

    def __init__(self, state: State, algorithm: str, progress: Progress) -> None:
        self._negamax = negamax_with_table if algorithm == "transposition" else negamax
        self._progress, self._live = progress, counters_of(progress).view(LIVE)[0]
        self._scratch = np.zeros(1, SCRATCH)[0]
        self._scratch["all_cells"] = (1 << len(state.cells)) - 1
        self._scratch["cuts"] = algorithm != "minimax"
        self._scratch["has_line"][: 1 << len(state.cells)] = _line_table(state.size, state.in_a_row)
        self._scratch["mirrored"] = _mirrored(state.size)
        self._scratch["unnoted"] = 0 if watcher_of(progress) else TICK_STATES
        self._scratch["ticked_at"] = MOST_CELLS
        count_states(progress, 1)  # the root

    def score(self, state: State, cell: int, depth: int, floor: int = -WIN) -> int | None:
        """A move's score, exact if above `floor`; None if the search was stopped."""
        mover, waiter = _bitboard(state, state.turn), _bitboard(state, 1 - state.turn)
        score = -self._negamax(self._scratch, self._live, waiter, mover | 1 << cell, depth - 1, -WIN, -floor)
        count_states(self._progress, int(self._scratch["states"]))
        self._scratch["states"] = 0
        return None if self._scratch["stopped"] else score

    def states_by_depth(self, depth: int) -> dict[int, int]:
        visits = self._scratch["visits"][:depth][::-1].tolist()
        return {ply: states for ply, states in enumerate(visits, 1) if states}

    def current_line(self, state: State, depth: int) -> tuple[int, ...]:
        path = self._scratch["path"][self._scratch["ticked_at"] : depth][::-1].tolist()
        marked = [_bitboard(state, 0) | _bitboard(state, 1), *path]
        return tuple((before ^ after).bit_length() - 1 for before, after in pairwise(marked))


def _line(state: State, moves: tuple[int, ...], score: int, depth: int) -> Line[int]:
    free = state.cells.count(rules.EMPTY)
    if score == 0:
        return Line(moves=moves, score=0, verdict="draw" if depth >= free else None)
    plies = WIN - abs(score) - (len(state.cells) - free)
    verdict: Verdict = "win" if score > 0 else "loss"
    return Line(moves=moves, score=WIN - plies if score > 0 else plies - WIN, verdict=verdict, plies=plies)


def _expected_play(state: State, cell: int, score: int, depth: int) -> tuple[int, ...]:
    """A best move and the play that keeps its score, found by the fastest kernel and not counted."""
    scorer = _Scorer(state, "transposition", Progress())
    moves = [cell]
    while replies := rules.moves(state := rules.play(state, moves[-1])) if len(moves) < depth else []:
        score, left = -score, depth - len(moves)
        moves.append(next(reply for reply in replies if scorer.score(state, reply, left, score - 1) == score))
    return tuple(moves)


def _best_so_far(state: State, cells: Sequence[int], scored: list[tuple[int, int]]) -> int:
    """For a stopped search: the best move at two plies, with ties broken by the scores found so far."""
    scorer = _Scorer(state, "transposition", Progress())
    scores = {cell: score for score, cell in scored}
    scores |= {cell: 0 for cell in cells if cell not in scores}
    return max(scores, key=lambda cell: (scorer.score(state, cell, 2), scores[cell]))


def search(state: State, algorithm: str, limits: Limits, progress: Progress, options: Options) -> Result[int]:
    scorer = _Scorer(state, algorithm, progress)
    if outcome := rules.outcome(state):
        return final_result(outcome.winner, WIN)
    # The first of equal moves is kept, so shuffling them makes the choice among them fair.
    cells = shuffled_by(options["seed"], rules.moves(state))
    depth = min(limits.depth or len(cells), len(cells))
    report(progress, depth=depth)
    scored: list[tuple[int, int]] = []

    def values() -> list[Line[int]]:
        return [_line(state, (cell,), score, depth) for score, cell in scored[: options["lines"]]]

    def snapshot() -> SearchSnapshot:
        line, by_depth = scorer.current_line(state, depth), scorer.states_by_depth(depth)
        return SearchSnapshot(line=line, values=tuple(values()), states_by_depth=by_depth)

    with showing(progress, snapshot):
        for cell in cells:
            floor = scored[options["lines"] - 1][0] if len(scored) >= options["lines"] else -WIN
            score = scorer.score(state, cell, depth, floor)
            if score is None:
                best = _best_so_far(state, cells, scored)
                return Result(status="stopped", moves=(best,), depth=depth, stopped_by=progress.stopped_by)
            scored = sorted([*scored, (score, cell)], key=lambda pair: -pair[0])
            report(progress, moves=[scored[0][1]])

    lines = values()
    score, cell = scored[0]
    lines[0] = _line(state, _expected_play(state, cell, score, depth), score, depth)
    return result_of(lines, depth)
