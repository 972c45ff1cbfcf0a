import pytest

from engines.colorwalk import rules
from engines.colorwalk.game import PRESETS
from engines.core import OptionError
from tests.engines.colorwalk.plain import GAME


def test_a_seed_deals_the_same_board_in_every_release():
    assert GAME.format(GAME.deal(1, columns=6, rows=3, colours=4)) == "6x3:.33422443242323213"


def test_a_deal_may_start_in_the_centre():
    assert GAME.deal(1, columns=6, rows=3, colours=4, start="centre").cells == "334224432.42323213"


def test_the_series_boards_are_dealt_by_number():
    assert GAME.format(GAME.deal(series=1)).startswith("30x20:.52545531412415511433342334144421512445144")
    assert GAME.format(GAME.deal(series=2)).endswith("2431554513523125354524221545542324232512")


def test_no_board_is_dealt_already_solved():
    assert {rules.cells_left(GAME.deal(seed, columns=2, rows=2, colours=2)) for seed in range(100)} == {3}


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_deals_its_size_and_all_its_colours(preset):
    state = GAME.deal(1, **preset.options)
    assert (state.columns, state.rows, len(set(state.cells[1:]))) == preset[1:]


@pytest.mark.parametrize(
    "options",
    [
        {"columns": 101},
        {"rows": 1},
        {"colours": 11},
        {"series": 0},
        {"series": 1, "colours": 6},
        {"series": 1, "start": "centre"},
    ],
)
def test_a_board_past_the_limits_is_refused(options):
    with pytest.raises(OptionError):
        GAME.deal(**options)
