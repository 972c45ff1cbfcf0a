from dataclasses import replace

import pytest

from engines.checkers.engine.workspace import empty_table
from engines.checkers.state import VARIANTS
from engines.core import Limits
from tests.engines.checkers.boards import GAME, after


def states_of_a_game(searcher, variant):
    """To one depth, along the same six plies whoever searches."""
    state, states = GAME.deal(variant=variant), 0
    for move in GAME.search(state, limits=Limits(depth=12)).moves[:6]:
        states += searcher.search(state, limits=Limits(depth=12), purpose="play").states
        state = GAME.play(state, move)
    return states


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_remembering_game_needs_fewer_states_and_the_plain_one_stays_as_it_was(variant):
    plain = states_of_a_game(GAME, variant)
    assert states_of_a_game(GAME.remembering(), variant) < 0.9 * plain
    assert states_of_a_game(GAME, variant) == plain


@pytest.mark.parametrize(("variant", "depth"), [("russian", 5), ("english", 12)])
def test_nothing_is_carried_to_another_depth_or_variant(variant, depth):
    game, start = GAME.remembering(), GAME.deal(variant="english")
    game.search(GAME.deal(variant=variant), limits=Limits(depth=depth))
    remembered, fresh = (each.search(start, limits=Limits(depth=5)) for each in (game, GAME.remembering()))
    assert (remembered.states, remembered.lines) == (fresh.states, fresh.lines)


def test_a_remembered_loss_gives_way_to_a_repetition_that_has_since_become_possible():
    game, limits = GAME.remembering(), Limits(depth=30, states=300_000)
    repeated = after(GAME.parse("W:WK15,K14:BK5"), "14-18 5-1 18-14 1-5 14-18 5-1 18-14")
    # The same draw counters, so that only the repeated positions tell the two apart.
    unrepeated = replace(repeated, history=tuple((1, 2, number) for number in range(repeated.quiet_plies)))
    assert game.search(unrepeated, limits=limits, tables=False).verdict == "loss"
    assert game.search(repeated, limits=limits, tables=False).score == 0


@pytest.mark.parametrize(("memory", "option", "megabytes"), [(2048, 16, 16), (16, 64, 8), (2048, 100, 64)])
def test_a_table_keeps_within_its_option_and_the_memory_limit(memory, option, megabytes):
    limits = Limits(memory=memory, time=100)
    assert empty_table(limits, option, 4).entries.nbytes == megabytes << 20
