"""Watching tic-tac-toe being searched."""

import math
from dataclasses import replace

from arcade.games.tictactoe import settings
from arcade.referee.algorithms import algorithm_setting
from arcade.referee.tuning import DepthRange
from arcade.referee.watch import Act, Watch
from arcade.storage.settings import depth_setting
from engines.core.query import Query
from engines.tictactoe import State, TicTacToe, rules

_MOST_LEAVES = 2_500_000_000  # a few seconds of minimax


class TicTacToeWatch(Watch[State, int]):
    game = TicTacToe()
    own_settings = (
        depth_setting(settings.DEPTH.help, 16, unset="auto"),
        algorithm_setting(game),
    )
    acts = {
        10: Act({"algorithm": "alphabeta", "depth": None}, {"size": 3}, opening=4),
        1000: Act({"algorithm": "alphabeta", "depth": None}, {"size": 3}, opening=1),
        100_000: Act({"algorithm": "minimax", "depth": None}, {"size": 3}),
        None: Act({"algorithm": "minimax", "depth": None}, {"size": 4}, opening=2),
    }

    def depth_range(self) -> DepthRange:
        """To the end of the game, or as near as a few seconds allow."""
        free = self.state.cells.count(rules.EMPTY)
        return DepthRange(
            max(depth for depth in range(free + 1) if math.perm(free, depth) <= _MOST_LEAVES) or 1
        )

    def query(self) -> Query:
        query = super().query()
        return replace(query, limits=replace(query.limits, depth=self.tuning.depth))
