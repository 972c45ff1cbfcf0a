"""`arcade checkers gambits`"""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from arcade.cli import flags
from arcade.cli.checkers import studying
from arcade.cli.console import abandon, out, print_json, progress_bar
from arcade.drawing.text import counted
from engines.checkers import Checkers, pdn
from engines.checkers.study.analyst import Analyst, score_text
from engines.checkers.study.gambits import KINDS, MOST_PLIES, Gambit, as_records, find_offers, weigh
from engines.core import Limits

DEFAULT_LIMITS = Limits(states=3_000_000)
SHOWN_OF_EACH_KIND = 10


@click.command()
@flags.variant
@flags.number("--plies", "The last ply that may offer a man.", 1, MOST_PLIES, default=4)
@click.option(
    "--output", type=flags.FILE, help="The PDN file to write.  [default: gambits-VARIANT-PLIES.pdn]"
)
@studying.force
@flags.depth
@flags.time
@studying.states
@studying.threads
@flags.as_json
def gambits(
    variant: str | None,
    plies: int,
    output: Path | None,
    force: bool,
    threads: int | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Rank the opening moves that give up a man. The scores are estimates, not proofs."""
    chosen = flags.given_options(Checkers(), variant=variant).get("variant", "english")
    analyst = Analyst(studying.search_limits(DEFAULT_LIMITS, **limits))
    output = output or Path(f"gambits-{chosen}-{plies}.pdn")
    may_replace = studying.claim(output, force)
    try:
        with progress_bar("Going through the openings", None):
            offers = find_offers(chosen, plies)
        with progress_bar("Weighing gambits", len(offers), lambda: studying.figures(analyst)) as advance:
            ranked = weigh(offers, analyst, studying.cores(threads), advance)
    except KeyboardInterrupt:
        abandon()
    if ranked:
        studying.save(output, list(as_records(ranked)), may_replace=may_replace)
    if as_json:
        for rank, gambit in enumerate(ranked, 1):
            print_json(_fields(rank, gambit))
    else:
        _show(ranked, plies)


def _fields(rank: int, gambit: Gambit) -> dict[str, Any]:
    game, offer = Checkers(), gambit.offer
    texts = game.format_line(offer.start, offer.moves + gambit.continuation)
    return {
        "id": str(rank),
        "moves": texts[: len(offer.moves)],
        "side": game.sides[offer.side],
        "kind": gambit.kind,
        "score": gambit.score,
        "wins_it_back": gambit.wins_it_back,
        "blunder_ply": None if gambit.blunder is None else gambit.blunder + 1,
        "line": texts[len(offer.moves) :],
    }


def _show(ranked: list[Gambit], plies: int) -> None:
    totals = Counter(gambit.kind for gambit in ranked)
    out.out(f"{counted(len(ranked), 'way')} to give up a man within {counted(plies, 'ply', 'plies')}")
    for kind in filter(totals.get, KINDS):
        out.out(f"\n{kind.capitalize()}: {totals[kind]:,}", style="bold")
        of_kind = [(rank, gambit) for rank, gambit in enumerate(ranked, 1) if gambit.kind == kind]
        for rank, gambit in of_kind[:SHOWN_OF_EACH_KIND]:
            side = Checkers.sides[gambit.offer.side]
            note = "  (wins the man back)" if gambit.wins_it_back else ""
            out.out(f"{rank:>5}  {score_text(gambit.score):>5} for {side}  {_opening(gambit)}{note}")


def _opening(gambit: Gambit) -> str:
    start, words = gambit.offer.start, []
    for ply, text in enumerate(Checkers().format_line(start, gambit.offer.moves)):
        words += [] if ply % 2 else [pdn.move_label(start, ply)]
        words.append(f"{text}??" if ply == gambit.blunder else text)
    return " ".join(words)
