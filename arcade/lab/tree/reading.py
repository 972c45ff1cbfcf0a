"""The traces of several algorithms on one tree, with the words and figures in which they are shown."""

from collections.abc import Callable, Sequence
from typing import Protocol

from rich.text import Text

from arcade.drawing import Look
from arcade.drawing.text import counted
from arcade.lab.tree.drawing import Moment, dot, ink_of, window_gauge, write_edge
from engines.core import Progress
from engines.tracing.frontier import METHODS, trace_puzzle
from engines.tracing.game_trees import GameTree
from engines.tracing.minimax import ALGORITHMS, trace_minimax
from engines.tracing.puzzles import Puzzle
from engines.tracing.trace import Node, Status, Trace


class Reading(Protocol):
    traces: Sequence[Trace]

    def total(self, trace: Trace) -> str:
        """An algorithm's work, for its tab."""

    def children_of(self, moment: Moment, node: Node) -> list[Node]:
        """Those that can be seen at this step."""

    def level_name(self, node: Node) -> tuple[str, str]:
        """What the margin says of a node's row."""

    def stem_note(self, moment: Moment, node: Node) -> str:
        """What is written under a node on the path to the focus, where there is room."""

    def gauge_lines(self, moment: Moment, width: int) -> list[Text]: ...


def _figure(look: Look, status: Status, label: str, number: str) -> Text:
    """A count, which is also the legend of its dot and colour."""
    return Text.assemble(dot(status, look), (f" {label} ", look.muted), (number, "bold"))


class DuelReading:
    """Alpha-beta and minimax."""

    def __init__(self, tree: GameTree) -> None:
        self.tree = tree
        self.traces: Sequence[Trace] = [trace_minimax(tree, algorithm) for algorithm in ALGORITHMS]

    def total(self, trace: Trace) -> str:
        return counted(trace.steps[-1].counts.visited, "leaf", "leaves")

    def children_of(self, moment: Moment, node: Node) -> list[Node]:
        return node.children

    def level_name(self, node: Node) -> tuple[str, str]:
        if node.depth == self.tree.depth:
            return "", ""
        side, wish = self.tree.side(node), "max" if self.tree.maximises(node) else "min"
        return side, wish if wish != side.lower() else ""

    def stem_note(self, moment: Moment, node: Node) -> str:
        if not (window := moment.mark(node).window) or not node.children:
            return ""
        return f"[{', '.join(write_edge(edge, self.tree.write, moment.look) for edge in window)}]"

    def gauge_lines(self, moment: Moment, width: int) -> list[Text]:
        tree, look, counts = self.tree, moment.look, moment.trace.steps[moment.step].counts
        figures = (
            _figure(look, Status.DONE, "Leaves seen", f"{counts.visited:,} of {len(tree.values):,}"),
            _figure(look, Status.SKIPPED, "Cut off", f"{counts.skipped:,}"),
        )
        windows = (moment.mark(node).window for node in reversed(moment.focus.path))
        gauge = Text("Minimax keeps no window, and cuts nothing.", look.muted)
        if window := next(filter(None, windows), None):
            gauge = window_gauge(window, sorted(set(tree.values.values())), tree.write, width, look)
        return [Text("   ").join(figures), gauge]


class PuzzleReading:
    """Four orders of search. `label` names a node as its box does."""

    def __init__(self, puzzle: Puzzle, label: Callable[[Node], str], progress: Progress) -> None:
        self._label = label
        self.traces: Sequence[Trace] = [trace_puzzle(puzzle, method, progress) for method in METHODS]

    def total(self, trace: Trace) -> str:
        return f"{trace.steps[-1].counts.visited:,}{'' if trace.is_complete else '+'}"

    def children_of(self, moment: Moment, node: Node) -> list[Node]:
        return [child for child in node.children if moment.mark(child).status is not Status.UNSEEN]

    def level_name(self, node: Node) -> tuple[str, str]:
        return f"{node.depth:>2}", ""

    def stem_note(self, moment: Moment, node: Node) -> str:
        return ""

    def gauge_lines(self, moment: Moment, width: int) -> list[Text]:
        look, step = moment.look, moment.trace.steps[moment.step]
        figures = (
            _figure(look, Status.DONE, "Opened", f"{step.counts.visited:,}"),
            _figure(look, Status.WAITING, "Frontier", f"{step.counts.frontier:,}"),
            _figure(look, Status.SKIPPED, "Repeats", f"{step.counts.skipped:,}"),
        )
        upcoming = Text.assemble(("Next ", look.muted))
        for node in step.upcoming:
            priority = moment.mark(node).text
            upcoming.append(" " + "".join(map(self._label, node.path[1:])), ink_of(Status.WAITING, look))
            upcoming.append(f":{priority} " if priority else " ", look.muted)
        return [Text("  ").join(figures), upcoming]
