"""Alpha-beta and minimax on one tree: making their traces, and showing them."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.text import Text

from arcade.drawing.text import counted
from arcade.lab.tree.drawing import Moment, window_gauge, write_edge
from arcade.lab.tree.reading import Reading, legend
from engines.core import Progress
from engines.core.options import Options
from engines.core.query import AnyGame
from engines.tracing.minimax import ALGORITHMS, ALPHABETA, GameTree, LeafEvaluator, game_tree, trace_minimax
from engines.tracing.trace import Node, Status, Trace


class DuelReading(Reading):
    """`usual` is alpha-beta's trace under the usual settings, if these are others."""

    def __init__(self, tree: GameTree, algorithm: str, name: str = "", usual: Trace | None = None) -> None:
        super().__init__(trace_minimax(tree, algorithm), name)
        self.tree, self._usual = tree, usual
        self._values = sorted(set(tree.values.values()))

    @property
    def total(self) -> str:
        return counted(self.trace.steps[-1].counts.visited, "leaf", "leaves")

    def results(self) -> dict[str, str]:
        return {
            "leaves": f"{self.trace.steps[-1].counts.visited:,}",
            "worth": self.tree.write(self.trace.value or 0),
            "plays": "".join(self.trace.line[:1]),
            "usually": "".join((self._usual or self.trace).line[:1]),
        }

    def children_of(self, moment: Moment, node: Node) -> list[Node]:
        return node.children

    def level_name(self, node: Node) -> Sequence[str]:
        if node.depth == self.tree.depth:
            return []
        side, wish = self.tree.side(node), "max" if self.tree.maximises(node) else "min"
        return side, wish if wish != side.lower() else ""

    def stem_note(self, moment: Moment, node: Node) -> str:
        if not (window := moment.mark(node).window) or not node.children:
            return ""
        return f"[{', '.join(write_edge(edge, self.tree.write, moment.theme) for edge in window)}]"

    def gauge_lines(self, moment: Moment, width: int) -> list[Text]:
        tree, theme, counts = self.tree, moment.theme, self.trace.steps[moment.step].counts
        figures = (
            legend(theme, Status.DONE, "Leaves seen", f"{counts.visited:,} of {len(tree.values):,}"),
            legend(theme, Status.SKIPPED, "Cut off", f"{counts.skipped:,}"),
        )
        windows = (moment.mark(node).window for node in reversed(moment.focus.path))
        gauge = Text("Minimax keeps no window, and cuts nothing.", theme.muted)
        if window := next(filter(None, windows), None):
            gauge = window_gauge(window, self._values, tree.write, width, theme)
        return [Text("   ").join(figures), gauge]


class DuelStudy:
    """A two-player position to a depth. `evaluation` takes the settings, or none for the usual ones."""

    def __init__(
        self, game: AnyGame, start: Any, depth: int, evaluation: Callable[..., LeafEvaluator]
    ) -> None:
        self._game, self.start, self._depth, self._evaluation = game, start, depth, evaluation

    def readings(self, changes: Options, progress: Progress) -> list[DuelReading]:
        usual = self._usual(progress) if changes else None
        tree = self._tree(self._evaluation(**changes), progress)
        return [DuelReading(tree, algorithm, usual=usual) for algorithm in ALGORITHMS]

    def with_evaluation(self, name: str, evaluate: Callable[[Any], float], progress: Progress) -> Reading:
        tree = self._tree(LeafEvaluator(evaluate, "so it asks your evaluation"), progress)
        return DuelReading(tree, ALPHABETA, name, self._usual(progress))

    def _tree(self, evaluation: LeafEvaluator, progress: Progress) -> GameTree:
        return game_tree(self._game, self.start, self._depth, evaluation, progress)

    def _usual(self, progress: Progress) -> Trace:
        return trace_minimax(self._tree(self._evaluation(), progress), ALPHABETA)
