from pathlib import Path

import pytest

from arcade.cli import play
from arcade.referee.launch import Launch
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


@pytest.mark.parametrize(
    ("arguments", "game", "options"),
    [
        ([], None, {}),
        (["--seed", 7], None, {"seed": 7}),
        (["--variant=Russian", "Checkers"], "checkers", {"variant": "russian"}),
    ],
)
def test_watch_opens_the_arcade_with_its_flags(monkeypatch, arguments, game, options):
    opened = []
    monkeypatch.setattr(play, "open_arcade", lambda *where: opened.append(where))
    assert arcade("watch", *arguments).status == 0
    assert opened == [(game, "watch", Launch(options=options))]
