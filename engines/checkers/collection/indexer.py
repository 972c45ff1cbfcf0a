"""Brings an index up to date with a file's content.

Each step is one transaction that first checks what is indexed already. So an index that was left half
built is taken up where it stopped, and two processes can work on the same one.
"""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from engines.checkers.collection import explorer
from engines.checkers.collection.index import (
    Extent,
    Index,
    checked_extent,
    extent_of,
    game_row,
    player,
    set_extent,
)
from engines.checkers.pdn.content import TOP, Content, Passage, Place, lone_passage, passages, refuse_too_many
from engines.checkers.pdn.reader import NO_GAME, Reader, dialect_of, usual_variant
from engines.checkers.state import VARIANTS, Variant
from engines.core import UnreadableError

AT_ONCE = 2**16  # bytes that are indexed at once, while a person waits
_SMALL_WINDOW = 2**12
_PASSAGES = "SELECT offset, line, number, size, checksum FROM passages"

_PassageRow = tuple[int, int, int, int, int]


@dataclass
class Batch:
    """The index's rows for some passages that have been read. `end` is the place after the last."""

    end: Place = TOP
    passages: list[tuple[int, ...]] = field(default_factory=list)
    games: list[tuple[Any, ...]] = field(default_factory=list)
    players: set[str] = field(default_factory=set)
    visits: list[tuple[int, bytes, int, int, int]] = field(default_factory=list)

    def add(self, passage: Passage, reader: Reader) -> None:
        offset, line, number = passage.place
        self.passages.append((number, offset, line, len(passage.data), zlib.crc32(passage.data)))
        for index in range(len(passage.games)):
            parsed = reader.read(passage, index)
            self.games.append(game_row(parsed, number))
            self.players.update(player(parsed.record, side) for side in ("White", "Black"))
            self.visits += explorer.visit_rows(parsed)
        self.end = passage.following

    def write(self, database: sqlite3.Connection) -> None:
        self.visits.sort()
        for table, rows in (("passages", self.passages), ("games", self.games), ("visits", self.visits)):
            if rows:
                database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        database.executemany("INSERT OR IGNORE INTO players VALUES (?)", zip(self.players - {""}))

    def overwrite(self, database: sqlite3.Connection) -> None:
        """Write the rows in place of those of the games with the same numbers."""
        numbers = json.dumps([game[0] for game in self.games])
        among = "IN (SELECT value FROM json_each(?))"
        for table in ("passages", "games"):
            database.execute(f"DELETE FROM {table} WHERE number {among}", [numbers])
        parts = json.dumps(list({explorer.part_of(game[0]) for game in self.games}))
        database.execute(f"DELETE FROM visits WHERE part {among} AND game {among}", [parts, numbers])
        self.write(database)


class Indexer:
    """Its constructor indexes only a little: the first games, or those that a save has changed."""

    def __init__(self, index: Index, data: bytes, variant: Variant | None, encoding: str | None) -> None:
        self._index, self._variant = index, variant
        self.digest = hashlib.sha256(data).hexdigest()
        with index.transaction() as database:
            extent = extent_of(database)
        if extent and extent.digest == self.digest:
            self._content, self.dialect = Content(data, extent.dialect.encoding), extent.dialect
        else:
            self._content = Content.of(data, encoding)
            refuse_too_many(self._content)
            self.dialect = dialect_of(self._content, variant)
            with index.transaction(writing=True) as database:
                extent = self._adapt(database)
        if not extent.games or 0 < extent.size - extent.unread.offset <= AT_ONCE:
            self.extend(AT_ONCE)

    def extend(self, most_bytes: int | None = None) -> Extent:
        """Index that much more of the file, or else the rest of a part. Raises GameError past a limit."""
        with self._index.transaction() as database:
            extent, reader = checked_extent(database, self.digest), self._reader(database)
        if extent.games and extent.is_complete:
            return extent
        start, batch = extent.unread, Batch()
        for passage in passages(self._content, start):
            if not passage.games:
                raise UnreadableError(NO_GAME)
            batch.add(passage, reader)
            if most_bytes and batch.end.offset - start.offset > most_bytes:
                break
            if not most_bytes and explorer.part_of(batch.end.number) > explorer.part_of(start.number):
                break
        else:
            if batch.end.offset != extent.size:  # as in UTF-7, where a letter's bytes depend on those before
                raise UnreadableError(
                    f"a file in {self.dialect.encoding} cannot be indexed: save it as UTF-8"
                )
        with self._index.transaction(writing=True) as database:
            extent = checked_extent(database, self.digest)
            if extent.unread == start:  # or another process was quicker
                batch.write(database)
                set_extent(database, extent := extent._replace(unread=batch.end))
                self._revise_assumptions(database)
        return extent

    def _adapt(self, database: sqlite3.Connection) -> Extent:
        """After the file has changed, keep the part of the index that is still right."""
        old, size = extent_of(database), len(self._content.data)
        if old and old.digest == self.digest:
            return old
        reads_alike = old and all(
            getattr(old.dialect, name) == getattr(self.dialect, name) for name in ("encoding", "is_reversed")
        )
        unread = self._keep_unchanged(database, old) if old and reads_alike else TOP
        _forget_from(database, unread.number)
        set_extent(database, extent := Extent(self.digest, self.dialect, size, unread))
        self._revise_assumptions(database)
        return extent

    def _keep_unchanged(self, database: sqlite3.Connection, old: Extent) -> Place:
        """Returns the place from which the file must be read anew.

        The passages above a change are kept. So are those below, if it is small and does not renumber them.
        """
        shift = len(self._content.data) - old.size
        # The last one above is read again too, since it may no longer end where it did.
        start = self._last_unchanged(database.execute(f"{_PASSAGES} ORDER BY number"), 0) or TOP
        below = database.execute(f"{_PASSAGES} WHERE number > ? ORDER BY number DESC", [start.number])
        end = self._last_unchanged(below, shift)
        below.close()
        if end is None or end.offset + shift - start.offset > AT_ONCE:
            return start
        batch, reader = Batch(start), self._reader(database)
        for passage in passages(self._content, start, _SMALL_WINDOW):
            if passage.place.offset >= end.offset + shift:
                break
            batch.add(passage, reader)
        if (batch.end.offset, batch.end.number) != (end.offset + shift, end.number):
            return start
        database.execute(
            "UPDATE passages SET offset = offset + ?, line = line + ? WHERE number >= ?",
            (shift, batch.end.line - end.line, end.number),
        )
        batch.overwrite(database)
        # The very last is read again for the same reason.
        return Place(*database.execute(f"{_PASSAGES} ORDER BY number DESC").fetchone()[:3])

    def _last_unchanged(self, rows: Iterable[_PassageRow], shift: int) -> Place | None:
        """Check the passages in turn, each `shift` bytes from its old place. Returns the last that fits."""
        data, last = memoryview(self._content.data), None
        for offset, line, number, size, checksum in rows:
            if offset + shift < 0 or zlib.crc32(data[offset + shift : offset + shift + size]) != checksum:
                break
            last = offset, line, number
        return Place(*last) if last else None

    def _reader(self, database: sqlite3.Connection) -> Reader:
        usual = _usual_variant(database)
        return Reader(None, self.dialect, self._variant, lambda: usual)

    def _revise_assumptions(self, database: sqlite3.Connection) -> None:
        """Read again the bare positions that were given a variant which is no longer the file's usual one."""
        reader = self._reader(database)
        wrong = "english" if reader.usual() == "russian" else "russian"
        rows = database.execute(
            f"{_PASSAGES} WHERE number IN (SELECT passage FROM games WHERE assumed = ?)", [wrong]
        )
        for _, in_part in groupby(rows.fetchall(), lambda row: explorer.part_of(row[2])):
            batch = Batch()
            for offset, line, number, size, _ in in_part:
                data = bytes(self._content.data[offset : offset + size])
                batch.add(lone_passage(data, self.dialect.encoding, Place(offset, line, number)), reader)
            batch.overwrite(database)


def _usual_variant(database: sqlite3.Connection) -> Variant:
    has_evident = "SELECT 1 FROM games WHERE assumed IS NULL AND variant = ?"
    return usual_variant(each for each in VARIANTS if database.execute(has_evident, [each]).fetchone())


def _forget_from(database: sqlite3.Connection, number: int) -> None:
    if number == 1:  # without a condition, SQLite empties a table at once
        for table in ("passages", "games", "players", "visits"):
            database.execute(f"DELETE FROM {table}")
    database.execute("DELETE FROM passages WHERE number >= ?", [number])
    database.execute("DELETE FROM games WHERE number >= ?", [number])
    database.execute("DELETE FROM visits WHERE part >= ? AND game >= ?", [explorer.part_of(number), number])
