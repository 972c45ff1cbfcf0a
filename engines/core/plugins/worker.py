"""The process in which people's code runs. Its argument is the folder of their files.

The main thread does the work while another answers the parent. The process ends when its standard input
closes, and takes any workers of its own with it, so none outlives the parent, however that ends.
"""

import faulthandler
import io
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections import deque
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from engines.core.cpu_time import timed
from engines.core.errors import AlgorithmError, GameError
from engines.core.plugins.blame import explain, innermost_place
from engines.core.plugins.calls import Caller
from engines.core.plugins.limits import LOAD_SECONDS
from engines.core.plugins.loading import Folder
from engines.core.plugins.messages import Call, Ending, Evaluate, Load, Report, Request, Search, Steer, Work
from engines.core.plugins.processes import kill_with_workers
from engines.core.plugins.searching import search_with
from engines.core.progress import Progress
from engines.core.watching import Watcher, watcher_of

_MOST_PRINTED = 20_000  # bytes for each request
_LEFT_OUT = b"\n(the rest of what it printed here is left out)\n"


class _Printed(io.RawIOBase):
    """Keeps what is printed for the next report, and drops a flood."""

    def __init__(self) -> None:
        self._pieces: deque[bytes] = deque()
        self.room = _MOST_PRINTED

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.room >= 0:
            self._pieces.append(bytes(data[: self.room]) + (_LEFT_OUT if len(data) > self.room else b""))
            self.room -= len(data)
        return len(data)

    def take(self) -> str:
        return b"".join(self._pieces.popleft() for _ in range(len(self._pieces))).decode(errors="replace")


class _Worker:
    def __init__(self, folder: Folder, outgoing: BinaryIO, printed: _Printed) -> None:
        self._folder, self._outgoing, self._printed = folder, outgoing, printed
        self._queue: SimpleQueue[Work] = SimpleQueue()
        self._turn = threading.Lock()  # so that no report follows the one with the ending
        self._work: Work | None = None
        self._progress = Progress()
        self._file = ""
        self._caller: Caller | None = None

    def listen(self, incoming: BinaryIO) -> None:
        try:
            while True:
                self._hear(pickle.load(incoming))
        finally:
            kill_with_workers(os.getpid())
            os._exit(0)

    def serve(self) -> None:
        while work := self._queue.get():
            try:
                ending = Ending(self._do(work))
            except GameError as error:
                ending = Ending(error=error)
            except BaseException as error:  # such as a KeyboardInterrupt that the person's code raised
                ending = Ending(error=AlgorithmError(explain(error, self._file)))
            with self._turn:
                self._work = None
                self._report(ending)

    def _hear(self, message: Request | Steer) -> None:
        with self._turn:
            if isinstance(message, Request):
                self._work, self._progress, self._printed.room = message.work, Progress(), _MOST_PRINTED
                self._steer(message.steer)
                self._queue.put(message.work)
            elif self._work:
                self._steer(message)
                self._report(None)

    def _steer(self, steer: Steer) -> None:
        if steer.stop:
            self._progress.stop(steer.stop)
        if steer.is_watched:
            (watcher_of(self._progress) or Watcher(self._progress)).pace = steer.pace

    def _do(self, work: Work) -> Any:
        caller, progress = self._caller, self._progress
        match work:
            case Load():
                self._file = str(work.algorithm.path)
                self._caller = Caller(work.game, self._folder.function_of(work.algorithm))
            case Search() if caller:
                random.seed(work.options.get("seed"))
                search = partial(search_with, caller, work.state, work.limits, progress, work.options)
                result, seconds = timed(search)
                return replace(result, seconds=seconds)
            case Evaluate() if caller:
                answer = caller.move if caller.kind == "strategy" else caller.number
                return [answer(state) for state in work.states if not progress.stopped_by]
        return None

    def _call_under_way(self) -> Call | None:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        place = innermost_place(reversed(list(traceback.walk_stack(frame))), self._file)
        if isinstance(self._work, Load):
            return Call(0, place)
        if self._caller and (under_way := self._caller.under_way):
            return Call(under_way[0], place, self._caller.game.format(under_way[1]))
        return None

    def _report(self, ending: Ending | None) -> None:
        progress, watcher = self._progress, watcher_of(self._progress)
        report = Report(
            states=progress.states,
            depth=progress.depth,
            moves=progress.moves,
            score=progress.score,
            lines=progress.lines,
            snapshot=watcher.snapshot() if watcher else None,
            printed=self._printed.take(),
            call=None if ending else self._call_under_way(),
            ending=ending,
        )
        self._outgoing.write(pickle.dumps(report))
        self._outgoing.flush()


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Move the parent's pipes to descriptors that nobody else knows, out of reach of `input` and `print`."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    if sys.platform != "win32":  # a forked worker that held the pipe open would hide this process's end
        os.register_at_fork(after_in_child=partial(os.dup2, 1, pipes[1].fileno()))
    return pipes


def _exit_if_frozen() -> None:
    """9**9**9 holds the interpreter's lock, so no thread would see the parent go. This timer needs none."""
    while True:
        faulthandler.dump_traceback_later(LOAD_SECONDS + 2, exit=True, file=2)
        time.sleep(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl+C, and decides
    incoming, outgoing = _take_standard_streams()
    printed = _Printed()
    sys.stdout = sys.stderr = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)
    worker = _Worker(Folder(Path(sys.argv.pop())), outgoing, printed)
    threading.Thread(target=worker.listen, args=[incoming], daemon=True).start()
    threading.Thread(target=_exit_if_frozen, daemon=True).start()
    worker.serve()


if __name__ == "__main__":
    main()
