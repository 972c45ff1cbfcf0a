"""Runs one search at a time off the UI's thread, and makes sure that a stale answer is never delivered."""

import gc
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from arcade.drawing.text import printable, stop_reason, valuation
from arcade.games import cabinet_of
from arcade.inputs.queries import Query
from arcade.play.engine_panel import EnginePanel, LineWriter
from arcade.ui.screen import ArcadeScreen
from engines.core import GameError, Progress, Result, kernel_cache
from engines.core.declarations import AnyGame, kernel_module

Found = TypeVar("Found")
THREAD_NAME = "search"
_LONGEST_LINE = 30  # moves; the panel has room for no more


@cache
def _load(module: str) -> None:
    kernel_cache.load(module)
    gc.freeze()  # or each full collection would stall the screen while it walks numba's objects


class Runner:
    """Starting a job cancels the one before. The screen must `cancel` when it is unmounted."""

    def __init__(self, screen: ArcadeScreen, game: AnyGame, panel: EnginePanel | None = None) -> None:
        self._screen = screen
        self._game = game
        self._panel = panel
        self.progress: Progress | None = None  # of the job under way

    @property
    def busy(self) -> bool:
        return self.progress is not None

    def search(
        self,
        query: Query,
        done: Callable[[Result[Any]], None],
        activity: str = "thinking",
        *,
        show_line: bool = True,
    ) -> None:
        """Hide the line when it would give a puzzle away."""

        def write_line(moves: Sequence[Any]) -> str:
            texts = self._game.format_line(query.state, moves[:_LONGEST_LINE])
            return " ".join(map(cabinet_of(self._game.name).abbreviate, texts))

        def work(progress: Progress) -> Result[Any]:
            result = query.run(progress)
            progress.moves = result.moves
            return result

        self.run(
            work, done, activity, algorithm=query.algorithm, write_line=write_line if show_line else None
        )

    def run(
        self,
        work: Callable[[Progress], Found],
        done: Callable[[Found], None],
        activity: str,
        *,
        algorithm: str | None = None,
        write_line: LineWriter | None = None,
    ) -> None:
        """Call `work` on a thread once the algorithm is compiled, then `done` on the UI's thread."""
        self.cancel()
        self.progress = progress = Progress()
        if self._panel:
            self._panel.follow(progress, activity, write_line)
        chores, module = self._screen.services.chores, kernel_module(self._game, algorithm)

        def in_thread() -> None:
            chores.await_kernels(self._game, module, progress)
            if self.progress is not progress:
                return
            try:
                _load(module)
                found: Found | Exception = work(progress)
            except Exception as error:  # handed over, to be shown or raised where it can be seen
                found = error
            with suppress(RuntimeError):  # the event loop has closed
                self._screen.call_later(self._deliver, progress, found, done)

        # A daemon thread rather than a Textual worker: quitting must not wait while numba loads.
        threading.Thread(target=in_thread, name=THREAD_NAME, daemon=True).start()

    def warm_up(self) -> None:
        """Load the default algorithm, so that the first search need not wait for numba."""
        self.run(lambda progress: None, lambda nothing: None, "warming up")

    def cancel(self) -> None:
        if self.progress:
            self.progress.stop()
            self._finish("stopped")

    def _deliver(self, progress: Progress, found: Any, done: Callable[[Any], None]) -> None:
        if progress is not self.progress:
            return
        self._finish(self._remark(found))
        if isinstance(found, GameError | MemoryError):
            cause = printable(found) or "the machine ran out of memory"
            self._screen.notify(f"The search failed: {cause}.", severity="error", markup=False)
        elif isinstance(found, Exception):
            raise found
        else:
            done(found)

    def _finish(self, remark: str) -> None:
        if self._panel and self.progress:
            self._panel.finish(self.progress, remark)
        self.progress = None

    def _remark(self, found: object) -> str:
        if not isinstance(found, Result):
            return "failed" if isinstance(found, Exception) else "done"
        if found.stopped_by == "memory" or (self._game.is_puzzle and found.stopped_by):
            return stop_reason(found).replace(" at the", ":")
        if self._game.is_puzzle:
            return "proven" if found.optimal or found.status == "unsolvable" else "done"
        return f"its view: {valuation(found)}"
