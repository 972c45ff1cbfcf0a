"""`arcade compare`: runs a comparison, and prints its table, plots or records."""

import asyncio
import sys
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import click
from rich.table import Table
from rich.text import Text

from arcade.cli import flags
from arcade.cli.batch import print_refusal
from arcade.cli.console import REFUSED, abandon, complain, err, out, progress_bar, show_printed
from arcade.drawing import Theme
from arcade.drawing.text import compact, printable, rate
from arcade.games.lab_kit import Kind
from arcade.inputs.positions import is_file, read_game_cases
from arcade.lab.compare import report
from arcade.lab.compare.comparison import Comparison, Standing
from arcade.lab.compare.plan import DEFAULT_STATES, Plan, depth_objection, read_lineup
from arcade.lab.compare.plots import plots_of
from engines.core import Progress, kernel_cache
from engines.core.plugins.algorithm import DEFAULT_STATES as OWN_STATES
from engines.core.plugins.isolated import relaying_prints
from engines.games import GAMES

_WIDEST_PLOT = 120


@click.command(epilog=f"{flags.GAME_HELP} {flags.INPUT_HELP}")
@flags.game
@flags.source
@click.option(
    "--algorithm",
    metavar="A,B,...",
    help="Names or FILE.py:FUNCTION, each perhaps with :DEPTH; a FOLDER of students' files; or all.",
)
@flags.number("--count", "Positions to deal, or to take from INPUT.")
@flags.seed
@flags.depth
@flags.number("--states", f"States for each search.  [default: {DEFAULT_STATES}; for your own, {OWN_STATES}]")
@flags.time
@flags.memory
@flags.threads
@flags.game_options
@flags.switch("--match", help="Play each against each; in Ricochet Robots, all 17 targets.")
@flags.switch("--each", help="With --json or --csv: a line a position.")
@flags.as_json
@flags.switch("--csv", "as_csv", help="Print CSV.")
def compare(
    name: str,
    source: str | None,
    algorithm: str | None,
    count: int | None,
    match: bool,
    each: bool,
    as_json: bool,
    as_csv: bool,
    **chosen: Any,
) -> None:
    """Race algorithms on the same positions. With no INPUT, they are dealt from the seed."""
    game = GAMES[name]
    options = flags.given_options(game, **chosen)
    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    if each and not (as_json or as_csv):
        raise click.UsageError("--each needs --json or --csv")
    with flags.usage_errors():
        entrants = read_lineup(game, algorithm or options.pop("algorithm", algorithm), match=match)
        own_states = None if {"states", "time"} & options.keys() else OWN_STATES
        cores = options.pop("threads", 1)
        plan = Plan(
            game=game,
            entrants=entrants,
            options=options,
            count=count,
            match=match,
            threads=cores,
            own_states=own_states,
        )
    deals_by_depth = plan.kind is Kind.WORK and source is None and not match
    why = depth_objection(game, [entrant.algorithm for entrant in entrants])
    if "depth" in options and why and not deals_by_depth:
        complain(f"--depth changes nothing here. {why}")  # a script may pass it to any lineup
    if source is not None:
        cases = read_game_cases(game, source, options)
        plan = replace(plan, cases=cases, file=source if source != "-" and is_file(game, source) else None)
    _print_comparison(plan, as_json=as_json, as_csv=as_csv, each=each)


def _print_comparison(plan: Plan, *, as_json: bool, as_csv: bool, each: bool) -> None:
    """Exits with an error status if it was interrupted, a position was refused or a person's code failed."""
    comparison = Comparison(plan)
    out.outlives_reader = True  # after `| head`, the failures and the exit status are still wanted
    try:
        with nullcontext() if plan.has_class else relaying_prints(show_printed):
            is_complete = _run(comparison)
    finally:  # print the results so far, even after a failure
        for refusal in comparison.refusals:
            print_refusal(refusal, as_json)
        if comparison.done and (as_json or as_csv):
            out.out(report.exported(comparison, as_csv=as_csv, each=each), end="")
        elif comparison.done:
            _show(comparison)
        for standing in comparison.standings:
            if failure := report.first_failure(plan, standing):
                message, command = failure
                complain(message)
                if command:
                    err.out(f"  {printable(command)}")
    if not is_complete:
        complain(f"stopped after {comparison.done:,} of {comparison.total:,} trials")
        abandon()
    if comparison.refusals or comparison.failed:
        sys.exit(REFUSED)


def _run(comparison: Comparison) -> bool:
    """Returns False if Ctrl+C cut it short."""

    def load(module: str, progress: Progress) -> None:
        kernel_cache.load(module)

    def figures() -> str:
        if not comparison.total:
            return "preparing"
        failed = f", {comparison.failed:,} failed" if comparison.failed else ""
        return f"{compact(comparison.states)} states, {rate(comparison.states, comparison.seconds)}{failed}"

    try:
        with progress_bar("Comparing", 1, figures) as advance:
            asyncio.run(comparison.run(load, lambda: advance(comparison.done / max(comparison.total, 1))))
    except KeyboardInterrupt:
        return False
    return True


def _show(comparison: Comparison) -> None:
    plan, theme = comparison.plan, Theme.of(out)
    headings, *rows = report.table_of(comparison, out.width + report.GUTTER, theme)
    table = Table(*map(str, headings), box=None, pad_edge=False, header_style="dim")
    for row in rows:
        table.add_row(*row)
    out.print(
        Text.assemble((plan.game.title, "bold"), f": {report.headline(comparison)}"), "", table, sep="\n"
    )
    for note in report.notes(comparison):
        out.print(note, style="dim")
    for plot in [] if plan.has_class else plots_of(plan):
        height = max(plot.fewest_rows(len(plan.entrants)), plot.printed_rows(len(plan.entrants)))
        canvas = plot.draw(comparison, min(out.width, _WIDEST_PLOT), height, theme)
        out.print("", Text(plot.title, "bold"), canvas, sep="\n")
    for standing in comparison.standings:
        _show_audit(plan, standing)


def _show_audit(plan: Plan, standing: Standing) -> None:
    fault = standing.smallest_mistake or standing.inconsistency
    if (remark := report.audit_summary(plan, standing)) and (fault or not standing.entrant.folder):
        out.print("", Text(remark, "bold"), sep="\n")
    if fault:
        command, moves = report.way_to(plan, fault.start, fault.moves)
        after = f", after {', '.join(moves)}" if moves else ""
        which = "In the smallest" if standing.mistakes else "For instance"
        out.print(f"{which}, {fault.account}. It is here{after}:")
        out.out(f"  {printable(command)}")
