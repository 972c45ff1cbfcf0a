"""Barriers in the arcade: drawn, slid past, asked for, set up, and met on a real board."""

from dataclasses import replace
from textwrap import dedent

import pytest

from arcade.drawing import Theme
from arcade.games.ricochet.drawing import Marks, Slide, draw
from arcade.games.ricochet.editor import BARRIERS, RobotEditor
from arcade.games.ricochet.grid import Grid
from arcade.games.ricochet.match import MatchMode
from arcade.games.ricochet.my_board.chips import LENGTH_ONLY, Chips
from arcade.games.ricochet.puzzle import RobotPuzzle
from arcade.referee.launch import Launch
from arcade.storage.replay import Replay
from arcade.storage.store import SavedGame
from arcade.ui.board import Motion
from arcade.ui.commands import read_position
from engines.core import GameError
from engines.core.playthrough import Playthrough
from engines.core.seeded_random import SeededRandom
from engines.core.watching import SearchSnapshot
from engines.ricochet import Move, edits, rules
from engines.ricochet.board import DIRECTIONS, Barrier
from tests.arcade.games.ricochet.hands import FOUR_MOVES, GAME, ITS_SOLUTION, OPEN_BOARD, click_cell
from tests.arcade.games.ricochet.test_board import SPACES
from tests.arcade.games.ricochet.test_chips import SECOND, solve
from tests.engines.ricochet.boards import drawn, random_position
from tests.engines.ricochet.test_barriers import BENT, has_bounce
from tests.headless import refereeing
from tests.pilot import at_the_arcade

PLAIN, BARRED = GAME.parse(FOUR_MOVES), GAME.parse(f"{FOUR_MOVES}+B")


def test_a_trail_and_a_hint_bend_at_the_barriers():
    start = drawn(BENT, target=(3, 1))
    state = GAME.play(start, green := Move("green", "right"))
    red = Slide.of(state, Move("red", "right"))
    marks = Marks([Slide.of(start, green)], offers=[red], favoured=red.move)
    assert dedent(str(draw(state, 20, 10, Theme(colours=16, ascii=True), marks))) == dedent(r"""
           +===============+
         4 |         ^   v |
           |   .   .   .   |
         3 |oRo  >   /g [o]|
           |   .   .   .   |
         2 | 1-------\r  ^ |
           |   .   . : .   |
         1 |        -G-    |
           +===============+
             a   b   c   d""").removeprefix("\n")


@pytest.mark.parametrize("theme", [Theme(), Theme(colours=0), Theme(ascii=True)])
@pytest.mark.parametrize("space", SPACES)
def test_each_barrier_shows_its_slant_and_its_letter_at_every_size(space, theme):
    state = GAME.parse("CDEF+40+00010203+4E+B")
    trails = [Slide.of(state, move) for move in GAME.moves(state)]
    canvas, grid = draw(state, *space, theme, Marks(trails)), Grid.fitting(16, *space)
    assert len(state.board.barriers) == 8
    for barrier in state.board.barriers:
        x, y = grid.middle(barrier.cell)
        before, glyph, after = (cell.glyph for cell in canvas.rows[y][x - 1 : x + 2])
        assert glyph == (barrier.slant if theme.ascii else {"/": "╱", "\\": "╲"}[barrier.slant])
        assert barrier.colour[0] in (before, after)


async def test_a_robot_is_clicked_round_a_corner_and_glides_that_way():
    start = drawn(BENT, target=(3, 1))
    async with at_the_arcade("ricochet", start) as person:
        await click_cell(person, 0x02)
        await person.until(lambda: person.mode.playthrough.moves == [Move("red", "right")])
        person.screen.animation.show(Motion(start, Move("red", "right"), fraction=0.9), 1000)
        marks = person.view.board.marks()
        assert (marks.gliding.so_far.path, marks.tracks) == (
            [0x10, 0x11, 0x12, 0x02],
            {"red": (0x10, 0x12, 0x02)},
        )


async def test_a_searched_line_is_drawn_as_far_as_any_robot_takes_the_vortex(monkeypatch):
    line = (Move("red", "right"), Move("green", "right"))
    async with at_the_arcade("ricochet", drawn(BENT, target=(2, 0), robot="any")) as person:
        monkeypatch.setattr(person.mode.overlay, "snapshot", lambda: SearchSnapshot(line=line))
        assert [slide.move for slide in person.view.board.marks().trails] == [line[0]]


async def test_whatever_is_pressed_the_robots_stand_where_those_slides_would_leave_them():
    replaced_bounces = 0
    async with refereeing(RobotPuzzle, OPEN_BOARD) as referee:
        for seed in range(60):
            start, rng = random_position(seed, barriers=4), SeededRandom(seed)
            referee.mode.begin_at(rules.new_state(start.board, start.robots, start.target))
            for _ in range(20):
                state = referee.playthrough.state
                move = Move(rng.choice(state.colours[:2]), rng.choice(DIRECTIONS))
                if not referee.playthrough.outcome:
                    referee.attempt(move)
                    expected = {**state.robots, move.robot: rules.stop(state, move)}
                    assert referee.playthrough.state.robots == expected, seed
                    is_back = rules.is_reversal(state, move) and expected != state.robots
                    replaced_bounces += is_back and state.heading != state.last.direction
    assert replaced_bounces >= 10


@pytest.mark.parametrize("difficulty", ["2-4", "5-7"])
async def test_puzzles_have_barriers_when_asked_but_a_plain_id_never_does(difficulty):
    async with refereeing(RobotPuzzle, barriers=True, difficulty=difficulty) as referee:
        await referee.rest()
        assert has_bounce(referee.playthrough.start, referee.mode.par.result.moves)
        assert read_position(referee, FOUR_MOVES) == PLAIN


@pytest.mark.parametrize("mode", [RobotPuzzle, MatchMode])
async def test_a_seed_deals_the_same_board_whatever_the_setting(mode):
    async with refereeing(mode, launch=Launch(options={"seed": 7}), barriers=True) as referee:
        assert referee.playthrough.start == GAME.deal(7)


async def test_a_match_has_barriers_when_asked_and_keeps_them_when_resumed():
    async with refereeing(MatchMode, rival_1="oracle") as referee:
        assert not referee.playthrough.start.board.barriers
        referee.change_setting(referee.settings.setting("barriers"), True)
        board = referee.playthrough.start.board
        referee.mode.turn_chip()
        await referee.until(lambda: referee.mode.best)
        referee.mode.action_done()
        await referee.until(lambda: referee.mode.match.scores == [0, 1])
        [saved] = referee.rows
    async with refereeing(MatchMode, launch=Launch(saved=saved), barriers=False) as referee:
        assert board.barriers and referee.playthrough.start.board == board
        assert referee.mode.match.scores == [0, 1]


async def test_barriers_are_drawn_and_removed_by_keys_and_by_mouse():
    async with at_the_arcade("ricochet", OPEN_BOARD, mode="setup") as person:
        await person.press("9", "enter")
        assert person.sees("Red cannot be on a barrier")
        await person.press("down", "enter", "w", "down", "9", "right_square_bracket", "right_square_bracket")
        await click_cell(person, 0x33)
        await person.until(lambda: len(person.mode.state.board.barriers) == 2)
        assert person.mode.state.board.barriers == (Barrier(0x11, "red", "/"), Barrier(0x33, "green", "/"))
        await person.press("x")
        assert person.mode.state.board.barriers == (Barrier(0x11, "red", "/"),)
        await person.press("N")
        assert not person.mode.state.board.barriers


async def test_a_drawing_is_a_draft_until_it_is_kept():
    async with refereeing(RobotEditor, BARRED) as referee:
        assert not referee.services.store.drafts()
        referee.do("select", BARRIERS)
        referee.mode.place(0x00)
        drawing, [draft] = GAME.format(referee.mode.state), referee.services.store.drafts()
    async with at_the_arcade("ricochet", mode=draft.mode, launch=Launch(draft=draft)) as person:
        assert GAME.format(person.mode.state) == drawing and len(person.mode.state.board.barriers) == 3
        assert person.app.services.store.drafts() == [draft]
        await person.press("d")
        await person.until_sees("0 of 17")
        assert not person.app.services.store.drafts()


async def test_a_drawing_that_is_played_from_a_puzzles_editor_stays_a_draft():
    async with at_the_arcade("ricochet", OPEN_BOARD) as person:
        await person.press("E", "w", "down", "p")
        await person.until_sees("Get red to")
        assert person.mode.name == "play" and len(person.app.services.store.drafts()) == 1


def stored_without_barriers(start, moves):
    extra = {"has_chip": True, "played": [start.target.cell], "unplaced": []}
    replay = Replay.of(Playthrough(GAME, start, moves))
    return Launch(saved=SavedGame(replay=replay, mode="chips", cursor=len(moves), extra=extra))


async def test_my_board_has_the_barriers_of_its_faces_unasked():
    async with refereeing(Chips, launch=Launch(start=PLAIN)) as referee:
        assert referee.playthrough.start == referee.mode.match_start() == BARRED


async def test_a_stored_board_keeps_its_answer_and_gains_its_barriers_with_the_next_chip():
    async with refereeing(Chips, launch=stored_without_barriers(PLAIN, ITS_SOLUTION)) as referee:
        assert (referee.playthrough.start, referee.playthrough.moves) == (PLAIN, ITS_SOLUTION)
        ended = referee.playthrough.state.robots
        await solve(referee, SECOND)
        start = referee.playthrough.start
        assert (start.board, start.robots) == (BARRED.board, ended) and referee.playthrough.outcome
        assert referee.mode.session.played == {PLAIN.target, SECOND}
        referee.do("undo")
        assert referee.mode.match_start().board == BARRED.board


@pytest.mark.parametrize("robot", ["blue", "silver"])
async def test_a_robot_that_was_stored_on_a_barrier_is_asked_about(robot):
    start = edits.with_robot(PLAIN, robot, BARRED.board.barriers[0].cell)
    async with refereeing(Chips, launch=stored_without_barriers(start, ITS_SOLUTION)) as referee:
        await solve(referee, SECOND)
        session = referee.mode.session
        assert (session.unplaced, session.chip, session.played) == ((robot,), None, {PLAIN.target})
        referee.do("undo")
        with pytest.raises(GameError, match=f"where the {robot} robot is"):
            referee.mode.match_start()
        with pytest.raises(GameError, match="cannot be on a barrier"):
            referee.mode.place({robot: start.robots[robot]})


async def test_a_chips_length_is_told_and_its_route_only_when_asked():
    length = len(GAME.search(replace(BARRED, target=SECOND)).moves)
    async with at_the_arcade("ricochet", BARRED, mode="chips", size=(120, 40)) as person:
        await person.press("i")
        await click_cell(person, SECOND.cell)
        await person.until_sees(f"green triangle in {length} moves, and no fewer")
        assert person.mode.state.cells == BARRED.cells and not person.mode.playthrough.moves
        assert not any(
            letter + arrow in line for line in person.lines() for letter in "RGBY" for arrow in "↑↓←→"
        )
        await person.press("enter")
        await person.until_sees(f"green triangle in {length} moves: ")
        assert person.referee.settings[LENGTH_ONLY.name]
