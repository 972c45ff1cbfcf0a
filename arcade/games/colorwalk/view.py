"""What the views of playing alone and of racing share: picking a colour, and a board that may scroll."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from rich.text import Text

from arcade.drawing import Canvas
from arcade.drawing.text import counted
from arcade.games.colorwalk import panel, review
from arcade.games.colorwalk.board import Flood, Marks, draw_framed, gain, trail_of, waves
from arcade.games.colorwalk.frame import Frame, Scale, scales
from arcade.games.colorwalk.new_board import choose_board
from arcade.games.colorwalk.palette import swatch
from arcade.games.colorwalk.settings import DIGITS, PALETTE
from arcade.games.colorwalk.shapes import shape_text
from arcade.games.colorwalk.viewport import Viewport
from arcade.games.colorwalk.walk import Walk
from arcade.referee.actions import Action
from arcade.referee.mode import next_among
from arcade.storage.settings import Setting
from arcade.ui.dialogs import Choose
from arcade.ui.view import View
from engines.colorwalk import State, rules
from engines.core.files import asset
from engines.core.playthrough import Playthrough

_PAGES_A_KEY, _PAGES_A_NOTCH = 0.5, 0.1
AnyWalk = TypeVar("AnyWalk", bound=Walk)


class WalkView(View[AnyWalk]):
    stylesheet = asset("styles", "colorwalk.tcss")
    actions: Sequence[Action] = (
        *(Action(digit, f"pick({digit})") for digit in rules.DIGITS),
        Action("w", "digits", "Show or hide the digits on cells"),
        Action("b", "choose_board", "Choose a board: a preset, any size, or the series"),
        Action("shift+up,pageup", "pan(0, -1)", "Scroll a large board up"),
        Action("shift+down,pagedown", "pan(0, 1)", "Scroll it down"),
        Action("shift+left,left_curly_bracket", "pan(-1, 0)", "Scroll it left"),
        Action("shift+right,right_curly_bracket", "pan(1, 0)", "Scroll it right"),
    )

    chosen: int | None = None  # by the arrows or the mouse, and not yet picked

    def reset(self) -> None:
        self._viewport = Viewport()

    # The board.

    def cell_scales(self) -> list[Scale]:
        return scales(self.look, digits=self.settings[DIGITS.name])

    def frame_in(self, width: int, height: int) -> Frame:
        return self._viewport.frame(self.state, width, height, self.cell_scales())

    @property
    def frame(self) -> Frame:
        return self.frame_in(*self.board.size)

    def previewed(self) -> int | None:
        mistake = self.mode.mistakes.get(self.playthrough.cursor)
        better = mistake.better if mistake else None
        return None if self.playthrough.outcome else self.chosen or self.referee.hint or better

    def draw(self, width: int, height: int) -> Canvas:
        return self.draw_walk(self.playthrough, self.frame_in(width, height), self.previewed())

    def draw_walk(self, walk: Playthrough[State, int], frame: Frame, preview: int | None = None) -> Canvas:
        """A playthrough of this board, after as many moves as the person's or as many as it has."""
        made = min(self.playthrough.cursor, len(walk.moves))
        state, flood = walk.states[made], None
        if self.motion and made == self.playthrough.cursor:
            flood = Flood(walk.states[made - 1], walk.moves[made - 1], self.motion.fraction)
        trail = () if rules.cells_left(state) else trail_of(tuple(walk.states), self.look)
        marks = Marks(self.settings[PALETTE.name], self.settings[DIGITS.name], preview, flood, trail)
        return draw_framed(state, frame, self.look, marks)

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

    def action_choose_board(self) -> None:
        choose_board(self.screen, self.state, self.mode.choose_board)

    def choose_from(self, setting: Setting, heading: str) -> None:
        """A list has room for the full names and descriptions that the pane has not."""
        values = list(setting.choices)
        names = [value if value in self.game.algorithms else setting.choices[value] for value in values]
        lines = [f"{name:<19}{setting.explain(value)}" for name, value in zip(names, values, strict=True)]
        dialog = Choose(heading, lines).add_class("-broad")
        self.screen.ask(dialog, lambda index: self.referee.set(setting, values[index]))

    # Words.

    def move_text(self, move: int) -> Text:
        return swatch(move, self.settings[PALETTE.name], self.look)

    def move_label(self, index: int) -> Text:
        label = self.move_text(self.playthrough.moves[index])
        return label.append("?", f"bold {self.look.bad}") if index in self.mode.mistakes else label

    def heading(self) -> str:
        return super().heading() + ("" if self.mode.daily else f" ▸ {shape_text(self.state)}")

    def standing_lines(self, width: int) -> Iterable[Text]:
        """How the game stands, above par."""
        raise NotImplementedError

    def key_line(self) -> Text:
        """The mode's own keys, which give way to the review's."""
        raise NotImplementedError

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        look, gap = self.look, [Text()] * self.screen.has_class("-tall")
        yield from (*self.standing_lines(width), panel.figure(look, "Par", self.mode.par_text(), width), *gap)
        if found := self.mode.review:
            yield from review.mistake_lines(self, found, width)
            yield from (*gap, self.button("R", "Close the review", "review"))
        else:
            palette = self.settings[PALETTE.name]
            yield from panel.colour_buttons(look, palette, self.state, self.previewed(), width)
            yield from (*gap, self.key_line())
        yield panel.key_pair(look, ("w", "Digits", "digits"), ("b", "Board", "choose_board"))

    def status(self) -> Text | str:
        return review.commentary(self, self.mode.review) if self.mode.review else super().status()

    def prompt(self) -> Text | str:
        made, state = self.playthrough.cursor, self.state
        if self.chosen:
            cells = counted(gain(state, self.chosen), "cell")
            return self.phrase(self.chosen, f" would clear {cells}. Enter or a click picks it.")
        if made and self.playthrough.states[made - 1].cells == state.cells:
            return self.phrase(state.last_colour, " cleared nothing, but every pick counts.")
        return f"Pick a colour: press 1 to {state.colours}, or click a cell. The arrows preview."

    def closing_buttons(self) -> list[Text]:
        return [self.button("R", "Review", "review"), *super().closing_buttons()]

    # Picking.

    def action_pick(self, colour: int) -> None:
        self.referee.attempt(colour)

    def action_cursor(self, across: int, down: int) -> None:
        step = across + down
        if self.mode.mistakes:
            self.referee.seek(next_among(self.mode.mistakes, self.playthrough.cursor, step))
        else:
            present = self.previewed() or self.state.last_colour or int(step < 0)
            self._choose((present - 1 + step) % self.state.colours + 1)

    def action_activate(self) -> None:
        if colour := self.previewed():
            self.referee.attempt(colour)

    def action_escape(self) -> None:
        if self.mode.review:
            self.mode.action_review()
        super().action_escape()

    def forget_input(self) -> None:
        self.chosen = None

    def hovered(self, x: int, y: int) -> None:
        if x >= 0:  # what the mouse leaves the board for is told to `pointed_at`
            self._choose(self._colour_at(x, y))

    def pointed_at(self, meta: Mapping[str, Any]) -> None:
        self._choose(meta.get(panel.COLOUR_META))

    def clicked(self, x: int, y: int) -> None:
        if colour := self._colour_at(x, y):
            self.referee.attempt(colour)
        else:
            self._viewport.scroll_to(self.frame.scrolled_by_click(x, y))
            self.board.redraw()

    def cells_at(self, x: int, y: int) -> list[int]:
        return self.frame.cells_at(x, y)

    def _colour_at(self, x: int, y: int) -> int | None:
        marks = (self.state.cells[cell] for cell in self.cells_at(x, y))
        return next((int(mark) for mark in marks if mark != rules.CLEARED), None)

    def _choose(self, colour: int | None) -> None:
        if colour != self.chosen and (colour or 0) <= self.state.colours:
            self.chosen = colour
            self.screen.refresh_view()
