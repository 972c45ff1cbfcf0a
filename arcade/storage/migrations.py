"""The formats of games.sqlite, and the steps from each to the next."""

import sqlite3

# Step n takes a store from format n to n + 1. Add steps; never edit one that was released.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            revision INTEGER NOT NULL,
            updated REAL NOT NULL,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            replay TEXT NOT NULL,
            cursor INTEGER NOT NULL,
            extra TEXT NOT NULL,
            level TEXT NOT NULL,
            result TEXT,
            assisted INTEGER NOT NULL,
            par INTEGER,
            daily TEXT
        )""",
        "CREATE INDEX games_by_time ON games (game, updated)",
    ),
    (
        """CREATE TABLE drills (
            game TEXT NOT NULL,
            position TEXT NOT NULL,
            played TEXT NOT NULL,
            source TEXT NOT NULL,
            due TEXT,
            passes INTEGER NOT NULL,
            PRIMARY KEY (game, position)
        )""",
    ),
    ("CREATE TABLE drafts (id INTEGER PRIMARY KEY AUTOINCREMENT, draft TEXT NOT NULL)",),
)


class NewerFormatError(Exception):
    pass


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """An older store that cannot be written stays as it is, so that its games can still be read."""
    found = format_of(connection)
    if found > len(MIGRATIONS):
        raise NewerFormatError
    if found == len(MIGRATIONS):
        return
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in MIGRATIONS[format_of(connection) :]:  # again: another arcade may have come first
                for statement in step:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {format_of(connection) + 1}")
    except sqlite3.OperationalError as error:
        if not (found and error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_READONLY):
            raise
