"""`arcade checkers perft`"""

from collections.abc import Iterator
from typing import Any

import click

from arcade.cli import flags
from arcade.cli.batch import Answer, Watch, answer_all
from arcade.cli.solve import cases_or_deal
from arcade.drawing.text import duration, printable, rate
from arcade.inputs.positions import Case, read_query
from engines.checkers import Checkers
from engines.core import OptionError
from engines.core.progress import running

DEFAULT_DEPTH = 9
DEEPEST = 20


@click.command(epilog=flags.INPUT_HELP)
@flags.source
@flags.number("--depth", "Plies to count.", 1, DEEPEST, default=DEFAULT_DEPTH)
@flags.variant
@flags.threads
@flags.as_json
def perft(source: str | None, as_json: bool, **chosen: Any) -> None:
    """Count the leaves of the move tree at each depth. With no INPUT, counts from the start."""
    game = Checkers()
    options = flags.given_options(game, **chosen)

    def answerer(case: Case, watch: Watch) -> Iterator[Answer]:
        query = read_query(game, case, options)
        plies = query.limits.depth or DEFAULT_DEPTH
        if plies > DEEPEST:
            raise OptionError(f"perft counts at most {DEEPEST} plies, not {plies}")
        from engines.checkers.engine.perft import perft as count_leaves

        progress = watch.next_search()
        with running(progress, None, None):
            counts = count_leaves(query.state, plies, progress)
        seconds = progress.seconds
        rows = [f"{printable(case.id)}  ({duration(seconds)}, {rate(sum(counts), seconds)})"]
        rows += [f"{ply:>3} {count:>19,}" for ply, count in enumerate(counts, start=1)]
        yield Answer({"counts": counts, "seconds": round(seconds, 6)}, lambda: "\n".join(rows))

    cases = cases_or_deal(game, source, options)
    answer_all(cases, answerer, as_json=as_json, threads=options.get("threads", 1))
