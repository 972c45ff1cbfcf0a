"""Draws a position: targets, trails, barriers and robots, between the floor and the walls."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from arcade.drawing import Canvas, Theme, blend, gradient
from arcade.games.ricochet.grid import Grid, can_shade, draw_barriers, draw_walls, floor
from arcade.games.ricochet.symbols import arrow, ink_of, letter, shape
from engines.ricochet import Move, State, rules
from engines.ricochet.board import ANY, Target, direction_between
from engines.ricochet.rules import Track, corners_of

_DEEPEST_TINT = 0.45
_DEPTH_COLOURS = ("#ffd24a", "#ff9a3c", "#ff5f8f", "#b45cf5", "#4f7dff", "#19c8d0")  # from near to far
_LEAST_SPAN = 5  # moves from the first of those to the last


@dataclass(frozen=True)
class Slide:
    """A move with the cells that it covers, the robot's own first."""

    move: Move
    path: Sequence[int]

    @classmethod
    def of(cls, state: State, move: Move) -> "Slide":
        return cls(move, rules.path(state, move))

    @property
    def heading(self) -> str:
        """The direction in which it ends."""
        return direction_between(*self.path[-2:])


@dataclass(frozen=True)
class SearchMarks:
    """The line being tried, and in how few moves each cell has been stopped on or passed over."""

    line: Sequence[Slide]
    reached: Mapping[int, int]
    crossed: Mapping[int, int]


@dataclass(frozen=True)
class Marks:
    """What is shown on top of a position."""

    trails: Sequence[Slide] = ()
    tracks: Mapping[str, Track] = field(default_factory=dict)  # the rest of these robots' trails is dotted
    gliding: Slide | None = None  # as much of a slide as has been shown
    selected: str | None = None
    offers: Sequence[Slide] = ()  # where the selected robot would stop
    favoured: Move | None = None  # the offer that is hinted at or under the mouse
    bounds: Mapping[int, int] = field(default_factory=dict)
    search: SearchMarks | None = None
    cursor: int | None = None
    shows_goal: bool = True
    absent: Collection[str] = ()  # robots that have no place yet


def draw(state: State, width: int, height: int, theme: Theme, marks: Marks | None = None) -> Canvas:
    return _Painter(state, Grid.fitting(state.board.size, width, height), theme, marks or Marks()).paint()


def target_text(target: Target, grid: Grid, theme: Theme) -> str:
    """Its shape, and without colours the letter of its own."""
    needs_letter = not theme.colours and target.colour != ANY and grid.cell_width > 2
    return shape(target, theme) + (letter(target.colour).lower() if needs_letter else "")


class _Painter:
    def __init__(self, state: State, grid: Grid, theme: Theme, marks: Marks) -> None:
        self.state, self.grid, self.theme, self.marks = state, grid, theme, marks
        self.canvas = Canvas(grid.width, grid.height)
        self.robots = {colour: cell for colour, cell in state.robots.items() if colour not in marks.absent}
        if marks.gliding:
            self.robots[marks.gliding.move.robot] = marks.gliding.path[-1]

    def paint(self) -> Canvas:
        """Each layer covers those before it."""
        state, marks = self.state, self.marks
        self.canvas.paste(0, 0, floor(state.board, self.grid, self.theme))
        if marks.search:
            self._shade_reached(marks.search)
        for offer in marks.offers:
            self._offered_way(offer)
        self._trails()
        for target in state.board.targets:
            self._target(target)
        if marks.search:
            self._search(marks.search)
        elif marks.bounds:
            self._bounds()
        else:
            self._trail_numbers()
        draw_barriers(self.canvas, state.board, self.grid, self.theme)
        for offer in marks.offers:
            self._offered_stop(offer)
        if marks.shows_goal:
            self._goal(state.target)
        for colour, cell in self.robots.items():
            self._robot(colour, cell)
        if marks.cursor is not None:
            self._cursor(marks.cursor)
        draw_walls(self.canvas, state.board, self.grid, self.theme)
        return self.canvas

    def _write(self, cell: int, text: str, ink: str, style: str = "") -> None:
        """Centre up to three characters on a cell. The narrowest grid has room for two."""
        x, y = self.grid.middle(cell)
        if self.grid.cell_width == 2:
            text = text[:2]
            x -= len(text) - 1
        else:
            x -= (len(text) - 1) // 2
        self.canvas.write(x, y, text, ink, style=style)

    def _tint(self, cell: int, ink: str, amount: float) -> None:
        if can_shade(self.theme):
            self.canvas.fill(*self.grid.inside(cell), blend(self.theme.surface, ink, amount))

    def _offered_way(self, offer: Slide) -> None:
        theme, is_favoured = self.theme, offer.move == self.marks.favoured
        ink = ink_of(offer.move.robot, theme)
        for before, cell in pairwise(offer.path):
            if is_favoured:
                self._write(cell, arrow(direction_between(before, cell), theme), ink, "bold")
            else:
                self._write(cell, theme.glyph("•", "'"), blend(ink, theme.surface, 0.4))

    def _offered_stop(self, offer: Slide) -> None:
        ink, stop = ink_of(offer.move.robot, self.theme), offer.path[-1]
        self._tint(stop, ink, _DEEPEST_TINT if offer.move == self.marks.favoured else 0.25)
        bound = str(self.marks.bounds.get(stop, ""))
        self._write(stop, bound + arrow(offer.heading, self.theme), ink, "bold")

    def _trails(self) -> None:
        for slide in self.marks.trails:
            self._trail(slide, is_rubbed_out=slide.move.robot in self.marks.tracks)
        for robot, track in self.marks.tracks.items():
            for leg in pairwise(track):
                self._line(robot, leg)

    def _trail(self, slide: Slide, is_rubbed_out: bool = False) -> None:
        for leg in pairwise((slide.path[0], *corners_of(slide.path), slide.path[-1])):
            self._line(slide.move.robot, leg, is_rubbed_out)

    def _line(self, robot: str, ends: tuple[int, int], is_rubbed_out: bool = False) -> None:
        theme, ink = self.theme, ink_of(robot, self.theme)
        level, upright = list(theme.glyph("─│" if theme.colours else "╌╎", "-:"))
        if is_rubbed_out:
            level = upright = theme.glyph("·", ",")
        (left, top), (right, bottom) = sorted(map(self.grid.middle, ends))
        for y in range(top, bottom + 1):
            self.canvas.write(left, y, upright if top < bottom else level * (right - left + 1), ink)

    def _trail_numbers(self) -> None:
        """Each number goes where its slide began, or as soon after as there is room."""
        taken = {*self.robots.values(), self.state.target.cell, *self.state.board.barrier_on}
        taken |= {offer.path[-1] for offer in self.marks.offers}
        for number, slide in enumerate(self.marks.trails, start=1):
            if (cell := next((cell for cell in slide.path if cell not in taken), None)) is not None:
                taken.add(cell)
                self._write(cell, str(number), ink_of(slide.move.robot, self.theme), "bold")

    def _target(self, target: Target) -> None:
        """While there is a goal the other targets fade, so that none is taken for it."""
        theme, ink = self.theme, ink_of(target.colour, self.theme)
        text = target_text(target, self.grid, theme)
        if self.marks.shows_goal:
            ink = blend(ink, theme.surface, 0.6) if can_shade(theme) else "bright_black"
        self._write(target.cell, text, ink, "dim" if self.marks.shows_goal and not theme.colours else "")

    def _shade_reached(self, search: SearchMarks) -> None:
        deepest = max(_LEAST_SPAN, *search.reached.values(), *search.crossed.values(), 0)
        for depths, strength in (
            ((search.crossed, 0.22), (search.reached, 0.5)) if can_shade(self.theme) else ()
        ):
            for cell, depth in depths.items():
                tint = blend(self.theme.surface, gradient(_DEPTH_COLOURS, depth / deepest), strength)
                self.canvas.fill(
                    *(self.grid.inside if depths is search.reached else self.grid.around)(cell), tint
                )

    def _search(self, search: SearchMarks) -> None:
        for slide in search.line:
            self._trail(slide)
        for cell, depth in search.reached.items():
            self._write(cell, str(depth), self.theme.text)
        for slide in search.line:
            ink, stop = ink_of(slide.move.robot, self.theme), slide.path[-1]
            self._tint(stop, ink, 0.3)
            self._write(stop, arrow(slide.heading, self.theme), ink, "bold")

    def _bounds(self) -> None:
        theme, ink = self.theme, ink_of(self.state.target.colour, self.theme)
        for cell, bound in self.marks.bounds.items():
            self._tint(cell, ink, _DEEPEST_TINT * 0.4 ** max(bound - 1, 0))
            self._write(cell, str(bound), theme.text if bound <= 2 else theme.muted)

    def _goal(self, target: Target) -> None:
        """It is the only cell drawn in reversed colours."""
        theme, ink = self.theme, ink_of(target.colour, self.theme)
        self.canvas.fill(*self.grid.inside(target.cell), theme.text)
        opposite = ink_of(target.colour, replace(theme, dark=not theme.dark))
        self._write(
            target.cell, f"[{shape(target, theme)}]", opposite, "bold" if theme.colours else "bold reverse"
        )
        if centre := self.state.board.centre:  # where the chip lies in the board game
            x, y = self.grid.joint(self.grid.size // 2, self.grid.size // 2)
            y = self.grid.middle(min(centre))[1] if self.grid.is_tight else y
            self.canvas.write(x - 1, y, f"{letter(target.colour)} {shape(target, theme)}", ink, style="bold")

    def _robot(self, colour: str, cell: int) -> None:
        theme, style = self.theme, "bold" if self.theme.colours else "bold reverse"
        left, top, width, height = self.grid.inside(cell)
        for y in range(top, top + height):
            self.canvas.write(left, y, " " * width, paper=ink_of(colour, theme), style=style)
        sides = "  "
        if cell == self.state.target.cell and self.marks.shows_goal:
            sides = "[]"
        elif colour == self.marks.selected:
            sides = theme.glyph("‹›", "<>")
        self._write(cell, letter(colour).join(sides), theme.background, style)
        if height > 1:
            x, y = self.grid.middle(cell)
            self.canvas.write(x - 1, y - 1, theme.glyph("● ●", "o o"), theme.background, style=style)

    def _cursor(self, cell: int) -> None:
        theme, (x, y) = self.theme, self.grid.middle(cell)
        paper = theme.colour("#626262", "#a8a8a8", few="bright_black" if theme.dark else "white")
        for column, glyph in ((x - 1, "("), (x + 1, ")")):
            self.canvas.write(column, y, glyph, theme.text, paper, "bold")
