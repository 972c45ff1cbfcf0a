"""A live chart of how many states a watched search has visited at each depth."""

from collections.abc import Callable, Iterator, Mapping
from math import ceil

from rich.text import Text

from arcade.drawing.text import compact, printable
from arcade.referee.engine import Engine, EngineRun
from arcade.ui.widgets.base import TextLines
from engines.core.watching import watcher_of

_FIGURE_WIDTH = len("9.40 M")


class TreeChart(TextLines):
    """After a change of algorithm, the counts of the one before stay beside the new ones."""

    def __init__(self, engine: Callable[[], Engine]) -> None:
        super().__init__("States by depth")
        self._engine = engine

    def lines(self, width: int) -> Iterator[Text]:
        engine, room = self._engine(), self.size.height
        columns = [_counts_of(engine.shown)]
        if (before := _algorithm_of(engine.earlier)) not in ("", _algorithm_of(engine.shown)):
            columns.append(_counts_of(engine.earlier))
            room -= 1
            yield Text(f"{before} took".rjust(width), self.theme.muted)
        deepest = max(max(column, default=0) for column in columns)
        # The scale ends at a power of two, so that the other bars stand still while one grows.
        most = 2 ** max(max(column.values(), default=0) for column in columns).bit_length()
        stride = ceil(deepest / max(room, 1)) if deepest > 2 * room else 1
        for depth in range(deepest, 0, -stride)[:room][::-1]:
            yield self._row(depth, [column.get(depth, 0) for column in columns], most, width)

    def _row(self, depth: int, counts: list[int], most: int, width: int) -> Text:
        theme, label = self.theme, f"{depth:>2} "
        now, *before = (f" {compact(count) if count else '':>{_FIGURE_WIDTH}}" for count in counts)
        figures = Text.assemble(now, ("".join(before), theme.muted))
        room = width - len(label) - len(figures)
        length, length_before = (ceil(room * count / most) for count in (counts[0], counts[-1]))
        bar = theme.glyph("▆", "#") * length
        saved = (theme.glyph("·", ".") * (length_before - length)).ljust(room - length)
        return Text.assemble((label, theme.muted), (bar, theme.good), (saved, theme.muted), figures)


def _algorithm_of(run: EngineRun | None) -> str:
    return printable(run.query.algorithm) if run and run.query else ""


def _counts_of(run: EngineRun | None) -> Mapping[int, int]:
    watcher = watcher_of(run.progress) if run else None
    return watcher.latest.states_by_depth if watcher else {}
