"""Watching Color Walk, on the screen."""

from collections.abc import Iterable

from rich.text import Text

from arcade.games.colorwalk import panel
from arcade.games.colorwalk.board_view import BoardView
from arcade.games.colorwalk.watch import WalkWatch
from arcade.ui.watch import WatchView


class WalkWatchView(WatchView[WalkWatch], BoardView[WalkWatch]):
    mode_class = WalkWatch
    actions = BoardView.actions

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        snapshot = self.mode.snapshot()
        picks = self.playthrough.cursor + (len(snapshot.best or snapshot.line) if snapshot else 0)
        return (
            *super().panel_lines(width),
            "",
            panel.figure(self.theme, "Picks", Text(str(picks), "bold"), width),
        )

    def legend(self) -> str:
        return "The tide is the best line so far. Dots mark the picks being tried."
