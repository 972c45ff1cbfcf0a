"""What the commands that study games share: their flags, and reading and writing PDN."""

import os
import sys
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

import click

from arcade.cli import flags
from arcade.cli.console import complain, err, progress_bar
from arcade.drawing.text import compact, counted, printable
from engines.checkers import pdn
from engines.checkers.pdn.record import Dialect
from engines.checkers.study.analyst import Analyst
from engines.core import GameError, Limits
from engines.core.decoding import CODE_PAGES
from engines.core.files import write_keeping_old, write_new
from engines.core.search import THREADS

MOST_AT_ONCE = 100_000  # games, whose records are all in memory

pdn_file = click.argument("file", type=flags.FILE)
force = flags.switch("--force", help="Replace the output file without asking. The old one is kept.")
states = flags.number("--states", "States for each search: the same on every machine.")
threads = flags.number("--threads", "Cores to use.  [default: all]", 1, int(THREADS.maximum))


def cores(threads: int | None) -> int:
    return threads or os.cpu_count() or 1


def search_limits(default: Limits, depth: int | None, time: float | None, states: int | None) -> Limits:
    with flags.usage_errors():
        given = Limits(depth=depth, time=time, states=states)
    return default if given == Limits() else given


def figures(analyst: Analyst) -> str:
    live = analyst.progress
    return f"depth {live.depth}, {compact(live.states)} states" if live.seconds else "loading the engine"


def read_records(file: Path, variant: str | None, encoding: str | None) -> Generator[pdn.Record, None, None]:
    """The games of a file one at a time, behind a progress bar. A wrong flag is a usage error."""
    is_told = False
    with flags.usage_errors(), progress_bar("Reading", 1.0) as advance:
        for record in pdn.stream_file(file, variant=variant, encoding=encoding, watch=advance):
            if record.origin and not is_told:
                is_told = True
                tell_dialect(record.origin.dialect)
            yield record


def tell_dialect(dialect: Dialect) -> None:
    for note in dialect.notes():
        complain(note)
    if dialect.is_guess:
        complain(f"if names look wrong, give --encoding, such as {', '.join(CODE_PAGES)}")


def chosen_records(
    file: Path, game: int | None, variant: str | None, encoding: str | None
) -> list[pdn.Record]:
    """The game with that number, or else all of them, which must then fit in memory."""
    chosen, number = [], 0
    with closing(read_records(file, variant, encoding)) as records:
        for number, record in enumerate(records, 1):
            if number == game:
                return [record]
            if not game:
                chosen.append(record)
            if len(chosen) > MOST_AT_ONCE:
                raise GameError(f"{file} has more than {MOST_AT_ONCE:,} games: choose one with --game")
    if game:
        raise click.UsageError(f"there is no game {game}: the file has {counted(number, 'game')}")
    return chosen


def claim(output: Path, force: bool, *, in_place: bool = False) -> bool:
    """Make sure before the long work that its result can be saved. Returns whether a file may be replaced.

    With `in_place`, games will be written back into the file.
    """
    if output.exists() and not output.is_file():
        raise GameError(f"cannot write {output}: it is not a file")
    if not output.parent.is_dir() or not os.access(output.parent, os.W_OK):
        raise GameError(f"cannot write {output}: its folder is missing or read-only")
    if not output.exists():
        return force
    if not os.access(output, os.W_OK):
        raise GameError(f"cannot write {output}: it is read-only")
    way = "Write into it?" if in_place else "Replace it, and keep the old one beside it?"
    if not (force or (sys.stdin.isatty() and click.confirm(f"{printable(output)} exists. {way}", err=True))):
        raise GameError(f"{output} exists: give another --output, or --force")
    return True


def save(output: Path, records: Sequence[pdn.Record], *, may_replace: bool) -> None:
    """Write a file of these games. One that has appeared since `claim` is left alone."""
    data, written, remark = pdn.write_text(records).encode(), output, ""
    if may_replace:
        old = write_keeping_old(output, data)
        remark = f". The old file is kept as {old}" if old else ""
    elif (written := write_new(output, data)) != output:
        remark = f", since {output} is not free"
    err.out(printable(f"Wrote {counted(len(records), 'game')} to {written}{remark}"))


def save_in_place(file: Path, records: Sequence[pdn.Record]) -> bool:
    """Write games back among the file's others. Any that cannot be go to a new file, and then it is False."""
    try:
        left = pdn.replace_games(records, skip_changed=True)
        cause = "changed in the file meanwhile"
    except (GameError, OSError) as error:
        left, cause = list(records), str(getattr(error, "strerror", error))
    if left:
        save(file.with_stem(f"{file.stem}-reviewed"), left, may_replace=False)
        complain(f"{counted(len(left), 'game')} could not go back into {file}: {cause}")
    if len(left) < len(records):
        err.out(printable(f"Wrote {counted(len(records) - len(left), 'game')} to {file}"))
    return not left
