"""Games that have been read, on their way into the index."""

import json
import sqlite3
import zlib
from dataclasses import dataclass, field
from typing import Any

from engines.checkers.collection import catalogue, explorer
from engines.checkers.pdn.content import TOP, Passage, Place
from engines.checkers.pdn.reader import Reader


@dataclass
class Batch:
    """The rows of some passages. `end` is the place after the last."""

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
            self.games.append(catalogue.game_row(parsed, number))
            self.players.update(catalogue.player(parsed.record, side) for side in ("White", "Black"))
            self.visits += explorer.visit_rows(parsed)
        self.end = passage.following

    def write(self, database: sqlite3.Connection) -> None:
        self.visits.sort()
        for table, rows in (("passages", self.passages), ("games", self.games), ("visits", self.visits)):
            if rows:
                database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        database.executemany("INSERT OR IGNORE INTO players VALUES (?)", zip(self.players - {""}))

    def overwrite(self, database: sqlite3.Connection) -> None:
        """In place of the games that have its numbers."""
        numbers = json.dumps([game[0] for game in self.games])
        among = "IN (SELECT value FROM json_each(?))"
        for table in ("passages", "games"):
            database.execute(f"DELETE FROM {table} WHERE number {among}", [numbers])
        parts = json.dumps(list({explorer.part_of(game[0]) for game in self.games}))
        database.execute(f"DELETE FROM visits WHERE part {among} AND game {among}", [parts, numbers])
        self.write(database)
