"""Opens the app. The menu waits for every import here."""

import asyncio
import gc
import os
import sys
import threading
import time
import traceback
from typing import TYPE_CHECKING

from arcade.referee.launch import Launch
from arcade.storage.home import home_folder
from engines.core import GameError

if TYPE_CHECKING:
    from arcade.app import Arcade


def load_arcade(game: str | None = None, mode: str = "play", launch: Launch | None = None) -> "Arcade":
    gc.disable()  # until the first frame: loading makes many objects and no garbage
    from arcade.app import Arcade  # Textual is slow to load, and other commands do without it

    return Arcade(game, mode, launch)


def open_arcade(game: str | None = None, mode: str = "play", launch: Launch | None = None) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise GameError("the arcade needs a terminal; for scripts, see `arcade solve --help`")
    status = _run(load_arcade(game, mode, launch))
    if threading.active_count() > 1:  # a search may still be loading numba, which a normal exit would upset
        from engines.core.plugins.isolated import end_all

        end_all()
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)


def _run(app: "Arcade") -> int:
    """Run until it is quit. After a crash a new app opens, unless that too crashes before any input."""
    has_failed = False
    while True:
        try:
            asyncio.run(app.run_async())
        except Exception as error:
            app.failure = app.failure or error
        if not app.failure:
            return app.return_code or 0
        details = _log(app.failure)
        if has_failed and not app.has_had_input:
            print(f"arcade: the menu cannot be shown. {details}", file=sys.stderr)
            return 1
        app, has_failed = load_arcade(), True
        app.tell(f"Something went wrong; your work is kept. {details}")


def _log(error: BaseException) -> str:
    """Append the traceback to errors.log. Returns a sentence that names the file."""
    path = home_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(time.strftime("%Y-%m-%d %H:%M:%S"), f"Python {sys.version.split()[0]}", file=log)
            traceback.print_exception(error, file=log)
    except OSError as trouble:
        return f"It was {error!r}, and {path} cannot be written: {trouble.strerror}."
    return f"The details are in {path}"
