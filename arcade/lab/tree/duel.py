"""What the viewers of minimax and alpha-beta share."""

from collections.abc import Sequence

from rich.text import Text

from arcade.drawing.text import counted
from arcade.lab.tree.drawing import window_gauge, write_edge
from arcade.lab.tree.viewer import TraceViewer
from engines.tracing.game_trees import GameTree
from engines.tracing.minimax import ALGORITHMS, trace_minimax
from engines.tracing.trace import Node, Status, Trace


def traces_of(tree: GameTree) -> Sequence[Trace]:
    return [trace_minimax(tree, algorithm) for algorithm in ALGORITHMS]


class DuelViewer(TraceViewer):
    game_tree: GameTree  # a subclass sets it before it shows any traces

    def level_name(self, node: Node) -> tuple[str, str]:
        if node.depth == self.game_tree.depth:
            return "", ""
        side, wish = self.game_tree.sides[node.depth % 2], ("max", "min")[node.depth % 2]
        return side, wish if wish != side.lower() else ""

    def stem_note(self, node: Node) -> str:
        if not (window := self.moment.mark(node).window) or not node.children:
            return ""
        return f"[{', '.join(write_edge(edge, self.game_tree.write, self.look) for edge in window)}]"

    def total(self, trace: Trace) -> str:
        return counted(trace.steps[-1].counts.visited, "leaf", "leaves")

    def gauge_lines(self, width: int) -> list[Text]:
        tree, counts, moment = self.game_tree, self.step.counts, self.moment
        figures = (
            self.figure(Status.DONE, "Leaves seen", f"{counts.visited:,} of {len(tree.values):,}"),
            self.figure(Status.SKIPPED, "Cut off", f"{counts.skipped:,}"),
        )
        windows = (moment.mark(node).window for node in reversed(moment.focus.path))
        gauge = Text("Minimax keeps no window, and cuts nothing.", self.look.muted)
        if window := next(filter(None, windows), None):
            gauge = window_gauge(window, sorted(set(tree.values.values())), tree.write, width, self.look)
        return [Text("   ").join(figures), gauge]
