import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engines.checkers.study.analyst import Analyst, StoppedError
from engines.core import Limits
from tests.engines.checkers.boards import GAME


def test_stopping_ends_the_running_search_and_refuses_the_next():
    analyst = Analyst(Limits(time=60))
    with ThreadPoolExecutor(1) as pool:
        searching = pool.submit(analyst.best_line, GAME.deal())
        while not analyst.progress.states and not searching.done():
            time.sleep(0.01)
        analyst.stop()
        assert isinstance(searching.exception(), StoppedError)
    assert analyst.progress.stopped_by == "request"
    with pytest.raises(StoppedError):
        analyst.best_line(GAME.deal())
