"""What every view of Color Walk has: the board, which may scroll, with its floods and any search."""

from collections.abc import Sequence

from rich.text import Text

from arcade.drawing import Canvas
from arcade.games.colorwalk.board import Flood, Marks, draw_framed, trail_of, waves
from arcade.games.colorwalk.frame import Frame, Scale, scales
from arcade.games.colorwalk.palette import swatch
from arcade.games.colorwalk.settings import DIGITS, PALETTE
from arcade.games.colorwalk.viewport import Viewport
from arcade.referee.actions import Action
from arcade.ui.view import Shown, View
from engines.colorwalk import State, rules
from engines.core.files import asset
from engines.core.playthrough import Playthrough

_PAGES_A_KEY, _PAGES_A_NOTCH = 0.5, 0.1


class BoardView(View[Shown]):
    stylesheet = asset("styles", "colorwalk.tcss")
    first_algorithms = ("astar", "beam", "lookahead", "greedy", "round-robin", "random")
    actions: Sequence[Action] = (
        Action("w", "digits", "Show or hide the digits on cells"),
        Action("shift+up,pageup", "pan(0, -1)", "Scroll a large board up"),
        Action("shift+down,pagedown", "pan(0, 1)", "Scroll it down"),
        Action("shift+left,left_curly_bracket", "pan(-1, 0)", "Scroll it left"),
        Action("shift+right,right_curly_bracket", "pan(1, 0)", "Scroll it right"),
    )

    def reset(self) -> None:
        self._viewport = Viewport()

    def cell_scales(self) -> list[Scale]:
        return scales(self.theme, digits=self.settings[DIGITS.name])

    def frame_in(self, width: int, height: int) -> Frame:
        return self._viewport.frame(self.state, width, height, self.cell_scales())

    @property
    def frame(self) -> Frame:
        return self.frame_in(*self.board.size)

    def previewed(self) -> int | None:
        """The colour whose pick is shown before it is made."""
        return None

    def draw(self, width: int, height: int) -> Canvas:
        return self.draw_walk(self.playthrough, self.frame_in(width, height), self.previewed())

    def draw_walk(self, walk: Playthrough[State, int], frame: Frame, preview: int | None = None) -> Canvas:
        """A playthrough of this board, after as many moves as the person's or as many as it has."""
        made = min(self.playthrough.cursor, len(walk.moves))
        state, flood = walk.states[made], None
        if self.motion and made == self.playthrough.cursor:
            flood = Flood(walk.states[made - 1], walk.moves[made - 1], self.motion.fraction)
        colour = self.flood_colour(state)
        marks = Marks(
            self.settings[PALETTE.name],
            self.settings[DIGITS.name],
            preview,
            flood,
            trail=() if rules.cells_left(state) or colour else trail_of(tuple(walk.states), self.theme),
            start=rules.origin(walk.start),
            flood_colour=colour,
            search=self.mode.snapshot() if walk is self.playthrough else None,
        )
        return draw_framed(state, frame, self.theme, marks)

    def flood_colour(self, state: State) -> int | None:
        """None where cleared cells have no colour."""
        return None

    def motion_seconds(self, before: State, move: int) -> float:
        return min(0.25 + 0.03 * len(waves(before, move)), 0.8)

    def action_pan(self, across: int, down: int, pages: float = _PAGES_A_KEY) -> None:
        frame = self.frame
        column = frame.columns.first + across * max(int(frame.columns.shown * pages), 1)
        row = frame.rows.first + down * max(int(frame.rows.shown * pages), 1)
        self._viewport.scroll_to(frame.starting(column, row))
        self.board.redraw()

    def scrolled(self, across: int, down: int) -> None:
        self.action_pan(across, down, _PAGES_A_NOTCH)

    def action_digits(self) -> None:
        self.toggle(DIGITS)

    def move_text(self, move: int) -> Text:
        return swatch(move, self.settings[PALETTE.name], self.theme)

    def move_label(self, index: int) -> Text:
        return self.move_text(self.playthrough.moves[index])
