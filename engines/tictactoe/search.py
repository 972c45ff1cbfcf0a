"""Runs the kernels from the root, where moves are compared, shuffled and turned into lines."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engines.core import Limits, Line, Progress, Result
from engines.core.counters import counters_of
from engines.core.options import Options
from engines.core.progress import TICK_STATES, report
from engines.core.search import Verdict
from engines.core.seeded_random import SeededRandom
from engines.core.watching import SearchSnapshot, count_states, showing, watcher_of
from engines.tictactoe import kernels, rules
from engines.tictactoe.kernels import WIN
from engines.tictactoe.rules import State


@cache
def _has_line(size: int, in_a_row: int) -> NDArray[np.bool_]:
    sides = np.arange(1 << size * size)
    masks = [sum(1 << cell for cell in line) for line in rules.lines(size, in_a_row)]
    return np.asarray(np.any([sides & mask == mask for mask in masks], axis=0))


@cache
def _mirrored(size: int) -> NDArray[np.int64]:
    grid = np.arange(size * size).reshape(size, size)
    images = np.zeros((kernels.SYMMETRIES, kernels.MOST_CELLS), dtype=np.int64)
    images[:, : size * size] = [
        1 << np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)
    ]
    bits_of_byte = np.arange(256) >> np.arange(8)[:, None] & 1
    return np.asarray(images.reshape(kernels.SYMMETRIES, 2, 8) @ bits_of_byte)


def _bitboard(state: State, side: int) -> int:
    return sum(1 << cell for cell, mark in enumerate(state.cells) if mark == rules.MARKS[side])


class _Scorer:
    """Scores moves with one algorithm's kernel."""

    def __init__(self, state: State, algorithm: str, progress: Progress) -> None:
        self._negamax = kernels.negamax_with_table if algorithm == "transposition" else kernels.negamax
        self._progress, self._live = progress, counters_of(progress).view(kernels.LIVE)[0]
        self._search = np.zeros(1, kernels.SEARCH)[0]
        self._search["all_cells"] = (1 << len(state.cells)) - 1
        self._search["cuts"] = algorithm != "minimax"
        self._search["has_line"][: 1 << len(state.cells)] = _has_line(state.size, state.in_a_row)
        self._search["mirrored"] = _mirrored(state.size)
        self._search["unnoted"] = 0 if watcher_of(progress) else TICK_STATES
        self._search["ticked_at"] = kernels.MOST_CELLS
        count_states(progress, 1)  # the root

    def score(self, state: State, cell: int, depth: int, floor: int = -WIN) -> int | None:
        """A move's score, exact if above `floor`; None if the search was stopped."""
        mover, waiter = _bitboard(state, state.turn), _bitboard(state, 1 - state.turn)
        score = -self._negamax(self._search, self._live, waiter, mover | 1 << cell, depth - 1, -WIN, -floor)
        count_states(self._progress, int(self._search["states"]))
        self._search["states"] = 0
        return None if self._search["stopped"] else score

    def line_under_study(self, state: State, depth: int) -> tuple[int, ...]:
        path = self._search["path"][self._search["ticked_at"] : depth][::-1].tolist()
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
    """A best move and the play that keeps its score, found off the count with the fastest kernel."""
    scorer = _Scorer(state, "transposition", Progress())
    moves = [cell]
    while replies := rules.moves(state := rules.play(state, moves[-1])) if len(moves) < depth else []:
        score, left = -score, depth - len(moves)
        moves.append(next(reply for reply in replies if scorer.score(state, reply, left, score - 1) == score))
    return tuple(moves)


def _best_so_far(state: State, cells: Sequence[int], scored: list[tuple[int, int]]) -> int:
    """Of the moves that are best at two plies, the best by the full scores that there are."""
    scorer = _Scorer(state, "transposition", Progress())
    scores = {cell: score for score, cell in scored}
    scores |= {cell: 0 for cell in cells if cell not in scores}
    return max(scores, key=lambda cell: (scorer.score(state, cell, 2), scores[cell]))


def search(state: State, algorithm: str, limits: Limits, progress: Progress, options: Options) -> Result[int]:
    scorer = _Scorer(state, algorithm, progress)
    if outcome := rules.outcome(state):
        if outcome.winner is None:
            return Result(status="solved", score=0, verdict="draw")
        return Result(status="solved", score=-WIN, verdict="loss", plies=0)

    # The first of equal moves is kept, so shuffling them makes the choice among them fair.
    cells = (
        rules.moves(state)
        if options["seed"] is None
        else SeededRandom(options["seed"]).shuffled(rules.moves(state))
    )
    depth = min(limits.depth or len(cells), len(cells))
    report(progress, depth=depth)
    scored: list[tuple[int, int]] = []

    def values() -> list[Line[int]]:
        return [_line(state, (cell,), score, depth) for score, cell in scored[: options["lines"]]]

    with showing(
        progress, lambda: SearchSnapshot(line=scorer.line_under_study(state, depth), values=(*values(),))
    ):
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
    lines[0] = first = _line(state, _expected_play(state, cell, score, depth), score, depth)
    return Result(
        status="solved",
        moves=first.moves,
        depth=depth,
        score=first.score,
        verdict=first.verdict,
        plies=first.plies,
        lines=tuple(lines),
    )
