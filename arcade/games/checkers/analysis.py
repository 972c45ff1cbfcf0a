"""The engine's best three lines, live."""

import textwrap
from collections.abc import Callable, Iterator

from rich.text import Text
from textual.timer import Timer

from arcade.games.checkers.wording import Opinion
from arcade.inputs.queries import Query
from arcade.play.runner import Runner
from arcade.ui.widgets.base import clickable
from arcade.ui.widgets.text_panel import TextLines
from engines.checkers import Checkers, State
from engines.core import Limits, Progress
from engines.core.search import DEPTH

LINES = 3
_UPDATES_A_SECOND = 10
_VALUE_WIDTH = len("B in 10")


class AnalysisPanel(TextLines):
    """Lines are read from the Progress of one search, so none can outlive its position: `clear` drops both.

    Its screen has the action `play_line(index)`.
    """

    def __init__(self, engine: Runner, changed: Callable[[], None]) -> None:
        super().__init__("Best lines")
        self._engine = engine
        self._changed = changed
        self._search: tuple[State, Progress] | None = None
        self._ticker: Timer | None = None
        self.opinions: list[Opinion] = []

    @property
    def has_search(self) -> bool:
        return self._search is not None

    def start(self, state: State, seconds: float | None) -> None:
        limits = Limits(time=seconds) if seconds else Limits(depth=int(DEPTH.maximum))
        query = Query(Checkers(), state, limits=limits, options={"lines": LINES})
        self._engine.search(query, lambda result: self._sample(), "analysing", show_line=False)
        self._search = (state, self._engine.progress or Progress())
        self._ticker = self._ticker or self.set_interval(1 / _UPDATES_A_SECOND, self._sample)

    def clear(self) -> None:
        self._search, self.opinions = None, []

    def _sample(self) -> None:
        if self._ticker and not self._engine.busy:
            self._ticker.stop()
            self._ticker = None
        if self._search:
            state, progress = self._search
            opinions = [Opinion.of(state, line) for line in progress.lines]
            if opinions != self.opinions:
                self.opinions = opinions
                self._changed()

    def lines(self, width: int) -> Iterator[Text]:
        rows_each = max(self.size.height // LINES, 1)
        for index, opinion in enumerate(self.opinions):
            head = Text.assemble((f"{index + 1} ", self.look.accent), opinion.brief.ljust(_VALUE_WIDTH + 1))
            head.stylize("bold")
            rows = textwrap.wrap(opinion.line, max(width - head.cell_len, 1), break_on_hyphens=False)
            for row, moves in enumerate((rows + [""] * rows_each)[:rows_each]):
                line = Text.assemble(" " * head.cell_len if row else head, moves)
                yield clickable(line, f"screen.play_line({index})")
