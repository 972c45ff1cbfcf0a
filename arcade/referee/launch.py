"""What a mode is asked to show when it opens."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from arcade.storage.store import Draft, SavedGame
from engines.core.playthrough import Playthrough


@dataclass(frozen=True, kw_only=True)
class Launch:
    """With nothing set, a new game."""

    playthrough: Playthrough[Any, Any] | None = None  # a position or a game, to go on from its cursor
    watch: bool = False  # replay the playthrough: no engine moves and nothing is saved until taken over
    helped: bool = False  # the engine has shown something of this position already
    on_tour: bool = False  # for Watch: after one position, go on to the next game
    saved: SavedGame | None = None
    replayed: SavedGame | None = None  # the stored game that `watch` replays, for its clock and the like
    draft: Draft | None = None
    daily: date | None = None
    options: dict[str, Any] = field(default_factory=dict)  # from flags; they outrank the settings
    document: Any = None  # whatever one of a game's modes hands to another

    @classmethod
    def to_watch(cls, playthrough: Playthrough[Any, Any], replayed: SavedGame | None = None) -> "Launch":
        playthrough.seek(0)
        return cls(playthrough=playthrough, watch=True, replayed=replayed)
