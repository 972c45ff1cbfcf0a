"""The searches and the notation that a game has without writing any."""

from dataclasses import replace
from functools import cache, reduce

import pytest

from engines.core import AmbiguousMoveError, IllegalMoveError, Limits, Progress
from engines.core.plugins.sources import algorithms_in
from engines.core.query import Query, kernel_modules, takes_depth
from engines.core.watching import Watcher
from engines.deals import deal_positions
from tests.engines.core.small_games import JudgedTree, Node, RandomMaze, RandomTree
from tests.own import mine  # noqa: F401
from tests.processes import run_python

TREE, JUDGED, MAZE = RandomTree(), JudgedTree(), RandomMaze()
ENDLESS = Node(7 * 15 + 1, 60, 0)
WIN = 10_000  # in points, less the plies until it comes


def minimax(game, state, depth, side, horizon=None, plies=0):
    """The value for `side`. An unfinished game at the depth is worth `horizon`, or else its evaluation."""
    if outcome := game.outcome(state):
        return 0 if outcome.winner is None else WIN - plies if outcome.winner == side else plies - WIN
    if not depth:
        return game._evaluate(state) * (1 if state.turn == side else -1) if horizon is None else horizon
    values = [
        minimax(game, game.play(state, m), depth - 1, side, horizon, plies + 1) for m in game.moves(state)
    ]
    return max(values) if state.turn == side else min(values)


def proven(game, state, depth, side, plies=0):
    """The verdict and its plies, if they hold whatever lies beyond the depth."""
    low, high = (minimax(game, state, depth, side, horizon, plies) for horizon in (-1, 1))
    if low > 1 or high < -1:
        return "win" if low > 1 else "loss", WIN - abs(low)
    return "draw" if low == high == 0 else None, None


def score_of(value):
    return value * 100 if abs(value) < 100 else (1_000_000 - WIN + abs(value)) * (1 if value > 0 else -1)


@pytest.mark.parametrize("game", [TREE, JUDGED])
@pytest.mark.parametrize("depth", [1, 3, 6])
def test_a_duel_has_the_values_of_minimax_and_claims_only_what_is_proven(game, depth):
    verdicts = set()
    for state in map(game.deal, range(60)):
        full, pruned = (
            game.search(state, name, limits=Limits(depth=depth), lines=2, seed=state.number)
            for name in ("minimax", "alphabeta")
        )
        after = {move: game.play(state, move) for move in game.moves(state)}
        values = {move: score_of(minimax(game, after[move], depth - 1, 0, plies=1)) for move in after}
        for result in full, pruned:
            assert [line.score for line in result.lines] == sorted(values.values(), reverse=True)[:2]
            assert result.score == values[result.best]
            for line in result.lines:
                reduce(game.play, line.moves, state)  # raises unless it is legal
                truth = proven(game, after[line.moves[0]], depth - 1, 0, 1)
                assert line.score == values[line.moves[0]]
                # A cut can hide the proof of a draw, unless the whole game is in view.
                may_miss = result is pruned and truth[0] == "draw" and depth < 6
                assert (line.verdict, line.plies) in (truth, (None, None) if may_miss else truth)
        assert (full.verdict, full.plies) == proven(game, state, depth, 0)
        assert pruned.verdict == full.verdict or (
            depth < 6 and (pruned.verdict, full.verdict) == (None, "draw")
        )
        assert pruned.states <= full.states
        verdicts.add(pruned.verdict)
    assert depth < 6 or verdicts == {"win", "draw", "loss"}


def test_with_no_limit_a_duel_deepens_until_its_verdict_and_its_move_keeps_that():
    for state in map(TREE.deal, range(40)):
        result = TREE.search(state, limits=Limits(states=10**6))
        assert (result.verdict, result.plies) == proven(TREE, state, 6, 0)
        assert proven(TREE, TREE.play(state, result.best), 5, 0, 1)[0] == result.verdict


def test_minimax_visits_the_whole_tree_and_alphabeta_less():
    def size(state):
        return 1 + sum(size(TREE.play(state, move)) for move in TREE.moves(state))

    state, limits = max(map(TREE.deal, range(5)), key=size), Limits(depth=6)
    assert TREE.search(state, limits=limits).states < TREE.search(state, "minimax", limits=limits).states
    assert TREE.search(state, "minimax", limits=limits).states == size(state)


class EndlessTree(JudgedTree):
    def outcome(self, state):
        return None


def test_a_duel_that_cannot_be_searched_to_its_end_keeps_to_its_limits(monkeypatch):
    monkeypatch.setattr("engines.core.game.Game._default_seconds", 0.05)
    game = EndlessTree()
    assert game.search(ENDLESS).stopped_by == "time"
    cut = game.search(ENDLESS, limits=Limits(states=500))
    whole = game.search(ENDLESS, limits=Limits(depth=cut.depth))
    assert (cut.status, cut.stopped_by, cut.states, cut.verdict) == ("stopped", "states", 500, None)
    assert (whole.status, whole.moves, whole.score) == ("solved", cut.moves, cut.score)


def test_the_seed_chooses_among_equal_moves():
    class Even(EndlessTree):
        _evaluate = RandomTree._evaluate

    choices = [Even().search(ENDLESS, limits=Limits(depth=2), seed=seed).best for seed in (*range(9), 0)]
    assert set(choices) == set(TREE.moves(ENDLESS)) and choices[0] == choices[-1]


@pytest.mark.parametrize(("number", "verdict", "plies"), [(0, "win", 0), (1, "loss", 0), (2, "draw", None)])
def test_a_finished_duel_has_its_verdict_and_no_move(number, verdict, plies):
    result = TREE.search(Node(number, 0, 0))
    assert (result.status, result.moves, result.lines) == ("solved", (), ())
    assert (result.verdict, result.plies) == (verdict, plies)


@cache
def distance(start):
    """By breadth-first search; None if there is no way out."""
    layer, seen, moves = {start}, {start}, 0
    while layer and all(state.room for state in layer):
        layer = {MAZE.play(state, move) for state in layer for move in MAZE.moves(state)} - seen
        seen, moves = seen | layer, moves + 1
    return moves if layer else None


class GuidedMaze(RandomMaze):
    def _estimate(self, state):
        """Never too high, but not consistent."""
        return (distance(state) or 3) * (state.room % 3 > 0)


@pytest.mark.parametrize(("game", "algorithm"), [(MAZE, "astar"), (MAZE, "bfs"), (GuidedMaze(), "astar")])
def test_a_puzzle_has_the_length_of_breadth_first_search_or_is_proven_unsolvable(game, algorithm):
    starts = [game.deal(seed) for seed in range(30)]
    assert {None, 2, 5} <= set(map(distance, starts))
    for start in starts:
        result, shortest = game.search(start, algorithm), distance(start)
        if shortest is None:
            assert (result.status, result.optimal) == ("unsolvable", False)
            continue
        assert (len(result.moves), result.optimal, result.lower_bound) == (shortest, True, shortest)
        assert reduce(game.play, result.moves, start).room == 0
        assert game.search(start, algorithm, limits=Limits(depth=shortest)).moves == result.moves
        if shortest > 2:
            short = game.search(start, algorithm, limits=Limits(depth=shortest - 1))
            assert (short.status, short.stopped_by, short.lower_bound) == ("stopped", "depth", shortest)
            cut = game.search(start, algorithm, limits=Limits(states=3))
            assert (cut.stopped_by, cut.states, cut.optimal) == ("states", 3, False)
            assert cut.lower_bound <= shortest


def test_an_estimate_saves_astar_work_and_bfs_ignores_it():
    def work(game, algorithm):
        return sum(game.search(game.deal(seed), algorithm).states for seed in range(10))

    assert work(GuidedMaze(), "astar") < work(GuidedMaze(), "bfs") == work(MAZE, "bfs")


def test_a_puzzle_keeps_to_its_memory():
    class Vast(RandomMaze):
        rooms = 10**9

    assert Vast().search(MAZE.deal(1), limits=Limits(memory=1)).stopped_by == "memory"


@pytest.mark.parametrize("game", [JUDGED, GuidedMaze()])
def test_a_watched_search_is_the_same_and_shows_its_line(game):
    state = next(state for state in map(game.deal, range(9)) if len(game.search(state).moves) > 2)
    progress, limits = Progress(), Limits(depth=9)
    watcher = Watcher(progress, 1_000_000)
    result = game.search(state, limits=limits, progress=progress)
    assert replace(result, seconds=0) == replace(game.search(state, limits=limits), seconds=0)
    assert (watcher.latest.best or watcher.latest.values[0].moves) == result.moves == progress.moves


@pytest.mark.parametrize(
    ("game", "names", "function"),
    [(TREE, ["alphabeta", "minimax"], "mobility"), (MAZE, ["astar", "bfs"], "zero")],
)
def test_the_front_ends_can_ask_about_it_and_run_plugins_on_it(game, names, function, mine):  # noqa: F811
    assert list(game.algorithms) == names and all(takes_depth(game, name) for name in names)
    assert kernel_modules(game) == []
    positions = deal_positions(game, 5)
    assert len(set(positions)) == 5 and not any(map(game.outcome, positions))
    own = next(each for each in algorithms_in(mine, mine.name) if each.function == function)
    results = [Query(game, state, own, Limits(depth=6)).run() for state in positions]
    assert any(result.moves for result in results)
    assert not any(result.verdict or result.optimal for result in results)


def test_they_need_no_numba():
    run_python(
        "import sys; from tests.engines.core.small_games import *\n"
        "for game in RandomTree(), RandomMaze(): game.search(game.deal(1))\n"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )


def test_a_move_is_read_by_its_text():
    class Cased(RandomTree):
        def moves(self, state):
            return ["Up", "UP", *range(8)]

    assert TREE.parse_move(ENDLESS, " B ") == "b" and Cased().parse_move(ENDLESS, "UP") == "UP"
    with pytest.raises(AmbiguousMoveError, match="'up' fits 2 moves"):
        Cased().parse_move(ENDLESS, "up")
    with pytest.raises(IllegalMoveError, match=r"'z' is not a legal move \(legal: a, b\)"):
        TREE.parse_move(ENDLESS, "z")
    with pytest.raises(IllegalMoveError, match=r"4, 5, \.\.\.\)"):
        Cased().parse_move(ENDLESS, "z")
    with pytest.raises(IllegalMoveError, match="the game is over"):
        TREE.parse_move(Node(1, 0, 0), "a")
