from functools import reduce

import pytest

from engines.colorwalk import ColorWalk
from engines.core import Progress
from engines.ricochet import Ricochet
from engines.ricochet.board import ANY, Target
from engines.ricochet.puzzles import find_puzzle
from engines.ricochet.rules import new_state
from engines.tracing.colorwalk import FloodPuzzle
from engines.tracing.frontier import (
    A_STAR,
    BREADTH_FIRST,
    CHEAPEST_FIRST,
    DEPTH_FIRST,
    METHODS,
    small_position,
    trace_puzzle,
)
from engines.tracing.ricochet import RobotPuzzle
from engines.tracing.trace import Status

RICOCHET, COLORWALK = Ricochet(), ColorWalk()
KERNELS = {DEPTH_FIRST: "dfs", BREADTH_FIRST: "bfs", A_STAR: "astar"}
WALLED_IN = (
    '{"size": 4, "walls_east": [[0, 0]], "walls_south": [[0, 0]], "robots": {"red": [2, 2]},'
    ' "target": {"at": [0, 0], "robot": "red"}}'
)


def robot_positions():
    for seed in range(4):
        state = small_position(RICOCHET, RobotPuzzle, seed)
        yield state
        yield RICOCHET.play(state, RICOCHET.search(state).best)  # with a history
        yield new_state(state.board, state.robots, state.target, ricochet_rule=False)
        yield new_state(state.board, state.robots, Target(state.target.cell, ANY))
    yield from (find_puzzle(2, 2, seed=seed, ricochet_rule=bool(seed)).state for seed in range(3))
    yield RICOCHET.parse(WALLED_IN)


def test_a_trace_gives_the_ricochet_kernels_solution_and_count():
    for state in robot_positions():
        for method, kernel in KERNELS.items():
            trace, result = trace_puzzle(RobotPuzzle(RICOCHET, state), method), RICOCHET.search(state, kernel)
            assert trace.is_complete
            assert (trace.line, trace.states) == (list(map(str, result.moves)), result.states), method
            assert (trace.value is None) == (result.status == "unsolvable")


@pytest.mark.parametrize("method", KERNELS)
def test_a_color_walk_trace_is_as_short_as_the_exact_kernels_solution(method):
    for seed in range(8):
        state = small_position(COLORWALK, FloodPuzzle, seed)
        trace = trace_puzzle(FloodPuzzle(COLORWALK, state), method)
        assert trace.value == len(COLORWALK.search(state, "astar").moves)
        assert COLORWALK.outcome(reduce(COLORWALK.play, map(int, trace.line), state))


@pytest.mark.parametrize(("game", "kind"), [(RICOCHET, RobotPuzzle), (COLORWALK, FloodPuzzle)])
def test_no_other_method_finds_a_cheaper_solution_than_cheapest_first(game, kind):
    def cost_of(method):
        path = trace_puzzle(puzzle, method).steps[-1].node.path
        moves = [game.parse_move(node.parent.state, node.label) for node in path[1:]]
        return sum(map(puzzle.cost, (node.state for node in path), moves, (node.state for node in path[1:])))

    savings = []
    for seed in range(4):
        puzzle = kind(game, small_position(game, kind, seed))
        savings += [cost_of(method) - cost_of(CHEAPEST_FIRST) for method in KERNELS]
    assert min(savings) == 0 < max(savings)


@pytest.mark.parametrize("method", METHODS)
def test_the_counts_of_each_step_agree_with_the_marks_on_its_tree(method):
    trace = trace_puzzle(RobotPuzzle(RICOCHET, small_position(RICOCHET, RobotPuzzle, 1)), method)
    for index, step in enumerate(trace.steps):
        nodes = [node for level in step.node.path[0].levels() for node in level]
        waiting = [node for node in nodes if trace.mark_at(node, index).status is Status.WAITING]
        assert len(waiting) == step.counts.frontier
        assert set(step.upcoming) <= set(waiting)
        if step.upcoming and index + 1 < len(trace.steps):
            assert trace.steps[index + 1].node is step.upcoming[0]


@pytest.mark.parametrize("method", METHODS)
def test_a_trace_ends_at_its_cap_or_when_stopped_and_says_so(method):
    puzzle, stopped = FloodPuzzle(COLORWALK, COLORWALK.deal(1)), Progress()
    puzzle.most_nodes = 50
    trace = trace_puzzle(puzzle, method)
    assert (trace.is_complete, trace.value) == (False, None)
    assert "cap of 50 nodes" in trace.steps[-1].sentence
    stopped.stop()
    assert len(trace_puzzle(puzzle, method, stopped).steps) == 2
