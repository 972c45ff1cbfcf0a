"""Watching Color Walk being solved."""

from arcade.games.colorwalk import depths, settings
from arcade.referee.tuning import DepthRange
from arcade.referee.watch import Act, Watch
from engines.colorwalk import ColorWalk, State
from engines.core import Result


class WalkWatch(Watch[State, int]):
    game = ColorWalk()
    own_settings = (
        settings.ALGORITHM,
        settings.DEPTH,
        settings.DIGITS,
        settings.PALETTE,
        settings.START,
        settings.WIDTH,
    )
    acts = {
        10: Act({"algorithm": "lookahead", "depth": 1}),
        1000: Act({"algorithm": "lookahead", "depth": 4}),
        100_000: Act({"algorithm": "astar", "depth": None}, {"colours": 6}),
        None: Act({"algorithm": "lookahead", "depth": depths.DEEPEST}),
    }

    def depth_range(self) -> DepthRange:
        return depths.depth_range(self.query().algorithm)

    def show(self, result: Result[int]) -> None:
        """The flood has just been seen to spread, so there is no replay."""
        self.referee.set_line([*self.playthrough.played, *result.moves])
