"""A mistake that is tried again, on the screen."""

from collections.abc import Iterable

from rich.text import Text

from arcade.games.checkers.practice.retry import Retry
from arcade.games.checkers.practice.solving_view import ANALYSE_KEY, SolvingView, paragraph
from arcade.games.checkers.view import ANALYSE, CheckersView
from arcade.ui.widgets.base import key_lines


class RetryView(SolvingView[Retry]):
    mode_class = Retry
    help_page = "checkers-problems"
    panel_title = "Retry"
    actions = (*CheckersView.actions, ANALYSE)

    def heading(self) -> str:
        return f"{super().heading()} ▸ Retry"

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        yield from paragraph(f"Find a better move than {self.mode.played_text}", width, "bold")
        yield self.tally("", width)
        yield from key_lines(self.theme, [ANALYSE_KEY, ("t", "Play on", "take_over")], width)

    def closing_buttons(self) -> list[Text]:
        return [self.button("q", "Back to the review", "back")]
