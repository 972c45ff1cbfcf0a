import threading

import pytest

from engines.core import workers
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


@pytest.mark.parametrize(
    ("tick", "busy", "waiting", "expected"),
    [
        (1e-6, 0.002, 0.5, 0.002),  # the other threads' turns are left out
        (1 / 64, 0.002, 0, 0.002),  # as on Windows
        (1 / 64, 3, 3, 3),
    ],
)
def test_work_is_timed_by_a_fine_or_a_coarse_cpu_clock(tick, busy, waiting, expected, monkeypatch):
    class Clocks:
        cpu = wall = 0.0

        def spend(self, busy, waiting=0.0):
            self.cpu, self.wall = self.cpu + busy, self.wall + busy + waiting

        def thread_time(self):
            self.spend(1e-6)
            return self.cpu // tick * tick

        def perf_counter(self):
            return self.wall

    monkeypatch.setattr(workers, "time", clocks := Clocks())
    monkeypatch.setattr(workers, "_tick", workers._tick.__wrapped__)
    assert workers.timed(lambda: clocks.spend(busy, waiting))[1] == pytest.approx(expected, rel=0.01)
