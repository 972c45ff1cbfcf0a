from statistics import mean

import pytest

from engines.colorwalk import rules
from engines.colorwalk.strategies import RIVALS, STRATEGIES
from engines.core import Limits, Progress
from tests.engines.colorwalk.plain import GAME, after, drawn, fewest_moves, finishes, useful
from tests.playing import self_played

SERIES = [GAME.deal(series=number) for number in range(1, 101)]
BOARDS = [GAME.deal(seed, columns=9 + 2 * seed, rows=12 - seed, colours=4 + seed) for seed in range(4)]


def area(start, end):
    return rules.cells_left(start) - rules.cells_left(end)


def perimeter(start, end):
    new = {divmod(at, end.columns) for at, mark in enumerate(end.cells) if mark != start.cells[at]}
    left = {divmod(at, end.columns) for at, mark in enumerate(end.cells) if mark != rules.CLEARED}
    return sum(len({(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} & left) for y, x in new)


def path(start, end):
    return perimeter(start, end) / area(start, end)


def looking_ahead(score, depth=1):
    def value(start, state):
        if GAME.outcome(state):
            return 10**6 - state.moves_made
        if state.moves_made == start.moves_made + depth:
            return score(start, state)
        return max(value(start, GAME.play(state, colour)) for colour in useful(state))

    return lambda state: max(useful(state), key=lambda colour: value(state, GAME.play(state, colour)))


def cycling(choices):
    return lambda state: min(choices(state), key=lambda colour: (colour <= state.last_colour, colour))


def switching(first, moves, second):
    return lambda state: (first if state.moves_made < moves else second)(state)


@pytest.mark.parametrize(
    ("name", "depth", "choose"),
    [
        ("round-robin", None, cycling(GAME.moves)),
        ("round-robin-skip", None, cycling(useful)),
        ("greedy", 3, looking_ahead(area)),
        ("lookahead", 2, looking_ahead(area, 2)),
        ("lookahead", 3, looking_ahead(area, 3)),
        ("perimeter", None, looking_ahead(perimeter)),
        ("perimeter", 2, looking_ahead(perimeter, 2)),
        ("deep-path", None, looking_ahead(path)),
        ("perimeter-area", None, switching(looking_ahead(perimeter), 20, looking_ahead(area))),
        ("path-area", None, switching(looking_ahead(path), 12, looking_ahead(area))),
    ],
)
def test_a_strategy_plays_as_its_definition_does_on_the_plain_rules(name, depth, choose):
    for start in BOARDS:
        expected = self_played(GAME, start, choose).moves
        assert list(GAME.search(start, name, limits=Limits(depth=depth)).moves) == expected


@pytest.mark.parametrize(
    ("name", "published", "margin"),
    [
        ("round-robin", 49.41, 0.001),
        ("round-robin-skip", 46.99, 0.001),
        ("greedy", 39.75, 0.001),
        ("random", 81, 3),
        ("random-skip", 53, 3),
        ("lookahead", 33.3, 1),
        ("perimeter", 37.4, 1),
        ("deep-path", 74, 3),
        ("perimeter-area", 39, 1),
        ("path-area", 44, 1),
        ("lookahead-dijkstra", 33, 1),
    ],
)
def test_a_strategys_mean_on_the_series_boards(name, published, margin):
    lengths = [len(GAME.search(board, name, seed=0).moves) for board in SERIES]
    assert mean(lengths) == pytest.approx(published, abs=margin)


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_strategy_finishes_any_board(name):
    for state in [*BOARDS, drawn(".1", "11"), drawn("11", "11"), drawn(".9", "19"), after(BOARDS[0], [2, 1])]:
        assert finishes(state, GAME.search(state, name).moves)


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_stopped_strategy_still_finishes_the_board(name):
    progress = Progress()
    progress.stop()
    result = GAME.search(SERIES[0], name, progress=progress)
    assert result.stopped_by == "request"
    assert finishes(SERIES[0], result.moves)


def test_a_deep_look_ahead_stops_at_its_limit():
    result = GAME.search(SERIES[0], "lookahead", limits=Limits(depth=100, states=50_000))
    assert result.stopped_by == "states"
    assert 50_000 <= result.states < 52_000


@pytest.mark.parametrize(
    "name", ["round-robin", "round-robin-skip", "random", "random-skip", "perimeter-area", "path-area"]
)
def test_stepping_a_strategy_plays_the_same_game_as_letting_it_run(name):
    state = SERIES[0]
    for move in GAME.search(state, name, seed=5).moves:
        assert GAME.search(state, name, seed=5).best == move
        state = GAME.play(state, move)


def test_a_seed_gives_the_same_random_game_in_every_release():
    assert GAME.search(SERIES[0], "random", seed=1).moves[:12] == (1, 4, 4, 1, 2, 4, 4, 4, 2, 4, 1, 2)
    assert len({GAME.search(SERIES[0], "random", seed=seed).moves for seed in (1, 2, None, None)}) == 4


def test_random_skip_wastes_no_pick():
    state = SERIES[0]
    for move in GAME.search(state, "random-skip", seed=1).moves:
        assert move in useful(state)
        state = GAME.play(state, move)


@pytest.mark.parametrize("name", ["bfs", "dfs", "dijkstra"])
def test_a_capped_search_finds_the_shortest_finish_when_all_of_it_fits(name):
    for seed in range(10):
        state = GAME.deal(seed, columns=5, rows=5, colours=4)
        late = after(state, [1] * 18)
        assert len(GAME.search(late, name).moves) == fewest_moves(late)


def test_each_rival_beats_the_one_before():
    totals = [
        sum(len(GAME.search(board, r.algorithm, limits=r.limits, **r.options).moves) for board in SERIES[:10])
        for r in RIVALS.values()
    ]
    assert totals == sorted(set(totals), reverse=True)
