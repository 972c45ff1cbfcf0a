"""The gallery on the screen. Taking over hands back the moves on the board."""

from collections.abc import Iterable

from rich.text import Text

from arcade.games.ricochet.gallery import Gallery
from arcade.games.ricochet.symbols import goal_line
from arcade.games.ricochet.view import RobotView
from arcade.referee.launch import Launch
from arcade.ui.widgets.base import spread
from engines.ricochet import rules


class GalleryView(RobotView[Gallery]):
    mode_class = Gallery
    panel_title = "Solution"

    def heading(self) -> str:
        return f"{self.game.title} ▸ Optimal solutions"

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, playthrough = self.theme, self.playthrough
        yield goal_line(self.state, theme)
        if playthrough.moves:
            travelled = sum(len(path) - 1 for path in map(rules.path, playthrough.states, playthrough.moves))
            page = Text(f"{self.mode.number + 1} of {len(self.mode.pages)}", "bold")
            yield spread(Text("Page", theme.muted), page, width)
            yield spread(Text("Moves", theme.muted), str(len(playthrough.moves)), width)
            yield spread(Text("Cells travelled", theme.muted), str(travelled), width)
            yield self.page_buttons(width)

    def status(self) -> str:
        return self.mode.pages[self.mode.number].note

    def action_cursor(self, across: int, down: int) -> None:
        self.mode.action_turn(across or down)

    def action_activate(self) -> None:
        self.mode.action_toggle_replay()

    def action_escape(self) -> None:
        self.screen.action_back()

    def action_take_over(self) -> None:
        self.screen.action_back(Launch(document=self.playthrough.played))
