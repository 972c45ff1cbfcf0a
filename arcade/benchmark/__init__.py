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

from engines.core import GameError

_LAUNCHES = 3
# A real launch pays for the commands' imports too.
_PROBE = "import sys, arcade.cli, arcade.benchmark.probe as probe; probe.main(sys.argv[1])"


@dataclass(frozen=True)
class Figure:
    game: str | None
    name: str
    value: float
    unit: str


@contextmanager
def _probe(subject: str, *, cold: bool = False) -> Iterator[IO[bytes]]:
    """The output of a probe that has a new home folder and, if cold, an empty cache too."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folders = {"ARCADE_HOME": scratch} | ({"ARCADE_CACHE": str(Path(scratch, "cache"))} if cold else {})
        own = {**folders, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        command = [sys.executable, "-P", "-c", _PROBE, subject]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | own) as process:
            assert process.stdout
            yield process.stdout
            process.stdout.read()
        if process.returncode:
            raise GameError(f"measuring {subject} failed")


def _seconds_to_menu(*, cold: bool) -> float:
    began = time.perf_counter()
    with _probe("menu", cold=cold) as output:
        output.readline()
        return time.perf_counter() - began


def measure(games: Iterable[str]) -> list[Figure]:
    figures = []
    for game in games:
        with _probe(game) as output:
            figures += [Figure(game, *json.loads(line)) for line in output]
    for start in ("cold", "warm"):
        seconds = median(_seconds_to_menu(cold=start == "cold") for _ in range(_LAUNCHES))
        figures.append(Figure(None, f"time to the menu, {start}", round(seconds, 2), "s"))
    return figures
