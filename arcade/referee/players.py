"""Who can hold a seat in a duel, besides a person, whose moves come from the view."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, Protocol

from arcade.referee.clock import Clock
from arcade.referee.sight import SearchOverlay
from engines.core import Result
from engines.core.declarations import AnyGame
from engines.core.options import Options
from engines.core.playthrough import Playthrough
from engines.core.query import query_for


class Player(Protocol):
    async def choose(self, playthrough: Playthrough[Any, Any], clock: Clock | None = None) -> Result[Any]:
        """The move to make at the cursor, and the play expected after it. It may be cancelled."""


@dataclass(frozen=True)
class BuiltIn:
    """One of the game's own algorithms. It shows `line` moves of what it expects."""

    game: AnyGame  # the same one from move to move, so that it may remember its searches
    sight: SearchOverlay
    options: Options
    line: int

    async def choose(self, playthrough: Playthrough[Any, Any], clock: Clock | None = None) -> Result[Any]:
        """A clock takes the place of its limit on time."""
        options = {**self.options, "seed": secrets.randbits(32)}
        query = query_for(self.game, playthrough.state, options)
        if clock:
            limits = replace(query.limits, time=None, clock=clock.left, increment=clock.control.increment)
            query = replace(query, limits=limits)
        return await self.sight.search(query, "thinking", line=self.line)
