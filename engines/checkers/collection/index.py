"""A collection's index: an SQLite file in the cache, which can always be built again."""

import hashlib
import json
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from engines.checkers.pdn.content import Place
from engines.checkers.pdn.record import Dialect

MOST_INDEXES = 50
MOST_BYTES = 2 * 2**30
LONGEST_UNUSED = 90 * 24 * 3600  # seconds
_SECONDS_TO_WAIT = 30  # for another process to finish writing

_SCHEMA = """
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
-- One row: the content that is indexed, and the place of the first passage that is still to be read.
CREATE TABLE IF NOT EXISTS extent (digest, dialect, size, offset, line, number);
CREATE TABLE IF NOT EXISTS passages (number INTEGER PRIMARY KEY, offset, line, size, checksum);
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, passage, variant, assumed, is_set_up, has_fault, outcome,
    white, black, event, date, result, tags, comments
);
CREATE INDEX IF NOT EXISTS games_by_variant ON games (assumed, variant);
CREATE INDEX IF NOT EXISTS faulty_games ON games (number) WHERE has_fault;
CREATE TABLE IF NOT EXISTS players (name PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS visits (
    part, position, move, outcome, game, PRIMARY KEY (part, position, move, outcome, game)
) WITHOUT ROWID;
COMMIT;
"""


class StaleIndexError(Exception):
    """The index is not that of the content in hand, as when another arcade has saved into the file."""


class Extent(NamedTuple):
    """How much of which content is indexed."""

    digest: str
    dialect: Dialect
    size: int
    unread: Place

    @property
    def games(self) -> int:
        return self.unread.number - 1

    @property
    def is_complete(self) -> bool:
        return self.unread.offset >= self.size

    @property
    def fraction(self) -> float:
        return self.unread.offset / self.size


class Index:
    """Each transaction has a connection of its own, so any thread or process may use it.

    Its methods raise sqlite3.Error or OSError if the file is damaged or cannot be written.
    """

    def __init__(self, folder: Path, *key: object) -> None:
        name = hashlib.sha256(ascii((_version(), *key)).encode()).hexdigest()[:32]
        self.path = folder / f"{name}.sqlite"

    def create(self) -> None:
        """Unless it exists. Either way it counts as used just now."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connection() as database:
            database.executescript(_SCHEMA)
        os.utime(self.path)
        _prune(self.path)

    def discard(self) -> None:
        _delete(self.path)

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with self._connection() as database, database:
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield database

    def _connection(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT, isolation_level=None))


def extent_of(database: sqlite3.Connection) -> Extent | None:
    row = database.execute("SELECT * FROM extent").fetchone()
    return Extent(row[0], Dialect(*json.loads(row[1])), row[2], Place(*row[3:])) if row else None


def checked_extent(database: sqlite3.Connection, digest: str) -> Extent:
    extent = extent_of(database)
    if extent is None or extent.digest != digest:
        raise StaleIndexError
    return extent


def set_extent(database: sqlite3.Connection, extent: Extent) -> None:
    database.execute("DELETE FROM extent")
    row = (extent.digest, json.dumps(extent.dialect), extent.size, *extent.unread)
    database.execute("INSERT INTO extent VALUES (?, ?, ?, ?, ?, ?)", row)


def column(database: sqlite3.Connection, name: str, rest: str, values: Sequence[object] = ()) -> list[Any]:
    """`SELECT name rest`, fetched as one value, since each row would wait for the GIL."""
    (found,) = database.execute(f"SELECT json_group_array({name}) {rest}", values).fetchone()
    return list(json.loads(found))


@cache
def _version() -> str:
    """Of the rules, the reader and this package, so that no change to them meets an index made before it."""
    checkers = Path(__file__).parent.parent
    sources = (
        path for folder in (".", "pdn", "collection") for path in sorted((checkers / folder).glob("*.py"))
    )
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _prune(kept: Path) -> None:
    """Delete the indexes that were used longest ago, past the limits."""
    with suppress(OSError):  # another arcade is pruning too, or has one open
        others = [(path.stat(), path) for path in kept.parent.glob("*.sqlite") if path != kept]
        others.sort(key=lambda other: other[0].st_mtime, reverse=True)
        size = 0
        for count, (status, path) in enumerate(others, 2):
            size += status.st_size
            if count > MOST_INDEXES or size > MOST_BYTES or time.time() - status.st_mtime > LONGEST_UNUSED:
                _delete(path)


def _delete(path: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
