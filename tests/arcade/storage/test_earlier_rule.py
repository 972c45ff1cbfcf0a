"""Ricochet Robots games that were stored under the earlier ricochet rule keep their moves and results."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from arcade.games.ricochet.match import MatchMode
from arcade.games.ricochet.puzzle import RobotPuzzle
from arcade.games.ricochet.review import ReviewSet, RobotReview
from arcade.referee.launch import Launch
from arcade.storage.replay import Replay
from arcade.storage.store import SavedGame, Store
from engines.core.playthrough import Playthrough
from tests.engines.ricochet.matches import TRICK, TRICK_POSITION
from tests.headless import refereeing

FIXTURES = Path(__file__).parents[2] / "fixtures"
REASON = "a win by the earlier ricochet rule"
REPLAY = {"game": "ricochet", "position": TRICK_POSITION, "moves": TRICK, "options": {"ricochet_rule": True}}
FILE = f'format = 1\ngame = "ricochet"\nposition = "{TRICK_POSITION}"\nmoves = {json.dumps(TRICK)}'
TABLE = {"position": TRICK_POSITION, "ricochet_rule": True, "players": [None, "novice"], "seed": 3}
WON_CHIP = {"bids": [[0, 4, 9.0]], "closed": True, "failures": 0, "solution": TRICK}


@pytest.fixture
def stored(home):
    """Writes a row as earlier releases did, with no format in its replay, and loads it."""

    def write_and_load(replay, **columns):
        with closing(Store(home / "games.sqlite", pytest.fail)) as store:
            store.save(SavedGame(replay=Replay("ricochet", TRICK_POSITION), **columns))
            with closing(sqlite3.connect(home / "games.sqlite")) as connection, connection:
                connection.execute("UPDATE games SET replay = ?", [json.dumps(replay)])
            return store.history()[0]

    return write_and_load


def match_of(chip):
    return {**TABLE, "short": False, "seconds": 9.0, "rounds": [chip]}


def test_a_win_in_a_file_stays_a_win_when_it_is_written_again():
    played = Replay.from_text(FILE).playthrough()
    assert (played.texts, played.outcome.reason) == (TRICK, REASON)
    text = Replay.of(played).to_text()
    assert "format = 2" in text and Replay.from_text(text).playthrough().outcome == played.outcome


def test_the_same_moves_made_today_win_nothing():
    old = Replay.from_text(FILE).playthrough()
    today = Replay.of(Playthrough(old.game, old.start, old.moves))
    assert Replay.from_text((FIXTURES / "replay-format-2" / "ricochet.replay").read_text()) == today
    for again in (Replay.from_text(today.to_text()), Replay.from_fields(today.fields())):
        assert again.playthrough().outcome is None


async def test_a_won_puzzle_keeps_its_result_and_par(stored):
    won = stored(REPLAY, cursor=4, level="2-4 moves", result="win", par=4)
    for launch, par in ((Launch(saved=won), "was 4"), (Launch.replay_of(won.replay.playthrough()), "now 6")):
        async with refereeing(RobotPuzzle, launch=launch) as referee:
            await referee.rest()
            mode = referee.mode
            mode.par.found(replace(mode.par.result, moves=(None,) * 6))  # whatever the solver makes of it
            referee.do("take_over")
            assert mode.verdict(referee.playthrough.outcome) == "A win by the earlier ricochet rule."
            assert (mode.par.text(), referee.rows) == (par, [won])


async def test_the_review_of_such_a_win_blames_no_move():
    won = Replay.from_text(FILE).playthrough()
    async with refereeing(RobotReview, launch=ReviewSet.of_puzzle(won)) as referee:
        await referee.rest()
        assert len(referee.mode.fork.best) > len(TRICK) and referee.mode.wrong_turn is None


@pytest.mark.parametrize("chip", [WON_CHIP, {**WON_CHIP, "tries": []}], ids=["first", "saved again"])
async def test_a_match_keeps_its_won_chip_and_goes_on(stored, chip):
    saved = stored(REPLAY, mode="match", cursor=4, extra=match_of(chip))
    async with refereeing(MatchMode, launch=Launch(saved=saved)) as referee:
        await referee.rest()
        (case,) = ReviewSet.of_match(referee.mode.match).cases
        assert case.story == f"You took this chip in 4 moves, {REASON}."
        left_at = referee.playthrough.state.cells
        referee.mode.turn_chip()
        assert referee.mode.match.scores == [1, 0] and referee.playthrough.state.cells == left_at
        (again,) = referee.rows
    async with refereeing(MatchMode, launch=Launch(saved=again)) as referee:
        assert referee.mode.match.scores == [1, 0]


def test_a_count_of_failed_bids_becomes_their_tries(stored):
    chip = {"bids": [[0, 2, 9.0]], "closed": True, "solution": []}
    saved = stored({**REPLAY, "moves": []}, mode="match", extra=match_of({**chip, "failures": 1}))
    assert saved.extra == match_of({**chip, "tries": [[]]})


def test_moves_that_won_by_neither_rule_get_no_ruling(stored):
    saved = stored(REPLAY, mode="match", extra=match_of({**WON_CHIP, "solution": TRICK[:3]}))
    assert "ruling" not in saved.extra["rounds"][0]


@pytest.mark.parametrize("damage", [{"failures": "x"}, {"failures": 10**12}, {"solution": ["red"]}])
def test_a_damaged_match_is_listed_as_it_is(stored, damage):
    extra = match_of({**WON_CHIP, **damage})
    assert stored(REPLAY, mode="match", extra=extra).extra == extra


async def test_a_rivals_bid_that_only_the_earlier_rule_allowed_fails_and_the_match_goes_on(stored):
    chip = {"bids": [[1, 3, 9.0]], "closed": True, "failures": 0, "solution": []}
    saved = stored({**REPLAY, "moves": []}, mode="match", extra=match_of(chip))
    async with refereeing(MatchMode, launch=Launch(saved=saved)) as referee:
        await referee.rest()
        assert (referee.mode.match.phase, referee.mode.match.scores) == ("between chips", [0, 0])
