"""While the kernels compile, plain Python answers in their place. It must be just as strong."""

import json
from collections import Counter

import pytest

from engines.checkers.levels import LEVELS, for_play
from engines.checkers.state import VARIANTS
from engines.colorwalk.game import boards_with_par
from engines.core import Limits, Progress, query
from engines.core.query import Query
from engines.core.seeded_random import SeededRandom
from engines.games import GAMES
from engines.ricochet.quick_puzzles import easy_puzzle
from tests.playing import self_played

TICTACTOE, COLORWALK, RICOCHET, CHECKERS = GAMES.values()


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(query, "_STAND_IN_SECONDS", None)


def both(*arguments):
    asked = Query(*arguments)
    return asked.run_stand_in(Progress()), asked.run()


def random_game(game, seed, **options):
    rng = SeededRandom(seed)
    return self_played(game, game.deal(**options), lambda state: rng.choice(game.moves(state))).states[:-1]


@pytest.mark.parametrize("depth", [1, 2, 4, None])
def test_tictactoe_makes_the_same_move(depth):
    for seed in range(4):
        for state in random_game(TICTACTOE, seed)[1:]:
            plain, compiled = both(TICTACTOE, state, None, Limits(depth=depth), {"seed": seed})
            assert (plain.best, plain.verdict, plain.plies) == (
                compiled.best,
                compiled.verdict,
                compiled.plies,
            )


@pytest.mark.parametrize("barriers", [False, True])
def test_ricochet_proves_the_same_par(barriers):
    starts = [easy_puzzle(seed, 4, True, barriers) for seed in range(3)]
    starts += [RICOCHET.deal(seed, barriers=barriers) for seed in range(25)]
    for start in starts:
        if RICOCHET.search(start, limits=Limits(depth=5)).status == "solved":
            plain, compiled = both(RICOCHET, start)
            assert plain.optimal and len(plain.moves) == len(compiled.moves)


def test_ricochet_knows_that_a_walled_in_target_cannot_be_reached():
    corner = {"size": 8, "walls_east": [[0, 0]], "walls_south": [[0, 0]], "robots": {"red": [2, 2]}}
    start = RICOCHET.parse(json.dumps(corner | {"target": {"at": [0, 0], "robot": "red"}}))
    assert [result.status for result in both(RICOCHET, start)] == ["unsolvable", "unsolvable"]


def test_a_search_that_does_not_finish_gives_no_answer():
    hard = RICOCHET.parse("5ECB+42+73C95083+36")
    assert Query(RICOCHET, hard, limits=Limits(states=200)).run_stand_in(Progress()) is None


def test_the_color_walk_boards_that_come_with_a_par_have_the_proven_one():
    for board, par in boards_with_par().items():
        found = COLORWALK.search(board)
        assert found.optimal and len(found.moves) == par


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(("depth", "least_share"), [(1, 0.97), (2, 0.9)])
def test_checkers_gives_the_moves_the_same_scores(variant, depth, least_share):
    """The kernel's pruning accounts for the rest."""
    options, same = {"lines": 64, "tables": False, "purpose": "play"}, []
    for state in random_game(CHECKERS, depth, variant=variant)[:: depth * 2 - 1]:
        plain, compiled = both(CHECKERS, state, None, Limits(depth=depth), options)
        scores = {line.moves[0]: line.score for line in compiled.lines}
        same += [line.score == scores[line.moves[0]] for line in plain.lines]
    assert sum(same) >= least_share * len(same) > 0


def at_level(level, state, seed=0):
    return CHECKERS, state, None, Limits(depth=level.depth), for_play(state, level.options | {"seed": seed})


def test_checkers_noise_gives_men_away_as_often():
    state = CHECKERS.parse("B:W19,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13")
    results = [both(*at_level(LEVELS[1], state, seed)) for seed in range(300)]
    plain, compiled = (Counter(result.best for result in side) for side in zip(*results, strict=True))
    assert len(compiled) > 4 and (plain - compiled).total() < 45


def test_checkers_serves_only_the_low_levels_and_leaves_finishing_to_the_kernels():
    served = [
        level.name for level in LEVELS if Query(*at_level(level, CHECKERS.deal())).run_stand_in(Progress())
    ]
    assert served == ["Beginner", "Novice", "Casual"]
    assert Query(*at_level(LEVELS[2], CHECKERS.parse("W:WK14,K15:BK29"))).run_stand_in(Progress()) is None
