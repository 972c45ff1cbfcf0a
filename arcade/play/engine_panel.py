"""The live figures of the search at hand. They are the kernel's own counts."""

from collections import deque
from collections.abc import Callable, Sequence
from textwrap import wrap
from typing import Any

from rich.text import Text
from textual.timer import Timer

from arcade.drawing.text import compact, duration, rate
from arcade.ui.widgets.base import key_button, spread
from arcade.ui.widgets.text_panel import TextLines
from engines.core import Progress

_UPDATES_A_SECOND = 10
_SPARKS = "▁▂▃▄▅▆▇█"
LineWriter = Callable[[Sequence[Any]], str]


class EnginePanel(TextLines):
    """Follows one Progress at a time, and keeps its last figures when it ends."""

    def __init__(self) -> None:
        super().__init__("Engine")
        self.progress = Progress()
        self.activity = "idle"
        self._write_line: LineWriter | None = None
        self._rates: deque[float] = deque(maxlen=60)
        self._sampled = (0, 0.0)
        self._ticker: Timer | None = None

    @property
    def is_live(self) -> bool:
        return self._ticker is not None

    def follow(self, progress: Progress, activity: str, write_line: LineWriter | None = None) -> None:
        self.progress, self.activity, self._write_line = progress, activity, write_line
        self._rates.clear()
        self._sampled = (0, 0.0)
        self._ticker = self._ticker or self.set_interval(1 / _UPDATES_A_SECOND, self._sample)
        self.redraw()

    def finish(self, progress: Progress, remark: str) -> None:
        if progress is self.progress:
            self.activity = remark
            if self._ticker:
                self._ticker.stop()
                self._ticker = None
            self._sample()

    def _sample(self) -> None:
        states, seconds = self.progress.states, self.progress.seconds
        if seconds > self._sampled[1]:
            self._rates.append((states - self._sampled[0]) / (seconds - self._sampled[1]))
        self._sampled = (states, seconds)
        self.redraw()

    def lines(self, width: int) -> list[Text]:
        look, progress = self.look, self.progress
        states, seconds = progress.states, progress.seconds

        def figure(label: str, value: Text | str) -> Text:
            return spread(Text(label, look.muted), value if seconds else Text("–", look.muted), width)

        if self.is_live:
            activity = Text(self.activity if seconds else "warming up", look.accent)
            headline = spread(activity, key_button(look, "x", "Stop", "stop"), width)
        else:
            headline = Text(self.activity)
        speed = rate(states, seconds)
        sparks = Text(self._sparkline(width - len("Speed  ") - len(speed)), look.good)
        lines = [
            headline,
            figure("States", Text(f"{states:,}" if states < 10**10 else compact(states), "bold")),
            figure("Speed", Text.assemble(sparks, " ", (speed, "bold"))),
            figure("Depth", Text.assemble(str(progress.depth), (" in ", look.muted), duration(seconds))),
        ]
        if self._write_line and progress.moves:
            lines += map(
                Text, wrap(f"Line {self._write_line(progress.moves)}", width, break_on_hyphens=False)
            )
            lines[4].stylize(look.muted, 0, len("Line"))
        return lines

    def _sparkline(self, width: int) -> str:
        rates = list(self._rates)[-width:] if width > 0 else []
        peak = max(rates, default=0) or 1
        return "".join(_SPARKS[round(value / peak * (len(_SPARKS) - 1))] for value in rates)
