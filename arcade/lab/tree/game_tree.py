"""Minimax and alpha-beta on a position of a two-player game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.lab.compare.positions import random_opening
from arcade.lab.tree.duel import DuelViewer, traces_of
from arcade.lab.tree.position import PositionViewer
from arcade.ui.widgets.base import clickable
from engines.core import Progress
from engines.core.dice import Dice
from engines.tracing.game_trees import MOST_NODES, GameTree, game_tree
from engines.tracing.trace import Trace

DEPTHS = range(1, 10)
_FIRST_DEPTH = 3
# In each, the third ply wins something that the first does not show.
_EXAMPLES = {"tictactoe": "X.O/.O./..X", "checkers": "W:W18,20,23,27:B1,4,9,11"}
_RANDOM_PLIES = {"tictactoe": 4, "checkers": 24}


class GameTreeScreen(DuelViewer, PositionViewer):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left_square_bracket", "depth(-1)", "Search less deep", show=False),
        Binding("right_square_bracket", "depth(1)", "Search deeper", show=False),
    ]

    def __init__(self, game_name: str, state: Any = None) -> None:
        super().__init__(game_name, state)
        self.depth = _FIRST_DEPTH

    def retrace(self, seed: int | None = None) -> None:
        game = self.game
        if seed is not None:
            self.start = random_opening(game, game.deal(), _RANDOM_PLIES[game.name], Dice(seed))
        elif self.start is None:
            self.start = game.parse(_EXAMPLES[game.name])
        start, depth = self.start, self.depth

        def work(progress: Progress) -> tuple[GameTree, Sequence[Trace]]:
            tree = game_tree(game, start, depth, progress)
            return tree, () if progress.stopped_by else traces_of(tree)

        self.in_background(work, self._traced)

    def corner(self) -> Text:
        look = self.look
        return Text.assemble(
            clickable(Text(" [ ", f"bold {look.accent}"), "screen.depth(-1)"),
            f"Depth {self.depth}",
            clickable(Text(" ] ", f"bold {look.accent}"), "screen.depth(1)"),
        )

    def action_depth(self, step: int) -> None:
        if self.depth + step in DEPTHS:
            self.depth += step
            self.retrace()

    def _traced(self, found: tuple[GameTree, Sequence[Trace]]) -> None:
        self.game_tree, traces = found
        tree = self.game_tree
        if tree.depth < self.depth and any(self.game.moves(leaf.state) for leaf in tree.values):
            self.depth = tree.depth
            self.notify(f"A deeper tree would pass the cap of {MOST_NODES:,} nodes.")
        self.show(traces)
