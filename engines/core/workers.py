"""Work spread over threads, while the main thread stays free to hear Ctrl+C."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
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
