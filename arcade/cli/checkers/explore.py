"""`arcade checkers explore`"""

from pathlib import Path

import click
from rich.table import Table

from arcade.cli import flags
from arcade.cli.checkers.studying import pdn_file, tell_dialect
from arcade.cli.console import complain, out, print_json, progress_bar
from arcade.drawing.text import counted
from engines.checkers import State, notation
from engines.checkers.collection.collection import Collection
from engines.checkers.collection.explorer import Exploration
from engines.checkers.collection.search import positions_meant
from engines.checkers.state import BLACK, SIDES, Variant


@click.command(epilog="POSITION is a FEN, or the moves from the start, such as '11-15 23-19'.")
@pdn_file
@click.argument("position", required=False)
@flags.variant
@flags.encoding
@flags.as_json
def explore(
    file: Path, position: str | None, variant: str | None, encoding: str | None, as_json: bool
) -> None:
    """Show the moves that a PDN file's games played from a position, and how they scored."""
    meant = positions_meant(position) if position and position.strip() else []  # refused before the long work
    with flags.usage_errors(), progress_bar("Indexing", 1.0) as advance:
        collection = Collection(file, variant, encoding)
        variants, state, found = collection.when_complete(lambda: _explored(collection, meant), advance)
    tell_dialect(collection.dialect)
    if len(variants) > 1:
        complain(f"the file has games of both variants; these are the {state.variant.capitalize()} ones")
    if not as_json:
        _show(state, found)
        return
    for move, *counts in found.continuations:
        fields = dict(zip(("games", "black_wins", "white_wins", "draws"), counts, strict=True))
        print_json({"move": notation.format_move(state, move), **fields})
    if not found.continuations:
        complain("no game goes on from this position" if found.games else "no game reaches this position")


def _explored(collection: Collection, meant: list[State]) -> tuple[list[Variant], State, Exploration]:
    """A FEN fits either variant, so it is taken in the one whose games reach it."""
    variants = collection.variants()
    states = [state for state in meant if state.variant in variants] or meant or [collection.start()]
    explored = [(state, collection.explore(state)) for state in states]
    return variants, *next((each for each in explored if each[1].games), explored[0])


def _show(state: State, found: Exploration) -> None:
    mover, share = SIDES[state.turn], f"{found.games:,} of {counted(found.extent.games, 'game')}"
    out.out(notation.format_position(state))
    out.out(f"{state.variant.capitalize()}, {mover} to move. Reached in {share}.")
    if found.continuations:
        out.print(_table(state, found))
    if found.ended:
        out.out(f"No move follows in {counted(found.ended, 'game')}.")


def _table(state: State, found: Exploration) -> Table:
    """The score is that of the side to move, in the games that have a result."""
    table = Table("Move", box=None, pad_edge=False)
    for heading in ("Games", "Black won", "Drawn", "White won", "No result", f"{SIDES[state.turn]} scores"):
        table.add_column(heading, justify="right")
    for move, games, black_wins, white_wins, draws in found.continuations:
        finished, wins = black_wins + white_wins + draws, black_wins if state.turn == BLACK else white_wins
        counts = (f"{count:,}" for count in (games, black_wins, draws, white_wins, games - finished))
        score = f"{(wins + draws / 2) / finished:.0%}" if finished else ""
        table.add_row(notation.format_move(state, move), *counts, score)
    return table
