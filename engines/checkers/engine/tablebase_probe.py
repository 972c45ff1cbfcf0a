"""Probing the tablebases: where a position stands in them, and what they say of it.

There is a tablebase for each number of pieces. It has a slice for each balance of material, in which the
four groups of pieces are ranked separately, so some indexes stand for no position.

A position's code is 0 for a draw, else 1 more than the plies until the loser cannot move, which are odd
when the mover wins. Its entry is the code in one byte, and above it the plies that each draw counter must
have left for that win to come before any draw by counting moves.

To save room, some entries are not stored but follow from those of their successors: see `is_stored`.
"""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.checkers import rules
from engines.checkers.engine.board import BITS, POSITION, Position, piece_count, play, rotated
from engines.checkers.engine.bridge import position_of
from engines.checkers.engine.draw_counters import BALANCE, ENDLESS, QUIET, STANDOFF, needed_before, plies_in
from engines.checkers.engine.movegen import MOVE_LIST, capturers, generate
from engines.checkers.engine.scores import WIN
from engines.checkers.engine.tablebase_files import (
    FEWEST_PIECES,
    MOST_PIECES,
    Tablebase,
    group_sizes,
    slices,
)
from engines.checkers.engine.tablebase_packing import unpack
from engines.checkers.state import Move, State
from engines.core.intrinsics import count_bits, lowest_bit
from engines.core.jit import helper, inlined, kernel, record

DRAWN, LOST_NOW = 0, 1
TABLEBASES = record(
    russian=np.bool_,
    pieces=np.int64,  # the most for which there is a tablebase
    address=(np.int64, MOST_PIECES + 1),  # of each, by its number of pieces
    # Scratch, so each thread needs its own record. By pieces, and by whether the mover has more.
    lists=(MOVE_LIST, (MOST_PIECES + 1, 2)),
)
Tablebases = Any  # one record of TABLEBASES


def _slice_layout() -> Any:
    """By the counts of the four groups: where the slice starts, and the sizes of its last three groups."""
    layout = np.zeros((MOST_PIECES,) * 4 + (4,), dtype=np.int64)
    for pieces in range(FEWEST_PIECES, MOST_PIECES + 1):
        for counts, start in slices(pieces):
            layout[counts] = start, *group_sizes(counts)[1:]
    return layout


_SLICES = _slice_layout()
# What the nth piece of a group, on a bit, adds to the group's rank in the combinatorial number system.
_RANKS = np.array([[comb(bit - bit // 9, nth) for bit in range(BITS)] for nth in range(1, MOST_PIECES)])


@inlined
def _rank(group: int) -> int:
    rank = nth = 0
    while group:
        rank += _RANKS[nth, lowest_bit(group)]
        group &= group - 1
        nth += 1
    return rank


@helper
def index_of(position: Position) -> int:
    mover, opponent, kings = position
    men, own_kings = mover & ~kings, mover & kings
    # The opponent's men are seen from their own side, so that all men are on the first 28 squares.
    other_men, other_kings = rotated(opponent & ~kings), opponent & kings
    layout = _SLICES[count_bits(men), count_bits(own_kings), count_bits(other_men), count_bits(other_kings)]
    index = (_rank(men) * layout[1] + _rank(own_kings)) * layout[2] + _rank(other_men)
    return int(layout[0] + index * layout[3] + _rank(other_kings))


@inlined
def _has_more_pieces(position: Position) -> bool:
    return count_bits(position[0]) > count_bits(position[1])


@inlined
def is_stored(position: Position, russian: bool) -> bool:
    """False with a capture, and in English for the side with more pieces, whose moves are quick to try."""
    return (russian or not _has_more_pieces(position)) and not capturers(position, russian)


@inlined
def is_loss(code: int) -> bool:
    return code & 1 == 1


@inlined
def entry_of(code: int, needed: int, russian: bool) -> int:
    """English has only the quiet counter."""
    return code | (needed if russian else plies_in(needed, QUIET)) << 8


@inlined
def _code_and_needed(entry: int) -> tuple[int, int]:
    return entry & 0xFF, entry >> 8


@inlined
def enough_for_both(needed: int, other: int) -> int:
    most = 0
    for counter in (QUIET, BALANCE, STANDOFF):
        most |= max(plies_in(needed, counter), plies_in(other, counter)) << counter
    return most


@inlined
def less_demanding(needed: int, other: int) -> int:
    margin = 0
    for counter in (QUIET, BALANCE, STANDOFF):
        margin += plies_in(needed, counter) - plies_in(other, counter)
    return other if margin > 0 else needed


@kernel(int64(from_dtype(TABLEBASES), POSITION))
def _entry(tablebases: Tablebases, position: Position) -> int:
    """A position's entry, read or else derived from its successors'.

    The recursion ends, since each such move takes a piece or passes the turn to the side with fewer.
    """
    russian, pieces = tablebases.russian, piece_count(position)
    if not position[0]:
        return LOST_NOW
    if is_stored(position, russian):
        return unpack(tablebases.address[pieces], index_of(position))
    found = tablebases.lists[pieces, int(_has_more_pieces(position))]
    win, win_needs, loss, loss_needs, can_draw = 0, ENDLESS, LOST_NOW, 0, False
    for index in range(generate(found, position, capturers(position, russian), russian)):
        move = found.moves[index]
        after = play(position, move)
        code, needed = _code_and_needed(_entry(tablebases, after))
        if code == DRAWN:
            can_draw = True
        elif not is_loss(code):
            needed = needed_before(needed, position, move, after, russian)
            loss, loss_needs = max(loss, code + 1), enough_for_both(loss_needs, needed)
        elif not win or code + 1 <= win:
            needed = needed_before(needed, position, move, after, russian)
            win, win_needs = code + 1, less_demanding(win_needs, needed) if code + 1 == win else needed
    if win:
        return entry_of(win, win_needs, russian)
    return DRAWN if can_draw else entry_of(loss, loss_needs, russian)


@inlined
def look_up(tablebases: Tablebases, position: Position) -> tuple[int, int]:
    """The position's code, and the draw counters that its win or loss needs."""
    return _code_and_needed(_entry(tablebases, position))


@inlined
def score_of(code: int, ply: int) -> int:
    if code == DRAWN:
        return 0
    return ply + code - 1 - WIN if is_loss(code) else WIN - (ply + code - 1)


def attach(tablebases: Tablebases, variant: str, loaded: Sequence[Tablebase]) -> None:
    """Point a record at tablebases of two pieces and up, which stay loaded for the life of the process."""
    tablebases["russian"], tablebases["pieces"] = variant == "russian", len(loaded) + 1 if loaded else 0
    for pieces, tablebase in enumerate(loaded, FEWEST_PIECES):
        tablebases["address"][pieces] = np.frombuffer(tablebase, dtype=np.uint8).ctypes.data


@kernel(int64(from_dtype(TABLEBASES), POSITION))
def _score(tablebases: Tablebases, position: Position) -> int:
    return score_of(look_up(tablebases, position)[0], 0)


def probe_root(state: State, loaded: Sequence[Tablebase]) -> tuple[int, Move | None]:
    """The state's score, and the move that wins soonest, draws, or loses latest. Draw rules are ignored."""
    tablebases = np.zeros(1, TABLEBASES)[0]
    attach(tablebases, state.variant, loaded)
    moves = rules.moves(state)
    best = min(
        moves, key=lambda move: _score(tablebases, position_of(rules.advance(state, move))), default=None
    )
    return _score(tablebases, position_of(state)), best
