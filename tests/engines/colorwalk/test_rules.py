import pytest

from engines.colorwalk import rules
from engines.colorwalk.game import PRESETS
from engines.core import IllegalMoveError, OptionError
from tests.engines.colorwalk.plain import GAME, after, drawn


def test_a_pick_clears_the_cells_of_its_colour_that_connect_to_the_cleared_area():
    state = drawn(
        ".112",
        "2312",
        "1211",
    )  # fmt: skip
    assert GAME.play(state, 1).cells == drawn("...2", "23.2", "12..").cells


def test_cells_do_not_connect_diagonally():
    assert GAME.play(drawn(".2", "21"), 1).cells == ".221"


def test_a_flood_does_not_wrap_around_the_sides():
    assert GAME.play(drawn("...", "22.", "122"), 1).cells == "...22.122"
    assert GAME.play(drawn(".21", ".22"), 1).cells == ".21.22"


def test_a_corner_with_a_colour_starts_with_its_whole_region_cleared():
    assert drawn("112", "212", "121").cells == "..22.2121"


def test_a_blank_corner_starts_alone():
    assert rules.cells_left(drawn(".11", "111")) == 5


def test_a_useless_pick_is_legal_and_counts():
    start = drawn(".11", "112")
    state = GAME.play(start, 2)
    assert (state.cells, state.moves_made, state.last_colour) == (start.cells, 1, 2)


def test_the_game_ends_when_the_board_is_clear():
    start = drawn(".11", "112")
    assert GAME.outcome(after(start, [1])) is None
    end = after(start, [1, 2])
    assert GAME.outcome(end).winner == 0
    assert not GAME.moves(end)
    with pytest.raises(IllegalMoveError, match="over"):
        GAME.play(end, 1)


@pytest.mark.parametrize("colour", [0, 3, "1", 1.0, True, None])
def test_only_the_boards_colours_can_be_picked(colour):
    with pytest.raises(IllegalMoveError, match="colours are 1 to 2"):
        GAME.play(drawn(".1", "12"), colour)


def test_waves_spread_outward_from_the_cleared_area():
    state = drawn(
        ".112",
        "1212",
        "2211",
    )  # fmt: skip
    assert rules.waves(state, 1) == [[1, 4], [2], [6], [10], [11]]
    assert rules.gain(state, 1) == 6
    assert rules.waves(state, 2) == []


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
