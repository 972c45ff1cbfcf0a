"""Slow first-time work, kept in other processes so that play goes on and quitting never waits."""

import gc
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from engines.core import Progress, kernel_cache
from engines.core.declarations import AnyGame, kernel_modules

_POLL_SECONDS = 0.02


@cache
def _load(module: str) -> None:
    kernel_cache.load(module)
    gc.freeze()  # or each full collection would stall the screen while it walks numba's objects


class _Chore:
    def __init__(self, note: str, command: tuple[str, ...], changed: Callable[[], None]) -> None:
        self.note = note
        self.done = threading.Event()
        self._changed = changed
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "arcade.background.chore", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        threading.Thread(target=self._follow, args=[note], daemon=True).start()

    def _follow(self, note: str) -> None:
        with self._process as process:
            for line in process.stdout or ():
                with suppress(ValueError):
                    self.note = f"{note} {float(line):.0%}"
                    self._changed()
            process.wait()  # before its input closes, which would end it
        self.done.set()
        self._changed()

    def end(self) -> None:
        self._process.kill()
        self.done.wait()


class Chores:
    """Runs each chore once. `changed` is called, from any thread, when `note` may have changed."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._started: dict[tuple[str, ...], _Chore] = {}
        self._lock = threading.Lock()
        self._closed = False

    @property
    def note(self) -> str:
        """What the latest unfinished chore is doing."""
        running = [chore.note for chore in list(self._started.values()) if not chore.done.is_set()]
        return running[-1] if running else ""

    def start(self, note: str, module: str, *arguments: str) -> threading.Event | None:
        """Run a module in the background. Lines that it prints are read as the fraction done."""
        command = (module, *arguments)
        with self._lock:
            if not self._closed and command not in self._started:
                with suppress(OSError):  # the work is then done in this process, when it is needed
                    self._started[command] = _Chore(note, command, self._changed)
        self._changed()
        return self._started[command].done if command in self._started else None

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
        for chore in self._started.values():
            chore.end()
