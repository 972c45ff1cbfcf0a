"""The depth's dial, and the table of what each depth buys."""

from arcade.games.checkers.playing.game import CheckersGame
from arcade.games.colorwalk.modes import Race, Solo
from arcade.games.ricochet.puzzle import RobotPuzzle
from arcade.games.tictactoe.modes import TicTacToeDuel
from tests.arcade.games.colorwalk.boards import TRAP
from tests.headless import refereeing

FOUR_MOVES = "207D+40+35B57BA9+4E"


def depths_met(referee, step, presses):
    met = []
    for _ in range(presses):
        referee.do("depth", step)
        met.append(referee.settings["depth"])
    return met


async def test_tictactoe_offers_no_depth_beyond_its_board():
    async with refereeing(TicTacToeDuel, depth=7) as referee:
        assert depths_met(referee, 1, 3) == [8, None, None]
        assert referee.remark == ("No deeper search would differ.",)
        assert depths_met(referee, -1, 2) == [8, 7]
    async with refereeing(TicTacToeDuel, depth=14) as referee:  # kept from 4x4
        assert depths_met(referee, -1, 1) == [8]


async def test_shallower_from_auto_is_shallower_than_the_strategys_own_depth():
    async with refereeing(Solo, TRAP, algorithm="lookahead") as referee:
        assert referee.mode.tuning.text == "4"
        assert depths_met(referee, -1, 4) == [3, 2, 1, 1]


async def test_ricochet_offers_no_depth_beyond_par_and_a_hint_ignores_it():
    async with refereeing(RobotPuzzle, FOUR_MOVES) as referee:
        await referee.rest()
        par = referee.mode.par.length
        assert depths_met(referee, -1, 1) + depths_met(referee, 1, 2) == [par - 1, None, None]
        referee.do("depth", -1)
        await referee.rest()
        assert [row.result.status for row in referee.mode.tuning.rows] == ["stopped"] * (par - 1) + ["solved"]
        referee.mode.action_hint()
        await referee.rest()
        assert referee.remark == (f"The shortest way from here takes {par} moves.",)


async def test_an_algorithm_that_ignores_depth_says_so_and_offers_one_that_does_not():
    async with refereeing(Solo, TRAP) as referee:
        assert referee.mode.tuning.text == "unused"
        referee.do("depth", -1)
        assert referee.remark == ("astar ignores depth. Go deeper to switch to lookahead.",)
        referee.do("depth", 1)
        assert (referee.settings["algorithm"], referee.mode.tuning.text) == ("lookahead", "4")
    async with refereeing(Race, TRAP) as referee:
        assert referee.mode.tuning.ignored_by() == "Easy"
        referee.do("depth", 1)
        assert referee.settings["rival"] == "lookahead" and referee.mode.tuning.is_open


async def test_the_table_has_this_positions_states_by_depth_and_is_no_help():
    async with refereeing(TicTacToeDuel, "X../.O./..X", algorithm="minimax") as referee:
        referee.do("depth", 1)
        await referee.rest()
        rows = referee.mode.tuning.rows
        assert [(row.depth, row.result.states) for row in rows[:2]] == [(1, 1 + 6), (2, 1 + 6 + 6 * 5)]
        assert (len(rows), rows[-1].result.verdict) == (6, "draw")
        assert not referee.mode.assisted
        referee.type("a2")
        assert not referee.mode.tuning.is_open


async def test_shallower_from_no_limit_is_shallower_than_the_last_search_went():
    strength = {"level": "champion", "time": 0.05, "tables": False, "book": False, "evaluation": False}
    async with refereeing(CheckersGame, players="second", **strength) as referee:
        await referee.rest()
        reached = referee.mode.engine.shown.progress.depth
        referee.do("depth", -1)
        assert referee.settings["depth"] < max(reached, 2)
