"""`arcade compare`"""

from dataclasses import replace
from typing import Annotated

import typer

from arcade.cli import flags
from arcade.cli.compare_report import print_comparison
from arcade.cli.console import complain
from arcade.inputs.positions import read_cases
from arcade.lab.compare.plan import DEFAULT_STATES, Plan, depth_objection, read_lineup
from engines.games import GAMES


def compare(
    name: flags.Game,
    source: flags.Input = None,
    algorithm: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="Names, each perhaps with :DEPTH; or all.")
    ] = None,
    count: Annotated[int | None, typer.Option(help="Positions to deal, or to take from INPUT.")] = None,
    seed: flags.Seed = None,
    depth: flags.Depth = None,
    states: Annotated[
        int | None, typer.Option(help=f"States for each search.  [default: {DEFAULT_STATES}]")
    ] = None,
    time: flags.Time = None,
    memory: flags.Memory = None,
    threads: flags.Threads = None,
    variant: flags.Variant = None,
    in_a_row: flags.InARow = None,
    width: flags.Width = None,
    ricochet_rule: flags.RicochetRule = None,
    others: flags.Others = None,
    match: Annotated[
        bool, typer.Option("--match", help="Play each against each; in Ricochet Robots, all 17 targets.")
    ] = False,
    each: Annotated[bool, typer.Option("--each", help="With --json or --csv: a line a position.")] = False,
    as_json: flags.Json = False,
    as_sheet: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Race algorithms on the same positions. With no INPUT, they are dealt from the seed."""
    game = GAMES[name]
    limits = {"depth": depth, "states": states, "time": time, "memory": memory, "threads": threads}
    rules = {"variant": variant, "in_a_row": in_a_row, "ricochet_rule": ricochet_rule}
    options = flags.given_options(game, others, seed=seed, width=width, **limits, **rules)
    if as_json and as_sheet:
        raise typer.BadParameter("choose --json or --csv, not both")
    if each and not (as_json or as_sheet):
        raise typer.BadParameter("--each needs --json or --csv")
    with flags.usage_errors():
        entrants = read_lineup(game, algorithm or options.pop("algorithm", algorithm), match=match)
        cores = options.pop("threads", 1)
        plan = Plan(game=game, entrants=entrants, options=options, count=count, match=match, threads=cores)
    if "depth" in options and (why := depth_objection(game, [entrant.algorithm for entrant in entrants])):
        complain(f"--depth changes nothing here. {why}")  # no refusal: a script may give it to each in turn
    plan = plan if source is None else replace(plan, cases=read_cases(source))
    print_comparison(plan, as_json=as_json, as_sheet=as_sheet, each=each)
