from dataclasses import replace
from itertools import accumulate
from textwrap import dedent

import pytest

from arcade.drawing import Theme
from arcade.games.ricochet.drawing import Marks, Slide, draw
from arcade.games.ricochet.grid import Grid
from arcade.games.ricochet.symbols import cell_name
from engines.ricochet import Move, rules
from engines.ricochet.board import STEPS
from engines.ricochet.stop_anywhere import distances
from tests.arcade.games.ricochet.hands import FOUR_MOVES, GAME, OPEN_BOARD
from tests.engines.ricochet.boards import drawn

SPACES = [(33, 17), (36, 18), (53, 19), (80, 35), (110, 52)]


def test_a1_is_bottom_left():
    assert [cell_name(0xF0, 16), cell_name(0x0F, 16), cell_name(0x30, 4)] == ["a1", "p16", "a1"]


def test_trails_are_numbered_and_the_stops_are_marked():
    start = GAME.parse(OPEN_BOARD)
    state = GAME.play(start, Move("blue", "right"))
    marks = Marks([Slide.of(start, Move("blue", "right"))], selected="red")
    marks = replace(marks, offers=[Slide.of(state, Move("red", "down"))])
    assert dedent(str(draw(state, 20, 10, Theme(ascii=True), marks))) == dedent("""\
           +===============+
         4 |    <R>     [o]|
           |   .   .   .   |
         3 |     '         |
           |   .   .   .   |
         2 |     1------ B |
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


@pytest.mark.parametrize(
    "theme", [Theme(), Theme(dark=False), Theme(colours=16), Theme(dark=False, colours=16)]
)
@pytest.mark.parametrize("space", SPACES)
def test_the_goal_is_the_only_cell_on_the_colour_of_text(space, theme):
    state, grid = GAME.parse(FOUR_MOVES), Grid.fitting(16, *space)
    canvas = draw(state, *space, theme)
    papers = {
        cell: canvas.rows[grid.middle(cell)[1]][grid.middle(cell)[0]].paper for cell in state.board.cells
    }
    assert [cell for cell, paper in papers.items() if paper == theme.text] == [state.target.cell]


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
