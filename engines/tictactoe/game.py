"""Tic-tac-toe under the Game contract.

A position is written as its rows from the top, `X.O/.X./...`, and a move as a cell, `b2`. a1 is bottom left.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engines.core import (
    Game,
    IllegalMoveError,
    ImpossiblePositionError,
    Limits,
    Outcome,
    Progress,
    UnreadableError,
)
from engines.core.errors import quoted
from engines.core.options import SEED, Option, Options
from engines.core.search import LINES, MCTS, PLAYOUTS, Algorithm, Result
from engines.tictactoe import rules
from engines.tictactoe.rules import EMPTY, MARKS, State

SIZE = Option("size", int, 3, "Cells along each side", minimum=3, maximum=4)
IN_A_ROW = Option("in_a_row", int, None, "Marks in a row that win; else a whole side", minimum=3, maximum=4)
GAMES = Option("games", int, 100_000, "How many games q-learning has played against itself", maximum=10**6)

_SEARCH = "engines.tictactoe.search"
ALGORITHMS = {
    "transposition": Algorithm("Alpha-beta that remembers positions and their mirror images", _SEARCH),
    "alphabeta": Algorithm("Minimax that skips the moves that cannot matter", _SEARCH),
    "minimax": Algorithm("Tries every move and every reply", _SEARCH),
    "mcts": MCTS,
    "q-learning": Algorithm("Learns each move's worth by playing itself; 3x3 only", tuned_by=GAMES.name),
}


class TicTacToe(Game[State, int]):
    """A move is a cell's number, counted row by row from 0 at the top left."""

    name = "tictactoe"
    title = "Tic-tac-toe"
    sides = MARKS
    _algorithms = ALGORITHMS
    _hard_position = "..../..../..../...."
    _rule_options = (IN_A_ROW,)
    _deal_options = (SIZE,)
    _search_options = (SEED, replace(LINES, maximum=16), PLAYOUTS, GAMES)
    _default_seconds = None

    def _stand_in(
        self, state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
    ) -> Result[int]:
        free = state.cells.count(EMPTY)
        limits = replace(limits, depth=min(limits.depth or free, free))
        return self._search_in_python(state, algorithm, limits, progress, options)

    def _search_in_python(
        self, state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
    ) -> Result[int]:
        from engines.tictactoe import learning  # the menu does without it

        if algorithm == "q-learning" and not rules.outcome(state):
            return learning.choose(state, progress, options)
        return super()._search_in_python(state, algorithm, limits, progress, options)

    def _parse(self, text: str, options: Options) -> State:
        rows = "".join(text.upper().split()).split("/")
        size = len(rows)
        if not SIZE.minimum <= size <= SIZE.maximum or any(len(row) != size for row in rows):
            raise UnreadableError(f"{quoted(text)} is not 3 rows of 3 or 4 rows of 4, such as X.O/.X./...")
        cells = "".join(rows)
        for mark in cells:
            if mark not in (*MARKS, EMPTY):
                raise UnreadableError(f"a cell is X, O or a dot, not {quoted(mark)}")
        state = State(cells, size, options["in_a_row"] or size)
        _check_reachable(state)
        return state

    def _deal(self, seed: int, options: Options) -> State:
        return self._parse("/".join([EMPTY * options["size"]] * options["size"]), options)

    def format(self, state: State) -> str:
        return "/".join(state.cells[at : at + state.size] for at in range(0, len(state.cells), state.size))

    def options(self, state: State) -> dict[str, Any]:
        return {"in_a_row": state.in_a_row}

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> Sequence[int]:
        return rules.moves(state)

    def play(self, state: State, move: int) -> State:
        return rules.play(state, move)

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state)

    def parse_move(self, state: State, text: str) -> int:
        names = [self.format_move(state, cell) for cell in range(len(state.cells))]
        name = text.strip().lower()
        if name not in names:
            raise UnreadableError(f"{quoted(text)} is not a cell from a1 to {names[state.size - 1]}")
        if names.index(name) not in rules.moves(state):
            raise IllegalMoveError("the game is over" if rules.outcome(state) else f"{name} is taken")
        return names.index(name)

    def format_move(self, state: State, move: int) -> str:
        row, column = divmod(move, state.size)
        return f"{'abcd'[column]}{state.size - row}"


def _check_reachable(state: State) -> None:
    if state.in_a_row > state.size:
        raise ImpossiblePositionError(f"{state.in_a_row} in a row does not fit a board of {state.size}")
    if state.turn not in (0, 1):
        counts = " and ".join(f"{state.cells.count(mark)} {mark}" for mark in MARKS)
        raise ImpossiblePositionError(f"X starts and turns alternate, so there cannot be {counts}")
    mover, last_mover = MARKS[state.turn], MARKS[1 - state.turn]
    if rules.completed_lines(state, mover):
        raise ImpossiblePositionError(f"{last_mover} has moved after {mover} had already won")
    won = [set(line) for line in rules.completed_lines(state, last_mover)]
    if won and not set.intersection(*won):
        raise ImpossiblePositionError(f"{last_mover} has two lines that no single move completes")
