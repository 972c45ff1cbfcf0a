"""What the library says of the chosen game, and of a search."""

from collections.abc import Iterator

from rich.text import Text

from arcade.drawing import Theme
from arcade.drawing.text import counted, printable, sentence
from arcade.games.checkers.wording import occasion, result_text
from engines.checkers.collection import Found
from engines.checkers.collection.catalogue import player
from engines.checkers.pdn import Record
from engines.checkers.state import SIDES

SEARCH_HINT = "Try NAME won, NAME as white, 11-15 23-19, a FEN, #12 or any word."


def details(record: Record, theme: Theme) -> Iterator[Text]:
    if record.fault:
        yield Text(printable(f"Game {record.number}, {record.fault}."), theme.bad)
    for side in SIDES:
        if name := player(record, side):
            yield Text.assemble((f"{side} ", theme.muted), printable(name))
    if record.variant:
        length = counted((len(record.plies) + 1) // 2, "move") if record.plies else ""
        yield Text(", ".join(filter(None, (record.variant.capitalize(), length, result_text(record)))))
    yield Text(printable(occasion(record)), theme.muted)
    for warning in record.warnings:
        yield Text(printable(sentence(warning)), theme.accent)


def tally(found: Found) -> str:
    """How many games there are, and how a search was understood."""
    games = counted(found.extent.games, "game")
    if found.meaning:
        said = f"{len(found.numbers):,} of {games}: those {found.meaning}."
    elif found.faults:
        said = f"{games}, {found.faults:,} with a fault (search for: fault)."
    else:
        said = f"{games}."
    reading = "" if found.extent.is_complete else f"Still reading the file: {found.extent.fraction:.0%}."
    dialect = found.extent.dialect
    notes = [*map(sentence, dialect.notes()), "E chooses the encoding." * dialect.is_guess]
    return " ".join(filter(None, (said, found.advice, reading, *notes)))
