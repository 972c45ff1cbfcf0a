"""Starts the processes in which people's code runs, and keeps them for the next search."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from engines.core.files import ENGINES_FOLDER
from engines.core.plugins.messages import Report, Request, Steer

# It finds the engines where this process did, even if they are not installed.
_PROGRAM = "import sys; sys.path.append(sys.argv.pop()); from engines.core.plugins.worker import main; main()"


def kill_with_workers(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):  # all have ended; macOS gives the second
            os.killpg(leader, signal.SIGKILL)


class ProcessEndedError(Exception):
    """Its argument is the exit status."""


class Process:
    """Runs the files of one folder, for one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._reports: SimpleQueue[Report | None] = SimpleQueue()
        self._ending, self._is_ended = threading.Lock(), False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, folder, ENGINES_FOLDER.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # it cannot open the terminal, and it leads a group of processes
        )
        threading.Thread(target=self._read, daemon=True).start()  # Windows cannot wait on a pipe for a while

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: Request | Steer) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # it has ended, as `receive` will tell
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def receive(self, seconds: float) -> Report | None:
        """None if no report came in time. Raises ProcessEndedError."""
        try:
            report = self._reports.get(timeout=seconds)
        except Empty:
            return None
        if report is None:
            raise ProcessEndedError(self._process.returncode)
        return report

    def end(self) -> None:
        """With the workers that it has started, even if it has itself ended."""
        with self._ending:
            if not self._is_ended:  # once only, since another process may come to have its number
                self._is_ended = True
                kill_with_workers(self._process.pid)
        self._process.wait()

    def _read(self) -> None:
        # Whatever spoils the stream of reports, the process is of no more use.
        with suppress(Exception), self._process as process:
            while process.stdout:
                self._reports.put(pickle.load(process.stdout))
        self.end()
        self._reports.put(None)


_lock = threading.Lock()
_idle: list[Process] = []
_busy: set[Process] = set()


@contextmanager
def borrowed(folder: Path) -> Iterator[Process]:
    """An idle process for the folder, or else a new one. End it if it is left at work."""
    with _lock:
        _idle[:] = [process for process in _idle if process.is_alive]
        if process := next((process for process in _idle[::-1] if process.folder == folder), None):
            _idle.remove(process)
        process = process or Process(folder)
        _busy.add(process)
    try:
        yield process
    finally:
        with _lock:
            _busy.remove(process)
            _idle.append(process)


@atexit.register
def end_all() -> None:
    with _lock:
        for process in (*_idle, *_busy):
            process.end()
