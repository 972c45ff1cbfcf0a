"""Import `toys` into a test file, and a test that asks for it finds Nim and Doubling among the games."""

import sys

import pytest

from engines.games import GAMES
from tests.toys import doubling, nim


@pytest.fixture
def toys(monkeypatch):
    for module in (nim, doubling):
        monkeypatch.setitem(GAMES, module.GAME.name, module.GAME)
        monkeypatch.setitem(sys.modules, f"arcade.games.{module.GAME.name}", module)
