"""The steps of a sweep, and their sharing between threads, against slow and obvious ways."""

import os
import threading
import time
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from engines.colorwalk import dominance, layers, search, sweeps
from engines.colorwalk.graph import graph_of
from engines.colorwalk.lanes import DROPPED
from engines.colorwalk.layers import BOUND_SHIFT
from engines.colorwalk.steps import STEP_WORDS
from engines.core import Limits, Progress
from engines.core.counters import counters_of
from engines.core.intrinsics import aligned
from engines.core.seeded_random import SeededRandom
from engines.core.watching import Watcher
from engines.core.workers import map_on_threads
from tests.engines.colorwalk.plain import GAME, fewest_moves, finishes, random_board

WIDE = GAME.deal(1, columns=22, rows=22, colours=6)  # its layers have thousands of states


@pytest.fixture
def shared(monkeypatch):
    """The threads that have swept, on a machine of four cores."""
    threads, go_on = set(), sweeps.go_on

    def noting_the_thread(*arguments):
        threads.add(threading.get_ident())
        return go_on(*arguments)

    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    monkeypatch.setattr(sweeps, "go_on", noting_the_thread)
    return threads


class RegionGame:
    """The game on the graph, in Python's integers. A state's bits are those of `layers`."""

    def __init__(self, state):
        self.graph = graph = graph_of(state)
        self.regions, self.colours = int(graph["regions"]), range(1, state.colours + 1)
        self.start = int(search._first_layer(graph)[0, 0])
        edges = [graph["target"][slice(*graph["first_edge"][at : at + 2])] for at in range(self.regions)]
        self._beside = [sum(1 << target for target in targets.tolist()) for targets in edges]

    def play(self, reached, colour):
        own = [region for region in range(self.regions) if self.graph["colour"][region] == colour]
        played = reached | all(reached >> region & 1 for region in own) << self.regions + colour - 1
        for region in own:
            played |= self._beside[region] * (reached >> region & 1)
        return played

    def shortest_lines(self, reached):
        lines = {reached: {()}}
        solved = (1 << self.regions + len(self.colours)) - 1
        while solved not in lines:
            following = {}
            for state, ways in lines.items():
                for colour in self.colours:
                    if (played := self.play(state, colour)) != state:
                        following.setdefault(played, set()).update((*way, colour) for way in ways)
            lines = following
        return lines[solved]

    def children(self, reached):
        """By the kernel: each colour, its child and that child's bound."""
        children, (ratings, places) = np.empty((9, 1), np.int64), np.empty((2, len(self.colours)), np.int64)
        step, work = np.zeros(STEP_WORDS, np.int64), aligned((1,), layers.WORKSPACE)[0]
        parents = np.array([[reached]])
        layers.expand(counters_of(Progress()), step, self.graph, parents, 99, children, ratings, places, work)
        return [
            (at + 1, int(children[at, 0]), ratings[at] >> BOUND_SHIFT) for at in places[places != DROPPED]
        ]


def test_a_filled_pocket_changes_no_shortest_solution_and_no_bound_is_too_high():
    rng, filled = SeededRandom(1), 0
    for _ in range(30):
        board = GAME.deal(
            rng.below(10**9), columns=6, rows=5, colours=4, start=rng.choice(["corner", "centre"])
        )
        game = RegionGame(board)
        reached = game.start
        while children := game.children(reached):
            for colour, child, bound in children:
                played = game.play(reached, colour)
                lines = game.shortest_lines(played)
                assert bound <= len(min(lines))
                if child != played:
                    filled += 1
                    assert game.shortest_lines(child) == lines, GAME.format(board)
            reached = rng.choice(children)[1]
    assert filled > 5


def random_layer(seed, count, words):
    """Like real states, these are unions of a few out of some patches, so many contain or equal others."""
    random = np.random.default_rng(seed)
    patches = np.bitwise_and.reduce(random.integers(-(2**63), 2**63, (5, 16, words)))
    return np.bitwise_or.reduce(patches[random.integers(16, size=(6, count))])


def undominated(states, threads):
    places, steps = np.arange(len(states)), np.zeros((dominance.STEPS, STEP_WORDS), np.int64)
    arguments = counters_of(Progress()), steps, states, places, *dominance.room_for(*states.shape)
    workspaces = [aligned((1,), dominance.WORKSPACE)[0] for _ in range(threads)]
    assert all(map_on_threads(lambda work: dominance.drop_dominated(*arguments, work), workspaces, threads))
    return places[places != DROPPED]


@pytest.mark.parametrize(("count", "words"), [(2, 1), (511, 2), (512, 1), (513, 3), (1025, 2), (4000, 5)])
def test_dominance_keeps_one_of_each_state_that_no_other_contains(count, words):
    states = random_layer(count, count, words)
    distinct = np.unique(states, axis=0)
    greatest = [state.tolist() for state in distinct if (state & ~distinct == 0).all(axis=1).sum() == 1]
    kept = undominated(states, threads=1)
    assert sorted(states[kept].tolist()) == sorted(greatest)
    assert undominated(states, threads=3).tolist() == kept.tolist()


def test_dominance_keeps_one_of_thousands_of_equal_states():
    assert len(undominated(np.full((3000, 2), 5), threads=2)) == 1


@pytest.mark.parametrize("room", [1, 2, 40, 79, 80, 100])
def test_the_best_are_kept_in_their_order(room):
    random = np.random.default_rng(room)
    ratings = random.integers(3, size=100) << BOUND_SHIFT | random.integers(5, size=100)
    ranked = sorted(set(range(100)) - set(range(0, 100, 5)), key=lambda place: (ratings[place], place))
    places = np.array([place if place in ranked else DROPPED for place in range(100)])
    count, cut = sweeps.keep_best(counters_of(Progress()), places, ratings, room, np.empty(100, np.int64))
    assert places[:count].tolist() == sorted(ranked[:room])
    assert cut == (ratings[ranked[room]] if room < len(ranked) else sweeps.NO_RATING)


def test_a_threaded_search_agrees_with_brute_force(shared, monkeypatch):
    monkeypatch.setattr(search, "_CHILDREN_A_THREAD", 1)  # else such small layers get one
    rng = SeededRandom(5)
    for _ in range(20):
        state = random_board(rng, 7, 6)
        result = GAME.search(state, limits=Limits(threads=2))
        assert finishes(state, result.moves)
        assert (len(result.moves), result.optimal) == (fewest_moves(state), True), GAME.format(state)
    assert len(shared) > 1


def test_a_thread_that_comes_late_passes_through_what_it_missed(monkeypatch):
    def second_when_the_first_is_halfway(counters, graph, sweep, made, work):
        is_second = not first.acquire(blocking=False)
        while is_second and sweep.status["made"][0] < 15:
            time.sleep(0)
        return go_on(counters, graph, sweep, made, work)

    alone, go_on, first = GAME.search(WIDE, "beam", width=500), sweeps.go_on, threading.Lock()
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(sweeps, "go_on", second_when_the_first_is_halfway)
    together = GAME.search(WIDE, "beam", width=500, limits=Limits(threads=2))
    assert replace(together, seconds=0) == replace(alone, seconds=0)


def test_a_long_sweep_goes_on_where_it_broke_off(shared):
    state = GAME.deal(2, columns=30, rows=30, colours=6)  # its proof returns to Python on the way
    result = GAME.search(state, limits=Limits(threads=2))
    assert (len(result.moves), result.optimal, finishes(state, result.moves)) == (41, True, True)


@pytest.mark.parametrize("options", [{}, {"algorithm": "beam", "width": 1500}])
def test_any_number_of_threads_gives_the_same_result(shared, options):
    alone, *others = (GAME.search(WIDE, limits=Limits(threads=threads), **options) for threads in (1, 2, 4))
    assert all(replace(other, seconds=0) == replace(alone, seconds=0) for other in others)
    assert len(shared) > 1


def test_a_threaded_search_that_is_stopped_claims_no_more_than_is_true(shared):
    whole = GAME.search(WIDE)
    for states in range(whole.states // 8, whole.states * 7 // 8, whole.states // 8):
        result = GAME.search(WIDE, limits=Limits(threads=3, states=states))
        assert (result.stopped_by, finishes(WIDE, result.moves)) == ("states", True)
        assert result.lower_bound <= len(whole.moves) <= len(result.moves)
        assert result.states <= states + 3 * 512


def test_a_stop_at_any_tick_proves_nothing_false(monkeypatch):
    def count_down(watcher, states):
        nonlocal ticks_left
        ticks_left -= 1
        if not ticks_left:
            progress.stop()
        return states

    monkeypatch.setattr(Watcher, "_on_tick", count_down)
    state, proofs = GAME.deal(series=16), set()  # its first sweep misses the optimum
    fewest = len(GAME.search(state).moves)
    for ticks in range(1, 3000, 23):
        ticks_left, progress = ticks, Progress()
        Watcher(progress)
        result = GAME.search(state, progress=progress)
        assert result.lower_bound <= fewest <= len(result.moves)
        assert finishes(state, result.moves)
        proofs.add(result.optimal)
    assert proofs == {False, True}


def test_a_watched_search_keeps_to_one_thread(shared):
    progress = Progress()
    Watcher(progress)
    assert GAME.search(WIDE, limits=Limits(threads=4), progress=progress).optimal
    assert len(shared) == 1


@pytest.mark.parametrize("megabytes", [8, 100])
def test_the_memory_limit_is_kept_on_any_number_of_threads(shared, megabytes):
    tracemalloc.start()
    try:
        GAME.search(WIDE, "beam", width=500_000, limits=Limits(memory=megabytes, threads=4))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert megabytes / 2 < peak / 2**20 < megabytes + 11  # the first thread's workspace comes on top
