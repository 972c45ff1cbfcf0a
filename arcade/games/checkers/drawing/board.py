"""Draws the board, with whatever is marked or moving on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from arcade.drawing import Canvas, Theme
from arcade.drawing.canvas import Box
from arcade.games.checkers.drawing.grid import Grid
from arcade.games.checkers.drawing.palette import palette_of
from arcade.games.checkers.drawing.pieces import draw_piece
from engines.checkers import Move, State, rules
from engines.checkers.notation import square_name
from engines.checkers.state import CROWNING_ROWS, SQUARES, WHITE, Piece, Variant, bitboard, piece_at

_IN_THE_AIR = 0.75  # of a hop's time; for the rest the piece stands, so that each hop is seen


@dataclass(frozen=True)
class Marks:
    """What is shown on top of a position."""

    cursor: int | None = None
    last: Move | None = None
    movable: Collection[int] = ()
    forced: bool = False  # the movable pieces must capture
    targets: Collection[int] = ()
    hint: Collection[int] = ()
    # A move under way or half entered, and how many of its hops are made: 1.5 is in the second.
    moving: tuple[Move, float] | None = None
    names: bool = False  # on every square
    imagined: Sequence[Move] | None = None  # by a search. The pieces that make them are ghosts
    best: Sequence[int] = ()  # the squares of its best move so far


def draw(state: State, width: int, height: int, theme: Theme) -> Canvas:
    return draw_marked(state, Grid.fitting(width, height), theme, Marks())


def draw_marked(state: State, grid: Grid, theme: Theme, marks: Marks) -> Canvas:
    return _Painter(state, grid, theme, marks).paint()


@lru_cache(maxsize=4)
def _backdrop(grid: Grid, variant: Variant, theme: Theme) -> Canvas:
    """The light squares and the frame. It bears files and ranks, or in English the ends of each row."""
    palette = palette_of(theme)
    canvas, ink = Canvas(grid.width, grid.height, palette.frame), palette.label
    texture = " " if theme.colours else theme.glyph("░", ".")
    for y in range(grid.top, grid.height - grid.top):
        canvas.write(grid.left, y, texture * (grid.width - 2 * grid.left), paper=palette.light)
    for square in SQUARES if grid.left else ():
        box, name = grid.box(square), square_name(variant, square)
        if variant == "russian":
            canvas.write(1, box.middle_row, name[1], ink)
            canvas.centre(box.x, grid.height - 1, box.width, name[0], ink)
        elif box.x < grid.left + 2 * box.width:
            canvas.write(0, box.middle_row, name.rjust(2), ink)
        elif box.x >= grid.width - grid.left - 2 * box.width:
            canvas.write(grid.width - 2, box.middle_row, name, ink)
    return canvas


@lru_cache(maxsize=256)
def _tile(
    width: int, height: int, paper: str, piece: Piece | None, note: str, is_ghost: bool, theme: Theme
) -> Canvas:
    """A dark square and its piece. Most are the same from one frame to the next."""
    tile = Canvas(width, height, paper)
    if piece:
        draw_piece(tile, Box(0, 0, width, height), piece, theme, note, is_ghost=is_ghost)
    return tile


class _Painter:
    """Marks that would hide a piece go on the light squares around it, where no piece ever stands."""

    def __init__(self, state: State, grid: Grid, theme: Theme, marks: Marks) -> None:
        self.grid, self.theme, self.marks = grid, theme, marks
        self.state = reduce(rules.advance, marks.imagined or (), state)  # a search may go on past a draw
        self.ghosts = {move.path[-1] for move in marks.imagined or ()}
        self.palette = palette_of(theme)
        self.canvas = Canvas(grid.width, grid.height)
        move, hops = marks.moving or (Move(()), 0)
        self.visited = move.path[: int(hops) + 1]
        self.jumped = move.captured[: int(hops + 0.5)]

    def paint(self) -> Canvas:
        self.canvas.paste(0, 0, _backdrop(self.grid, self.state.variant, self.theme))
        for square in SQUARES:
            self._dark_square(square)
        for square in self.marks.movable:
            self._flag(self.grid.box(square))
        for square in self.marks.hint:
            self._outline(self.grid.box(square), self.palette.chosen, "()")
        if self.marks.moving:
            self._mover(*self.marks.moving)
        if self.marks.cursor is not None:
            self._outline(self.grid.box(self.marks.cursor), self.palette.cursor, "[]")
        return self.canvas

    def _paper(self, square: int) -> str:
        marks, palette = self.marks, self.palette
        if square in marks.hint or square in marks.targets or (marks.targets and square in self.visited):
            return palette.chosen
        if square in marks.best:
            return palette.chosen
        if square in marks.movable and marks.forced:
            return palette.forced
        if (square in self.visited and marks.imagined is None) or (marks.last and square in marks.last.path):
            return palette.last
        return palette.dark

    def _dark_square(self, square: int) -> None:
        box, name = self.grid.box(square), square_name(self.state.variant, square)
        paper, bright = self._paper(square), self.palette.piece_colours[WHITE].face
        piece = None if square in self.visited[:1] else piece_at(self.state, square)
        note = "×" if square in self.jumped else name if piece and self.marks.names else ""
        tile = _tile(box.width, box.height, paper, piece, note, square in self.ghosts, self.theme)
        self.canvas.paste(box.x, box.y, tile)
        if piece:
            return
        is_named = self.marks.names or (
            self.state.variant == "english" and box.height > 1 and self.marks.imagined is None
        )
        if is_named and square not in self.visited[-1:]:  # where the moving piece stands
            is_quiet = paper == self.palette.dark and not self.marks.names
            ink = self.palette.number if is_quiet else bright
            self.canvas.write(box.x, box.y + box.height - 1, name, ink)
        if sign := self._sign(square):
            self.canvas.centre(box.x, box.middle_row, box.width, sign, bright, "bold")

    def _sign(self, square: int) -> str:
        """What an empty square bears: a move may end there, or the last move passed or captured there."""
        last = self.marks.last
        if square in self.marks.best[-1:]:
            start, end = map(self.grid.box, self.marks.best[-2:])
            arrow = self.theme.glyph("↖↗↙↘", "\\//\\")[(end.x > start.x) + 2 * (end.y > start.y)]
            return arrow + "best" * (end.width > 4)
        if square in self.marks.targets:
            return "◆"
        if square in self.visited or (last and square in last.path):
            return self.theme.glyph("·", "+")
        return "×" if last and square in last.captured else ""

    def _flag(self, box: Box) -> None:
        """A bar under a piece that may move, or a sign beside one that must capture."""
        if self.marks.forced:
            self.canvas.write(box.x - 1, box.middle_row, "!", self.palette.forced, style="bold")
        elif self.theme.plain:
            self.canvas.centre(box.x, box.y + box.height, box.width, "^", self.palette.movable, "bold")
        else:
            inset = box.width > 3
            self._bar_under(box._replace(x=box.x + inset, width=box.width - 2 * inset), self.palette.movable)

    def _bar_under(self, box: Box, ink: str) -> None:
        """No glyph fills only the top quarter of a cell, so the rest is drawn in what lies behind."""
        if (below := box.y + box.height) < self.canvas.height:
            self.canvas.write(box.x, below, "▆" * box.width, self.canvas.rows[below][box.x].paper, ink)

    def _outline(self, box: Box, ink: str, brackets: str) -> None:
        canvas, is_fine = self.canvas, not self.theme.plain and box.height > 1
        sides = "▐▌" if is_fine else brackets
        for y in range(box.y, box.y + box.height):
            canvas.write(box.x - 1, y, sides[0], ink, style="bold")
            canvas.write(box.x + box.width, y, sides[1], ink, style="bold")
        if is_fine:
            canvas.write(box.x, box.y - 1, "▂" * box.width, ink)
            self._bar_under(box, ink)

    def _mover(self, move: Move, hops: float) -> None:
        hop, fraction = divmod(hops, 1)
        ends = move.path[int(hop) : int(hop) + 2]
        start, end = self.grid.box(ends[0]), self.grid.box(ends[-1])
        flown = min(fraction / _IN_THE_AIR, 1)
        x, y = (round(here + (there - here) * flown) for here, there in zip(start[:2], end[:2], strict=True))
        side = self.state.turn
        is_king = self.state.kings >> move.path[0] & 1 or bitboard(self.visited) & CROWNING_ROWS[side]
        box, is_ghost = start._replace(x=x, y=y), self.marks.imagined is not None
        draw_piece(self.canvas, box, Piece(side, bool(is_king)), self.theme, is_ghost=is_ghost)
