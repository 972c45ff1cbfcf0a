"""Runs a comparison for `arcade compare`, and prints it."""

import asyncio
import sys

from rich.table import Table
from rich.text import Text

from arcade.cli.batch import print_refusal
from arcade.cli.console import REFUSED, abandon, complain, out, progress_bar
from arcade.drawing import Look
from arcade.drawing.text import compact, rate
from arcade.lab.compare.comparison import Comparison
from arcade.lab.compare.export import as_csv, as_json_lines, records
from arcade.lab.compare.plan import Plan
from arcade.lab.compare.plots import plots_of
from arcade.lab.compare.table import GUTTER, headline, notes, table_of
from engines.core import Progress, kernel_cache

_WIDEST_PLOT = 120


def print_comparison(plan: Plan, *, as_json: bool, as_sheet: bool, each: bool) -> None:
    """Exits with an error status if it was interrupted, or a position was refused."""
    comparison = Comparison(plan)
    try:
        is_complete = _run(comparison)
    finally:  # a failure does not cost the results before it
        for refusal in comparison.refusals:
            print_refusal(refusal.case, refusal.error, as_json)
        if comparison.done and (as_json or as_sheet):
            out.out((as_json_lines if as_json else as_csv)(records(comparison, each=each)), end="")
        elif comparison.done:
            _show(comparison)
    if not is_complete:
        complain(f"stopped after {comparison.done:,} of {comparison.total:,} trials")
        abandon()
    if comparison.refusals:
        sys.exit(REFUSED)


def _load(module: str, progress: Progress) -> None:
    kernel_cache.load(module)


def _run(comparison: Comparison) -> bool:
    """Returns False if Ctrl+C cut it short."""

    def figures() -> str:
        if not comparison.total:
            return "dealing, and loading the engine (a first run compiles it)"
        return f"{compact(comparison.states)} states, {rate(comparison.states, comparison.seconds)}"

    try:
        with progress_bar("Comparing", 1, figures) as advance:
            asyncio.run(comparison.run(_load, lambda: advance(comparison.done / max(comparison.total, 1))))
    except KeyboardInterrupt:
        return False
    return True


def _show(comparison: Comparison) -> None:
    plan, look = comparison.plan, Look.of(out)
    headings, *rows = table_of(comparison, out.width + GUTTER, look)
    table = Table(*map(str, headings), box=None, pad_edge=False, header_style="dim")
    for row in rows:
        table.add_row(*row)
    out.print(Text.assemble((plan.game.title, "bold"), f": {headline(comparison)}"), "", table, sep="\n")
    for note in notes(comparison):
        out.print(note, style="dim")
    for plot in plots_of(plan):
        height = max(plot.fewest_rows(len(plan.entrants)), plot.printed_rows)
        canvas = plot.draw(comparison, min(out.width, _WIDEST_PLOT), height, look)
        out.print("", Text(plot.title, "bold"), canvas, sep="\n")
