"""`arcade checkers perft`, `probe` and `tablebase`: counting moves, and the endgame tables."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

import click
from rich.console import Group, RenderableType

from arcade.cli import flags
from arcade.cli.batch import Answer, SearchMonitor, answer_all, drawn_board
from arcade.cli.console import err, out, progress_bar
from arcade.cli.solve import cases_or_deal
from arcade.drawing.text import counted, duration, printable, rate
from arcade.inputs.positions import InputCase, read_game_cases, read_query
from engines.checkers import Checkers
from engines.checkers.engine.tablebase_files import FEWEST_PIECES, MOST_PIECES, USUAL_PIECES
from engines.checkers.state import VARIANTS
from engines.core import OptionError, kernel_cache
from engines.core.progress import running

_DEFAULT_DEPTH = 9
_DEEPEST = 20


@click.command(epilog=flags.INPUT_HELP)
@flags.source
@flags.number("--depth", "Plies to count.", 1, _DEEPEST, default=_DEFAULT_DEPTH)
@flags.variant
@flags.threads
@flags.as_json
def perft(source: str | None, as_json: bool, **chosen: Any) -> None:
    """Count the leaves of the move tree at each depth. With no INPUT, counts from the start."""
    game = Checkers()
    options = flags.given_options(game, **chosen)

    def answerer(case: InputCase, monitor: SearchMonitor) -> Iterator[Answer]:
        query = read_query(game, case, options)
        plies = query.limits.depth or _DEFAULT_DEPTH
        if plies > _DEEPEST:
            raise OptionError(f"perft counts at most {_DEEPEST} plies, not {plies}")
        count_leaves = kernel_cache.load("engines.checkers.engine.perft").perft
        progress = monitor.next_search()
        with running(progress, None, None):
            counts = count_leaves(query.state, plies, progress)
        seconds = progress.seconds
        rows = [f"{printable(case.id)}  ({duration(seconds)}, {rate(sum(counts), seconds)})"]
        rows += [f"{ply:>3} {count:>19,}" for ply, count in enumerate(counts, start=1)]
        yield Answer({"counts": counts, "seconds": round(seconds, 6)}, lambda: "\n".join(rows))

    cases = cases_or_deal(game, source, options)
    answer_all(cases, answerer, as_json=as_json, threads=options.get("threads", 1))


@click.command(epilog=flags.INPUT_HELP)
@click.argument("source", metavar="INPUT")
@flags.variant
@flags.as_json
def probe(source: str, variant: str | None, as_json: bool) -> None:
    """Look an ending up in the tables, which are built first if need be. Ignores move-count draws."""
    game = Checkers()
    options = flags.given_options(game, variant=variant)
    cases = read_game_cases(game, source, options)

    def answerer(case: InputCase, monitor: SearchMonitor) -> Iterator[Answer]:
        state = read_query(game, case, options).state
        from engines.checkers.engine import tablebase

        verdict, plies, move = tablebase.probe(state)
        best = game.format_move(state, move) if move else None

        def shown() -> RenderableType:
            line = f"{game.sides[game.turn(state)]} to move: {verdict}"
            line += f" in {counted(plies, 'ply', 'plies')}" if plies else ""
            line += f", {best}" if best else ""
            return f"{printable(case.id)}: {line}" if cases[1:] else Group(drawn_board(game, state), line)

        yield Answer({"result": verdict, "plies": plies, "best": best}, shown)

    answer_all(cases, answerer, as_json=as_json)


@click.command()
@flags.number("--pieces", "The most pieces on the board.", FEWEST_PIECES, MOST_PIECES, default=USUAL_PIECES)
@flags.variant
def tablebase(pieces: int, variant: str | None) -> None:
    """Build the endgame tables of one variant, or of both."""
    from engines.checkers.engine import tablebase as tables

    chosen = flags.given_options(Checkers(), variant=variant).get("variant")
    for name in [chosen] if chosen else VARIANTS:
        if pieces == MOST_PIECES and not tables.is_built(name, pieces):
            err.print(f"{name.capitalize()}, five pieces. {tables.COSTS[name]}")
        with _preparing(name) as advance:
            tables.build_on_disk(name, pieces, advance)
        out.print(f"The {name} tables of up to {pieces} pieces are ready.")


def build_tables(variant: str) -> None:
    """Build the four-piece tables for this process, in memory if the disk cannot be written."""
    from engines.checkers.engine import tablebase as tables

    with _preparing(variant) as advance:
        tables.build(variant, on_fraction=advance)


def _preparing(variant: str) -> AbstractContextManager[Callable[[float], None]]:
    return progress_bar(f"Preparing the {variant} endgame tables", 1.0)
