"""What a game against the engine and Watch share: a search that only a limit ends."""

from dataclasses import replace

from arcade.games.checkers.mode import CheckersMode
from arcade.referee.searching import Searching
from arcade.referee.tuning import DepthRange
from engines.checkers import Move, State
from engines.checkers.levels import for_play
from engines.core.query import Query

_WITHIN_REACH = {"pvs": 20, "alphabeta": 16, "minimax": 11}  # plies, in a second or two


class CheckersSearching(CheckersMode, Searching[State, Move]):
    endless = True

    def query(self) -> Query:
        query = super().query()
        return replace(query, options=for_play(self.state, query.options))

    def depth_range(self) -> DepthRange:
        """With no limit on depth, the search goes as deep as the last one did."""
        beyond = _WITHIN_REACH.get(self.settings["algorithm"], min(_WITHIN_REACH.values())) + 1
        reached = self.engine.shown.progress.depth if self.engine.shown and not self.settings["depth"] else 0
        return DepthRange(min(reached, beyond) if reached > 1 else beyond)
