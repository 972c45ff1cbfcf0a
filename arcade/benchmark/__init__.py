"""How quick the app feels: each figure comes from the real app, run in a process of its own."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import IO

from arcade.benchmark import programs
from engines.core import GameError

_LAUNCHES, _COLD_LAUNCHES = 9, 3
_PROBE = "import sys, arcade.benchmark.probe as probe; probe.main(sys.argv[1])"
# Each is a program with its arguments, and the least that such a program could cost.
_STARTS = {
    "--version, against python": ((programs.ARCADE, "--version"), "pass"),
    "menu, against bare Textual": ((programs.MENU,), programs.BARE_APP),
    "easy puzzle, against numba": (
        (programs.ARCADE, "solve", "ricochet", programs.EASY_PUZZLE),
        "import numba",
    ),
}


@dataclass(frozen=True)
class Figure:
    game: str | None
    name: str
    value: float
    unit: str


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
    """Until it says that it has painted, or else until it ends."""
    with _running(*program, cold=cold) as output:
        began = time.perf_counter()
        any(line.startswith(b"painted") for line in output)
        return time.perf_counter() - began


def measure(games: Iterable[str]) -> list[Figure]:
    figures = []
    for game in games:
        with _running(_PROBE, game) as output:
            figures += [Figure(game, *json.loads(line)) for line in output]
    for start in ("cold", "warm"):
        seconds = median(
            _seconds_to_answer(programs.MENU, cold=start == "cold") for _ in range(_COLD_LAUNCHES)
        )
        figures.append(Figure(None, f"time to the menu, {start}", round(seconds, 2), "s"))
    for name, (program, least) in _STARTS.items():
        ratio = median(_seconds_to_answer(*program) / _seconds_to_answer(least) for _ in range(_LAUNCHES))
        figures.append(Figure(None, name, round(ratio, 2), "times"))
    return figures
