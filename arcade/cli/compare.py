"""`arcade compare`"""

from dataclasses import replace
from typing import Any

import click

from arcade.cli import flags
from arcade.cli.compare_report import print_comparison
from arcade.cli.console import complain
from arcade.games.lab_kit import Kind
from arcade.inputs.positions import read_game_cases
from arcade.lab.compare.plan import DEFAULT_STATES, OWN_STATES, Plan, depth_objection, read_lineup
from engines.games import GAMES


@click.command(epilog=f"{flags.GAME_HELP} {flags.INPUT_HELP}")
@flags.game
@flags.source
@click.option(
    "--algorithm", metavar="A,B,...", help="Names or FILE.py:FUNCTION, each perhaps with :DEPTH; or all."
)
@flags.number("--count", "Positions to deal, or to take from INPUT.")
@flags.seed
@flags.depth
@flags.number("--states", f"States for each search.  [default: {DEFAULT_STATES}; for your own, {OWN_STATES}]")
@flags.time
@flags.memory
@flags.threads
@flags.variant
@flags.in_a_row
@flags.width
@flags.ricochet_rule
@flags.barriers
@flags.others
@flags.switch("--match", help="Play each against each; in Ricochet Robots, all 17 targets.")
@flags.switch("--each", help="With --json or --csv: a line a position.")
@flags.as_json
@flags.switch("--csv", "as_sheet", help="Print CSV.")
def compare(
    name: str,
    source: str | None,
    algorithm: str | None,
    count: int | None,
    match: bool,
    each: bool,
    as_json: bool,
    as_sheet: bool,
    **chosen: Any,
) -> None:
    """Race algorithms on the same positions. With no INPUT, they are dealt from the seed."""
    game = GAMES[name]
    options = flags.given_options(game, **chosen)
    if as_json and as_sheet:
        raise click.UsageError("choose --json or --csv, not both")
    if each and not (as_json or as_sheet):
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
        complain(f"--depth changes nothing here. {why}")  # no refusal: a script may give it to each in turn
    plan = plan if source is None else replace(plan, cases=read_game_cases(game, source, options))
    print_comparison(plan, as_json=as_json, as_sheet=as_sheet, each=each)
