"""Where the nodes of a tree go: all of a small one, or the siblings along one path of a large one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from statistics import median
from typing import NamedTuple

from engines.tracing.trace import Node

GUTTER = 7  # for the names of the levels
BOX_ROWS = 2  # a label, and a value below it
_TIGHT_PITCH = BOX_ROWS + 1
_MORE = 3  # columns that tell of siblings out of sight
_WIDEST_BOX, _INNER_BOX = 7, 5


class _Spacing(NamedTuple):
    leaf_width: int
    family_gap: int


_SPACINGS = [
    _Spacing(*each) for each in ((5, 5), (3, 5), (3, 3), (3, 2), (2, 4), (2, 2), (1, 3), (1, 2), (1, 1))
]


@dataclass(frozen=True)
class NodeBox:
    x: int
    y: int
    width: int

    @property
    def middle(self) -> int:
        return self.x + (self.width - 1) // 2


@dataclass
class TreeLayout:
    has_stems: bool = False  # whether a row lies between a node and the branches below it
    boxes: dict[Node, NodeBox] = field(default_factory=dict)
    hidden: list[tuple[NodeBox, int]] = field(default_factory=list)  # so many siblings did not fit here

    def node_at(self, x: int, y: int) -> Node | None:
        boxes = self.boxes.items()
        hits = (node for node, box in boxes if 0 <= x - box.x < box.width and 0 <= y - box.y < BOX_ROWS)
        return next(hits, None)


def _pitch(levels: int, height: int, widest: int) -> int:
    return max(min((height - BOX_ROWS) // max(levels - 1, 1), widest), _TIGHT_PITCH)


def whole_tree(root: Node, size: tuple[int, int], text_width: Callable[[Node], int]) -> TreeLayout | None:
    """As spread out as there is room for, with the gutter if possible. None if it cannot fit at all."""
    width, height = size
    levels = len(root.levels())
    pitch = _pitch(levels, height, 7)
    spare_rows = height - BOX_ROWS - pitch * (levels - 1)
    if spare_rows < 0:
        return None
    for gutter, spacing in product((GUTTER, 0), _SPACINGS):
        spans = _spans(root, spacing, text_width)
        if (spare := width - spans[root]) >= gutter:
            break
    else:
        return None
    layout = TreeLayout(pitch > _TIGHT_PITCH)

    def place(node: Node, left: int) -> None:
        x = left + (spans[node] - _family_span(node, spans, spacing)) // 2
        for child in node.children:
            place(child, x)
            x += spans[child] + _gap(node, spacing)
        columns, x = spans[node], left
        if node.children:
            middles = [layout.boxes[child].middle for child in node.children]
            columns = min(max(text_width(node), _INNER_BOX), spans[node])
            x = min(max(int(median(middles)) - (columns - 1) // 2, left), left + spans[node] - columns)
        layout.boxes[node] = NodeBox(x, spare_rows // 2 + pitch * node.depth, columns)

    place(root, max(spare // 2, gutter))
    return layout


def _gap(parent: Node, spacing: _Spacing) -> int:
    return spacing.family_gap if any(child.children for child in parent.children) else 1


def _family_span(parent: Node, spans: Mapping[Node, int], spacing: _Spacing) -> int:
    return sum(spans[child] for child in parent.children) + _gap(parent, spacing) * (len(parent.children) - 1)


def _spans(root: Node, spacing: _Spacing, text_width: Callable[[Node], int]) -> dict[Node, int]:
    """The columns that each node needs for itself and all below it."""
    spans: dict[Node, int] = {}
    for node in (node for level in reversed(root.levels()) for node in level):
        below = _family_span(node, spans, spacing) if node.children else spacing.leaf_width
        spans[node] = max(text_width(node), below)
    return spans


def along_path(
    rows: Sequence[tuple[Sequence[Node], Node | None]],
    focus: Node,
    size: tuple[int, int],
    text_width: Callable[[Node], int],
) -> TreeLayout:
    """Each row is a family, and the member of it that must be seen. The rows scroll to show `focus`."""
    width, height = size
    pitch = _pitch(len(rows), height, 4)
    fitting = max((height - BOX_ROWS) // pitch + 1, 1)
    first = max(min(focus.depth + 2, len(rows)) - fitting, 0)
    layout, centre = TreeLayout(pitch > _TIGHT_PITCH), GUTTER + (width - GUTTER) // 2
    for place, (family, member) in enumerate(rows[first : first + fitting]):
        _place_family(
            layout, family, member, NodeBox(centre, place * pitch, max(map(text_width, family))), width
        )
        centre = layout.boxes[member].middle if member in layout.boxes else centre
    return layout


def _place_family(
    layout: TreeLayout, family: Sequence[Node], member: Node | None, under: NodeBox, width: int
) -> None:
    """`under` gives the parent's column, the family's row, and the width of its widest text."""
    room = width - GUTTER + 1
    roomy = min(room // len(family) - 1, _WIDEST_BOX, max(under.width + 2, 5))
    size, first, count = max(roomy, under.width), 0, len(family)
    is_cropped = (size + 1) * count > room
    if is_cropped:
        count = max((room - 2 * _MORE) // (size + 1), 1)
        wanted = family.index(member) if member else 0
        first = min(wanted // count * count, len(family) - count)
    span, margin = (size + 1) * count - 1, _MORE * is_cropped
    left = max(min(under.x - (span - 1) // 2, width - span - margin), GUTTER + margin)
    for place, node in enumerate(family[first : first + count]):
        layout.boxes[node] = NodeBox(left + place * (size + 1), under.y, size)
    for x, hidden in ((left - _MORE, first), (left + span, len(family) - first - count)):
        if hidden:
            layout.hidden.append((NodeBox(x, under.y, _MORE), hidden))
