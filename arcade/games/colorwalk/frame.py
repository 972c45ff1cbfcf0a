"""Where a board's cells lie on a canvas: how large they are, which are in view, and where a rival's are."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from arcade.drawing import Theme
from engines.colorwalk import State

_LARGEST_CELL = 10
_LARGEST_BARE_CELL = 4  # without colour a cell is only its digit, and digits far apart form no picture


class Scale(NamedTuple):
    """A cell's size, in columns and half rows."""

    across: int
    down: int

    def extent(self, columns: int, rows: int) -> tuple[int, int]:
        """The width and height, in characters, of so many cells."""
        return columns * self.across, -(-rows * self.down // 2)

    def fits(self, state: State, width: int, height: int) -> bool:
        wide, high = self.extent(state.columns, state.rows)
        return wide <= width and high <= height


HALF_BLOCK, ONE_CHARACTER, TWO_CHARACTERS = Scale(1, 1), Scale(1, 2), Scale(2, 2)


def scales(theme: Theme, *, digits: bool = False) -> list[Scale]:
    """The sizes that can be drawn, largest first. Half rows need blocks, and a digit needs a whole row."""
    largest = _LARGEST_CELL if theme.colours else _LARGEST_BARE_CELL
    squares = [Scale(side, side) for side in range(largest, 1, -2 if theme.plain else -1)]
    return [*squares, ONE_CHARACTER if digits or theme.plain else HALF_BLOCK]


@dataclass(frozen=True)
class Span:
    """Along one axis: `shown` cells of `total` are in view, from `first` on."""

    total: int
    shown: int
    first: int = 0

    @property
    def scrolls(self) -> bool:
        return self.shown < self.total

    @property
    def cells(self) -> range:
        return range(self.first, self.first + self.shown)

    def starting(self, first: int) -> "Span":
        return replace(self, first=max(min(first, self.total - self.shown), 0))

    def around(self, cell: int) -> "Span":
        return self.starting(cell - self.shown // 2)


@dataclass(frozen=True)
class Frame:
    """An axis that scrolls has a bar, one character thick, below the cells or to their right."""

    scale: Scale
    columns: Span
    rows: Span

    @classmethod
    def whole(cls, state: State, scale: Scale) -> "Frame":
        return cls(scale, Span(state.columns, state.columns), Span(state.rows, state.rows))

    @classmethod
    def fitting(cls, state: State, width: int, height: int, choices: list[Scale]) -> "Frame":
        """The whole board at the largest scale that fits, or else as much of it as there is room for."""
        for scale in choices:
            if scale.fits(state, width, height):
                return cls.whole(state, scale)
        scale = HALF_BLOCK if HALF_BLOCK in choices else TWO_CHARACTERS
        columns = max(min((width - 1) // scale.across, state.columns), 1)
        height -= columns < state.columns
        rows = max(min(2 * height // scale.down, state.rows), 1)
        return cls(scale, Span(state.columns, columns), Span(state.rows, rows))

    @property
    def extent(self) -> tuple[int, int]:
        """The width and height of the cells in view, without the bars."""
        return self.scale.extent(self.columns.shown, self.rows.shown)

    @property
    def corner(self) -> tuple[int, int]:
        return self.columns.first, self.rows.first

    def starting(self, column: int, row: int) -> "Frame":
        return Frame(self.scale, self.columns.starting(column), self.rows.starting(row))

    def around(self, cell: int) -> "Frame":
        row, column = divmod(cell, self.columns.total)
        return Frame(self.scale, self.columns.around(column), self.rows.around(row))

    def shows(self, cell: int) -> bool:
        row, column = divmod(cell, self.columns.total)
        return row in self.rows.cells and column in self.columns.cells

    def cells_at(self, x: int, y: int) -> list[int]:
        """The cells in the upper and the lower half of a character."""
        column = self.columns.first + x // self.scale.across
        rows = (self.rows.first + half_row // self.scale.down for half_row in (2 * y, 2 * y + 1))
        if column not in self.columns.cells:
            return []
        return [row * self.columns.total + column for row in rows if row in self.rows.cells]

    def scrolled_by_click(self, x: int, y: int) -> "Frame":
        """A click on a bar brings that part of the board into view."""
        width, height = self.extent
        if y == height and 0 <= x < width:
            return replace(self, columns=self.columns.around(x * self.columns.total // width))
        if x == width and 0 <= y < height:
            return replace(self, rows=self.rows.around(y * self.rows.total // height))
        return self


CAPTION_ROWS = 1
_GAP_COLUMNS, _GAP_ROWS = 2, 1


@dataclass(frozen=True)
class RaceLayout:
    """The person's board is at the top left. Each board has a caption above it."""

    own: Scale
    rival: Scale
    rival_corner: tuple[int, int]
    size: tuple[int, int]


def race_layout(state: State, width: int, height: int, scales: list[Scale]) -> RaceLayout | None:
    """The rival's board is as large as can be, but never at the cost of shrinking the person's too far."""
    fitting = [scale for scale in scales if scale.fits(state, width, height)]
    smallest = min(fitting[0], TWO_CHARACTERS) if fitting else TWO_CHARACTERS
    layouts = (
        layout
        for rival in fitting
        for own in fitting
        if own >= max(rival, smallest)
        for layout in _arrangements(state, own, rival)
    )
    return next((layout for layout in layouts if layout.size[0] <= width and layout.size[1] <= height), None)


def _arrangements(state: State, own: Scale, rival: Scale) -> tuple[RaceLayout, RaceLayout]:
    """Side by side, and one above the other."""
    own_width, own_height = own.extent(state.columns, state.rows)
    rival_width, rival_height = rival.extent(state.columns, state.rows)
    beside, below = own_width + _GAP_COLUMNS, CAPTION_ROWS + own_height + _GAP_ROWS
    return (
        RaceLayout(own, rival, (beside, 0), (beside + rival_width, CAPTION_ROWS + own_height)),
        RaceLayout(own, rival, (0, below), (own_width, below + CAPTION_ROWS + rival_height)),
    )
