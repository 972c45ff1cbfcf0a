"""The benchmark's cases, and the app's response times. Each is measured in a process of its own."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from arcade.inputs.positions import InputCase, read_cases
from engines.core import GameError
from engines.core.files import asset
from engines.core.query import AnyGame, kernel_modules

# The programs whose start is timed are text, so that each imports only what the real one would.
# This part runs `app` on a terminal that discards its output, until a frame has `words` in it.
_UNTIL_PAINTED = """
import os
from textual.drivers.headless_driver import HeadlessDriver

class Terminal(HeadlessDriver):
    is_headless = False

    def write(self, data):
        if words in data:
            os.write(1, b"painted\\n")
            app.exit()

app.driver_class = Terminal
app.run(size=(120, 40))
os._exit(app.return_code or 0)
"""

_MENU = f"""
import arcade.cli.failures
from arcade.cli.launcher import load_arcade

app, words = load_arcade(), "Daily puzzle"
{_UNTIL_PAINTED}"""

_BARE_APP = f"""
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Hello")

app, words = Bare(), "Hello"
{_UNTIL_PAINTED}"""

_ARCADE = "from arcade.cli import main; main()"
_EASY_PUZZLE = "D0B6+41+A93FAB15+92"
_LAUNCHES, _COLD_LAUNCHES = 9, 3
_DEFAULT_CASE_STATES = 100_000
_PROBE = "import sys, arcade.benchmark.probe as probe; probe.main(*sys.argv[1:])"
_COMPILE = """
import sys, time
from engines.core import kernel_cache

for module in sys.argv[1:]:
    kernel_cache.load(module)
print(time.process_time())
"""
# Each is a program with its arguments, and a baseline: the least that such a program could cost.
_STARTS = {
    "--version, against python": ((_ARCADE, "--version"), "pass"),
    "menu, against bare Textual": ((_MENU,), _BARE_APP),
    "easy puzzle, against numba": (
        (_ARCADE, "solve", "ricochet", _EASY_PUZZLE),
        "import numba",
    ),
}


class Measurement(NamedTuple):
    game: str | None
    name: str
    value: float
    unit: str


def benchmark_cases(game: AnyGame) -> list[InputCase]:
    """The game's file in assets/bench/. Without one, a search of a fixed deal by the default algorithm."""
    if (file := asset("bench", f"{game.name}.jsonl")).is_file():
        return read_cases(game, str(file))
    start = game.deal(1)
    options = {**game.options(start), "states": _DEFAULT_CASE_STATES}
    return [InputCase("seed 1 (no cases of its own)", game.format(start), options)]


@contextmanager
def _running(*program: str, cold: bool = False) -> Iterator[IO[bytes]]:
    """The output of a program that has a new home folder and, if cold, an empty cache too."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folders = {"ARCADE_HOME": scratch} | ({"ARCADE_CACHE": str(Path(scratch, "cache"))} if cold else {})
        own = {**folders, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        command = [sys.executable, "-P", "-c", *program]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | own) as process:
            assert process.stdout
            yield process.stdout
            process.stdout.read()
        if process.returncode:
            raise GameError("a program that was being measured failed")


def _seconds_to_answer(*program: str, cold: bool = False) -> float:
    """The time until a program says that it has painted, or else until it ends."""
    with _running(*program, cold=cold) as output:
        began = time.perf_counter()
        any(line.startswith(b"painted") for line in output)
        return time.perf_counter() - began


def _figures_of(game: AnyGame) -> Iterator[tuple[str, float, str]]:
    with _running(_PROBE, game.name, "response") as output:  # which also fills the cache
        yield from map(json.loads, output)
    cold, warm = (
        median(_seconds_to_answer(_PROBE, game.name, "first", cold=cold) for _ in range(_COLD_LAUNCHES))
        for cold in (True, False)
    )
    yield "first reply or par", round(warm, 2), "s"
    yield "from an empty cache", round(cold / warm, 2), "times"
    with _running(_COMPILE, *kernel_modules(game), cold=True) as output:
        yield "CPU to compile", round(float(output.read()), 1), "s"


def measure(games: Iterable[AnyGame]) -> list[Measurement]:
    figures = []
    for game in games:
        figures += [Measurement(game.name, *figure) for figure in _figures_of(game)]
    for start in ("cold", "warm"):
        seconds = median(_seconds_to_answer(_MENU, cold=start == "cold") for _ in range(_COLD_LAUNCHES))
        figures.append(Measurement(None, f"time to the menu, {start}", round(seconds, 2), "s"))
    for name, (program, least) in _STARTS.items():
        ratio = median(_seconds_to_answer(*program) / _seconds_to_answer(least) for _ in range(_LAUNCHES))
        figures.append(Measurement(None, name, round(ratio, 2), "times"))
    return figures
