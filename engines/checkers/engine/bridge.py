"""Translates between the states and moves of the rules and those of the kernels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from engines.checkers import rules
from engines.checkers.engine.board import BITS, BOARD, ORIGIN_SHIFT, TARGET_SHIFT, Position
from engines.checkers.engine.draw_counters import (
    BALANCE,
    ENDLESS,
    HUNT_PLIES,
    IDLE,
    QUIET,
    STANDOFF,
    fresh_draw_counters,
)
from engines.checkers.engine.scores import verdict_of
from engines.checkers.state import WHITE, Move, Placement, State
from engines.core import Line, Progress, Result


def _kernel_board(squares: int, turn: int) -> int:
    if turn == WHITE:
        squares = int(f"{squares:032b}"[::-1], 2)
    return sum((squares >> 8 * pair & 0xFF) << 9 * pair for pair in range(4))


def _square(bit: int, turn: int) -> int:
    return 31 - (bit - bit // 9) if turn == WHITE else bit - bit // 9


def _position(placement: Placement, turn: int) -> Position:
    mover, opponent, kings = placement[turn], placement[1 - turn], placement[2]
    return _kernel_board(mover, turn), _kernel_board(opponent, turn), _kernel_board(kings, turn)


def position_of(state: State) -> Position:
    return _position(state.placement, state.turn)


def draw_counters_of(state: State) -> int:
    if not state.auto_draw:
        return ENDLESS
    full = fresh_draw_counters(position_of(state), state.variant == "russian")
    balance_plies = state.hunt_plies if full >> BALANCE & 0xFF == HUNT_PLIES else state.material_plies
    counts = {QUIET: state.quiet_plies, BALANCE: balance_plies, STANDOFF: state.standoff_plies}
    return full - sum(plies << counter for counter, plies in counts.items() if full >> counter & 0xFF != IDLE)


def earlier_positions(state: State) -> list[Position]:
    """The state's history, oldest first."""
    return [
        _position(placement, (state.turn + index - len(state.history)) % 2)
        for index, placement in enumerate(state.history)
    ]


def seen_twice(state: State) -> list[tuple[Position, int]]:
    """The positions whose next appearance draws, each with 0 if this side is to move in it, else 1."""
    history = earlier_positions(state)
    seen = Counter((position, (len(history) - index) % 2) for index, position in enumerate(history))
    return [entry for entry, times in seen.items() if times >= 2]


@lru_cache(maxsize=4096)  # each depth of a search reports much the same line
def _follow(state: State, move: int) -> tuple[Move, State]:
    """A kernel's move as the rules have it, and the state after it."""
    start, end = (_square(move >> shift & 63, state.turn) for shift in (ORIGIN_SHIFT, TARGET_SHIFT))
    found = Move((start, end))
    if move & BOARD:
        captured = sum(1 << _square(bit, state.turn) for bit in range(BITS) if move >> bit & 1)
        found = next(route for route in rules.captures(state) if route.effect == (start, end, captured))
    return found, rules.advance(state, found)


def moves_of(state: State, line: Iterable[int]) -> tuple[Move, ...]:
    """A kernel's line of play from `state`."""
    state = State(state.variant, *state.placement, state.turn, auto_draw=False)
    moves = []
    for packed in line:
        move, state = _follow(state, int(packed))
        moves.append(move)
    return tuple(moves)


def line_of(state: State, line: Iterable[int], score: int, *, proven: bool) -> Line[Move]:
    verdict, plies = verdict_of(score, proven=proven)
    return Line(moves=moves_of(state, line), score=score, verdict=verdict, plies=plies)


def cut_short(result: Result[Move], progress: Progress) -> Result[Move]:
    """The last whole depth's result, for a search that a limit has stopped."""
    return replace(result, status="solved" if result.verdict else "stopped", stopped_by=progress.stopped_by)
