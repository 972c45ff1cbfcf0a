"""What the default solver does for slow puzzles, tried on small ones against plain search."""

import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise, permutations

import pytest

from engines.core import Limits, Progress
from engines.core.seeded_random import SeededRandom
from engines.ricochet import rules
from engines.ricochet.board import COLOURS
from engines.ricochet.engine import solver
from engines.ricochet.engine.bounds import NO_WAY, PairTables
from engines.ricochet.engine.driver import set_up
from engines.ricochet.engine.sliding import unpack_cells
from engines.ricochet.engine.store import NEVER
from engines.ricochet.solutions import shortest_solutions
from tests.engines.ricochet.boards import GAME, drawn, finishes, random_barriers

FIFTEEN_MOVES = "5ECB+42+73C95083+36"


@pytest.fixture
def every_puzzle_is_slow(monkeypatch):
    monkeypatch.setattr(solver, "_NOT_EASY", 1)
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


def bound_of(state, has_approaches):
    """The bound of red's and the helpers' cells, read from the tables."""
    tables = PairTables(set_up(state)[0])
    if has_approaches:
        tables.add_approaches()
    with_goal, chains, approaches = (table.tolist() for table in tables.bounds.item())

    def bound(goal, *helpers):
        helpers += (255,) * (3 - len(helpers))
        least = min(
            min(with_goal[first][goal], chains[first][goal] + approaches[first][second] - 1)
            for first, second in permutations(helpers, 2)
        )
        return least if least < NO_WAY else NEVER

    return bound


@pytest.mark.parametrize("barriers", [0, 4])
def test_the_bound_is_0_at_the_finish_and_no_move_lowers_it_by_more_than_one(barriers):
    gains = Counter()
    for seed in range(24):
        state, rng = sparse_position(seed, 5 + seed % 4, 5 - seed % 5, barriers=barriers), SeededRandom(seed)
        state = replace(state, target=replace(state.target, colour="red"))
        without, full = bound_of(state, False), bound_of(state, True)
        free = sorted(set(state.board.cells) - {barrier.cell for barrier in state.board.barriers})
        for _ in range(100):
            state = replace(state, cells=tuple(rng.shuffled(free)[: len(state.cells)]))
            children = [rules.play(state, move).cells for move in rules.moves(state)]
            for bound in (without, full):
                assert (bound(*state.cells) == 0) == bool(rules.outcome(state))
                assert all(bound(*child) >= bound(*state.cells) - 1 for child in children), seed
            gains[full(*state.cells) - without(*state.cells)] += 1
    assert min(gains) == 0 and min(gains[1], gains[2]) > 30, gains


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


@pytest.mark.usefixtures("every_puzzle_is_slow")
def test_a_bound_of_over_200_moves_fits_its_byte():
    """One corridor zigzags through the whole board, two rows at a time."""
    band = [(x, y) for x in range(15) for y in ((0, 1) if x % 2 == 0 else (1, 0))]
    way = [(14 - x if top % 4 else x, top + y) for top in range(0, 16, 2) for x, y in band]
    doors = {frozenset(pair) for pair in pairwise(way)}
    board = {
        "size": 16,
        "walls_east": [(x, y) for x, y in way if {(x, y), (x + 1, y)} not in doors],
        "walls_south": [(x, y) for x, y in way if y < 15 and {(x, y), (x, y + 1)} not in doors],
        "robots": {"red": way[0], "green": (15, 0)},
        "target": {"at": way[-1], "robot": "red"},
    }
    state = GAME.parse(json.dumps(board))
    assert len(GAME.search(state).moves) == len(GAME.search(state, "bfs").moves) > 200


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
def test_pruned_slides_lose_no_state_within_the_limit(barriers, monkeypatch):
    monkeypatch.setattr(solver, "_NOT_EASY", 10**9)
    for seed in range(6):
        state = sparse_position(seed, size=6, robots=3 + seed % 2, barriers=barriers)
        state = replace(state, target=replace(state.target, colour="red"))
        if not (limit := len(GAME.search(state).moves)):
            continue
        bound, queue = bound_of(state, False), [(state, 0)]
        depths = {key_of(state, state.cells): 0}
        for parent, depth in queue:
            for child in (rules.play(parent, move) for move in rules.moves(parent)):
                key = key_of(state, child.cells)
                if key not in depths and depth + 1 + bound(*child.cells) <= limit:
                    depths[key] = depth + 1
                    queue.append((child, depth + 1))
        assert stored_states(state, threads=1) == sorted(depths.items()), seed


@pytest.mark.usefixtures("every_puzzle_is_slow")
def test_threads_store_each_state_once_and_at_the_same_depth():
    state = GAME.parse(FIFTEEN_MOVES)
    alone = stored_states(state, threads=1)
    assert len(alone) > 20_000 and all(stored_states(state, threads) == alone for threads in (2, 5))


@pytest.mark.usefixtures("every_puzzle_is_slow")
def test_the_approaches_save_states_and_lose_no_shortest_solution(monkeypatch):
    monkeypatch.setattr(solver, "_NOT_EASY", 10**9)
    without = shortest_solutions(GAME.parse(FIFTEEN_MOVES))
    monkeypatch.setattr(solver, "_NOT_EASY", 1)
    full = shortest_solutions(GAME.parse(FIFTEEN_MOVES), limits=Limits(threads=2))
    assert full.lines == without.lines and full.states < 0.7 * without.states


def test_a_symmetric_board_stores_one_of_each_pair_of_mirror_images(monkeypatch):
    state = drawn("R . . . . G\n" + ". . . . . .\n" * 4 + "B . . . . Y", target=(2, 2))
    folded = GAME.search(state)
    monkeypatch.setattr(solver, "_is_symmetric", lambda state: False)
    whole = GAME.search(state)
    assert len(folded.moves) == len(whole.moves) and folded.states < 0.8 * whole.states


@pytest.mark.parametrize(
    ("limits", "cause"),
    [({"memory": 12}, "memory"), ({"states": 300_000}, "states"), ({"depth": 22}, "depth")],
)
def test_threads_keep_to_the_limits(limits, cause):
    result = GAME.search(GAME.parse("7650+42+E2302B12+C9"), limits=Limits(threads=2, **limits))
    assert (result.status, result.stopped_by) == ("stopped", cause)
    assert 15 < result.lower_bound < 25 and 100_000 < result.states < 12 * 2**20 / 16
