"""The rules. Cells are numbered row by row from the top left, and a move is a cell's number."""

from dataclasses import dataclass, replace
from functools import cache

from engines.core import IllegalMoveError, Outcome

MARKS = ("X", "O")
EMPTY = "."


@dataclass(frozen=True)
class State:
    """`cells` has an X, an O or a dot for each cell."""

    cells: str
    size: int
    in_a_row: int

    @property
    def turn(self) -> int:
        return self.cells.count("X") - self.cells.count("O")

    @property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """Every run of cells that wins."""
        return lines(self.size, self.in_a_row)


@cache
def lines(size: int, length: int) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple((y + step * down) * size + x + step * across for step in range(length))
        for y in range(size)
        for x in range(size)
        for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if 0 <= x + (length - 1) * across < size and y + (length - 1) * down < size
    )


def completed_lines(state: State, mark: str) -> list[tuple[int, ...]]:
    marked = {cell for cell, other in enumerate(state.cells) if other == mark}
    return [run for run in state.lines if marked.issuperset(run)]


def outcome(state: State) -> Outcome | None:
    last_mover = 1 - state.turn
    if completed_lines(state, MARKS[last_mover]):
        return Outcome(last_mover, f"{state.in_a_row} in a row")
    return None if EMPTY in state.cells else Outcome(None, "the board is full")


def moves(state: State) -> list[int]:
    return [] if outcome(state) else [cell for cell, mark in enumerate(state.cells) if mark == EMPTY]


def play(state: State, cell: int) -> State:
    if cell not in moves(state):
        raise IllegalMoveError("the game is over" if outcome(state) else "that cell is not free")
    return replace(state, cells=state.cells[:cell] + MARKS[state.turn] + state.cells[cell + 1 :])
