"""Draws a trace at one step: its tree, an overview of all its nodes, and the alpha-beta window."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import isinf
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from arcade.drawing import Canvas, Theme, blend
from arcade.lab.tree.layout import BOX_ROWS, GUTTER, NodeBox, TreeLayout
from engines.tracing.trace import Mark, Node, Status, Trace, Window

# By the sides on which a line leaves a cell: 1 up, 2 down, 4 left, 8 right.
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_DOTS = {  # each with its stand-in in ASCII
    Status.UNSEEN: "·.",
    Status.WAITING: "○o",
    Status.ACTIVE: "◆?",
    Status.DONE: "●*",
    Status.SKIPPED: "×x",
    Status.CHOSEN: "★@",
}
_COUNT_COLUMNS = 17  # beside each row of the overview


@dataclass(frozen=True)
class NodeLabels:
    """How nodes, and the paths to them, are written."""

    root: str = "start"
    abbreviate: Callable[[str], str] = str
    paint_move: Callable[[str, Theme], tuple[str, str] | None] = lambda *_: None

    def label(self, node: Node) -> str:
        return self.abbreviate(node.label) if node.parent else self.root

    def paint(self, node: Node, theme: Theme) -> tuple[str, str] | None:
        """The ink and paper of a node whose move is the choice of a colour."""
        return self.paint_move(node.label, theme) if node.parent else None

    def path_to(self, node: Node, theme: Theme, width: int, separator: str) -> Text:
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


@cache
def ink_of(status: Status, theme: Theme) -> str:
    return {
        Status.UNSEEN: theme.muted,
        Status.WAITING: theme.colour("#7aa7ff", "#1d4ed8", few="bright_cyan" if theme.dark else "blue"),
        Status.ACTIVE: theme.accent,
        Status.DONE: theme.text,
        Status.SKIPPED: theme.bad,
        Status.CHOSEN: theme.good,
    }[status]


def dot(status: Status, theme: Theme) -> tuple[str, str]:
    """A glyph and its colour."""
    return theme.glyph(*_DOTS[status]), ink_of(status, theme)


@dataclass(frozen=True)
class TraceFrame:
    """A trace at one step, with the node that is being looked at."""

    trace: Trace
    step: int
    focus: Node
    theme: Theme

    def mark(self, node: Node) -> Mark:
        return self.trace.mark_at(node, self.step)


class NodeText(NamedTuple):
    """The two rows of a node's box."""

    label: str
    value: str
    paint: tuple[str, str] | None = None  # the label's own ink and paper

    @property
    def width(self) -> int:
        return max(len(self.label), len(self.value))


def draw_tree(
    frame: TraceFrame, layout: TreeLayout, size: tuple[int, int], text_of: Callable[[Node], NodeText]
) -> Canvas:
    canvas, path = Canvas(*size), frame.focus.path
    for node, box in layout.boxes.items():
        if children := [child for child in node.children if child in layout.boxes]:
            _draw_branches(canvas, frame, layout, node, children, path)
        _draw_box(canvas, frame, node, box, text_of(node))
    for box, count in layout.hidden:
        canvas.centre(box.x, box.y, box.width, f"+{count}", frame.theme.muted)
    return canvas


def _draw_branches(
    canvas: Canvas,
    frame: TraceFrame,
    layout: TreeLayout,
    parent: Node,
    children: list[Node],
    path: list[Node],
) -> None:
    theme, stem, y = frame.theme, layout.boxes[parent].middle, layout.boxes[children[0]].y - 1
    columns = {layout.boxes[child].middle: child for child in children}
    left, right = min(stem, *columns), max(stem, *columns)
    inks = dict.fromkeys(range(left, right + 1), blend(theme.muted, theme.background, 0.3))
    for column, child in columns.items():
        status = frame.mark(child).status
        if status is Status.CHOSEN or child in path:
            ink = theme.good if status is Status.CHOSEN else theme.accent
            inks |= dict.fromkeys(range(min(stem, column), max(stem, column) + 1), ink)
    for x, ink in inks.items():
        sides = _UP * (x == stem) | _DOWN * (x in columns) | _LEFT * (x > left) | _RIGHT * (x < right)
        canvas.write(x, y, _JOINTS[sides], ink)
    for row in range(layout.boxes[parent].y + BOX_ROWS, y):
        canvas.write(stem, row, "│", inks[stem])


def _draw_box(canvas: Canvas, frame: TraceFrame, node: Node, box: NodeBox, text: NodeText) -> None:
    theme, status = frame.theme, frame.mark(node).status
    ink, paper = ink_of(status, theme), None
    if theme.colours > 16 and status not in (Status.UNSEEN, Status.SKIPPED):
        paper = theme.surface if theme.colours <= 256 else blend(theme.background, ink, 0.16)
    label_style, value_style = "", "bold underline" if status is Status.CHOSEN and theme.plain else "bold"
    if status is Status.SKIPPED:
        ink, value_style = blend(ink, theme.background, 0.25), ""
    if node is frame.focus:
        ink, paper = theme.accent if status is not Status.CHOSEN else ink, theme.background
        label_style, value_style = "reverse", "bold reverse"
    for row, (line, style) in enumerate([(text.label, label_style), (text.value, value_style)]):
        padded = (" " * ((box.width - len(line)) // 2) + line).ljust(box.width)
        canvas.write(box.x, box.y + row, padded, ink, paper if theme.colours else None, style)
    if text.paint:
        canvas.fill(box.x, box.y, box.width, 1, text.paint[1])
        canvas.centre(box.x, box.y, box.width, text.label, text.paint[0], "bold")


def draw_note(canvas: Canvas, box: NodeBox, note: str, ink: str) -> None:
    """Write beside the stem under a box, on whichever side is free."""
    y = box.y + BOX_ROWS
    for x in (box.middle + 2, box.middle - 1 - len(note)) if y < canvas.height else ():
        if x >= 0 and [cell.glyph for cell in canvas.rows[y][x : x + len(note)]] == [" "] * len(note):
            canvas.write(x, y, note, ink)
            return


def draw_margin(canvas: Canvas, layout: TreeLayout, name: Callable[[Node], Sequence[str]], ink: str) -> None:
    """Write the name of each row to its left, where there is room."""
    rightmost_first = sorted(layout.boxes.items(), key=lambda entry: -entry[1].x)
    for node, box in {box.y: (node, box) for node, box in rightmost_first}.values():
        for row, text in enumerate(name(node)):
            canvas.write(1, box.y + row, text if len(text) < box.x else "", ink)


def captioned(picture: Canvas, caption: Text, size: tuple[int, int], theme: Theme) -> Canvas:
    """A picture over a line of text, in which any patches of colour are kept."""
    canvas = picture.captioned([caption.plain], *size, theme.muted)
    left = max(canvas.width - len(caption), 0) // 2
    for start, end, style in caption.spans:
        patch = Style.parse(str(style))
        if patch.color and patch.bgcolor:
            text = caption.plain[start:end]
            canvas.write(left + start, canvas.height - 1, text, patch.color.name, patch.bgcolor.name, "bold")
    return canvas


def write_edge(edge: float, write: Callable[[float], str], theme: Theme) -> str:
    return ("-" if edge < 0 else "+") + theme.glyph("∞", "inf") if isinf(edge) else write(edge)


def window_gauge(
    window: Window, values: Sequence[float], write: Callable[[float], str], width: int, theme: Theme
) -> Text:
    """A scale of all the leaves' `values`, with the part between alpha and beta marked on it."""
    alpha, beta = window
    left = f"Window  alpha {write_edge(alpha, write, theme):>4} "
    right = f" beta {write_edge(beta, write, theme):<4}"
    last = max(width - len(left) - len(right) - 1, 1)

    def column(edge: float) -> int:
        rank = 0 if edge < values[0] else sum(value <= edge for value in values) + (edge > values[-1])
        return rank * last // (len(values) + 1)

    start, end = column(alpha), max(column(beta), column(alpha) + 1)
    stretch = Text(f"[{'━' * (end - start - 1)}]", f"bold {theme.good}")
    if alpha >= beta:
        stretch = Text("shut", f"bold reverse {theme.bad}")
        start = max(min(start, last + 1 - stretch.cell_len), 0)
    after = "─" * (last + 1 - start - stretch.cell_len)
    return Text.assemble(left, ("─" * start, theme.muted), stretch, (after, theme.muted), right)


@lru_cache(1)
def _levels_and_visits(trace: Trace, root: Node) -> list[tuple[list[Node], list[int]]]:
    """For each depth, its nodes and the sorted steps at which the search first visits them."""
    return [
        (level, sorted(step for step in map(trace.first_visit, level) if step is not None))
        for level in root.levels()
    ]


def draw_overview(frame: TraceFrame, width: int, height: int) -> Canvas:
    """The whole tree as a row of dots for each depth. In a crowded row, a dot stands for several nodes."""
    theme, path = frame.theme, frame.focus.path
    levels = _levels_and_visits(frame.trace, path[0])
    first = max(min(frame.focus.depth + 2, len(levels)) - height, 0)
    shown = levels[first : first + height]
    canvas, room = Canvas(width, len(shown)), max(width - GUTTER - _COUNT_COLUMNS, 1)
    for y, (level, visits) in enumerate(shown):
        depth, dots = first + y, min(len(level), room)
        columns = [GUTTER + (2 * place + 1) * room // (2 * dots) for place in range(dots)]
        canvas.write(0, y, f"{depth:>2}", theme.muted)
        for place, x in enumerate(columns):
            canvas.write(x, y, *dot(frame.mark(level[place * len(level) // dots]).status, theme))
        if depth < len(path):
            x = columns[level.index(path[depth]) * dots // len(level)]
            canvas.write(x, y, "◆", theme.accent, style="reverse")
        visited = f"{bisect_right(visits, frame.step):,} of {len(level):,}"
        canvas.write(width - len(visited), y, visited, theme.muted)
    return canvas
