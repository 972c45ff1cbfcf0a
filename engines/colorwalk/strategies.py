"""The strategies of Sam Koblenski's series, each a few stages played in turn, and the rivals of a race."""

import sys
from enum import IntEnum, auto
from typing import NamedTuple

from engines.core import Limits


class Method(IntEnum):
    """How a stage chooses its moves: blindly, by a look-ahead for the best of some score, or by a search.

    The three kinds are in that order, which `play_stage` relies on.
    """

    CYCLE = auto()
    RANDOM = auto()
    AREA = auto()
    PERIMETER = auto()
    PERIMETER_PER_CELL = auto()
    BREADTH_FIRST = auto()
    DEPTH_FIRST = auto()
    BEST_FIRST = auto()


LOOK_AHEADS = Method.AREA, Method.PERIMETER, Method.PERIMETER_PER_CELL


class Stage(NamedTuple):
    """One way to choose moves, used until the game is `until` moves old."""

    method: Method
    skips: bool = True  # passes over colours that clear nothing
    depth: int = 1  # of a look-ahead, unless the search's limits give one
    fixed_depth: bool = False
    until: int = sys.maxsize

    def first(self, moves: int) -> "Stage":
        return self._replace(until=moves)


class Strategy:
    def __init__(self, description: str, *stages: Stage) -> None:
        self.description, self.stages = description, stages

    @property
    def looks_ahead(self) -> bool:
        """Whether `Limits.depth` changes its play."""
        return any(stage.method in LOOK_AHEADS and not stage.fixed_depth for stage in self.stages)


GREEDY = Stage(Method.AREA, fixed_depth=True)
_AREA = Stage(Method.AREA)
_LOOKAHEAD = Stage(Method.AREA, depth=4)
_PERIMETER = Stage(Method.PERIMETER)
_DEEP_PATH = Stage(Method.PERIMETER_PER_CELL)
_BFS = Stage(Method.BREADTH_FIRST)
_DFS = Stage(Method.DEPTH_FIRST)
_DIJKSTRA = Stage(Method.BEST_FIRST)

STRATEGIES = {
    "round-robin": Strategy("Picks 1, 2, 3... in a cycle", Stage(Method.CYCLE, skips=False)),
    "round-robin-skip": Strategy("The cycle, passing over colours that clear nothing", Stage(Method.CYCLE)),
    "random": Strategy("Picks any colour", Stage(Method.RANDOM, skips=False)),
    "random-skip": Strategy("Picks any colour that clears something", Stage(Method.RANDOM)),
    "greedy": Strategy("Picks the colour that clears most cells", GREEDY),
    "lookahead": Strategy("Starts the line of a few moves that clears most", _LOOKAHEAD),
    "perimeter": Strategy("Opens up the longest new edge", _PERIMETER),
    "deep-path": Strategy("Tunnels: the most new edge for each cell cleared", _DEEP_PATH),
    "perimeter-area": Strategy("Perimeter for 20 moves, then greedy", _PERIMETER.first(20), _AREA),
    "path-area": Strategy("Deep path for 12 moves, then greedy", _DEEP_PATH.first(12), _AREA),
    "bfs": Strategy("Lookahead for 18 moves, then a breadth-first search", _LOOKAHEAD.first(18), _BFS),
    "dfs": Strategy("Lookahead for 18 moves, then a depth-first search", _LOOKAHEAD.first(18), _DFS),
    "dijkstra": Strategy("Best-first search that prices a move at 25 cells", _DIJKSTRA),
    "lookahead-dijkstra": Strategy("Lookahead for 15 moves, then dijkstra", _LOOKAHEAD.first(15), _DIJKSTRA),
    "perimeter-dijkstra": Strategy("Perimeter for 15 moves, then dijkstra", _PERIMETER.first(15), _DIJKSTRA),
    "dijkstra-lookahead": Strategy("Dijkstra for 15 moves, then lookahead", _DIJKSTRA.first(15), _LOOKAHEAD),
}


class Rival(NamedTuple):
    """It plays `search(state, rival.algorithm, limits=rival.limits, **rival.options).moves`."""

    title: str
    algorithm: str
    limits: Limits = Limits()
    width: int | None = None

    @property
    def options(self) -> dict[str, int | None]:
        return {"width": self.width}


# Weakest first.
RIVALS = {
    "beginner": Rival("Beginner", "round-robin"),
    "easy": Rival("Easy", "lookahead", Limits(depth=1)),
    "medium": Rival("Medium", "lookahead", Limits(depth=2)),
    "hard": Rival("Hard", "lookahead", Limits(depth=4)),
    "expert": Rival("Expert", "beam", width=1),
    # On a board too large to prove in that time, it plays the best that it has found.
    "perfect": Rival("Perfect", "astar", Limits(time=5)),
}
