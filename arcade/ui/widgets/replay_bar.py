"""Play, pause, step, scrub and speed. It runs the screen's actions, which the keys run too."""

from rich.text import Text
from textual import events

from arcade.referee.actions import REPLAY
from arcade.storage.settings import SPEED
from arcade.ui.widgets.base import binding_of, clickable, key_button
from arcade.ui.widgets.text_panel import TextLines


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
