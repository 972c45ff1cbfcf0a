from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from engines.core import Limits, Progress
from engines.core.seeded_random import SeededRandom
from tests.engines.colorwalk.plain import GAME, after, drawn, fewest_moves, finishes, random_board

# The shortest solutions of the series' first boards, on which ColorFill agrees.
SERIES_OPTIMA = [29, 30, 30, 30, 26, 26, 29, 26, 30, 29, 28, 28]
HUGE = GAME.deal(1, columns=100, rows=100, colours=6)


@pytest.mark.parametrize("start", ["corner", "centre", None], ids=["corner", "centre", "any blank cell"])
@pytest.mark.parametrize("opening", [0, 2], ids=["start", "mid-game"])
def test_astar_agrees_with_brute_force_on_every_shape(start, opening):
    rng = SeededRandom(opening + len(start or ""))
    for columns, rows in [*product(range(2, 8), repeat=2), (2, 25), (25, 2)]:
        state = random_board(rng, columns, rows, start)
        for _ in range(opening):
            state = state if GAME.outcome(state) else GAME.play(state, rng.choice(GAME.moves(state)))
        result, fewest = GAME.search(state), fewest_moves(state)
        assert finishes(state, result.moves), GAME.format(state)
        assert (len(result.moves), result.optimal, result.lower_bound) == (fewest, True, fewest)
        narrow = GAME.search(state, "beam", width=1)
        assert narrow.lower_bound <= fewest <= len(narrow.moves), GAME.format(state)


def test_astar_proves_the_known_optima_of_the_series():
    for number, optimum in enumerate(SERIES_OPTIMA, 1):
        state = GAME.deal(series=number)
        result = GAME.search(state)
        assert finishes(state, result.moves)
        assert (len(result.moves), result.optimal, result.stopped_by) == (optimum, True, None)


@pytest.mark.parametrize("width", [1, 7, 101, 102, 103, 600])
def test_a_beam_of_any_width_claims_no_more_than_is_true(width):
    for number, optimum in enumerate(SERIES_OPTIMA, 1):
        state = GAME.deal(series=number)
        result = GAME.search(state, "beam", width=width)
        assert finishes(state, result.moves)
        assert result.lower_bound <= optimum <= len(result.moves)
        assert result.optimal == (result.lower_bound == len(result.moves))
        assert result.stopped_by is None


def test_the_signature_of_the_searches():
    """A change in these counts means that the search itself has changed."""
    boards = [GAME.deal(series=number) for number in range(1, 6)]
    signature = {
        "astar": 97050,
        "beam": 74323,
        "lookahead": 40970,
        "bfs": 223069,
        "dfs": 55841,
        "dijkstra": 575682,
    }
    assert {name: sum(GAME.search(board, name).states for board in boards) for name in signature} == signature


@pytest.mark.parametrize("algorithm", ["astar", "beam"])
def test_depth_does_not_limit_the_solvers(algorithm):
    state = GAME.deal(series=1)
    assert len(GAME.search(state, algorithm, limits=Limits(depth=1)).moves) == SERIES_OPTIMA[0]


def test_astar_at_its_limit_of_states_returns_the_best_known_and_a_true_bound():
    state = GAME.deal(series=1)
    for states in range(1, GAME.search(state).states - 1000, 1000):
        result = GAME.search(state, limits=Limits(states=states))
        assert (result.status, result.optimal, result.stopped_by) == ("solved", False, "states")
        assert finishes(state, result.moves)
        assert result.lower_bound <= SERIES_OPTIMA[0] <= len(result.moves)
        assert states <= result.states <= states + 512


@pytest.mark.parametrize("algorithm", ["astar", "beam"])
def test_a_solver_at_its_memory_limit_says_so(algorithm):
    result = GAME.search(HUGE, algorithm, limits=Limits(memory=1))
    assert (result.optimal, result.stopped_by) == (False, "memory")
    assert finishes(HUGE, result.moves)
    assert result.lower_bound < len(result.moves) < len(GAME.search(HUGE, "greedy").moves)


def test_astar_publishes_a_solution_and_its_bound_while_it_runs():
    progress = Progress()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(GAME.search, HUGE, progress=progress, limits=Limits(time=60))
        while not progress.moves and not search.done():
            pass
        par, bound, was_running = progress.moves, progress.depth, not search.done()
        progress.stop()
    assert was_running
    assert finishes(HUGE, par)
    assert 0 < bound <= search.result().lower_bound < len(search.result().moves) <= len(par)
    assert search.result().stopped_by == "request"


def test_there_is_no_limit_on_the_number_of_regions():
    chequered = drawn(*["12" * 50, "21" * 50] * 50)
    result = GAME.search(chequered)
    assert (len(result.moves), result.optimal) == (198, True)


def test_a_solution_may_be_thousands_of_moves_long():
    """A corridor of two colours winds between walls that are all one region of a third, picked last."""
    rows = []
    for row in range(0, 100, 2):
        gap = 98 if row % 4 == 0 else 1
        rows += ["3" + "12" * 49 + "3", "3" * gap + "21"[gap % 2 == 0] + "3" * (99 - gap)]
    state = drawn("." + rows[0][1:], *rows[1:])
    result = GAME.search(state, "deep-path")
    assert len(result.moves) > 1024
    assert finishes(state, result.moves)


def test_the_rest_of_a_shortest_solution_is_shortest():
    state = GAME.deal(series=3)
    moves = GAME.search(state).moves
    for made in range(len(moves) + 1):
        assert len(GAME.search(after(state, moves[:made])).moves) == len(moves) - made


def test_searches_on_several_threads_do_not_disturb_one_another():
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(GAME.search, [GAME.deal(series=n + 1) for n in range(len(SERIES_OPTIMA))])
    assert [len(result.moves) for result in results] == SERIES_OPTIMA
