"""Runs a comparison for `arcade compare`, and prints it."""

import asyncio
import sys
from contextlib import suppress
from functools import reduce
from typing import Any

from rich.table import Table
from rich.text import Text

from arcade.cli.batch import print_refusal
from arcade.cli.console import REFUSED, abandon, command_line, complain, out, progress_bar, show_printed
from arcade.drawing import Theme
from arcade.drawing.text import compact, counted, rate
from arcade.lab.compare.comparison import Comparison
from arcade.lab.compare.export import as_csv, as_json_lines, records
from arcade.lab.compare.marking import Mistake
from arcade.lab.compare.plan import Plan
from arcade.lab.compare.plots import plots_of
from arcade.lab.compare.remarks import failures, marking
from arcade.lab.compare.standings import Standing
from arcade.lab.compare.table import GUTTER, headline, notes, table_of
from engines.core import GameError, Progress, kernel_cache
from engines.core.plugins.isolated import relaying_prints
from engines.core.query import AnyGame
from engines.core.search import key_of

_WIDEST_PLOT = 120
_MOST_FAILURES = 3  # of different kinds, for each algorithm


def print_comparison(plan: Plan, *, as_json: bool, as_sheet: bool, each: bool) -> None:
    """Exits with an error status if it was interrupted, a position was refused or a person's code failed."""
    comparison = Comparison(plan)
    out.outlives_reader = True  # after `| head`, the failures and the exit status are still wanted
    try:
        with relaying_prints(show_printed):
            is_complete = _run(comparison)
    finally:  # a failure does not cost the results before it
        for refusal in comparison.refusals:
            print_refusal(refusal.case, refusal.error, as_json)
        if comparison.done and (as_json or as_sheet):
            out.out((as_json_lines if as_json else as_csv)(records(comparison, each=each)), end="")
        elif comparison.done:
            _show(comparison)
        for standing in comparison.standings:
            _print_failures(standing)
    if not is_complete:
        complain(f"stopped after {comparison.done:,} of {comparison.total:,} trials")
        abandon()
    if comparison.refusals or comparison.failed:
        sys.exit(REFUSED)


def _load(module: str, progress: Progress) -> None:
    kernel_cache.load(module)


def _run(comparison: Comparison) -> bool:
    """Returns False if Ctrl+C cut it short."""

    def figures() -> str:
        if not comparison.total:
            return "dealing, and loading the engine (a first run compiles it)"
        failed = f", {comparison.failed:,} failed" if comparison.failed else ""
        return f"{compact(comparison.states)} states, {rate(comparison.states, comparison.seconds)}{failed}"

    try:
        with progress_bar("Comparing", 1, figures) as advance:
            asyncio.run(comparison.run(_load, lambda: advance(comparison.done / max(comparison.total, 1))))
    except KeyboardInterrupt:
        return False
    return True


def _show(comparison: Comparison) -> None:
    plan, theme = comparison.plan, Theme.of(out)
    headings, *rows = table_of(comparison, out.width + GUTTER, theme)
    table = Table(*map(str, headings), box=None, pad_edge=False, header_style="dim")
    for row in rows:
        table.add_row(*row)
    out.print(Text.assemble((plan.game.title, "bold"), f": {headline(comparison)}"), "", table, sep="\n")
    for note in notes(comparison):
        out.print(note, style="dim")
    for plot in plots_of(plan):
        height = max(plot.fewest_rows(len(plan.entrants)), plot.printed_rows(len(plan.entrants)))
        canvas = plot.draw(comparison, min(out.width, _WIDEST_PLOT), height, theme)
        out.print("", Text(plot.title, "bold"), canvas, sep="\n")
    for standing in comparison.standings:
        _show_marks(plan, standing)


def _show_marks(plan: Plan, standing: Standing) -> None:
    if remark := marking(plan, standing):
        out.print("", Text(remark, "bold"), sep="\n")
    if mistake := standing.smallest_mistake:
        state, moves = _way_to(plan.game, mistake)
        after = f", after {', '.join(moves)}" if moves else ""
        out.print(f"In the smallest, {mistake.account}. It is here{after}:")
        out.out(f"  {_command_to_open(plan.game, state)}")


def _way_to(game: AnyGame, mistake: Mistake) -> tuple[Any, list[str]]:
    """Its state or, if the notation would lose some of that, an earlier one and the moves from there."""
    state = reduce(game.play, mistake.moves, mistake.start)
    if key_of(game.parse(game.format(state), **game.options(state))) == key_of(state):
        return state, []
    return mistake.start, game.format_line(mistake.start, mistake.moves)


def _command_to_open(game: AnyGame, state: Any) -> str:
    position, options = game.format(state), game.options(state)
    with suppress(GameError):  # then it needs its options
        if game.options(game.parse(position)) == options:
            return command_line("play", game.name, position)
    return command_line(
        "play", game.name, position, *(f"--option={name}={value}" for name, value in options.items())
    )


def _print_failures(standing: Standing) -> None:
    kinds = failures(standing)
    for failure in kinds[:_MOST_FAILURES]:
        complain(failure)
    if more := len(kinds[_MOST_FAILURES:]):
        complain(f"and in {counted(more, 'more way')}, which --json --each lists")
