"""The textbook tree: a tree of numbers, whose leaves and shape can be changed."""

import secrets
from functools import partial

from rich.text import Text
from textual.binding import Binding

from arcade.lab.tree.drawing import NodeLabels, NodeText, TreeLayout, whole_tree
from arcade.lab.tree.traces import MinimaxTab
from arcade.lab.tree.viewer import TraceViewer, stepper
from arcade.ui.dialogs import Ask
from arcade.ui.widgets.text import spread
from engines.core import GameError
from engines.tracing import textbook
from engines.tracing.minimax import ALGORITHMS
from engines.tracing.textbook import LEAF_VALUES, MOST_BRANCHES, MOST_LEAVES, MOST_PLIES, TEXTBOOK, Outline
from engines.tracing.trace import Node, Status

_RANGE = f"from {LEAF_VALUES[0]} to {LEAF_VALUES[-1]}"
_HOW_TO_TYPE = (
    "Brackets give any shape, such as [[3 5] [2 [9 1]] 4]. Numbers without them fill this one. "
    f"At most {MOST_LEAVES} leaves, {MOST_PLIES} plies, and {MOST_BRANCHES} branches at a node."
)


class TextbookScreen(TraceViewer):
    BINDINGS = [
        Binding("e,v", "edit", "Edit", tooltip="Type a tree of any shape, or new leaves for this one"),
        Binding("s", "sort", "Sort", tooltip="Put each side's best move first"),
        Binding("n", "shuffle", "New", tooltip="Random leaves"),
        Binding("r", "reset", "Reset", tooltip="The textbook's own tree"),
        Binding("u", "undo", "Undo", tooltip="Take back the last change to the tree"),
        Binding("left_square_bracket", "depth(-1)", "A ply less", show=False),
        Binding("right_square_bracket", "depth(1)", "A ply more", show=False),
        Binding("left_curly_bracket", "branching(-1)", "A branch less at each node", show=False),
        Binding("right_curly_bracket", "branching(1)", "A branch more at each node", show=False),
    ]

    def __init__(self) -> None:
        super().__init__("Lab ▸ The textbook tree", NodeLabels("root"))
        self.outline = TEXTBOOK
        self.game_tree = textbook.textbook_tree()
        self._earlier: list[Outline] = []

    def on_mount(self) -> None:
        self._show_outline()

    def lay_out(self, width: int, height: int) -> TreeLayout:
        return self._lay_out_whole(width, height) or super().lay_out(width, height)

    def _lay_out_whole(self, width: int, height: int) -> TreeLayout | None:
        longest = max(len(str(value)) for value in self.game_tree.values.values())
        bound_width = longest + len(self.theme.glyph("≥", ">="))

        def text_width(node: Node) -> int:
            """The same at every step, so that the layout does not shift."""
            return (
                max(len(self.labels.label(node)), bound_width) if node.children else self.text_of(node).width
            )

        return whole_tree(self.game_tree.root, (width, height), text_width)

    def text_of(self, node: Node) -> NodeText:
        """A leaf always shows its value, so that it can be edited, and below that its status."""
        if node.children:
            return super().text_of(node)
        status = self.frame.mark(node).status
        fate = {Status.UNSEEN: "", Status.SKIPPED: "×"}.get(status, "●")
        return NodeText(str(self.game_tree.values[node]), fate)

    def corner(self) -> Text:
        branches = stepper(self.theme, "{}", f"Branches {textbook.branching_of(self.outline)}", "branching")
        return branches + stepper(self.theme, "[]", f"Depth {self.game_tree.depth}", "depth")

    def headline(self, width: int) -> Text:
        note = (
            "" if self._lay_out_whole(*self.tree_view.size) else "Only a part fits: the arrows show the rest"
        )
        return spread(
            Text(note, self.theme.muted), Text("Click a leaf to change it", self.theme.muted), width
        )

    def node_clicked(self, node: Node) -> None:
        self.look_at(node)
        if not node.children:
            self.action_activate()

    def action_activate(self) -> None:
        leaf = self.frame.focus
        if leaf.children:
            super().action_activate()
            return

        def typed(value: int) -> None:
            leaves = textbook.leaves_of(self.outline)
            leaves[leaf.state] = value
            self._set_outline(textbook.with_leaves(self.outline, leaves))
            self.look_at(list(self.game_tree.values)[leaf.state])

        value = str(self.game_tree.values[leaf])
        self.ask(Ask(f"Leaf {leaf.label}", textbook.read_leaf, value, f"A whole number {_RANGE}"), typed)

    def action_edit(self) -> None:
        read = partial(textbook.read_outline, current=self.outline)
        dialog = Ask("The tree", read, textbook.write_outline(self.outline), _HOW_TO_TYPE)
        self.ask(dialog.add_class("-broad"), self._set_outline)

    def action_sort(self) -> None:
        self._set_outline(textbook.best_first(self.outline))

    def action_shuffle(self) -> None:
        self._set_outline(textbook.with_leaves(self.outline, textbook.random_leaves(secrets.randbits(32))))

    def action_reset(self) -> None:
        self._set_outline(TEXTBOOK)

    def action_undo(self) -> None:
        if self._earlier:
            self.outline = self._earlier.pop()
            self._show_outline()

    def action_depth(self, step: int) -> None:
        self._reshape(textbook.branching_of(self.outline), self.game_tree.depth + step)

    def action_branching(self, step: int) -> None:
        self._reshape(textbook.branching_of(self.outline) + step, self.game_tree.depth)

    def _reshape(self, branching: int, plies: int) -> None:
        try:
            if branching and plies:
                self._set_outline(textbook.even_tree(branching, plies))
        except GameError as error:
            self.refuse(error)

    def _set_outline(self, outline: Outline) -> None:
        if outline != self.outline:
            self._earlier.append(self.outline)
        self.outline = outline
        self._show_outline()

    def _show_outline(self) -> None:
        self.game_tree = textbook.textbook_tree(self.outline)
        self.show([MinimaxTab(self.game_tree, algorithm) for algorithm in ALGORITHMS])
