"""Opens the app. The menu waits for every import here."""

import gc
import os
import sys
import threading
from typing import TYPE_CHECKING

from arcade.referee.launch import Launch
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
    app = load_arcade(game, mode, launch)
    app.run()
    if threading.active_count() > 1:  # a search may still be loading numba, which a normal exit would upset
        from engines.core.own.processes import end_all

        end_all()
        sys.stdout.flush()
        os._exit(app.return_code or 0)
    sys.exit(app.return_code or 0)
