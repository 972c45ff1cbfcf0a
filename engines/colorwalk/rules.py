"""The rules. Cells are numbered row by row from the top left, and a move is a colour's number, from 1.

A set of cells is an integer with a bit for each, so that a flood advances a whole wave in a few shifts.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from engines.core import IllegalMoveError, Outcome
from engines.core.errors import quoted

CLEARED = "."
DIGITS = "1234567890"  # the tenth colour is 0, as on a keyboard
STARTS = CORNER, CENTRE = "corner", "centre"
SHORTEST_SIDE, LONGEST_SIDE = 2, 100
FEWEST_COLOURS, MOST_COLOURS = 2, len(DIGITS)


@dataclass(frozen=True)
class State:
    """`cells` has a colour's digit for each cell, or a dot once it is cleared.

    `moves_made` and `last_colour` (0 at the start) let a strategy carry on from the middle of a game.
    `limit` is the most moves that the board's author allows. The rules do not end a game there.
    """

    cells: str
    columns: int
    rows: int
    colours: int
    moves_made: int = 0
    last_colour: int = 0
    limit: int | None = None

    @property
    def cells_cleared(self) -> int:
        return self.cells.count(CLEARED)

    @property
    def cells_left(self) -> int:
        return cells_left(self)

    @property
    def colours_left(self) -> tuple[int, ...]:
        """The colours that are still on the board, lowest first."""
        return tuple(colour_of(digit) for digit in DIGITS if digit in self.cells)

    def gain(self, colour: int) -> int:
        """How many cells picking a colour would clear."""
        return gain(self, colour)

    @property
    def _key(self) -> str:
        """All that bears on the rest of the game, for a search's set of visited states."""
        return self.cells


def digit_of(colour: int) -> str:
    return DIGITS[colour - 1 : colour]


def colour_of(digit: str) -> int:
    """0 for any other character."""
    return DIGITS.find(digit) + 1


def _cells_marked(state: State, mark: str) -> int:
    bits = {ord(other): "01"[other == mark] for other in CLEARED + DIGITS}
    return int(state.cells.translate(bits)[::-1], 2)


def _members(cells: int) -> Iterator[int]:
    while cells:
        cell = cells.bit_length() - 1
        cells ^= 1 << cell
        yield cell


@cache
def _left_edge(columns: int, rows: int) -> int:
    return sum(1 << row * columns for row in range(rows))


def _spread(state: State, wave: int, through: int) -> Iterator[int]:
    """The cells of `through` that are one step from `wave`, then those that are two steps away, and so on."""
    columns, inland = state.columns, ~_left_edge(state.columns, state.rows)
    while wave := through & (wave << 1 & inland | (wave & inland) >> 1 | wave << columns | wave >> columns):
        through ^= wave
        yield wave


def _flood(state: State, colour: int) -> Iterator[int]:
    return _spread(state, _cells_marked(state, CLEARED), _cells_marked(state, digit_of(colour)))


def _cleared(state: State, cells: int) -> str:
    marks = list(state.cells)
    for cell in _members(cells):
        marks[cell] = CLEARED
    return "".join(marks)


def _region(state: State, cell: int) -> int:
    return 1 << cell | sum(_spread(state, 1 << cell, _cells_marked(state, state.cells[cell]) ^ 1 << cell))


def start_cell(columns: int, rows: int, start: str | None) -> int:
    """Along a side of even length, the centre is the later of the two middle cells."""
    return rows // 2 * columns + columns // 2 if start == CENTRE else 0


def start_of(state: State) -> str | None:
    """The corner or the centre, if either is cleared."""
    return next(
        (start for start in STARTS if state.cells[start_cell(state.columns, state.rows, start)] == CLEARED),
        None,
    )


def origin(state: State) -> int:
    """A cleared cell that stands for the start: the corner or the centre if it can."""
    start = start_of(state)
    return start_cell(state.columns, state.rows, start) if start else state.cells.index(CLEARED)


def with_region_cleared(state: State, cell: int) -> State:
    """Flood-It's start: the cell has a colour, and its whole region is cleared."""
    return replace(state, cells=_cleared(state, _region(state, cell)))


def stray_blank(state: State) -> int | None:
    """A cleared cell that is cut off from the first, which no play can bring about."""
    strays = _cells_marked(state, CLEARED) ^ _region(state, state.cells.index(CLEARED))
    return min(_members(strays), default=None)


def waves(state: State, colour: int) -> list[list[int]]:
    """The cells that a pick would clear, grouped by their distance from the cleared area."""
    return [sorted(_members(wave)) for wave in _flood(state, colour)]


def gain(state: State, colour: int) -> int:
    """How many cells a pick would clear."""
    return sum(wave.bit_count() for wave in _flood(state, colour))


def greedy_line(state: State) -> tuple[int, ...]:
    """A solution that needs no kernel, so that there is a par before the engine has loaded."""
    cleared = _cells_marked(state, CLEARED)
    left = {colour: _cells_marked(state, digit_of(colour)) for colour in moves(state)}
    line = []
    while any(left.values()):
        floods = [(colour, sum(_spread(state, cleared, cells))) for colour, cells in left.items()]
        colour, gained = max(floods, key=lambda flood: flood[1].bit_count())
        line.append(colour)
        cleared |= gained
        left[colour] ^= gained
    return tuple(line)


def cells_left(state: State) -> int:
    return len(state.cells) - state.cells.count(CLEARED)


def outcome(state: State) -> Outcome | None:
    return None if cells_left(state) else Outcome(0, "the board is clear")


def moves(state: State) -> list[int]:
    """Every colour, even one that would clear nothing."""
    return list(range(1, state.colours + 1)) if cells_left(state) else []


def check_move(state: State, colour: int) -> None:
    if not cells_left(state):
        raise IllegalMoveError("the game is over")
    if type(colour) is not int or colour not in moves(state):
        raise IllegalMoveError(f"the colours are 1 to {state.colours}, not {quoted(colour)}")


def play(state: State, colour: int) -> State:
    check_move(state, colour)
    cells = _cleared(state, sum(_flood(state, colour)))
    return replace(state, cells=cells, moves_made=state.moves_made + 1, last_colour=colour)
