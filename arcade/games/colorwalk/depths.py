"""The depths that matter to Color Walk's strategies."""

from arcade.referee.tuning import DepthRange
from engines.colorwalk.strategies import STRATEGIES

LOOKAHEAD = "lookahead"  # offered in place of a strategy that ignores depth
DEEPEST = 10  # a game then takes seconds, and each pick more takes four times as long


def depth_range(algorithm: str | None) -> DepthRange:
    stages = STRATEGIES[algorithm].stages if algorithm in STRATEGIES else ()
    return DepthRange(max((stage.depth for stage in stages), default=1), DEEPEST)
