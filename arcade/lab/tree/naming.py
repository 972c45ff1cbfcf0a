"""How nodes, and the ways to them, are written."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.text import Text

from arcade.drawing import Theme
from engines.tracing.trace import Node


@dataclass(frozen=True)
class Naming:
    root: str = "start"
    abbreviate: Callable[[str], str] = str
    paint_move: Callable[[str, Theme], tuple[str, str] | None] = lambda *_: None

    def label(self, node: Node) -> str:
        return self.abbreviate(node.label) if node.parent else self.root

    def paint(self, node: Node, theme: Theme) -> tuple[str, str] | None:
        """The ink and paper of a node whose move is the choice of a colour."""
        return self.paint_move(node.label, theme) if node.parent else None

    def way_to(self, node: Node, theme: Theme, width: int, separator: str) -> Text:
        """The last move to a node, after as many of those before it as fit."""
        way = Text()
        for step in node.path[:0:-1]:
            label, paint = self.label(step), self.paint(step, theme)
            move = Text(f" {label} ", "bold {} on {}".format(*paint)) if paint else Text(label)
            longer = Text.assemble(move, separator if way and not paint else "", way)
            if way and len(longer) >= width:
                return Text.assemble("…", way)
            way = longer
        return way
