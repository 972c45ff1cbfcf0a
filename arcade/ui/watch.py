"""The view of Watch: the algorithm, the best first moves so far, and what the marks on the board mean."""

from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import Any

from rich.text import Text

from arcade.drawing.text import counted, printable, valuation
from arcade.referee.referee import Activity
from arcade.referee.watch import Watch
from arcade.ui.view import View
from arcade.ui.widgets.text import spread

_RANKED_MOVES = {False: 4, True: 7}  # by whether the terminal is tall


class WatchView(View[Watch[Any, Any]]):
    help_page = "watch"
    panel_title = "Watch"
    takes_input = False

    def heading(self) -> str:
        return f"{self.game.title} ▸ Watch"

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, setting = self.theme, self.settings.setting("algorithm")
        search = self.mode.engine.shown
        algorithm = search.query.algorithm if search and search.query else self.settings[setting.name]
        yield Text(printable(algorithm), f"bold {theme.accent}")
        yield from (Text(line, theme.muted) for line in wrap(setting.explain(algorithm), width, max_lines=4))
        if not self.game.is_puzzle:
            yield from self._ranking(width)

    def _ranking(self, width: int) -> Iterator[Text]:
        """The best first moves so far. The lines are kept, so that nothing below shifts."""
        theme, snapshot = self.theme, self.board.snapshot
        count = _RANKED_MOVES[self.screen.has_class("-tall")]
        ranked = sorted(snapshot.values if snapshot else (), key=lambda value: -value.score)[:count]
        yield Text()
        for value in ranked:
            ink = "bold" if value.score == ranked[0].score else theme.muted
            move = Text(self.game.format_move(self.state, value.moves[0]), ink)
            yield spread(move, Text(valuation(value), ink), width)
        yield from [Text()] * (count - len(ranked))

    def status(self) -> Text | str:
        if self.referee.activity is Activity.HALTED:
            buttons = self.button("s", "Go on", "go_on"), self.button("t", "Take over", "take_over")
            return Text("  ").join([Text("Stopped."), *buttons])
        if outcome := self.playthrough.outcome:
            return self.banner(self.mode.verdict(outcome), None)
        if self.referee.replaying:
            return f"The way that it found, in {counted(len(self.playthrough.moves), 'move')}."
        return self.board.legend()

    def closing_buttons(self) -> list[Text]:
        return [self.button("t", "Try it yourself", "take_over")]
