from pathlib import Path

import pytest
from hypothesis import given

from arcade.storage.replay import Replay
from engines.core import GameError, IllegalMoveError, Outcome, UnreadableError
from engines.core.playthrough import Playthrough
from engines.core.seeded_random import SeededRandom
from engines.games import GAMES
from tests.mutation import mutations_of

FIXTURES = Path(__file__).parents[2] / "fixtures"
RESIGNED = Replay(
    "checkers", "W:Wc3,e3:Bf6", {"variant": "russian"}, ("c3-d4",), Outcome(0, "Black resigned")
)


@pytest.mark.parametrize("name", GAMES)
def test_any_game_comes_back_from_its_file(name):
    game, rng = GAMES[name], SeededRandom(4)
    played = Playthrough(game, game.deal(4))
    while len(played.moves) < 40 and not played.outcome:
        played.play(rng.choice(game.moves(played.state)))
    assert Replay.from_text(Replay.of(played).to_text()).playthrough().states == played.states


def test_a_declared_ending_comes_back():
    assert Replay.from_text(RESIGNED.to_text()).playthrough().outcome == Outcome(0, "Black resigned")


OUT_AND_BACK = """
format = 1
game = "ricochet"
position = "4AF1+41+FB246979+21"
moves = ["green left", "green down", "yellow right", "green up"]
"""


def test_a_win_by_the_earlier_ricochet_rule_stays_a_win_however_often_it_is_saved():
    played = Replay.from_text(OUT_AND_BACK).playthrough()
    assert len(played.moves) == 4 and "by the earlier ricochet rule" in played.outcome.reason
    assert Replay.from_text(Replay.of(played).to_text()).playthrough().outcome == played.outcome


def test_the_same_moves_made_today_are_saved_as_format_2_and_win_nothing():
    old = Replay.from_text(OUT_AND_BACK).playthrough()
    today = Replay.of(Playthrough(old.game, old.start, old.moves))
    assert Replay.from_text((FIXTURES / "replay-format-2" / "ricochet.replay").read_text()) == today
    for stored in (Replay.from_text(today.to_text()), Replay.from_fields(today.fields())):
        assert stored.playthrough().outcome is None
    assert Replay.of(Playthrough(old.game, old.start, old.moves[:3])).format == 1


def test_an_illegal_move_is_named_by_its_number():
    with pytest.raises(IllegalMoveError, match="move 2: b2 is taken"):
        Replay("tictactoe", ".../.../...", {}, ("b2", "b2")).playthrough()


def test_a_newer_file_is_refused_as_such():
    with pytest.raises(UnreadableError, match="newer version"):
        Replay.from_text(RESIGNED.to_text().replace("format = 1", "format = 3"))


def test_an_option_cannot_pose_as_an_argument():
    with pytest.raises(GameError, match="unknown option 'text'"):
        Replay("tictactoe", ".../.../...", {"text": 1}).playthrough()


@given(mutations_of(RESIGNED.to_text()))
def test_a_mutated_file_raises_only_our_own_errors(text):
    try:
        assert Replay.from_text(text).playthrough().game.name == "checkers"
    except GameError as error:
        assert str(error)
