"""What the index knows of each game: enough to list it, to search for it and to find it in the file."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engines.checkers.pdn import Ply, Record
from engines.checkers.pdn.content import Place
from engines.checkers.pdn.reader import ParsedGame
from engines.checkers.pdn.record import DRAWN, prose
from engines.checkers.state import VARIANTS, Variant, opening_position

DRAW, NO_RESULT = 2, 3  # a game's outcome is one of these, or the side that won
_NO_NAMES = {"White": ("white", "red"), "Black": ("black", "red")}  # as books fill in the tags
_OPENINGS = {opening_position(variant, auto_draw=False) for variant in VARIANTS}
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class Entry:
    """A game in a list. Its passage is the `size` bytes at `place`, so long as they have that `checksum`."""

    number: int
    variant: Variant | None
    has_fault: bool
    tags: dict[str, str]  # White, Black, Event, Date and Result; a player without a name is ""
    assumed: Variant | None
    place: Place
    size: int
    checksum: int


def entries(database: sqlite3.Connection, numbers: Iterable[int]) -> list[Entry]:
    rows = database.execute(
        """SELECT games.number, variant, has_fault, assumed, offset, line, passage, size, checksum,
                  white, black, event, date, result
           FROM games JOIN passages ON passages.number = passage
           WHERE games.number IN (SELECT value FROM json_each(?)) ORDER BY games.number""",
        [json.dumps(list(numbers))],
    )
    names = ("White", "Black", "Event", "Date", "Result")
    return [
        Entry(
            number,
            variant,
            bool(fault),
            dict(zip(names, tags, strict=True)),
            assumed,
            Place(at, line, first),
            size,
            checksum,
        )
        for number, variant, fault, assumed, at, line, first, size, checksum, *tags in rows
    ]


def game_row(parsed: ParsedGame, passage: int) -> tuple[object, ...]:
    record = parsed.record
    is_set_up = record.setup is not None and record.setup not in _OPENINGS
    players = player(record, "White"), player(record, "Black")
    others = (value for name, value in record.tags.items() if name not in _NO_NAMES)
    fault = f"{record.fault.move} {record.fault.cause}" if record.fault else ""
    return (
        *(record.number, passage, record.variant, parsed.assumed, is_set_up, bool(fault), outcome(record)),
        *(*players, record.tags.get("Event", ""), record.tags.get("Date", ""), record.result),
        folded("\n".join((*players, *others, record.variant or "", fault))),
        folded("\n".join(filter(None, map(prose, (record.comment, *_comments(record.plies)))))),
    )


def outcome(record: Record) -> int:
    if record.winner is None:
        return DRAW if record.result == DRAWN else NO_RESULT
    return record.winner


def player(record: Record, side: str) -> str:
    """Empty where the tag only holds the place of a name, as `?` and `White` do."""
    name = record.tags.get(side, "").strip("? ")
    return "" if name.lower() in _NO_NAMES[side] or not name.strip("-.*") else name


def folded(text: str) -> str:
    """As it is compared in a search: without case or accents, so that е finds Ё too."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))


def _comments(plies: Sequence[Ply]) -> Iterator[str]:
    for ply in plies:
        if ply.comment:
            yield ply.comment
        for variation in ply.variations:
            yield variation.comment
            yield from _comments(variation.plies)
