"""A playthrough as text: what the store keeps, and what a replay file holds."""

import tomllib
from dataclasses import dataclass, field, replace
from typing import Any

from arcade.storage.migrations import ending_of_format_1
from engines.core import GameError, Outcome, UnreadableError
from engines.core.errors import quoted
from engines.core.options import resolve
from engines.core.playthrough import Playthrough
from engines.core.query import declared_options
from engines.games import GAMES

FORMAT = 2
SUFFIX = ".replay"
MOST_MOVES = 10_000
_LONGEST_FILE = 2**20


@dataclass(frozen=True)
class Replay:
    """All in the game's own notation. `ending` is an end that the moves do not show."""

    game: str
    position: str
    options: dict[str, Any] = field(default_factory=dict)
    moves: tuple[str, ...] = ()
    ending: Outcome | None = None

    @classmethod
    def of(cls, playthrough: Playthrough[Any, Any]) -> "Replay":
        game, start = playthrough.game, playthrough.start
        moves, ending = tuple(playthrough.texts), playthrough.declared
        return cls(game.name, game.format(start), game.options(start), moves, ending)

    def playthrough(self, cursor: int = MOST_MOVES) -> Playthrough[Any, Any]:
        """The game, with its cursor at the end unless one is given. Raises GameError."""
        game = GAMES[self.game]
        resolve(declared_options(game).rules, self.options)  # so that none clashes with an argument
        playthrough = Playthrough(game, game.parse(self.position, **self.options))
        for number, text in enumerate(self.moves, start=1):
            try:
                playthrough.play(game.parse_move(playthrough.state, text))
            except GameError as error:
                raise type(error)(f"move {number}: {error}") from error
        playthrough.declared = self.ending
        playthrough.seek(cursor)
        return playthrough

    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "format": FORMAT,
            "game": self.game,
            "position": self.position,
            "moves": list(self.moves),
        }
        if self.options:
            fields["options"] = self.options
        if self.ending:
            sides, winner = GAMES[self.game].sides, self.ending.winner
            named = {} if winner is None else {"winner": sides[winner]}
            fields["ending"] = {"reason": self.ending.reason, **named}
        return fields

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Replay":
        name = _field(fields, "game", str).strip().lower()
        if name not in GAMES:
            raise UnreadableError(f"unknown game {quoted(name)} (known: {', '.join(GAMES)})")
        moves = _field(fields, "moves", list)
        if len(moves) > MOST_MOVES:
            raise UnreadableError(f"a replay has at most {MOST_MOVES:,} moves")
        options = _field(fields, "options", dict) if "options" in fields else {}
        ending = _read_ending(name, _field(fields, "ending", dict)) if "ending" in fields else None
        version = _field(fields, "format", int) if "format" in fields else 1
        replay = cls(name, _field(fields, "position", str), options, tuple(map(str, moves)), ending)
        if version < FORMAT and ending is None:
            return replace(replay, ending=ending_of_format_1(name, replay.playthrough))
        return replay

    def to_text(self) -> str:
        import tomlkit  # slow to load

        document = tomlkit.document()
        document.add(tomlkit.comment("A game of Shall We Play. Watch it with `arcade replay FILE`."))
        document.update(self.fields())
        return tomlkit.dumps(document)

    @classmethod
    def from_text(cls, text: str) -> "Replay":
        if len(text) > _LONGEST_FILE:
            raise UnreadableError("a replay file is at most 1 MB")
        try:
            fields = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
        except (ValueError, RecursionError) as error:
            raise UnreadableError(f"not a replay file: {error}") from error
        fields = {key.lower(): value for key, value in fields.items()}
        if _field(fields, "format", int) > FORMAT:
            raise UnreadableError("this replay is from a newer version of Shall We Play")
        return cls.from_fields(fields)


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if not isinstance(fields.get(name), kind):
        noun = {str: "text", int: "a number", list: "a list", dict: "a table"}[kind]
        raise UnreadableError(f"a replay needs `{name}`, as {noun}")
    return fields[name]


def _read_ending(game: str, fields: dict[str, Any]) -> Outcome:
    sides, winner = GAMES[game].sides, fields.get("winner")
    if winner is not None and winner not in sides:
        raise UnreadableError(f"the winner is {' or '.join(sides)}, not {quoted(winner)}")
    return Outcome(None if winner is None else sides.index(winner), _field(fields, "reason", str))
