"""The depths that matter to Color Walk's strategies."""

from arcade.referee.tuning import DepthRange
from engines.colorwalk.strategies import STRATEGIES
from engines.core.declarations import AnyAlgorithm

DEEPEST = 10  # a game then takes seconds, and each pick more takes four times as long


def depth_range(algorithm: AnyAlgorithm | None) -> DepthRange:
    stages = STRATEGIES[algorithm].stages if isinstance(algorithm, str) and algorithm in STRATEGIES else ()
    return DepthRange(max((stage.depth for stage in stages), default=1), DEEPEST)
