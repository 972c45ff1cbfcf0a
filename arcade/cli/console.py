"""The commands' output: answers on standard output; errors and progress on standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NoReturn

from rich import progress as bars
from rich.console import Console
from rich.text import Text

from arcade.drawing.text import printable, time_left
from engines.core import kernel_cache
from engines.core.plugins.isolated import end_all

REFUSED = 1
INTERRUPTED = 130


class _Output(Console):
    """A closed pipe, as in `arcade solve ... | head`, ends the command unless `outlives_reader` is set."""

    outlives_reader = False

    def on_broken_pipe(self) -> None:
        if not (self.stderr or self.outlives_reader):
            end_all()
            os._exit(0)
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())  # for what is still in its buffer


# Markup is off so that no text from a file can ever be read as markup.
out = _Output(markup=False, highlight=False, emoji=False)
err = _Output(markup=False, highlight=False, emoji=False, stderr=True)


def complain(message: str) -> None:
    err.print(Text.assemble(("arcade: ", "bold red"), printable(message)), soft_wrap=True)


def show_printed(line: str) -> None:
    """A line that a person's own algorithm printed. It must not mix with the answers."""
    err.out(printable(line.expandtabs()))


def abandon() -> NoReturn:
    """Leave at once after Ctrl+C: a worker may be compiling, which nothing can stop."""
    with suppress(OSError):  # the terminal has closed
        sys.stdout.flush()
    end_all()
    os._exit(INTERRUPTED)


def print_json(fields: dict[str, Any]) -> None:
    out.out(json.dumps(fields))


class _LiveFigures(bars.ProgressColumn):
    def render(self, task: bars.Task) -> Text:
        return Text(task.fields["figures"]() or time_left(task.time_remaining), style="dim")


@contextmanager
def progress_bar(
    label: str, total: float | None, figures: Callable[[], str] = str
) -> Iterator[Callable[[float], None]]:
    """A bar that shows only on a terminal and leaves no trace. Call what it yields with the work done.

    `figures` is read several times a second and shown beside the bar, in place of the time left.
    A compile has a bar of its own.
    """
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=20),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        _LiveFigures(),
    )
    bar = bars.Progress(
        *columns, console=err, transient=True, disable=not err.is_terminal, redirect_stdout=False
    )
    with bar, ExitStack() as hooks:
        if out.is_terminal and err.is_terminal:
            # Answers then go above the bar. Otherwise erasing the bar would erase their last lines.
            out.push_render_hook(bar.live)
            hooks.callback(out.pop_render_hook)
        task = bar.add_task(label, total=total, figures=figures)
        compiling = bar.add_task("Compiling, on a first run only", total=1, visible=False, figures=str)
        kernel_cache.on_fraction = lambda done: bar.update(compiling, completed=done, visible=done < 1)
        yield lambda done: bar.update(task, completed=done)
