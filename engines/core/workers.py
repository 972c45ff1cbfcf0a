"""Work on threads: spreading it while the main thread stays free to hear Ctrl+C, and timing it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_WAKE_SECONDS = 0.1  # on Windows, Ctrl+C is heard only between two waits


def map_on_threads(work: Callable[[Item], Answer], items: Iterable[Item], threads: int) -> Iterator[Answer]:
    """The answers in the order of the items. Closing it drops the work not yet begun."""
    pool = ThreadPoolExecutor(threads)
    try:
        pending = [pool.submit(work, item) for item in items][::-1]
        while pending:
            if wait(pending[-1:], _WAKE_SECONDS).done:
                yield pending.pop().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class ThreadGroup(ThreadPoolExecutor):
    """The threads that share one search: the caller's own, and others that start when first needed."""

    def __init__(self, size: int) -> None:
        super().__init__(max(size - 1, 1))
        self.size = size

    def share(self, work: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
        """Work on all the items at once, the first on this thread. There are at most `size` of them."""
        others = self.map(work, items[1:])
        return [work(items[0]), *others]


ALONE = ThreadGroup(1)


@cache
def _tick() -> float:
    """The step of a thread's CPU clock. It is measured: Windows claims 100 ns, but moves every 16 ms."""
    began = time.thread_time()
    while (now := time.thread_time()) == began:
        pass
    return now - began


def timed(work: Callable[[], Answer]) -> tuple[Answer, float]:
    """What `work` returns, and its seconds on this thread's CPU clock, which leaves out other threads' turns.

    Work too short for that clock is timed by the wall clock.
    """
    tick, began, cpu_began = _tick(), time.perf_counter(), time.thread_time()
    found = work()
    return found, min(time.perf_counter() - began, time.thread_time() - cpu_began + tick)
