from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from engines.checkers.engine import tablebase
from engines.checkers.levels import for_play
from engines.checkers.state import VARIANTS, WHITE
from engines.core import Limits, Progress
from engines.core.seeded_random import SeededRandom
from engines.deals import deal_positions
from tests.engines.checkers.boards import GAME, after
from tests.engines.checkers.engine.positions import endings, scattered

FIRST_POSITION, PETROV = "W:WK23,K27:B12,K28", "W:WKa1,Kc1,Ke1:BKf8"


@pytest.mark.parametrize(("variant", "signature"), [("english", 39_149), ("russian", 62_899)])
def test_the_signature_is_unchanged(variant, signature):
    """Any change to the search or the weights changes these counts. Keep one only if a match favours it."""
    assert GAME.search(GAME.deal(variant=variant), limits=Limits(depth=14), tables=False).states == signature


@pytest.mark.parametrize("position", [FIRST_POSITION, PETROV])
def test_the_classic_endings_are_won_on_time_against_the_longest_defence(tables, position):
    state = GAME.parse(position)
    first = GAME.search(state, limits=Limits(depth=8))
    assert first.verdict == "win" and first.plies == tablebase.probe(state).plies == len(first.moves)
    for _ in range(first.plies):
        move = (
            GAME.search(state, limits=Limits(depth=8)).best
            if state.turn == WHITE
            else tablebase.probe(state).best
        )
        state = GAME.play(state, move)
    assert GAME.outcome(state).winner == WHITE


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_distance_to_a_win_is_exact_without_tables(tables, variant):
    rng, checked = SeededRandom(6), 0
    while checked < 15:
        state = scattered(variant, rng, *rng.choice([(2, 2), (3, 1), (1, 3)]))
        verdict, plies, _ = tablebase.probe(state)
        if plies and 5 <= plies <= 10:
            result = GAME.search(state, limits=Limits(depth=30), tables=False)
            assert (result.verdict, result.plies) == (verdict, plies), GAME.format(state)
            checked += 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_short_win_is_announced_only_if_it_beats_every_draw_rule(tables, variant):
    cut_off = 0
    for state in endings(variant, 7, 70, [(2, 1), (1, 3), (3, 1)]):
        table = tablebase.probe(state)
        if table.plies and table.plies <= 9:
            result, plain = (
                GAME.search(state, name, limits=Limits(depth=9)) for name in ("pvs", "alphabeta")
            )
            if plain.plies or (result.plies and result.plies <= 9):
                assert (result.verdict, result.plies) == (plain.verdict, plain.plies), state
            cut_off += plain.plies is None
    assert cut_off > 0


def test_a_short_win_that_starts_with_a_sacrifice_is_not_pruned_away():
    state = GAME.parse("W:Wa5,c1,Kg7:Be3")
    result = GAME.search(state, limits=Limits(depth=20), tables=False)
    assert (GAME.format_move(state, result.best), result.verdict, result.plies) == ("g7-d4", "win", 7)
    reply = GAME.search(GAME.play(state, result.best), limits=Limits(depth=20), tables=False)
    assert (reply.verdict, reply.plies) == ("loss", 6)


def test_a_long_win_is_announced_only_while_the_quiet_moves_allow_it(tables):
    state = GAME.parse("W:WK29,K30:BK1")
    plies = tablebase.probe(state).plies
    for quiet, verdict in ((80 - plies, "win"), (84 - plies, None)):
        history = tuple((1 << 28, 1 << 4, number) for number in range(quiet))
        assert GAME.search(replace(state, history=history), limits=Limits(depth=4)).verdict == verdict


def test_a_lost_side_takes_a_third_repetition(tables):
    state = after(GAME.parse("W:WK29,K30:BK1"), "29-25 1-5 25-29 5-1 29-25 1-5 25-29")
    result = GAME.search(state, limits=Limits(depth=6))
    assert (GAME.format_move(state, result.best), result.score) == ("5-1", 0)


def test_a_drawn_ending_is_called_so_and_kept(tables):
    state = GAME.parse("W:W25,29:B4,K28")
    result = GAME.search(state)
    assert (result.status, result.verdict, result.score) == ("solved", "draw", 0)
    assert tablebase.probe(GAME.play(state, result.best)).verdict == "draw"


def test_several_lines_are_distinct_ranked_and_published():
    progress = Progress()
    result = GAME.search(GAME.deal(), limits=Limits(depth=8), progress=progress, lines=4)
    assert len({line.moves[0] for line in result.lines}) == 4
    assert [line.score for line in result.lines] == sorted(
        (line.score for line in result.lines), reverse=True
    )
    assert (progress.lines, progress.depth, progress.moves) == (result.lines, 8, result.moves)
    assert all(GAME.format_line(GAME.deal(), line.moves) for line in result.lines)


@pytest.mark.parametrize("variant", VARIANTS)
def test_in_play_seeds_vary_the_first_move_repeatably(variant):
    start = GAME.deal(variant=variant)

    def first_moves():
        terms = (for_play(start, {"seed": seed}) for seed in range(100))
        return [GAME.search(start, limits=Limits(depth=8), **options).best for options in terms]

    assert first_moves() == first_moves()
    assert len(set(first_moves())) >= 3


@pytest.mark.parametrize("algorithm", ["pvs", "alphabeta"])
def test_a_seed_never_changes_what_a_position_is_worth(algorithm):
    limits = Limits(depth=10 if algorithm == "pvs" else 4)
    for state in (GAME.parse("W:W21-32:B1-8,10-13"), *deal_positions(GAME, 8)):
        found = [GAME.search(state, algorithm, limits=limits, seed=seed) for seed in (None, 1, 2, 7)]
        assert len({(result.score, result.depth, result.verdict) for result in found}) == 1


def test_a_seed_chooses_among_equal_moves_only():
    state = GAME.parse("W:WK14,K15,K32:B10")  # either of two kings takes the last man
    found = [GAME.search(state, limits=Limits(depth=4), seed=seed, tables=False) for seed in range(8)]
    assert {(GAME.format_move(state, result.best), result.plies) for result in found} == {
        ("14x7", 1),
        ("15x6", 1),
    }


def test_threads_share_the_work_and_prove_the_same_win():
    state = GAME.parse("W:WK7,K10,K15:BK28,K32")
    alone, shared = (GAME.search(state, limits=Limits(depth=12, threads=n), tables=False) for n in (1, 3))
    assert shared.depth == alone.depth and shared.plies == alone.plies
    assert shared.best in GAME.moves(state) and shared.states != alone.states


def test_searches_on_several_threads_do_not_disturb_each_other():
    def count(_):
        return GAME.search(GAME.deal(), limits=Limits(depth=11)).states

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(count, range(3))) == {count(0)}


def test_the_purpose_and_not_the_seed_decides_how_a_forced_move_is_searched():
    def depth(**options):
        return GAME.search(after(GAME.deal(), "11-15 22-18"), limits=Limits(depth=12), **options).depth

    assert depth() == depth(seed=1) == 12
    assert depth(purpose="play") == depth(seed=1, purpose="play") == 10


def test_a_search_stopped_before_it_starts_still_has_a_move():
    progress = Progress()
    progress.stop()
    result = GAME.search(GAME.deal(), progress=progress)
    assert (result.status, result.stopped_by) == ("stopped", "request")
    assert result.best in GAME.moves(GAME.deal())


def test_without_its_transposition_table_the_search_visits_more_states():
    with_table, without = (GAME.search(GAME.deal(), limits=Limits(depth=12), hash=size) for size in (64, 0))
    assert without.depth == 12
    assert without.states > 1.5 * with_table.states
