"""A person's function, known by its file and its name. Holding one runs none of its code."""

from dataclasses import dataclass, field
from pathlib import Path

from engines.core.plugins.decorators import Kind
from engines.core.plugins.rules import objection_to
from engines.core.search import Rules


@dataclass(frozen=True, kw_only=True)
class OwnAlgorithm:
    """Two are equal if they name the same function of the same file, however it has been edited."""

    path: Path  # absolute
    function: str
    name: str = field(compare=False)  # as a person writes it: mine.py:pick
    kind: Kind = field(compare=False)
    description: str = field(compare=False)  # one line of the person's own text
    games: frozenset[str] = field(compare=False)  # those that its annotations name; with none, any

    def __str__(self) -> str:
        return self.name

    def objection(self, game: Rules) -> str | None:
        """Why it does not suit a game, or None if it does."""
        if self.games and game.name not in self.games:
            return f"{self.name} is written for {' and '.join(sorted(self.games))}, not for {game.name}"
        objection = objection_to(self.kind, game)
        return objection and f"{self.name} {objection}"
