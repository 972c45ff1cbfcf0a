import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from engines.core import Limits, Progress
from engines.core.files import asset
from tests.engines.ricochet.boards import GAME, breadth_first, drawn, finishes, played, random_position

ALGORITHMS = list(GAME.algorithms)
STORING = [name for name in ALGORITHMS if name != "dfs"]
SIX_MOVES = "1607+41+EB7DFF18+E3"
HARDEST = "7650+42+E2302B12+C9"  # 25 moves


def test_every_algorithm_agrees_with_breadth_first_search_over_the_rules():
    kinds = Counter()
    for seed in range(150):
        state = random_position(seed)
        verdict, length = breadth_first(state, most_states=200)
        length = min(length, 20) if verdict == "longer" else length  # a track can go round for ever
        for algorithm in ALGORITHMS:
            if verdict == "unsolvable" and algorithm == "dfs":
                continue  # it would walk every path
            limits = Limits(depth=length) if verdict == "longer" else Limits()
            result = GAME.search(state, algorithm, limits=limits)
            if verdict == "solved":
                assert (len(result.moves), result.optimal) == (length, True), (seed, algorithm)
                assert finishes(state, result.moves), (seed, algorithm)
            elif verdict == "longer":
                assert result.status == "unsolvable" or result.lower_bound > length, (seed, algorithm)
            else:
                assert result.status == "unsolvable", (seed, algorithm)
        kinds[verdict] += 1
        if verdict == "solved" and length:
            kinds["on the target"] += state.target.cell in state.cells
            kinds["vortex"] += state.target.colour == "any"
            kinds["five robots"] += len(state.cells) == 5
            kinds["no rule"] += not state.ricochet_rule
            kinds["mid-play"] += state.last is not None
    assert min(kinds.values()) >= 5, kinds


def test_the_default_agrees_with_the_breadth_first_kernel_on_longer_solutions():
    for seed in range(1000, 1600):
        state = random_position(seed)
        found, plain = (GAME.search(state, name, limits=Limits(depth=9)) for name in (None, "wall-stops"))
        assert (found.optimal, len(found.moves)) == (plain.optimal, len(plain.moves)), seed
        assert not found.optimal or finishes(state, found.moves), seed


@pytest.mark.parametrize(
    ("position", "length"),
    [
        ("7560+42+D5E8C679+C6", 8),  # starts on the target
        ("C6F1+40+312BA92D+31", 7),
        ("85AF+41+6413D4E3+13", 9),
        ("52BC+51+0B613725D7+61", 6),
        ("5ECB+42+73C95083+36", 15),
        ("4FA1+51+60F261A15F+3C", 15),
        ("4F6D+43+1600104C+A8", 18),
    ],
)
def test_known_lengths(position, length):
    state = GAME.parse(position)
    result = GAME.search(state)
    assert (result.status, len(result.moves), result.lower_bound) == ("solved", length, length)
    assert finishes(state, result.moves)


def test_node_count_signature():
    """A change here means that a search visits other states. Update it only on purpose."""
    counts = {name: GAME.search(GAME.parse(SIX_MOVES), name).states for name in ALGORITHMS}
    assert counts == {
        "pair-bound": 18,
        "dfs": 415758,
        "bfs": 19854,
        "goal-first": 11047,
        "early-goal": 4337,
        "wall-stops": 4337,
        "sorted-helpers": 4331,
        "astar": 449,
    }
    assert GAME.search(GAME.parse("5ECB+42+73C95083+36")).states == 19049


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_depth_is_the_longest_solution_tried(algorithm):
    state = GAME.parse(SIX_MOVES)
    short = GAME.search(state, algorithm, limits=Limits(depth=5))
    assert (short.status, short.stopped_by, short.lower_bound) == ("stopped", "depth", 6)
    assert (short.moves, short.optimal, short.depth) == ((), False, 5)
    assert len(GAME.search(state, algorithm, limits=Limits(depth=6)).moves) == 6


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_finished_position_needs_no_moves(algorithm):
    result = GAME.search(GAME.parse("7560+42+D5E8C679+C6", ricochet_rule=False), algorithm)
    assert (result.status, result.moves, result.optimal, result.states) == ("solved", (), True, 1)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_robot_that_can_never_turn_is_proven_unsolvable(algorithm):
    corridor = """
        R_ ._ ._ ._
        .  .  .  .
        .  .  .  .
        .  .  .  .
    """
    assert GAME.search(drawn(corridor, target=(3, 0)), algorithm).status == "unsolvable"


def test_a_walled_in_target_is_unsolvable_at_once():
    board = {
        "size": 16,
        "walls_east": [[4, 5], [5, 5]],
        "walls_south": [[5, 4], [5, 5]],
        "robots": {"red": [0, 0], "green": [3, 9], "blue": [9, 2], "yellow": [12, 12]},
        "target": {"at": [5, 5], "robot": "red"},
    }
    result = GAME.search(GAME.parse(json.dumps(board)))
    assert (result.status, result.states) == ("unsolvable", 1)


def test_a_search_from_mid_play_does_not_begin_with_a_reversal():
    state = played(GAME.parse(SIX_MOVES), "green left")
    for move in GAME.moves(state):
        after = GAME.play(state, move)
        assert finishes(after, GAME.search(after).moves)


@pytest.mark.parametrize("algorithm", STORING)
def test_a_search_stops_at_its_memory_limit(algorithm):
    result = GAME.search(GAME.parse(HARDEST), algorithm, limits=Limits(memory=2))
    assert (result.status, result.stopped_by) == ("stopped", "memory")
    assert 2**21 / 48 < result.states < 2**21 / 20
    assert 5 < result.lower_bound < 25


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_search_stopped_at_any_point_claims_no_more_than_the_true_length(algorithm):
    state = GAME.parse("5ECB+42+73C95083+36" if algorithm == "pair-bound" else SIX_MOVES)
    whole = GAME.search(state, algorithm)
    for states in (1, whole.states // 3, whole.states * 9 // 10):
        result = GAME.search(state, algorithm, limits=Limits(states=states))
        assert result.optimal or result.stopped_by == "states"
        assert 1 <= result.lower_bound <= len(whole.moves)
        assert result.states < states + 5000


@pytest.mark.parametrize("algorithm", ["pair-bound", "dfs", "bfs"])
def test_another_thread_sees_the_count_rise_and_stops_the_search(algorithm):
    progress = Progress()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(GAME.search, GAME.parse(HARDEST), algorithm, progress=progress)
        while progress.states < 10_000 and not search.done():
            time.sleep(0.001)
        progress.stop()
    assert (search.result().status, search.result().stopped_by) == ("stopped", "request")
    assert progress.depth > 0


def test_searches_on_several_threads_do_not_disturb_each_other():
    states = [GAME.deal(seed) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        together = [(result.moves, result.states) for result in pool.map(GAME.search, states)]
    assert together == [(result.moves, result.states) for result in map(GAME.search, states)]


def test_the_benchmark_covers_every_algorithm_with_readable_positions():
    cases = [json.loads(line) for line in asset("bench", "ricochet.jsonl").read_text().splitlines()]
    assert {case["algorithm"] for case in cases} == set(ALGORITHMS)
    assert all(GAME.moves(GAME.parse(case["position"])) for case in cases)
