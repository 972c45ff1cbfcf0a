"""Who can hold a seat in a duel, besides a person, whose moves come from the view."""

import secrets
from dataclasses import dataclass
from typing import Any, Protocol

from arcade.referee.sight import Sight
from engines.core import Result
from engines.core.declarations import AnyGame
from engines.core.options import Options
from engines.core.playthrough import Playthrough
from engines.core.query import query_for


class Player(Protocol):
    async def choose(self, playthrough: Playthrough[Any, Any]) -> Result[Any]:
        """The move to make at the cursor, and the play expected after it. It may be cancelled."""


@dataclass(frozen=True)
class BuiltIn:
    """One of the game's own algorithms. It shows `line` moves of what it expects."""

    game: AnyGame  # the same one from move to move, so that it may remember its searches
    sight: Sight
    options: Options
    line: int

    async def choose(self, playthrough: Playthrough[Any, Any]) -> Result[Any]:
        options = {**self.options, "seed": secrets.randbits(32)}
        query = query_for(self.game, playthrough.state, options)
        return await self.sight.search(query, "thinking", line=self.line)
