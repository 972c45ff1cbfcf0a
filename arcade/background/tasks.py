"""Slow work, such as compiling, run in other processes so that play goes on and quitting never waits."""

import gc
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from arcade.drawing.text import countdown
from engines.core import Progress, kernel_cache
from engines.core.query import AnyGame, kernel_modules

_POLL_SECONDS = 0.02
_COMPILERS = max((os.cpu_count() or 1) - 1, 1)  # one core is left for the game
_KILLED = "the system ended the work, perhaps for lack of memory"

Ended = Callable[[str | None], None]  # is given the cause of a failure, or None


def has_kernels(module: str) -> bool:
    """Whether a module can be used without a compile."""
    return module in sys.modules or kernel_cache.is_compiled(module)


@cache
def _load(module: str) -> None:
    kernel_cache.load(module)
    gc.freeze()  # or each full collection would stall the screen while it walks numba's objects


class _Task:
    def __init__(
        self, title: str, command: tuple[str, ...], changed: Callable[[], None], then: Ended
    ) -> None:
        self.fraction, self._began = 0.0, time.monotonic()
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
        return f"{self._title} {countdown(self.fraction, time.monotonic() - self._began)}"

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
        self._to_compile: dict[str, str] = {}  # each module's game, the most wanted first
        self._lock = threading.RLock()
        self._closed = False

    @property
    def note(self) -> str:
        """How far the most wanted compile has come, or any task that was asked for since."""
        later = list(self._to_compile)[1:]
        shown = [task for command, task in list(self._started.items()) if command[0] not in later]
        return next((task.note for task in reversed(shown) if not task.done.is_set()), "")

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
        return task.fraction if task and not task.done.is_set() else None

    def cancel(self, *command: str) -> None:
        """End a task if it is running, and forget it, so that it can be started again."""
        with self._lock:
            task = self._started.pop(command, None)
        if task:
            task.end()

    def load_kernels(self, game: AnyGame, module: str, progress: Progress) -> None:
        """Block until a module's kernels are loaded in this process, or `progress` is stopped."""
        if not has_kernels(module):
            self._compile({module: game.title}, first=True)
        while module in self._to_compile and not progress.stopped_by:
            time.sleep(_POLL_SECONDS)
        if not progress.stopped_by:
            _load(module)

    def compile_ahead(self, games: Iterable[AnyGame], *, first: bool = False) -> None:
        """Fill the cache with these games' kernels, before or after those that are already wanted."""
        wanted = {module: game.title for game in games for module in kernel_modules(game)}
        threading.Thread(target=lambda: self._compile(wanted, first=first), daemon=True).start()

    def _compile(self, wanted: dict[str, str], *, first: bool = False) -> None:
        """Run the most wanted compiles. One that must give way keeps the kernels that it has finished."""
        with self._lock:
            queue = wanted | self._to_compile if first else self._to_compile | wanted
            ended = [command[0] for command, task in self._started.items() if task.done.is_set()]
            queue = {name: title for name, title in queue.items() if not (name in ended or has_kernels(name))}
            for module in list(queue)[_COMPILERS:]:
                self.cancel(module)
            started = [
                self.start(f"Compiling {title}", module, then=lambda failure: self._compile({}))
                for module, title in list(queue.items())[:_COMPILERS]
            ]
            self._to_compile = queue if all(started) else {}

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for task in self._started.values():
            task.end()
