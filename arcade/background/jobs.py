"""The one way to work in the background: named jobs on the event loop, which hand slow parts to a thread."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import TypeVar

Found = TypeVar("Found")
Work = Callable[[], Awaitable[object]]
THREAD_NAME = "job"


class Scope(Enum):
    """What a job belongs to. Leaving that cancels it."""

    POSITION = auto()
    GAME = auto()


class Jobs:
    """One job runs under each name. A cancelled one never passes its next `await`, so no stale answer lands.

    `failed` is told of whatever a job raises, and `changed` when a job begins or ends.
    """

    def __init__(
        self, failed: Callable[[Exception], None], changed: Callable[[], None] = lambda: None
    ) -> None:
        self._failed, self._changed = failed, changed
        self._running: dict[str, tuple[Scope, asyncio.Task[None]]] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._running)

    def __bool__(self) -> bool:
        return bool(self._running)

    def start(self, name: str, work: Work, scope: Scope = Scope.POSITION) -> None:
        """Start a job in place of any that has its name."""

        async def run() -> None:
            try:
                await work()
            except Exception as error:
                self._failed(error)
            if self._running.get(name) == job:
                del self._running[name]
                self._changed()

        self.cancel(name)
        self._running[name] = job = scope, asyncio.create_task(run(), name=name)
        self._changed()

    def ensure(self, name: str, work: Work, scope: Scope = Scope.POSITION) -> None:
        """Start a job unless one of its name is running."""
        if name not in self:
            self.start(name, work, scope)

    def cancel(self, name: str) -> None:
        if job := self._running.pop(name, None):
            job[1].cancel()
            self._changed()

    def leave(self, scope: Scope = Scope.GAME) -> None:
        """Cancel the position's jobs or, on leaving the game, every job."""
        for name, (own_scope, _) in list(self._running.items()):
            if scope in (own_scope, Scope.GAME):
                self.cancel(name)


async def in_thread(work: Callable[[], Found], stop: Callable[[], None] = lambda: None) -> Found:
    """Await blocking work. If the job is cancelled, `stop` is called and the answer is dropped."""
    loop = asyncio.get_running_loop()
    answer: asyncio.Future[Found] = loop.create_future()

    def run() -> None:
        try:
            settle = partial(answer.set_result, work())
        except Exception as error:
            settle = partial(answer.set_exception, error)
        with suppress(RuntimeError):  # the event loop has closed
            loop.call_soon_threadsafe(lambda: None if answer.cancelled() else settle())

    # A daemon, not an executor's thread or a Textual worker: quitting must not wait while numba loads.
    threading.Thread(target=run, name=THREAD_NAME, daemon=True).start()
    try:
        return await answer
    except asyncio.CancelledError:
        stop()
        raise
