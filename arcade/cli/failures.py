"""How a command that cannot go on ends: with one line and an exit status, never a traceback."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from engines.core import GameError


@contextmanager
def as_exit_status() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        os._exit(0)  # the reader has gone, and a normal exit would try to flush to it
    except KeyboardInterrupt:
        _leave(None)
    except GameError as error:
        _leave(str(error))
    except MemoryError:
        _leave("the machine ran out of memory; try a lower --memory")
    except OSError as error:
        _leave(f"{error.filename}: {error.strerror}" if error.filename else str(error))


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """SIGTERM and a closed terminal act as Ctrl+C does, so that a command keeps what it has finished."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    heard = [each for each in endings if signal.getsignal(each) is signal.SIG_DFL]  # nohup ignores one

    def interrupt(*_: object) -> None:
        for each in heard:
            signal.signal(each, signal.SIG_IGN)  # they often come twice, and the second would break the save
        raise KeyboardInterrupt

    for each in heard:
        signal.signal(each, interrupt)
    try:
        yield
    finally:
        for each in heard:
            signal.signal(each, signal.SIG_DFL)


def _leave(complaint: str | None) -> NoReturn:
    from arcade.cli.console import INTERRUPTED, REFUSED, complain  # the menu does without its progress bars

    if complaint is None:
        sys.exit(INTERRUPTED)
    complain(complaint)
    sys.exit(REFUSED)
