"""Earlier formats, and their conversion to the present ones. No other module needs to know of them.

The store's tables are migrated in place. A replay, and a mode's `extra`, are converted as they are loaded.
"""

import sqlite3
import time
from collections.abc import Callable
from functools import reduce
from typing import Any

from engines.colorwalk.strategies import RIVALS
from engines.core import GameError, Outcome
from engines.core.playthrough import Playthrough
from engines.ricochet import State, rules

_EARLIER_WIN = Outcome(0, "a win by the earlier ricochet rule")
_MOST_FAILURES = 100  # far more than a match has players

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


def ending_of_format_1(game: str, play: Callable[[], Playthrough[Any, Any]]) -> Outcome | None:
    """The ending of a format 1 replay that only the earlier rule wins. `play` gives its playthrough."""
    try:
        return _EARLIER_WIN if game == "ricochet" and _wins_by_earlier_rule(play().states[-1]) else None
    except GameError:
        return None  # the damage is reported when the game is opened


def converted_extra(game: str, mode: str, extra: dict[str, Any]) -> dict[str, Any]:
    """A saved game's `extra`, as its mode writes it now."""
    if (game, mode) == ("colorwalk", "race") and "depth" in extra:
        extra = dict(extra)
        depth = extra.pop("depth")  # it was the solver's too, and the levels ignored it
        extra["rival_depth"] = None if str(extra.get("rival")) in RIVALS else depth
    try:
        is_match = (game, mode) == ("ricochet", "match")
        return _converted_match(extra) if is_match and "failures" in extra["rounds"][0] else extra
    except (ValueError, TypeError, LookupError):
        return extra  # the damage is reported when the game is opened


def _converted_match(match: dict[str, Any]) -> dict[str, Any]:
    """Failed bids were once only counted, and a chip may have been won by the earlier rule."""
    from engines.ricochet.match import Match  # the menu seldom needs it

    rounds = [{**past, "ruling": _EARLIER_WIN.reason} for past in match["rounds"]]
    for past in rounds:
        past.setdefault("tries", [[]] * min(past.pop("failures"), _MOST_FAILURES))
    # With a ruling, every solution loads. Then only those that need it keep it.
    played = Match.from_fields({**match, "rounds": rounds}, time.monotonic).rounds
    for past, replayed in zip(rounds, played, strict=True):
        if not _wins_by_earlier_rule(reduce(rules.play, replayed.solution, replayed.start)):
            del past["ruling"]
    return {**match, "rounds": rounds}


def _wins_by_earlier_rule(state: State) -> bool:
    """Whether only that rule gives a win. A robot had to use both axes, but could retrace its track."""
    robot = state.robot_at(state.target.cell)
    if robot is None or rules.outcome(state) or not state.target.accepts(robot):
        return False
    return state.axes[state.colours.index(robot)] == rules.BOTH_AXES
