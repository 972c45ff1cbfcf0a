"""The finder on the screen: two questions about each quarter, then a look at the whole board."""

from collections.abc import Iterable
from functools import partial
from textwrap import wrap

from rich.text import Text

from arcade.drawing import Canvas
from arcade.games.ricochet.editor import SetUp
from arcade.games.ricochet.grid import Grid
from arcade.games.ricochet.my_board.chips import SolveChips
from arcade.games.ricochet.my_board.finder import CHOICES, Answers, BoardFinder
from arcade.games.ricochet.my_board.quarters import Question, draw_board, draw_gallery, draw_question
from arcade.games.ricochet.symbols import ink_of, shape
from arcade.referee.actions import Action
from arcade.ui.board import BoardView
from arcade.ui.view import View
from arcade.ui.widgets.text import clickable, spread
from engines.ricochet import State
from engines.ricochet.board import CORNERS, SIDE, corner_of, faces


class FinderBoard(BoardView[BoardFinder]):
    _pointer: tuple[Answers, int] | None = None  # it holds for one question

    @property
    def _pointed(self) -> int:
        answers = self.mode.answers
        return self._pointer[1] if self._pointer and self._pointer[0] == answers else answers.likeliest

    def _point_at(self, choice: int) -> None:
        self._pointer = self.mode.answers, choice % CHOICES
        self.referee.say()

    def _picture(self, width: int, height: int) -> Question:
        answers, grid = self.mode.answers, Grid.fitting(SIDE, width, height)
        if answers.corner is None:
            return Question(draw_board(answers.faces, grid, self.theme))
        if answers.shape:
            return draw_gallery(answers.candidates, answers.corner, self._pointed, width, height, self.theme)
        return draw_question(answers.faces, answers.corner, self._pointed, grid, self.theme)

    def draw(self, width: int, height: int) -> Canvas:
        return self._picture(width, height).canvas

    def _choice_at(self, x: int, y: int) -> int | None:
        boxes = self._picture(*self.widget.size).choices
        return next((choice for choice, box in enumerate(boxes) if box.holds(x, y)), None)

    def hovered(self, x: int, y: int) -> None:
        if (choice := self._choice_at(x, y)) is not None and choice != self._pointed:
            self._point_at(choice)

    def clicked(self, x: int, y: int) -> None:
        cell = Grid.fitting(SIDE, *self.widget.size).cell_at(x, y)
        if (choice := self._choice_at(x, y)) is not None:
            self.mode.action_answer(choice)
        elif cell is not None and not self.mode.answers.shape:
            self.mode.action_ask_about(corner_of(cell))

    def action_cursor(self, across: int, down: int) -> None:
        self._point_at(self._pointed + across + down * (2 if self.mode.answers.shape else 1))

    def action_activate(self) -> None:
        if self.mode.answers.corner is None:
            self._hand_on(self.mode.found())
        else:
            self.mode.action_answer(self._pointed)

    def action_escape(self) -> None:
        if self.mode.answers.shape:
            self.mode.action_undo()
        else:
            super().action_escape()

    def action_draw(self) -> None:
        self.referee.open(SetUp(start=self.mode.found(), keep=self._hand_on))

    def _hand_on(self, start: State) -> None:
        self.mode.note_kept()
        if self.mode.hand_back:
            self.screen.go_back(partial(self.mode.hand_back, start))
        else:
            self.referee.open(SolveChips(start=start), replaces=True)


class FinderView(View[BoardFinder]):
    mode_class = BoardFinder
    board_class = FinderBoard
    board: FinderBoard
    help_page = "ricochet-my-board"
    panel_title = "Your board"
    actions = (Action("E", "draw", "Draw it by hand", in_footer=True),)

    def heading(self) -> str:
        return f"{self.game.title} ▸ Find my board"

    def status(self) -> Text | str:
        answers = self.mode.answers
        if answers.corner is None:
            return "Is this your board? Press enter if it is, or choose a quarter to change."
        quarter = (f"{CORNERS[answers.corner]} quarter", "bold")
        if not answers.shape:
            return Text.assemble("Look at the ", quarter, " of your board. Which red target is there?")
        if (holder := answers.holder_of(answers.shape)) is not None:
            warning = f"The red {answers.shape} is in the {CORNERS[holder]} already."
            return Text.assemble((warning, self.theme.bad), " Undo, or choose anyway.")
        return Text.assemble("Which is your ", quarter, f"? See where its red {answers.shape} lies.")

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        answers = self.mode.answers
        for corner in range(len(CORNERS)):
            yield clickable(self._quarter_line(corner, width), f"screen.ask_about({corner})")
        yield ""
        if answers.corner is None:
            yield self.button("enter", "Yes, this is it", "activate")
        else:
            yield Text("Press 1 to 4, or click.", self.theme.muted)
        yield self.button("[ ]", "Change a quarter", "turn(1)")
        yield self.button("u", "Undo an answer", "undo")
        yield self.button("E", "Not here? Draw it", "draw")
        if answers.warning and not answers.shape:
            yield ""
            yield from (Text(line, self.theme.bad) for line in wrap(answers.warning, width))

    def _quarter_line(self, corner: int, width: int) -> Text:
        answers, theme = self.mode.answers, self.theme
        is_asked = corner == answers.corner
        mark = (
            (str(corner + 1), f"bold {theme.accent}") if answers.corner is None else "▸" if is_asked else " "
        )
        name = Text.assemble(mark, (f" {CORNERS[corner].capitalize()}", "bold" * is_asked))
        if (index := answers.faces[corner]) is None:
            return spread(name, Text("?", theme.muted), width)
        red = faces()[index].red_target
        return spread(name, Text(f"{shape(red, theme)} {red.shape}", ink_of("red", theme)), width)
