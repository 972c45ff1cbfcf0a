"""Runs the `arcade` command inside the test's own process, which spares loading numba each time."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from arcade.cli import main


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


def arcade(*arguments, stdin="", encoding="utf-8"):
    out, err, status = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n"), io.StringIO(), 0
    with (
        patch("sys.argv", ["arcade", *map(str, arguments)]),
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as exit:
            status = exit.code or 0
    out.seek(0)
    return Done(status, out.read(), err.getvalue())
