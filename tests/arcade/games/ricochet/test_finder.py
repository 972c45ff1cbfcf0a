from itertools import product

import pytest

from arcade.drawing import Theme
from arcade.games.ricochet.grid import Grid
from arcade.games.ricochet.my_board.finder import Answers, BoardFinder
from arcade.games.ricochet.my_board.finder_view import draw_gallery
from arcade.referee.launch import Launch
from engines.ricochet.board import SHAPES, cell_at, coordinates, faces, laid_face, origin_of
from tests.arcade.games.ricochet.hands import FOUR_MOVES, GAME
from tests.headless import refereeing


def answer(referee, keys):
    for key in keys:
        referee.mode.action_answer(int(key) - 1)


def test_two_answers_reach_each_face_and_its_red_target_tells_it_from_the_other_three():
    reached = [
        Answers().after(shape).after(picture).faces[0] for shape, picture in product(range(4), repeat=2)
    ]
    assert sorted(reached) == list(range(16))
    assert len({face.red_target for face in faces()}) == 16
    assert len({(face.red_target.shape, face.group) for face in faces()}) == 4


async def test_eight_answers_name_a_board_and_a_wrong_one_is_undone():
    async with refereeing(BoardFinder) as referee:
        answer(referee, "1143")
        referee.do("undo")
        answer(referee, "222")
        assert SHAPES[referee.mode.answers.likeliest] == "square"  # the one that is left
        answer(referee, "32")
        assert referee.mode.answers.corner is None and not referee.mode.answers.warning
        assert referee.mode.found().board.faces == (0, 7, 6, 5)


async def test_two_faces_of_one_tile_are_warned_of_until_one_is_changed():
    async with refereeing(BoardFinder) as referee:
        answer(referee, "11421232")
        assert referee.mode.answers.warning.startswith("Top left and bottom right belong to one tile")
        answer(referee, "322")
        assert not referee.mode.answers.warning
        assert referee.mode.found().board.faces == (0, 7, 6, 5)


async def test_a_given_board_keeps_its_robots_and_other_quarters_and_has_the_barriers_of_its_faces():
    start = GAME.parse(FOUR_MOVES)
    async with refereeing(BoardFinder, launch=Launch(start=start)) as referee:
        assert GAME.format(referee.mode.found()) == f"{FOUR_MOVES}+B"
        referee.mode.action_turn(-1)
        answer(referee, "31")
        found = referee.mode.found()
        assert (found.board.faces, found.robots) == ((2, 0, 7, 1), start.robots)
        assert not found.board.barriers and not referee.services.store.drafts()


async def test_answers_are_kept_as_a_draft():
    async with refereeing(BoardFinder) as referee:
        answer(referee, "1142")
        [draft] = referee.services.store.drafts()
    async with refereeing(BoardFinder, launch=Launch(draft=draft)) as referee:
        answer(referee, "2232")
        assert referee.mode.found().board.faces == (0, 7, 6, 5)


@pytest.mark.parametrize("space", [(53, 20), (79, 36), (110, 52)])
@pytest.mark.parametrize("corner", range(4))
def test_each_picture_fits_and_shows_its_face_turned_to_the_corner(space, corner):
    grid, (left, top) = Grid.fitting(16, space[0] - 2, space[1] - 2, labelled=False), origin_of(corner)
    glyphs = {"circle": "●", "triangle": "▲", "square": "■", "hexagon": "◆", "vortex": "@"}
    for shape in SHAPES:
        indexes = Answers(shape=shape).candidates
        canvas, boxes = draw_gallery(indexes, corner, 0, *space, Theme())
        assert canvas.width <= space[0] and canvas.height <= space[1]
        for index, box in zip(indexes, boxes, strict=True):
            for target in laid_face(index, corner).targets:
                column, row = coordinates(target.cell)
                x, y = grid.middle(cell_at(column - left, row - top))
                assert canvas.rows[box.y + y][box.x + x].glyph == glyphs[target.shape]
