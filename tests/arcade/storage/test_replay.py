import pytest
from hypothesis import given

from arcade.storage.replay import Replay
from engines.core import GameError, IllegalMoveError, Outcome, UnreadableError
from engines.core.playthrough import Playthrough
from engines.core.seeded_random import SeededRandom
from engines.games import GAMES
from tests.mutation import mutations_of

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


def test_an_illegal_move_is_named_by_its_number():
    with pytest.raises(IllegalMoveError, match="move 2: b2 is taken"):
        Replay("tictactoe", ".../.../...", {}, ("b2", "b2")).playthrough()


def test_a_newer_file_is_refused_as_such():
    with pytest.raises(UnreadableError, match="newer version"):
        Replay.from_text(RESIGNED.to_text().replace("format = 2", "format = 3"))


def test_an_option_cannot_pose_as_an_argument():
    with pytest.raises(GameError, match="unknown option 'text'"):
        Replay("tictactoe", ".../.../...", {"text": 1}).playthrough()


@given(mutations_of(RESIGNED.to_text()))
def test_a_mutated_file_raises_only_our_own_errors(text):
    try:
        assert Replay.from_text(text).playthrough().game.name == "checkers"
    except GameError as error:
        assert str(error)
