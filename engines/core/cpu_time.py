"""Times work by its thread's CPU clock, which does not charge it for other threads' turns."""

import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

Found = TypeVar("Found")


@cache
def _tick() -> float:
    """Measured, because Windows claims 100 ns for a clock that moves every 16 ms."""
    began = time.thread_time()
    while (now := time.thread_time()) == began:
        pass
    return now - began


def timed(work: Callable[[], Found]) -> tuple[Found, float]:
    """What `work` returns, and its seconds. Work too short for the CPU clock is timed by the wall clock."""
    tick, began, cpu_began = _tick(), time.perf_counter(), time.thread_time()
    found = work()
    return found, min(time.perf_counter() - began, time.thread_time() - cpu_began + tick)
