"""The live figures of the search at hand. They are the kernel's own counts."""

from collections import deque
from collections.abc import Callable
from textwrap import wrap

from rich.text import Text

from arcade.drawing.text import compact, duration, rate
from arcade.referee.engine import Search
from arcade.ui.widgets.base import key_button, spread
from arcade.ui.widgets.text_panel import TextLines
from engines.core import Progress

_SPARKS = "▁▂▃▄▅▆▇█"
_SAMPLE_SECONDS = 0.05  # the least over which a rate is taken
_IDLE = Search("", Progress(), ending="idle")


class EnginePanel(TextLines):
    """Shows whichever search `shown` gives, and has no memory of any other."""

    def __init__(self, shown: Callable[[], Search | None], abbreviate: Callable[[str], str]) -> None:
        super().__init__("Engine")
        self._shown, self._abbreviate = shown, abbreviate
        self._rates: deque[float] = deque(maxlen=60)
        self._sampled = (_IDLE, 0, 0.0)

    def _sample(self, search: Search) -> None:
        if search is not self._sampled[0]:
            self._rates.clear()
            self._sampled = (search, 0, 0.0)
        _, old_states, old_seconds = self._sampled
        states, seconds = search.progress.states, search.progress.seconds
        if seconds - old_seconds > (0 if search.ending else _SAMPLE_SECONDS):
            self._rates.append((states - old_states) / (seconds - old_seconds))
            self._sampled = (search, states, seconds)

    def lines(self, width: int) -> list[Text]:
        look, search = self.look, self._shown() or _IDLE
        states, seconds, depth = search.progress.states, search.progress.seconds, search.progress.depth
        self._sample(search)

        def figure(label: str, value: Text | str) -> Text:
            return spread(Text(label, look.muted), value if seconds else Text("–", look.muted), width)

        activity = Text(search.activity if seconds else "warming up", look.accent)
        stop, speed = key_button(look, "x", "Stop", "stop"), rate(states, seconds)
        sparks = Text(self._sparkline(width - len("Speed  ") - len(speed)), look.good)
        lines = [
            Text(search.ending) if search.ending else spread(activity, stop, width),
            figure("States", Text(f"{states:,}" if states < 10**10 else compact(states), "bold")),
            figure("Speed", Text.assemble(sparks, " ", (speed, "bold"))),
            figure("Depth", Text.assemble(str(depth), (" in ", look.muted), duration(seconds))),
        ]
        if line := " ".join(map(self._abbreviate, search.line_texts())):
            lines += map(Text, wrap(f"Line {line}", width, break_on_hyphens=False))
            lines[4].stylize(look.muted, 0, len("Line"))
        return lines

    def _sparkline(self, width: int) -> str:
        rates = list(self._rates)[-width:] if width > 0 else []
        peak = max(rates, default=0) or 1
        return "".join(_SPARKS[round(value / peak * (len(_SPARKS) - 1))] for value in rates)
