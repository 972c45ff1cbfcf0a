"""Has a collection indexed while a screen shows it, and notices when its file changes."""

import asyncio
import threading
from collections.abc import Callable
from functools import partial

from arcade.background.jobs import Jobs, in_thread
from arcade.background.tasks import BackgroundTasks
from engines.checkers import collection as package
from engines.checkers.collection.collection import Collection
from engines.checkers.collection.index import Extent
from engines.core import GameError

SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_AFTER_TROUBLE = 3


class Indexing:
    """`changed` is called when more games are known, or other ones, and when `trouble` has changed."""

    def __init__(
        self, collection: Collection, tasks: BackgroundTasks, jobs: Jobs, changed: Callable[[], None]
    ) -> None:
        self.trouble = ""
        self._collection, self._tasks, self._jobs, self._changed = collection, tasks, jobs, changed
        self._extent: Extent | None = None
        self._own_task: tuple[str, ...] = ()
        self._attempts = 0  # to finish the index of the file as it is now
        self._refusal = ""

    async def follow(self) -> None:
        """Until cancelled. The work done so far is kept for the next time."""
        try:
            while True:
                before = self._extent, self.trouble
                try:
                    self._see(await in_thread(self._collection.extent))
                    self.trouble = self._refusal
                except GameError as error:
                    self.trouble = str(error)
                if before != (self._extent, self.trouble):
                    self._changed()
                await asyncio.sleep(_SECONDS_AFTER_TROUBLE if self.trouble else SECONDS_BETWEEN_LOOKS)
        finally:
            self._tasks.cancel(*self._own_task)

    def _see(self, extent: Extent) -> None:
        if extent.is_complete or not self._extent or extent.digest != self._extent.digest:
            self._attempts, self._refusal = 0, ""
        self._extent, collection = extent, self._collection
        options = (collection.variant or "", collection.encoding or "")
        task = (package.__name__, str(collection.path), *options, str(collection.folder))
        if extent.is_complete or self._tasks.fraction_done(*task) is not None or "index" in self._jobs:
            return
        self._attempts += 1
        if self._attempts == 1:
            self._tasks.cancel(*task)  # one that has ended, so that it can run again
            self._tasks.start("Indexing games", *task)
            self._own_task = task
        elif self._attempts == 2:
            self._jobs.start("index", self._finish_here)

    async def _finish_here(self) -> None:
        """The task has failed. Here the index can move to another folder, and a refusal can be shown."""
        stopped = threading.Event()

        def watch(fraction: float) -> None:
            if stopped.is_set():
                raise GameError("the indexing was stopped")

        try:
            await in_thread(partial(self._collection.finish_index, watch), stopped.set)
        except GameError as error:
            self._refusal = f"the rest of the file cannot be read: {error}"
