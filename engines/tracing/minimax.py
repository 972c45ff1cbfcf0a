"""Minimax and alpha-beta, step by step, in the textbook's form: one side maximises and one minimises.

They visit the same nodes in the same order as the negamax kernels of the same names.
"""

from math import inf
from typing import NamedTuple

from engines.tracing.game_trees import GameTree
from engines.tracing.trace import Counts, Mark, Node, Status, Step, Trace, Window

ALPHABETA = "alphabeta"
ALGORITHMS = (ALPHABETA, "minimax")


class _Found(NamedTuple):
    """A value and the leaf that it came from. After a cut, the true value lies from `low` to `high`."""

    value: float
    leaf: Node
    low: float
    high: float


def trace_minimax(tree: GameTree, algorithm: str) -> Trace:
    return _Tracer(tree, algorithm).run()


class _Tracer:
    def __init__(self, tree: GameTree, algorithm: str) -> None:
        self._tree, self._write, self._cuts = tree, tree.write, algorithm == ALPHABETA
        self._maximises, self._side = tree.maximises, tree.side
        self._trace = Trace(algorithm)
        self._visited = self._skipped = 0

    def run(self) -> Trace:
        trace, tree = self._trace, self._tree
        found = self._search(tree.root, (-inf, inf))
        trace.value = found.value
        trace.choose(found.leaf)
        advice = f"{tree.sides[0]} plays {trace.line[0]}, which" if trace.line else "The game is over, and"
        share = f"{self._visited:,} of the" if self._skipped else "all"
        work = f" The search looked at {share} {len(tree.values):,} leaves." if trace.line else ""
        self._say(tree.root, f"{advice} is worth {self._write(found.value)}.{work}")
        return trace

    def _say(self, node: Node, sentence: str) -> None:
        self._trace.steps.append(Step(node, sentence, Counts(self._visited, self._skipped)))

    def _mark(self, node: Node, status: Status, text: str, window: Window) -> None:
        self._trace.mark(node, Mark(status, text, window if self._cuts else None))

    def _search(self, node: Node, window: Window) -> _Found:
        self._trace.states += 1
        if not node.children:
            return self._visit_leaf(node, window)
        self._mark(node, Status.ACTIVE, "", window)
        self._say(node, self._entering(node))
        maximises = self._maximises(node)
        pick, results = max if maximises else min, []
        for child in node.children:
            results.append(self._search(child, window))
            best = pick(results, key=lambda found: found.value)  # the first of equals
            alpha, beta = before = window
            if self._cuts:
                window = (max(alpha, best.value), beta) if maximises else (alpha, min(beta, best.value))
            self._mark(node, Status.ACTIVE, self._write(best.value), window)
            if child is node.children[-1] or window[0] >= window[1]:
                break
            self._say(node, self._backing_up(node, results, best) + self._narrowing(before, window))
        return self._close(node, results, best, window)

    def _visit_leaf(self, leaf: Node, window: Window) -> _Found:
        value, reason = self._tree.values[leaf], self._tree.explain(leaf)
        self._visited += 1
        self._mark(leaf, Status.DONE, self._write(value), window)
        name = f"Leaf {leaf.label}" if leaf.parent else "This position"
        self._say(leaf, f"{name} is worth {self._write(value)}{': ' if reason else ''}{reason}.")
        return _Found(value, leaf, value, value)

    def _close(self, node: Node, results: list[_Found], best: _Found, window: Window) -> _Found:
        pick, rest = max if self._maximises(node) else min, node.children[len(results) :]
        low, high = pick(found.low for found in results), pick(found.high for found in results)
        sentence = self._backing_up(node, results, best)
        if rest:
            self._say(node, f"{sentence} That closes the window.")
            low, high = (low, inf) if self._maximises(node) else (-inf, high)
            self._cut(rest)
        sign = "" if low == high else "≥" if low == best.value else "≤"
        self._mark(node, Status.DONE, sign + self._write(best.value), window)
        if rest:
            self._say(node, self._cutting(node, best.value, window))
        else:
            worth = {"": "", "≥": "at least ", "≤": "at most "}[sign] + self._write(best.value)
            self._say(node, f"{sentence} No move is left, so {node.label or 'the root'} is worth {worth}.")
        return _Found(best.value, best.leaf, low, high)

    def _cut(self, branches: list[Node]) -> None:
        for node in (node for branch in branches for level in branch.levels() for node in level):
            self._skipped += not node.children
            self._trace.mark(node, Mark(Status.SKIPPED))

    def _entering(self, node: Node) -> str:
        wish = f"wants the {'highest' if self._maximises(node) else 'lowest'} value"
        if not node.parent:
            return (
                f"{self._side(node)} is to move, and {wish}; {self._side(node, other=True)} wants the lowest."
            )
        return f"Suppose {self._side(node.parent)} plays {node.label}. Then {self._side(node)} {wish}."

    def _backing_up(self, node: Node, results: list[_Found], best: _Found) -> str:
        child = node.children[len(results) - 1]
        side, value = self._side(node), self._write(results[-1].value)
        if len(results) == 1:
            return f"{child.label} backs up {value}, {side}'s best so far."
        if best is results[-1]:
            return f"{child.label} backs up {value}, which {side} likes better."
        return f"{child.label} backs up {value}, but {side} keeps {self._write(best.value)}."

    def _narrowing(self, before: Window, after: Window) -> str:
        if after[0] > before[0]:
            return f" Alpha rises: {self._tree.sides[0]} is sure of at least {self._write(after[0])}."
        if after[1] < before[1]:
            return f" Beta falls: {self._tree.sides[1]} is sure of at most {self._write(after[1])}."
        return ""

    def _cutting(self, node: Node, value: float, window: Window) -> str:
        elsewhere, reach = (window[1], "at least") if self._maximises(node) else (window[0], "at most")
        return (
            f"{self._side(node, other=True)} already has a move worth {self._write(elsewhere)}, "
            f"and {node.label} is worth {reach} {self._write(value)}, "
            "so the rest of this branch cannot matter."
        )
