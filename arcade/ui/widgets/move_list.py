"""The moves of a playthrough, numbered, with the cursor marked. A click goes to a move."""

from collections.abc import Sequence

from rich.text import Text

from arcade.ui.widgets.base import clickable
from arcade.ui.widgets.text_panel import TextLines


class MoveList(TextLines):
    def __init__(self, sides: int) -> None:
        super().__init__("Moves")
        self._sides = sides
        self._labels: Sequence[Text] = ()
        self._cursor = 0
        self._scrolled = 0

    def show(self, labels: Sequence[Text], cursor: int) -> None:
        if (labels, cursor) != (self._labels, self._cursor):
            self._labels, self._cursor, self._scrolled = labels, cursor, 0
            self.redraw()

    def wheel_turned(self, step: int) -> None:
        self._scrolled += step
        self.redraw()

    def lines(self, width: int) -> list[Text]:
        if not self._labels:
            return [Text("None yet", self.theme.muted)]
        height = self.size.height
        turns = -(-len(self._labels) // self._sides)
        number_width = len(str(turns))
        label_width = max(label.cell_len for label in self._labels) + 1
        across = max((width + 1) // (number_width + 2 + self._sides * label_width), 1)
        rows = -(-turns // across)
        following = max(self._cursor - 1, 0) // self._sides // across - height // 2
        following = max(min(following, rows - height), 0)
        top = max(min(following + self._scrolled, rows - height), 0)
        self._scrolled = top - following
        lines = []
        for row in range(top, min(top + height, rows)):
            line = Text()
            for turn in range(row * across, min((row + 1) * across, turns)):
                line.append(f"{turn + 1:>{number_width}} ", self.theme.muted)
                for index in range(turn * self._sides, min((turn + 1) * self._sides, len(self._labels))):
                    line.append(self._entry(index, label_width))
                line.append(" ")
            line.truncate(width)
            lines.append(line)
        return lines

    def _entry(self, index: int, width: int) -> Text:
        entry = Text.assemble(self._labels[index])
        if index == self._cursor - 1:
            entry.stylize("bold reverse")
        elif index >= self._cursor:
            entry.stylize("dim")
        return Text.assemble(clickable(entry, f"screen.seek({index + 1})"), " " * (width - entry.cell_len))
