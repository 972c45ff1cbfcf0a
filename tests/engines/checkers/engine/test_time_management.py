import numpy as np

from engines.checkers.engine.time_management import TimeManager
from engines.checkers.engine.workspace import WORKSPACE
from engines.core import Limits, Progress
from tests.engines.checkers.boards import GAME


def patience(bests=(0,) * 8, scores=(0,) * 8, effort=0.9):
    """The hundredths of its share after which a search whose depths went so would go no deeper."""
    work = np.zeros(1, WORKSPACE)[0]
    work["states"], work["root"]["effort"] = 1000, 1000 * effort

    def stops_at(seconds):
        manager = TimeManager(1)
        for best, score in zip(bests, scores, strict=True):
            work["ranking"][0], work["root"]["score"] = best, score
            stops = manager.should_stop(work, seconds)
        return stops

    return next(hundredths for hundredths in range(0, 1000, 5) if stops_at(hundredths / 100))


def test_time_goes_where_the_choice_is_hard():
    plain = patience()
    assert 0 < plain < 100
    assert patience(effort=0.3) > plain
    assert patience(bests=(0,) * 7 + (1,)) > patience(bests=(0,) * 5 + (1,) * 3) > plain
    assert patience(scores=(0,) * 7 + (-20,)) > plain == patience(scores=(0,) * 7 + (20,))


def test_a_search_on_a_clock_ends_at_a_whole_depth_once_its_share_is_used(monkeypatch):
    monkeypatch.setattr(Progress, "seconds", property(lambda progress: 10**6 * (progress.depth >= 6)))
    result = GAME.search(GAME.deal(), limits=Limits(clock=3600))
    assert (result.status, result.depth, result.stopped_by) == ("solved", 6, None)
