"""The textbook tree: three plies of three branches, whose leaves can be edited."""

import random
from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.binding import Binding

from arcade.lab.tree.layout import Layout, whole_tree
from arcade.lab.tree.reading import DuelReading
from arcade.lab.tree.viewer import TraceViewer
from arcade.ui.dialogs import Ask
from engines.tracing.game_trees import LEAF_VALUES, TEXTBOOK_LEAVES, best_first, read_leaves, textbook_tree
from engines.tracing.trace import Node, Status

_RANGE = f"from {LEAF_VALUES[0]} to {LEAF_VALUES[-1]}"


class TextbookScreen(TraceViewer):
    BINDINGS = [
        Binding("e", "edit", "Edit", tooltip="Type all 27 leaves"),
        Binding("s", "sort", "Sort", tooltip="Put each side's best move first"),
        Binding("n", "shuffle", "New", tooltip="Random leaves"),
        Binding("r", "reset", "Reset", tooltip="The textbook's own leaves"),
    ]

    def __init__(self) -> None:
        super().__init__("Lab ▸ The textbook tree")
        self.game_tree = textbook_tree()

    @property
    def leaves(self) -> list[int]:
        return list(self.game_tree.values.values())

    def on_mount(self) -> None:
        self.action_reset()

    def lay_out(self, width: int, height: int) -> Layout:
        return whole_tree(self.game_tree.root, width, height, lambda leaf: len(self.texts(leaf)[0]))

    def texts(self, node: Node) -> tuple[str, str]:
        """A leaf always shows its value, so that it can be edited, and under that how it fared."""
        if node.children:
            return super().texts(node)
        status = self.moment.mark(node).status
        fate = {Status.UNSEEN: "", Status.SKIPPED: "×"}.get(status, "●")
        return str(self.game_tree.values[node]), fate

    def corner(self) -> Text:
        return Text("Click a leaf to change it", self.look.muted)

    def node_clicked(self, node: Node) -> None:
        self.look_at(node)
        if not node.children:
            self.action_activate()

    def action_activate(self) -> None:
        leaf = self.moment.focus
        if leaf.children:
            super().action_activate()
            return

        def typed(values: Sequence[int]) -> None:
            self._plant([*self.leaves[: leaf.state], *values, *self.leaves[leaf.state + 1 :]])
            self.look_at(list(self.game_tree.values)[leaf.state])

        value = str(self.game_tree.values[leaf])
        dialog = Ask(f"Leaf {leaf.label}", partial(read_leaves, count=1), value, f"A whole number {_RANGE}")
        self.ask(dialog, typed)

    def action_edit(self) -> None:
        text = " ".join(map(str, self.leaves))
        self.ask(Ask("The leaves", read_leaves, text, f"27 whole numbers {_RANGE}"), self._plant)

    def action_sort(self) -> None:
        self._plant(best_first(self.leaves))

    def action_shuffle(self) -> None:
        self._plant(random.choices(range(1, 10), k=len(TEXTBOOK_LEAVES)))

    def action_reset(self) -> None:
        self._plant(TEXTBOOK_LEAVES)

    def _plant(self, leaves: Sequence[int]) -> None:
        """At the end of a search, stay at the end, so that the effect of a change is seen at once."""
        was_at_end = bool(self.traces) and self.step is self.trace.steps[-1]
        self.game_tree = textbook_tree(leaves)
        self.show(DuelReading(self.game_tree), -1 if was_at_end else 0)
