"""Ricochet Robots' modes, with no screen."""

import asyncio

from arcade.games.ricochet.editor import RobotEditor
from arcade.games.ricochet.gallery import Album, Gallery
from arcade.games.ricochet.match import MatchMode
from arcade.games.ricochet.puzzle import RobotPuzzle
from arcade.referee.launch import Launch
from engines.ricochet import Ricochet
from tests.headless import refereeing

FOUR_MOVES = "207D+40+35B57BA9+4E"
ITS_SOLUTION = ["red down", "yellow right", "red right", "red up"]


async def test_after_a_finish_over_par_the_optimum_is_shown_and_the_finish_keeps_its_record():
    async with refereeing(RobotPuzzle, FOUR_MOVES) as referee:
        referee.type("blue up", *ITS_SOLUTION)
        await referee.rest()
        assert referee.mode.verdict(referee.playthrough.outcome) == "Solved in 5 moves, 1 over par."
        referee.mode.action_solve()
        await referee.rest()
        assert referee.playthrough.outcome and referee.playthrough.cursor == 4
        rows = [(len(saved.replay.moves), saved.assisted, saved.level) for saved in referee.rows]
        assert rows == [(4, True, "2-4 moves"), (5, False, "2-4 moves")]


async def test_going_to_the_end_during_a_solve_lets_the_solve_and_par_finish():
    async with refereeing(RobotPuzzle, FOUR_MOVES) as referee:
        referee.mode.action_solve()
        await asyncio.sleep(0)
        referee.mode.action_seek(-1)
        assert referee.mode.news() == "Solving…"
        await referee.rest()
        assert referee.playthrough.outcome and referee.mode.par_text() == "optimal 4"


async def test_par_that_was_stopped_does_not_pretend_to_be_on_its_way():
    async with refereeing(RobotPuzzle, FOUR_MOVES) as referee:
        assert referee.mode.par_text() == "…"
        referee.mode.action_stop()
        assert referee.mode.par_text() == "unknown"
        referee.type("red down")
        await referee.rest()
        assert referee.mode.par_text() == "optimal 4"


async def test_the_gallery_finds_the_solutions_and_plays_one_to_its_end():
    launch = Launch(document=Album.of_solutions(Ricochet().parse(FOUR_MOVES)))
    async with refereeing(Gallery, launch=launch) as referee:
        await referee.rest()
        assert referee.playthrough.outcome and "to do it in 4 moves" in referee.mode.pages[0].note
        assert referee.rows == []


async def test_a_match_is_played_to_its_end_against_the_timer():
    launch = Launch(options={"seed": 3})
    async with refereeing(MatchMode, launch=launch, short_match=True) as referee:
        mode, match = referee.mode, referee.mode.match
        while match.phase != "over":
            mode.turn_chip()
            await referee.until(lambda: match.running)
            mode.bid(0, len(mode.best.moves))
            referee.timing.seconds += 60
            await referee.until(lambda: match.phase != "bidding")
            if not mode.refusal():
                referee.type(*map(str, mode.best.moves))
            await referee.rest()
        (saved,) = referee.rows
        assert (saved.result, saved.level, match.scores[0]) == ("win", "match v novice", 8)


async def test_the_timer_stops_behind_a_dialog_and_behind_another_match():
    async with refereeing(MatchMode, launch=Launch(options={"seed": 3})) as referee:
        match = referee.mode.match
        referee.mode.turn_chip()
        await referee.until(lambda: match.running)
        referee.mode.bid(0, 20)
        referee.cover(wholly=False)
        referee.timing.seconds += 100
        referee.uncover()
        referee.mode.action_new_game()
        referee.timing.seconds += 100
        referee.mode.action_undo()
        referee.timing.seconds += 15
        assert referee.mode.match is match and match.seconds_left == 45


async def test_a_new_edit_replaces_those_that_were_undone():
    async with refereeing(RobotEditor, FOUR_MOVES) as referee:
        mode = referee.mode
        mode.place(0x25)
        mode.action_version(-1)
        mode.action_select("green")
        mode.place(0x00)
        mode.action_version(1)
        assert (mode.game.format(mode.state), referee.rows) == ("207D+40+35007BA9+4E", [])
