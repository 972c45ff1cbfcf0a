"""A second, full-width search for the short wins and losses that pruning and reductions hide.

A combination that gives away pieces to leave the opponent without a good move looks bad until its
very end. A player can afford to miss a few of them, but an analyst should not.
"""

from engines.checkers.engine.board import Position
from engines.checkers.engine.root import best_from
from engines.checkers.engine.scores import DECISIVE, WIN
from engines.checkers.engine.workspace import Workspace

_SHARE = 8  # it goes deeper when the main search has visited this many times its states


class ShortWinSearch:
    """Its workspace has the main one's root, and a transposition table of its own."""

    def __init__(self, work: Workspace, position: Position, draw_counters: int) -> None:
        self._work, self._position, self._draw_counters = work, position, draw_counters
        self._depth = 0
        work["exhaustive"] = True

    def _finds_the_end(self) -> bool:
        """Go one ply deeper. Wins take an odd number of plies, and losses an even one."""
        self._depth += 1
        alpha, beta = (DECISIVE + 1, WIN) if self._depth % 2 else (-WIN, -DECISIVE - 1)
        score = best_from(self._work, self._position, self._draw_counters, 0, self._depth, alpha, beta)
        return alpha < score < beta and not self._work["stopped"]

    def assist(self, main: Workspace, depth: int) -> None:
        """Catch up with the main search, and put a proven best move at the head of its ranking."""
        if abs(main["root"][main["ranking"][0]]["score"]) > DECISIVE:
            return
        while self._depth < depth and self._work["states"] * _SHARE < main["states"]:
            if main["stopped"] or self._work["stopped"]:
                return
            if self._finds_the_end():
                best = self._work["ranking"][0]
                main["ranking"], main["root"][best] = self._work["ranking"], self._work["root"][best]
                return
