import pytest
from rich.color import Color, ColorSystem

from arcade.drawing import Theme
from arcade.games.colorwalk import SPEC
from arcade.games.colorwalk.drawing import Flood, Marks, draw, draw_framed, trail_of
from arcade.games.colorwalk.frame import HALF_BLOCK, TWO_CHARACTERS, Frame, Scale, race_layout, scales
from arcade.games.colorwalk.palette import COLOUR_BLIND, ORIGINAL, cleared_colour, colours_of
from engines.core.playthrough import Playthrough
from tests.arcade.games.colorwalk.boards import GAME, TRAP

THEMES = [
    Theme(),
    Theme(dark=False),
    Theme(colours=256),
    Theme(colours=16),
    Theme(colours=0),
    Theme(ascii=True),
]
HUGE = GAME.deal(1, columns=100, rows=100, colours=9)


def papers(canvas, y):
    return [cell.paper for cell in canvas.rows[y]]


def contrast(one, other):
    """WCAG's ratio of luminances."""

    def luminance(colour):
        linear = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in Color.parse(colour).get_truecolor())
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(
    ("room", "size"), [((60, 20), (60, 20)), ((90, 36), (90, 30)), ((40, 12), (30, 10)), ((1, 1), (30, 10))]
)
def test_the_board_is_the_largest_that_fits_or_else_the_smallest(room, size):
    assert SPEC.draw(GAME.deal(1), *room, Theme()).size == size


def test_without_colour_cells_are_digits_and_a_preview_is_reversed():
    state, theme = GAME.parse(TRAP), Theme(colours=0)
    canvas = draw_framed(state, Frame.whole(state, TWO_CHARACTERS), theme, Marks(preview=2))
    assert str(canvas).splitlines() == ["· 1 1 2", "2 1 3 3", "2 1 3 2"]
    reversed_cells = [[x for x in (0, 2, 4, 6) if "reverse" in row[x].style] for row in canvas.rows]
    assert reversed_cells == [[], [0], [0]]


def test_ascii_mode_needs_no_blocks_at_any_size():
    assert all(
        str(draw(GAME.deal(1), 3 * rows, rows, Theme(ascii=True))).isascii() for rows in range(5, 45, 5)
    )


@pytest.mark.parametrize("scale", scales(Theme(), digits=True))
def test_every_cell_shows_its_digit_once_at_any_scale(scale):
    state = GAME.parse(TRAP)
    canvas = draw_framed(state, Frame.whole(state, scale), Theme(), Marks(digits=True))
    assert "".join(filter(str.isdigit, str(canvas))) == state.cells[1:]


def test_half_blocks_show_two_rows_in_one():
    state, (one, two, three, *_) = GAME.parse(TRAP), colours_of(ORIGINAL, Theme())
    canvas = draw_framed(state, Frame.whole(state, HALF_BLOCK), Theme(), Marks())
    assert canvas.rows[0][3][:3] == ("▀", two, three)
    assert canvas.rows[1][1][:3] == ("▀", one, None)


def test_a_flood_reaches_near_cells_before_far_ones():
    before, theme = GAME.parse("6x2:.11111222222"), Theme()
    after, frame = GAME.play(before, 1), Frame.whole(before, Scale(1, 2))
    frames = [
        papers(draw_framed(after, frame, theme, Marks(flood=Flood(before, 1, eighths / 8))), 0)[1:]
        for eighths in range(9)
    ]
    dry = [row.count(colours_of(ORIGINAL, theme)[0]) for row in frames]
    assert dry == [4, 3, 2, 1, 0, 0, 0, 0, 0]
    assert frames[3][0] == cleared_colour(theme) != frames[3][1]
    assert set(frames[-1]) == {cleared_colour(theme)}


def test_a_finished_board_is_shaded_by_the_move_that_cleared_each_cell():
    walk = Playthrough(GAME, GAME.parse(TRAP), [1, 3, 2])
    trail = trail_of(tuple(walk.states), Theme())
    groups = {paint: [cell for cell, other in enumerate(trail) if other == paint] for paint in trail}
    assert list(groups.values()) == [[0], [1, 2, 5, 9], [3, 4, 8, 11], [6, 7, 10]]


@pytest.mark.parametrize("dark", [True, False])
def test_navy_and_purple_stand_apart_from_the_cleared_area(dark):
    theme = Theme(dark=dark)
    _, navy, _, purple, *_ = colours_of(ORIGINAL, theme)
    assert min(contrast(navy, cleared_colour(theme)), contrast(purple, cleared_colour(theme))) > 2


@pytest.mark.parametrize("palette", [ORIGINAL, COLOUR_BLIND])
@pytest.mark.parametrize("dark", [True, False])
@pytest.mark.parametrize(("count", "system"), [(256, ColorSystem.EIGHT_BIT), (16, ColorSystem.STANDARD)])
def test_ten_colours_stay_distinct_in_a_poor_terminal(palette, dark, count, system):
    theme = Theme(dark=dark, colours=count)
    colours = [*colours_of(palette, theme), cleared_colour(theme)]
    assert len({Color.parse(colour).downgrade(system).number for colour in colours}) == 11


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("room", [(60, 20), (120, 36), (101, 49), (99, 50)])
def test_a_large_board_fits_the_room_and_scrolls_to_its_last_cell(theme, room):
    frame = Frame.fitting(HUGE, *room, scales(theme)).starting(1000, 1000)
    canvas = draw_framed(HUGE, frame, theme, Marks())
    assert canvas.width <= room[0]
    assert canvas.height <= room[1]
    width, height = frame.extent
    assert frame.cells_at(width - 1, height - 1)[-1] == len(HUGE.cells) - 1
    assert frame.cells_at(width, 0) == frame.cells_at(0, height) == frame.cells_at(-1, 0) == []


def test_a_race_shows_both_boards_only_where_the_persons_stays_large_enough():
    state, choices = GAME.deal(1), scales(Theme())
    assert race_layout(state, 60, 20, choices) is None
    assert race_layout(state, 90, 36, choices).own == TWO_CHARACTERS
    assert race_layout(state, 130, 30, choices).rival_corner == (62, 0)


@pytest.mark.parametrize("theme", THEMES)
def test_the_picks_that_a_search_tries_change_just_the_cells_that_they_would_clear(theme):
    start = GAME.parse(TRAP)
    frame, after = Frame.whole(start, TWO_CHARACTERS), GAME.play(GAME.play(start, 1), 3)
    still, tried, played = (
        draw_framed(state, frame, theme, Marks(tried=picks)).rows
        for state, picks in ((start, ()), (start, (1, 3)), (after, ()))
    )
    for cell, (was, now) in enumerate(zip(start.cells, after.cells, strict=True)):
        y, x = divmod(cell, 4)
        place = slice(2 * x, 2 * x + 2)
        assert (tried[y][place] not in (still[y][place], played[y][place])) == (was != now)
