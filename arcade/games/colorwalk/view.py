"""What the views of playing alone and of racing share: picking a colour, par and the review."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from rich.text import Text

from arcade.drawing.text import counted
from arcade.games.colorwalk import panel, review
from arcade.games.colorwalk.board import gain
from arcade.games.colorwalk.board_view import BoardView
from arcade.games.colorwalk.new_board import choose_board
from arcade.games.colorwalk.settings import PALETTE
from arcade.games.colorwalk.shapes import board_text
from arcade.games.colorwalk.walk import Walk
from arcade.referee.actions import Action
from arcade.referee.mode import next_among
from engines.colorwalk import rules

AnyWalk = TypeVar("AnyWalk", bound=Walk)


class WalkView(BoardView[AnyWalk]):
    actions: Sequence[Action] = (
        *(Action(digit, f"pick({rules.colour_of(digit)})") for digit in rules.DIGITS),
        *BoardView.actions,
        Action("b", "choose_board", "Choose a board: its size and start, or one of the series"),
    )

    chosen: int | None = None  # by the arrows or the mouse, and not yet picked

    def previewed(self) -> int | None:
        mistake = self.mode.mistakes.get(self.playthrough.cursor)
        better = mistake.better if mistake else None
        return None if self.playthrough.outcome else self.chosen or self.referee.hint or better

    def action_choose_board(self) -> None:
        choose_board(self.screen, self.playthrough.start, self.mode.choose_board)

    def move_label(self, index: int) -> Text:
        label = super().move_label(index)
        return label.append("?", f"bold {self.theme.bad}") if index in self.mode.mistakes else label

    def heading(self) -> str:
        return super().heading() + ("" if self.mode.daily else f" ▸ {board_text(self.playthrough.start)}")

    def standing_lines(self, width: int) -> Iterable[Text]:
        """How the game stands, above par."""
        raise NotImplementedError

    def moves_line(self, width: int) -> Text:
        theme, made, limit = self.theme, self.playthrough.cursor, self.mode.limit
        is_spent = limit is not None and made >= limit and rules.cells_left(self.state)
        moves = Text.assemble((str(made), f"bold {theme.bad if is_spent else theme.text}"))
        return panel.figure(theme, "Moves", moves if limit is None else moves.append(f" of {limit}"), width)

    def key_line(self) -> Text:
        """The mode's own keys, which give way to the review's."""
        raise NotImplementedError

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, gap = self.theme, [Text()] * self.screen.has_class("-tall")
        yield from (
            *self.standing_lines(width),
            panel.figure(theme, "Par", self.mode.par_text(), width),
            *gap,
        )
        if found := self.mode.review:
            yield from review.mistake_lines(self, found, width)
            yield from (*gap, self.button("R", "Close the review", "review"))
        else:
            palette = self.settings[PALETTE.name]
            yield from panel.colour_buttons(theme, palette, self.state, self.previewed(), width)
            yield from (*gap, self.key_line())
        yield panel.key_pair(theme, ("w", "Digits", "digits"), ("b", "Board", "choose_board"))

    def status(self) -> Text | str:
        return review.commentary(self, self.mode.review) if self.mode.review else super().status()

    def prompt(self) -> Text | str:
        made, state = self.playthrough.cursor, self.state
        keys = f"1 to {state.colours}" if state.colours < rules.MOST_COLOURS else "1 to 9 or 0"
        if self.chosen:
            cells = counted(gain(state, self.chosen), "cell")
            return self.phrase(self.chosen, f" would clear {cells}. Enter or a click picks it.")
        if made and self.playthrough.states[made - 1].cells == state.cells:
            return self.phrase(state.last_colour, " cleared nothing, but every pick counts.")
        if not self.playthrough.moves:
            star = self.theme.glyph("★", "*")
            return f"{self.goal(star)} Press {keys}, or click a colour beside it."
        return f"Pick a colour: press {keys}, or click a cell. The arrows preview."

    def goal(self, start: str) -> str:
        if (limit := self.playthrough.start.limit) is not None:
            return f"Clear the board in at most {counted(limit, 'pick')}, spreading from the {start}."
        return f"Clear the board in the fewest picks, spreading from the {start}."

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
        return next((rules.colour_of(mark) for mark in marks if mark != rules.CLEARED), None)

    def _choose(self, colour: int | None) -> None:
        if colour != self.chosen and (colour or 0) <= self.state.colours:
            self.chosen = colour
            self.screen.refresh_view()
