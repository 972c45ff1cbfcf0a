"""What the default solver does for slow puzzles, tried on small ones against plain search."""

import json
from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from engines.core import Limits, Progress
from engines.core.seeded_random import SeededRandom
from engines.ricochet import rules
from engines.ricochet.board import COLOURS
from engines.ricochet.engine import solver
from engines.ricochet.engine.bounds import pair_tables, trio_bounds
from engines.ricochet.engine.driver import set_up
from engines.ricochet.engine.sliding import unpack_cells
from engines.ricochet.engine.store import NEVER
from engines.ricochet.solutions import shortest_solutions
from tests.engines.ricochet.boards import GAME, drawn, finishes, random_barriers

FIFTEEN_MOVES = "5ECB+42+73C95083+36"


@pytest.fixture
def every_puzzle_is_slow(monkeypatch):
    monkeypatch.setattr(solver, "_MAYBE_SLOW", 1)
    monkeypatch.setattr(solver, "_SLOW", 1)


def sparse_position(seed, size, robots, is_symmetric=False, barriers=0):
    """With few walls and the target off the edge, helpers are needed."""
    rng = SeededRandom(seed)
    cells = [(x, y) for x in range(size) for y in range(size)]
    east, south = (rng.shuffled(cells)[: rng.below(size)] for _ in range(2))
    x, y = (1 + rng.below(size - 2) for _ in range(2))
    board = {
        "size": size,
        "walls_east": east,
        "walls_south": [at[::-1] for at in east] if is_symmetric else south,
        "robots": dict(zip(COLOURS[:robots], rng.shuffled(cells), strict=False)),
        "target": {"at": (x, x if is_symmetric else y), "robot": "red" if rng.below(5) else "any"},
    }
    board["barriers"] = random_barriers(board, rng, barriers)
    return GAME.parse(json.dumps(board), ricochet_rule=False)


def bounds_of(state):
    """The pair bound and the trio bound of red's and the helpers' cells, read from the tables."""
    puzzle, _ = set_up(state)
    tables = pair_tables(puzzle)
    rows = trio_bounds(puzzle, tables).view(np.uint64).reshape(256, 256, 8)

    def trio(goal, first, second):
        bits = int(rows[goal, first, second // 32]) >> 2 * (second % 32) & 3
        return min(tables.bounds[goal, first] + 2 - bits.bit_count(), NEVER)

    return lambda goal, *helpers: (
        min(tables.bounds[goal, first] for first in helpers),
        min(trio(goal, *two) for two in permutations(helpers, 2)),
    )


@pytest.mark.parametrize("barriers", [0, 4])
def test_both_bounds_are_0_at_the_finish_and_no_move_lowers_one_by_more_than_one(barriers):
    gains = Counter()
    for seed in range(12):
        state, rng = (
            sparse_position(seed, 5 + seed % 4, robots=4 + seed % 2, barriers=barriers),
            SeededRandom(seed),
        )
        state = replace(state, target=replace(state.target, colour="red"))
        bounds = bounds_of(state)
        for _ in range(60):
            state = replace(state, cells=tuple(rng.shuffled(state.board.cells)[: len(state.cells)]))
            pair, trio = bounds(*state.cells)
            assert (pair == 0) == (trio == 0) == bool(rules.outcome(state))
            for move in rules.moves(state):
                next_pair, next_trio = bounds(*rules.play(state, move).cells)
                assert next_pair >= min(pair, NEVER) - 1 and next_trio >= trio - 1, (seed, move)
            gains[trio - pair] += 1
    assert set(gains) == {0, 1, 2} and min(gains.values()) > 30, gains


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("is_symmetric", "barriers"), [(False, 0), (True, 0), (False, 3), (True, 3)])
@pytest.mark.usefixtures("every_puzzle_is_slow")
def test_lengths_are_those_of_breadth_first_search(threads, is_symmetric, barriers):
    lengths = []
    for seed in range(20):
        state = sparse_position(seed, 6 + seed % 3, 5 - seed % 3, is_symmetric, barriers)
        found, plain = (
            GAME.search(state, limits=Limits(threads=threads)),
            GAME.search(state, "sorted-helpers"),
        )
        assert (found.status, len(found.moves)) == (plain.status, len(plain.moves)), seed
        assert found.status == "unsolvable" or finishes(state, found.moves)
        lengths.append(len(found.moves))
    assert max(lengths) >= 12


def key_of(state, cells):
    goal, *helpers = cells
    return goal, *(helpers if state.board.barriers else sorted(helpers))


def stored_states(state, threads):
    store = solver.explore(state, Limits(threads=threads), Progress(), finishes_pass=True).store
    cells = (unpack_cells(robots, len(state.cells)) for robots in store.filled["robots"].tolist())
    return sorted(
        (key_of(state, robots), depth)
        for robots, depth in zip(cells, store.filled["depth"].tolist(), strict=True)
    )


@pytest.mark.parametrize("barriers", [0, 3])
def test_pruned_slides_lose_no_state_within_the_limit(barriers):
    for seed in range(6):
        state = sparse_position(seed, size=6, robots=3 + seed % 2, barriers=barriers)
        state = replace(state, target=replace(state.target, colour="red"))
        if not (limit := len(GAME.search(state).moves)):
            continue
        bounds, queue = bounds_of(state), [(state, 0)]
        depths = {key_of(state, state.cells): 0}
        for parent, depth in queue:
            for child in (rules.play(parent, move) for move in rules.moves(parent)):
                key = key_of(state, child.cells)
                if key not in depths and depth + 1 + bounds(*child.cells)[0] <= limit:
                    depths[key] = depth + 1
                    queue.append((child, depth + 1))
        assert stored_states(state, threads=1) == sorted(depths.items()), seed


@pytest.mark.usefixtures("every_puzzle_is_slow")
def test_threads_store_each_state_once_and_at_the_same_depth():
    state = GAME.parse(FIFTEEN_MOVES)
    alone = stored_states(state, threads=1)
    assert len(alone) > 20_000 and all(stored_states(state, threads) == alone for threads in (2, 5))


def test_the_trio_bound_saves_states_and_loses_no_shortest_solution(monkeypatch):
    monkeypatch.setattr(solver, "_SLOW", 10**9)
    by_pairs = shortest_solutions(GAME.parse(FIFTEEN_MOVES))
    monkeypatch.setattr(solver, "_SLOW", 1)
    by_trios = shortest_solutions(GAME.parse(FIFTEEN_MOVES), limits=Limits(threads=2))
    assert by_trios.lines == by_pairs.lines and by_trios.states < by_pairs.states / 2


def test_a_symmetric_board_stores_one_of_each_pair_of_mirror_images(monkeypatch):
    state = drawn("R . . . . G\n" + ". . . . . .\n" * 4 + "B . . . . Y", target=(2, 2))
    folded = GAME.search(state)
    monkeypatch.setattr(solver, "_is_symmetric", lambda state: False)
    whole = GAME.search(state)
    assert len(folded.moves) == len(whole.moves) and folded.states < 0.8 * whole.states


@pytest.mark.parametrize(
    ("limits", "cause"),
    [({"memory": 12}, "memory"), ({"states": 300_000}, "states"), ({"depth": 20}, "depth")],
)
def test_threads_keep_to_the_limits(limits, cause):
    result = GAME.search(GAME.parse("7650+42+E2302B12+C9"), limits=Limits(threads=2, **limits))
    assert (result.status, result.stopped_by) == ("stopped", cause)
    assert 15 < result.lower_bound < 25 and 100_000 < result.states < 12 * 2**20 / 16
