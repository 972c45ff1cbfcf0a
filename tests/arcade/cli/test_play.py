from pathlib import Path

import pytest

from arcade.cli import play
from tests.command import arcade

REPLAY = Path(__file__).parents[2] / "fixtures" / "format-1" / "checkers.replay"


@pytest.mark.parametrize(
    ("data", "flags", "mode"),
    [
        (b"W:W22:B9\n", [], "play"),
        (b'[FEN "W:W22:B9"]\n1. 22-18 *\n', [], "library"),
        ('[White "Ann"] 1. 11-15 *'.encode("utf-16-le"), ["--encoding", "utf-16-le"], "library"),
        (REPLAY.read_bytes().replace(b"\n", b"\r"), [], "play"),
    ],
    ids=["position", "pdn", "encoding", "replay"],
)
def test_a_file_opens_as_what_it_holds(tmp_path, monkeypatch, data, flags, mode):
    opened = []
    monkeypatch.setattr(play, "open_arcade", lambda game, mode, launch: opened.append(mode))
    (tmp_path / "game.txt").write_bytes(data)
    assert arcade("play", "checkers", tmp_path / "game.txt", *flags).status == 0
    assert opened == [mode]
