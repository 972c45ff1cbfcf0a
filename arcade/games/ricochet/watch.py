"""Watching Ricochet Robots being solved."""

from typing import Any

from arcade.games.ricochet import options
from arcade.games.ricochet.dealing import seek_puzzle
from arcade.referee.algorithms import algorithm_setting
from arcade.referee.launch import Launch
from arcade.referee.referee import Referee
from arcade.referee.tuning import DepthRange
from arcade.referee.watch import Act, Watch
from engines.ricochet import Move, Ricochet, State


def _act(algorithm: str, moves: int) -> Act:
    return Act({"algorithm": algorithm, "depth": None}, {"moves": moves})


class RobotWatch(Watch[State, Move]):
    """Except at the slowest pace, the default solver would be over too soon to be seen."""

    game = Ricochet()
    own_settings = (
        options.DEPTH,
        algorithm_setting(game),
        options.BARRIERS,
        options.ROBOTS,
        options.RULE,
        options.MEMORY,
    )
    acts = {
        10: _act("pair-bound", 6),
        1000: _act("goal-first", 5),
        100_000: _act("bfs", 10),
        None: _act("bfs", 15),
    }

    def __init__(self, referee: Referee[Any], launch: Launch) -> None:
        super().__init__(referee, launch)
        self._deal_is_due = not launch.playthrough

    def advance(self) -> None:
        if self._deal_is_due and not self.is_dealing and not self.has_had_its_turn:
            self.deal_the_next()
        super().advance()

    async def next_start(self) -> State:
        moves = self.act.deal["moves"]
        return await seek_puzzle(self, moves, moves, self.seed) or self.state

    def news(self) -> str:
        return "Looking for a puzzle…" if self.is_dealing else ""

    def depth_range(self) -> DepthRange:
        return DepthRange(self.act.deal["moves"])
