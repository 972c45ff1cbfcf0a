import threading

import pytest

from engines.core.workers import map_on_threads


def test_answers_keep_their_order_and_an_error_its_place():
    second_is_done = threading.Event()

    def work(number):
        if number == 1:
            second_is_done.wait()
        second_is_done.set()
        return 6 // number

    answers = map_on_threads(work, [1, 2, 0], 2)
    assert (next(answers), next(answers)) == (6, 3)
    with pytest.raises(ZeroDivisionError):
        next(answers)
