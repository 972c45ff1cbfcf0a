"""The moves of a playthrough, numbered, with the cursor marked. A click goes to a move."""

from collections.abc import Sequence

from rich.text import Text
from textual import events

from arcade.referee.actions import REPLAY
from arcade.storage.settings import SPEED
from arcade.ui.widgets.base import TextLines, binding_of
from arcade.ui.widgets.text import clickable, key_button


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


class ReplayBar(TextLines):
    """Its screen has the actions of `KEYS`, `seek(cursor)`, and `take_over` unless that is left out.

    With a length of 0 it is blank.
    """

    KEYS = tuple(map(binding_of, REPLAY))

    def __init__(self, *, take_over: bool = True) -> None:
        super().__init__()
        self._take_over = take_over
        self._track = range(0)  # its columns
        self._shown = (0, 0, False, None)

    def show(self, cursor: int, length: int, playing: bool) -> None:
        shown = (cursor, length, playing, self.services.preferences[SPEED.name])
        if shown != self._shown:
            self._shown = shown
            self.redraw()

    def lines(self, width: int) -> list[Text]:
        theme = self.theme
        cursor, length, playing, _ = self._shown
        if not length:
            self._track = range(0)
            return [Text()]

        def button(label: str, action: str, enabled: bool = True) -> Text:
            ink = theme.text if enabled else theme.muted
            return clickable(Text(f" {label} ", f"bold {ink} on {theme.surface}"), f"screen.{action}")

        transport = Text(" ").join(
            [
                button(theme.glyph("«", "|<"), "seek(0)", cursor > 0),
                button("‹", "step(-1)", cursor > 0),
                button("■ Pause" if playing else "▶ Play ", "toggle_replay"),
                button("›", "step(1)", cursor < length),
                button(theme.glyph("»", ">|"), "seek(-1)", cursor < length),
            ]
        )
        speed = SPEED.choices[self.services.preferences[SPEED.name]]
        tail = Text.assemble(
            f"{cursor}/{length}".center(9), button("-", "speed(-1)"), speed.center(7), button("+", "speed(1)")
        )
        if self._take_over:
            tail.append("  ").append(key_button(theme, "t", "Take over", "take_over"))
        self._track = range(transport.cell_len + 2, width - tail.cell_len)
        return [Text.assemble(transport, "  ", self._drawn_track(), tail)]

    def _drawn_track(self) -> Text:
        cursor, length, _, _ = self._shown
        last = max(len(self._track) - 1, 0)
        knob = round(cursor / length * last)
        return Text.assemble(("━" * knob + "●", self.theme.accent), ("─" * (last - knob), self.theme.muted))

    async def on_click(self, event: events.Click) -> None:
        x = event.get_content_offset_capture(self).x
        if x in self._track:
            fraction = self._track.index(x) / max(len(self._track) - 1, 1)
            await self.run_action(f"screen.seek({round(fraction * self._shown[1])})")
