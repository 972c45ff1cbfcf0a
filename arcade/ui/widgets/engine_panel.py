"""The engine's dials, and the live figures of the search at hand. They are the kernel's own counts."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from textwrap import shorten, wrap

from rich.text import Text

from arcade.drawing import Theme
from arcade.drawing.text import compact, duration, rate
from arcade.referee.engine import EngineRun
from arcade.storage.settings import PACE, Settings
from arcade.ui.widgets.base import TextLines
from arcade.ui.widgets.text import dial, figure, key_button, spread

_SPARKS = "▁▂▃▄▅▆"  # not to the top of the line, where they would touch the one above
_SAMPLE_SECONDS = 0.1  # the least over which a rate is taken
_RECENT_SAMPLES = 15
# A search with fewer states and less time than these was mostly set-up, so its rate would mislead.
_RATED_STATES, _RATED_SECONDS = 100_000, 0.1
_USUAL_LINES = 6  # kept free, so that the panels below seldom shift


class EnginePanel(TextLines):
    """Shows the search that `shown` gives, and nothing of earlier ones."""

    def __init__(
        self,
        shown: Callable[[], EngineRun | None],
        abbreviate: Callable[[str], str],
        dials: Callable[[int], Iterable[Text]],
    ) -> None:
        super().__init__("Engine")
        self._shown, self._abbreviate, self._dials = shown, abbreviate, dials
        self._sampled: EngineRun | None = None
        self._samples: deque[tuple[int, float]] = deque(maxlen=60)  # states and seconds so far

    def lines(self, width: int) -> list[Text]:
        search = self._shown()
        report = self._report(search, width) if search else [Text("No search yet", self.theme.muted)]
        lines = [*self._dials(width), *report]
        return lines + [Text()] * (_USUAL_LINES - len(lines))

    def _report(self, search: EngineRun, width: int) -> Iterator[Text]:
        theme, states, seconds = self.theme, search.progress.states, search.progress.seconds
        yield from map(Text, wrap(search.ending, width)) if search.ending else [self._activity(search, width)]
        if not seconds:
            return
        self._sample(search)
        yield figure(
            theme, "States", Text(f"{states:,}" if states < 10**10 else compact(states), "bold"), width
        )
        if states >= _RATED_STATES or seconds >= _RATED_SECONDS:
            # While it runs the rate is a recent one, since the pace may have changed.
            since = (0, 0.0) if search.ending else list(self._samples)[-_RECENT_SAMPLES:][0]
            speed = rate(states - since[0], seconds - since[1])
            sparks = Text(self._sparkline(width - len("Speed  ") - len(speed)), theme.good)
            yield figure(theme, "Speed", Text.assemble(sparks, " ", (speed, "bold")), width)
        yield figure(theme, "Time", duration(seconds), width)
        if line := " ".join(map(self._abbreviate, search.line_texts())):
            first = shorten(
                f"Line {line}", max(width, len("Line …")), placeholder=" …", break_on_hyphens=False
            )
            yield Text.assemble(("Line", theme.muted), first.removeprefix("Line"))

    def _activity(self, search: EngineRun, width: int) -> Text:
        stop, depth = key_button(self.theme, "x", "Stop", "stop"), search.progress.depth
        words = search.activity.capitalize() if search.progress.seconds else "Warming up"
        if depth and len(deep := f"{words}, depth {depth}") + stop.cell_len < width:
            words = deep
        return spread(Text(words, self.theme.accent), stop, width)

    def _sample(self, search: EngineRun) -> None:
        if search is not self._sampled:
            self._sampled = search
            self._samples.clear()
            self._samples.append((0, 0.0))
        (old_states, old_seconds), progress = self._samples[-1], search.progress
        if progress.seconds - old_seconds > _SAMPLE_SECONDS and progress.states - old_states > 2:
            self._samples.append((progress.states, progress.seconds))

    def _sparkline(self, width: int) -> str:
        rates = [(new[0] - old[0]) / (new[1] - old[1]) for old, new in pairwise(self._samples)]
        shown = rates[-width:] if width > 0 and len(rates) > 1 else []
        return "".join(_SPARKS[round(value / max(shown) * (len(_SPARKS) - 1))] for value in shown)


def pace_dial(theme: Theme, settings: Settings, width: int) -> Text:
    return dial(theme, "Pace", PACE.choices[settings[PACE.name]], "-+", "pace", width)
