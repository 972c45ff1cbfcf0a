"""The finder on the screen: two questions about each quarter, then a look at the whole board."""

from collections.abc import Iterable, Sequence
from functools import partial
from textwrap import wrap
from typing import NamedTuple

from rich.text import Text

from arcade.drawing import Canvas, Theme, blend
from arcade.drawing.canvas import Box
from arcade.games.ricochet.drawing import target_text
from arcade.games.ricochet.editor import SetUp
from arcade.games.ricochet.grid import Grid, can_shade, draw_barriers, draw_walls, floor
from arcade.games.ricochet.my_board.chips import SolveChips
from arcade.games.ricochet.my_board.finder import CHOICES, Answers, BoardFinder
from arcade.games.ricochet.symbols import ink_of, shape
from arcade.referee.actions import Action
from arcade.ui.board import BoardView
from arcade.ui.view import View
from arcade.ui.widgets.text import clickable, spread
from engines.ricochet import State
from engines.ricochet.board import (
    CORNERS,
    SHAPES,
    SIDE,
    Board,
    Target,
    board_so_far,
    cell_at,
    corner_of,
    faces,
    laid_face,
    origin_of,
)

_HALF = SIDE // 2
_QUESTION = ("Which red target is", "in this quarter?")
_NUMBER_WIDTH = 3
_RED_TINT = 0.25
_MOST_GAP = 6  # columns between two pictures


class Question(NamedTuple):
    """`choices` is where each answer can be clicked."""

    canvas: Canvas
    choices: Sequence[Box] = ()


def draw_board(known: Sequence[int | None], grid: Grid, theme: Theme, bare: int | None = None) -> Canvas:
    """The quarter that is `bare` has not even a floor."""
    known = [None if corner == bare else index for corner, index in enumerate(known)]
    board, canvas = board_so_far(known), Canvas(grid.width, grid.height)
    canvas.paste(0, 0, floor(board, grid, theme))
    for corner, index in enumerate(known):
        box = _floor_of(corner, grid)
        if corner == bare:
            canvas.fill(*box, None)
        elif index is None:
            canvas.centre(box.x, box.y + box.height // 2, box.width, "?", theme.muted, "bold")
    _finish(canvas, board, grid, theme)
    return canvas


def draw_question(
    known: Sequence[int | None], corner: int, pointed: int, grid: Grid, theme: Theme
) -> Question:
    """The board, with the red shapes to choose from in one quarter."""
    canvas = draw_board(known, grid, theme, bare=corner)
    box, width = _floor_of(corner, grid), len(_QUESTION[0])
    left, top = box.x + (box.width - width) // 2, box.y + (box.height - len(_QUESTION) - len(SHAPES)) // 2
    for y, line in enumerate(_QUESTION, start=top):
        canvas.write(left, y, line, theme.text, style="bold")
    choices = [Box(left, top + len(_QUESTION) + choice, width, 1) for choice in range(len(SHAPES))]
    for choice, (row, name) in enumerate(zip(choices, SHAPES, strict=True)):
        _number(canvas, row.x, row.y, choice, choice == pointed, theme)
        text = f"{shape(Target(0, 'red', name), theme)} {name}"
        canvas.write(row.x + _NUMBER_WIDTH + 1, row.y, text, ink_of("red", theme), style="bold")
    return Question(canvas, choices)


def draw_gallery(
    indexes: Sequence[int], corner: int, pointed: int, width: int, height: int, theme: Theme
) -> Question:
    """Four faces, each turned as it would lie at that corner. Its outermost cell has its number."""
    grid = Grid.fitting(SIDE, width - 2, height - 2, labelled=False)
    pictures = [_draw_face(index, corner, grid, theme) for index in indexes]
    across, down = pictures[0].size
    gap = max(1, min(width - 2 * across - 2, _MOST_GAP))
    canvas, choices = Canvas(2 * across + gap, 2 * down + 1), []
    is_right, is_low = map(bool, origin_of(corner))
    for choice, picture in enumerate(pictures):
        row, column = divmod(choice, 2)
        choices.append(box := Box(column * (across + gap), row * (down + 1), across, down))
        canvas.paste(box.x, box.y, picture)
        x = box.x + (across - 1 - _NUMBER_WIDTH if is_right else 1)
        y = box.y + (down - 1 - (not grid.is_tight) if is_low else 1)
        _number(canvas, x, y, choice, choice == pointed, theme)
    return Question(canvas, choices)


def _draw_face(index: int, corner: int, grid: Grid, theme: Theme) -> Canvas:
    """Cut from a whole board, so that it has an edge on two sides only."""
    board = board_so_far([index if each == corner else None for each in range(len(CORNERS))])
    whole = Canvas(grid.width, grid.height)
    box = _floor_of(corner, grid) if grid.is_tight else Box(0, 0, *whole.size)
    whole.paste(box.x, box.y, _cut(floor(board, grid, theme), box))
    if can_shade(theme):
        red = laid_face(index, corner).red_target
        whole.fill(*grid.inside(red.cell), blend(theme.surface, ink_of("red", theme), _RED_TINT))
    _finish(whole, board, grid, theme)
    left, top = grid.joint(*origin_of(corner))
    face = _cut(whole, Box(left, top, _HALF * grid.cell_width + 1, _HALF * grid.cell_height + 1))
    if grid.is_tight:  # its first row and last column are the neighbours', whose own walls must go
        face.rows[0] = [cell._replace(glyph=" ") if cell.glyph in "▎|" else cell for cell in face.rows[0]]
        for row in face.rows:
            row[-1] = row[-1]._replace(glyph=row[-1].glyph.strip("▁_") or " ", style="")
    return face


def _finish(canvas: Canvas, board: Board, grid: Grid, theme: Theme) -> None:
    for target in board.targets:
        canvas.write(
            *grid.middle(target.cell), target_text(target, grid, theme), ink_of(target.colour, theme)
        )
    draw_barriers(canvas, board, grid, theme)
    draw_walls(canvas, board, grid, theme)


def _floor_of(corner: int, grid: Grid) -> Box:
    column, row = origin_of(corner)
    left, top, _, _ = grid.inside(cell_at(column, row))
    x, y, width, height = grid.inside(cell_at(column + _HALF - 1, row + _HALF - 1))
    return Box(left, top, x + width - left, y + height - top)


def _cut(canvas: Canvas, box: Box) -> Canvas:
    part = Canvas(box.width, box.height)
    part.paste(-box.x, -box.y, canvas)
    return part


def _number(canvas: Canvas, x: int, y: int, choice: int, is_pointed: bool, theme: Theme) -> None:
    text = f"{theme.glyph('▸', '>') if is_pointed else ' '}{choice + 1} "
    canvas.write(x, y, text, theme.accent, style="bold reverse" if is_pointed else "bold")


# The screen.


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
