"""Slow work, such as compiling, run in other processes so that play goes on and quitting never waits."""

import gc
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from engines.core import Progress, kernel_cache
from engines.core.query import AnyGame, kernel_modules

_POLL_SECONDS = 0.02
_KILLED = "the system ended the work, perhaps for lack of memory"

Ended = Callable[[str | None], None]  # is given the cause of a failure, or None


@cache
def _load(module: str) -> None:
    kernel_cache.load(module)
    gc.freeze()  # or each full collection would stall the screen while it walks numba's objects


class _Task:
    def __init__(
        self, title: str, command: tuple[str, ...], changed: Callable[[], None], then: Ended
    ) -> None:
        self.fraction: float | None = None
        self.done = threading.Event()
        self._title, self._changed, self._then = title, changed, then
        self._is_wanted = True
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "arcade.background.task_process", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        threading.Thread(target=self._follow, daemon=True).start()

    @property
    def note(self) -> str:
        return self._title if self.fraction is None else f"{self._title} {self.fraction:.0%}"

    def _follow(self) -> None:
        last_words = ""
        with self._process as process:
            for line in process.stdout or ():
                try:
                    self.fraction, last_words = float(line), ""
                    self._changed()
                except ValueError:
                    last_words = line.decode(errors="replace").strip() or last_words
            failed = process.wait()  # before its input closes, which would end it
        self.done.set()
        self._changed()
        if self._is_wanted:
            self._then((last_words or _KILLED) if failed else None)

    def end(self) -> None:
        self._is_wanted = False
        self._process.kill()
        self.done.wait()


class BackgroundTasks:
    """Runs each task once. `changed` is called, from any thread, when `note` may have changed."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._started: dict[tuple[str, ...], _Task] = {}
        self._lock = threading.Lock()
        self._closed = False

    @property
    def note(self) -> str:
        """What the latest unfinished task is doing."""
        running = [task.note for task in list(self._started.values()) if not task.done.is_set()]
        return running[-1] if running else ""

    def start(
        self, note: str, module: str, *arguments: str, then: Ended = lambda failure: None
    ) -> threading.Event | None:
        """Run a module in the background. Lines that it prints are read as the fraction done.

        `then` is called, from another thread, when it ends by itself.
        """
        command = (module, *arguments)
        with self._lock:
            if not self._closed and command not in self._started:
                with suppress(OSError):  # the work is then done in this process, when it is needed
                    self._started[command] = _Task(note, command, self._changed, then)
        self._changed()
        return self._started[command].done if command in self._started else None

    def fraction_done(self, *command: str) -> float | None:
        """None unless the task is running."""
        task = self._started.get(command)
        return task.fraction or 0.0 if task and not task.done.is_set() else None

    def cancel(self, *command: str) -> None:
        """End a task if it is running, and forget it, so that it can be started again."""
        with self._lock:
            task = self._started.pop(command, None)
        if task:
            task.end()

    def await_kernels(self, game: AnyGame, module: str, progress: Progress) -> None:
        """Block until a module's kernels are in the cache, or `progress` is stopped."""
        if module in sys.modules or kernel_cache.is_compiled(module):
            return
        done = self.start(f"Compiling {game.title} (first run only)", module)
        while done and not done.wait(_POLL_SECONDS) and not progress.stopped_by:
            pass

    def load_kernels(self, game: AnyGame, module: str, progress: Progress) -> None:
        """Block until a module's kernels are loaded in this process, or `progress` is stopped."""
        self.await_kernels(game, module, progress)
        if not progress.stopped_by:
            _load(module)

    def compile_ahead(self, games: Iterable[AnyGame]) -> None:
        """Fill the cache with these games' kernels, one module at a time."""

        def sweep() -> None:
            for game in games:
                for module in kernel_modules(game):
                    self.await_kernels(game, module, Progress())

        threading.Thread(target=sweep, daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for task in self._started.values():
            task.end()
