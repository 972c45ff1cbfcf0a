"""A race on the screen: both boards where there is room, and else one at a time."""

from collections.abc import Iterable

from rich.text import Text

from arcade.drawing import Canvas
from arcade.drawing.text import counted
from arcade.games.colorwalk import panel
from arcade.games.colorwalk.frame import Frame
from arcade.games.colorwalk.race import Race
from arcade.games.colorwalk.race_layout import CAPTION_ROWS, RaceLayout, race_layout
from arcade.games.colorwalk.settings import RIVAL
from arcade.games.colorwalk.view import WalkView
from arcade.referee.actions import Action
from arcade.ui.choosing import choose_algorithm
from engines.colorwalk import rules
from engines.colorwalk.rivals import RIVALS
from engines.core.playthrough import Playthrough


class RaceView(WalkView[Race]):
    mode_class = Race
    help_page = "colorwalk-race"
    panel_title = "Race"
    actions = (
        *WalkView.actions,
        Action("A", "choose_algorithm", "Choose the rival"),
        Action("m", "peek", "Look at the rival's board, where only one fits"),
    )

    _peeking = False

    def heading(self) -> str:
        return f"{super().heading()} ▸ {self.mode.level()}"

    def layout_in(self, width: int, height: int) -> RaceLayout | None:
        return race_layout(self.state, width, height, self.cell_scales())

    def draw(self, width: int, height: int) -> Canvas:
        rival = self.mode.rival or Playthrough(self.game, self.playthrough.start)
        if not (layout := self.layout_in(width, height)):
            if self._peeking:
                return self.draw_walk(rival, self.frame_in(width, height))
            return super().draw(width, height)
        canvas, (x, y) = Canvas(*layout.size), layout.rival_corner
        own = self.draw_walk(self.playthrough, Frame.whole(self.state, layout.own), self.previewed())
        canvas.write(0, 0, "You", self.theme.good, style="bold")
        canvas.paste(0, CAPTION_ROWS, own)
        canvas.label(x, y, canvas.width - x, self.mode.rival_title, self.theme.accent)
        canvas.paste(x, y + CAPTION_ROWS, self.draw_walk(rival, Frame.whole(self.state, layout.rival)))
        return canvas

    def cells_at(self, x: int, y: int) -> list[int]:
        if layout := self.layout_in(*self.board.size):
            return Frame.whole(self.state, layout.own).cells_at(x, y - CAPTION_ROWS)
        return [] if self._peeking else super().cells_at(x, y)

    def forget_input(self) -> None:
        super().forget_input()
        self._peeking = False

    def standing_lines(self, width: int) -> Iterable[Text]:
        theme = self.theme
        yield panel.progress_line(theme, "You  ", self.state, theme.good, width)
        yield panel.progress_line(theme, "Rival", self.mode.rival_state, theme.accent, width)
        yield self.moves_line(width)

    def key_line(self) -> Text:
        choose = ("A", "Rival", "choose_algorithm")
        if self.layout_in(*self.board.size):
            return self.button(*choose)
        return panel.key_pair(self.theme, choose, ("m", "Back" if self._peeking else "Peek", "peek"))

    def prompt(self) -> Text | str:
        rival, title = self.mode.rival_state, self.mode.rival_title
        if self._peeking and not self.layout_in(*self.board.size):
            return Text.assemble(f"This is {title}'s board.  ", self.button("m", "Back", "peek"))
        if self.chosen or not self.playthrough.cursor:
            return super().prompt()
        if self.mode.rival is None:
            return f"{title} has yet to move. Play on."
        lead = rules.cells_left(rival) - rules.cells_left(self.state)
        gap = f"{counted(abs(lead), 'cell')} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        return self.phrase(f"{title} picks ", rival.last_colour, f". You are {gap}.")

    def action_choose_algorithm(self) -> None:
        choose_algorithm(self.screen, self.referee, RIVAL, "Your rival", RIVALS)

    def action_peek(self) -> None:
        self._peeking = not self._peeking
        self.screen.refresh_view()
