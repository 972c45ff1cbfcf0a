from dataclasses import replace
from itertools import accumulate
from textwrap import dedent

import pytest

from arcade.drawing import Theme
from arcade.games.ricochet.drawing import Glide, Marks, Slide, draw
from arcade.games.ricochet.grid import Grid
from arcade.games.ricochet.symbols import cell_name
from arcade.ui.board import Motion
from engines.core.watching import SearchSnapshot
from engines.ricochet import Move, rules
from engines.ricochet.board import STEPS
from engines.ricochet.stop_anywhere import distances
from tests.arcade.games.ricochet.hands import FOUR_MOVES, GAME, OPEN_BOARD
from tests.engines.ricochet.boards import drawn
from tests.pilot import at_the_arcade

SPACES = [(33, 17), (36, 18), (53, 19), (80, 35), (110, 52)]
THEMES = [Theme(), Theme(dark=False), Theme(colours=16), Theme(colours=0), Theme(ascii=True)]


def test_a1_is_bottom_left():
    assert [cell_name(0xF0, 16), cell_name(0x0F, 16), cell_name(0x30, 4)] == ["a1", "p16", "a1"]


def test_trails_are_numbered_and_the_stops_are_marked():
    start = GAME.parse(OPEN_BOARD)
    state = GAME.play(start, Move("blue", "right"))
    marks = Marks([Slide.of(start, Move("blue", "right"))], selected="red")
    marks = replace(marks, offers=[Slide.of(state, Move("red", "down"))])
    assert dedent(str(draw(state, 20, 10, Theme(colours=16, ascii=True), marks))) == dedent("""\
           +===============+
         4 |    <R>   > [o]|
           |   .   .   .   |
         3 |     '       ^ |
           |   .   .   .   |
         2 |     1-------B-|
           |   .   .   .   |
         1 |     v         |
           +===============+
             a   b   c   d""")


@pytest.mark.parametrize("space", SPACES)
def test_the_board_fits_and_each_robot_is_where_a_click_finds_it(space):
    state = GAME.deal(5, robots=5)
    canvas, grid = draw(state, *space, Theme()), Grid.fitting(16, *space)
    assert canvas.width <= space[0] and canvas.height <= space[1]
    for colour, cell in state.robots.items():
        x, y = grid.middle(cell)
        assert (canvas.rows[y][x].glyph, grid.cell_at(x, y)) == (colour[0].upper(), cell)


@pytest.mark.parametrize("space", SPACES)
def test_every_wall_shows_without_colour_whatever_stands_by_it(space):
    state = GAME.parse(FOUR_MOVES)
    marks = Marks(bounds=distances(state.board, state.target))
    canvas, grid = draw(state, *space, Theme(colours=0), marks), Grid.fitting(16, *space)
    for cell in state.board.cells:
        x, y = grid.middle(cell)
        west = canvas.rows[y][x - grid.cell_width // 2]
        south = canvas.rows[grid.inside(cell + STEPS["down"])[1] - 1][x]
        assert (west.glyph in "▎┃") == state.board.has_wall(cell, "left")
        assert (south.glyph in "▁━" or "underline" in south.style) == state.board.has_wall(cell, "down")


@pytest.mark.parametrize("space", SPACES)
def test_ascii_mode_needs_no_filter(space):
    state = GAME.parse(FOUR_MOVES)
    slides = [Slide.of(state, move) for move in GAME.moves(state)]
    marks = Marks(slides[2:], selected="red", offers=slides[:2], cursor=0)
    assert str(draw(state, *space, Theme(ascii=True), marks)).isascii()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("space", SPACES)
def test_a_search_hides_neither_the_robots_nor_the_goal_and_writes_no_number(space, theme):
    state, grid = GAME.parse(FOUR_MOVES), Grid.fitting(16, *space)
    ghosts = [Glide(Slide.of(state, move), 0.1) for move in GAME.moves(state)]
    marks = Marks(ghosts=ghosts, wave={cell: cell % 3 for cell in state.board.floor})
    canvas, still = draw(state, *space, theme, marks), draw(state, *space, theme)
    for cell in (*state.cells, state.target.cell):
        x, y = grid.middle(cell)
        assert canvas.rows[y][x] == still.rows[y][x]
    assert not any(cell.glyph.isdigit() for row in canvas.rows for cell in row[grid.left :])


@pytest.mark.parametrize("space", SPACES[2:])
def test_without_colour_only_the_goal_is_pointed_at_and_only_its_robot_is_awake(space):
    state = GAME.parse(FOUR_MOVES)
    picture, grid = str(draw(state, *space, Theme(colours=0))).splitlines(), Grid.fitting(16, *space)
    x, y = grid.middle(state.target.cell)
    assert picture[y].index("▶") < x < picture[y].index("◀") and picture[y - grid.cell_height][x] == "▼"
    for colour, cell in state.robots.items():
        x, y = grid.middle(cell)
        assert picture[y - (grid.cell_height > 2)][x + 1] == ("•" if colour == state.target.colour else "-")


def test_a_wall_stands_clear_of_a_robots_eye_in_a_tight_grid():
    state = drawn(". . . .\nR . . .\n. . . .\n. . . B", target=(3, 0))
    assert "▕•R•" in str(draw(state, 20, 6, Theme()))


@pytest.mark.parametrize("space", SPACES[3:])
def test_every_wall_shows_in_colour_too(space):
    state, grid = GAME.parse(FOUR_MOVES), Grid.fitting(16, *space)
    canvas = draw(state, *space, Theme())
    wall = canvas.rows[1][grid.left].paper
    for cell in state.board.cells:
        x, y = grid.middle(cell)
        south = canvas.rows[grid.inside(cell + STEPS["down"])[1] - 1][x]
        assert (canvas.rows[y][x - grid.cell_width // 2].paper == wall) == state.board.has_wall(cell, "left")
        assert (south.ink == wall) == state.board.has_wall(cell, "down")


def test_a_slide_gathers_speed_and_ends_in_a_bump_as_its_tail_fades():
    start = drawn("\n".join(["R" + " ." * 14 + " B", *[". " * 16] * 15]), target=(3, 5))
    slide = Slide.of(start, Move("red", "right"))
    end, glides = GAME.play(start, slide.move), [Glide(slide, share) for share in (0.2, 0.4, 0.6, 0.72, 0.95)]
    frames = [str(draw(end, 80, 35, Theme(colours=0), Marks(gliding=glide))) for glide in glides]
    first, second, third, landed, last = (frame.splitlines()[1].index("R") for frame in frames)
    assert 0 < second - first < third - second and landed == last
    assert [">R<" in frame and "*" in frame for frame in frames] == [False, False, False, True, True]
    assert frames[3].count("░") > frames[4].count("░")


async def test_a_slide_straight_back_is_shown_to_its_end():
    async with at_the_arcade(
        "ricochet", drawn(". R . .\n. . . .\n. . . .\n. . . B", target=(2, 2))
    ) as person:
        await person.press("right")
        before = person.mode.state
        await person.press("left")
        person.screen.animation.show(Motion(before, Move("red", "left"), fraction=0.9), 1000)
        assert "> <" in str(person.view.board.draw(53, 19))


async def test_watch_numbers_the_wave_only_when_asked(monkeypatch):
    snapshot = SearchSnapshot(reached={0x11: 1}, crossed={0x11: 0.5, 0x12: 1.5})
    async with at_the_arcade("ricochet", FOUR_MOVES, mode="watch") as person:
        monkeypatch.setattr(person.mode.overlay, "snapshot", lambda: snapshot)
        marks = person.view.board.marks()
        assert (marks.wave, marks.numbers) == ({0x11: 1, 0x12: 0}, {})
        await person.press("w")
        assert person.view.board.marks().numbers == {0x11: 1}


def test_what_was_slid_back_along_is_dotted_and_the_rest_of_the_track_is_not():
    start = drawn("R . . .\n. . . .\n. . . .\n. . . B", target=(3, 0))
    moves = [Move("red", "right"), Move("red", "down"), Move("blue", "left"), Move("red", "up")]
    *states, end = accumulate(moves, rules.play, initial=start)
    trails = list(map(Slide.of, states, moves))
    whole, rubbed = (
        str(draw(end, 30, 12, Theme(), Marks(trails, tracks))) for tracks in ({}, rules.tracks_in_doubt(end))
    )
    assert "│" in whole and "│" not in rubbed
    assert rubbed.count("─") == whole.count("─") and rubbed.count("·") > whole.count("·")
