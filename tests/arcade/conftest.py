import pytest

from engines.core import Limits


@pytest.fixture(autouse=True)
def brief_side_searches(monkeypatch):
    """These run at every move of many tests that are about something else."""
    monkeypatch.setattr("arcade.games.checkers.playing.game._LONG_SEARCH", Limits(states=30_000))
    monkeypatch.setattr("arcade.referee.engine._TRIAL_SECONDS", 0.02)
