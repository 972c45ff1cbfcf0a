"""Works out a game's first position, and how its text sees the board."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from engines.checkers import notation
from engines.checkers.pdn.moves import reach
from engines.checkers.pdn.scanner import Draft
from engines.checkers.pdn.variant import is_algebraic, start_colour
from engines.checkers.state import (
    BLACK,
    FIRST_TO_MOVE,
    SIDES,
    SQUARES,
    WHITE,
    State,
    Variant,
    bitboard,
    opening_position,
    squares_of,
)
from engines.core import ImpossiblePositionError

_EMPTY_BOARD = re.compile(r"[wb]:w?:b?\.?", re.IGNORECASE)
_TELLING_MOVES = 8


class Start(NamedTuple):
    state: State
    turned: bool = False  # the text sees the board from the other end
    swapped: bool = False  # it calls each side by the other's colour


def start_of(draft: Draft, variant: Variant) -> Start:
    """Of the starts that the tags allow, the first from which most moves can be played. Raises GameError."""
    views = [(False, False)]
    if variant == "english" and is_algebraic(draft):
        views += [(True, True), (True, False)]
        if "Variant" in draft.tags and "GameType" not in draft.tags:  # PlayStrategy's: White starts, from a1
            views.insert(0, (True, True))
    colour = start_colour(draft)
    has_own_colour = colour not in (None, FIRST_TO_MOVE[variant])
    if fen := draft.tag("FEN"):
        starts = _set_up(fen, variant, views + [(False, True)] * has_own_colour)
    else:
        opening = opening_position(variant, auto_draw=False)
        starts = [Start(opening, turned, has_own_colour) for turned, _ in views]
        if has_own_colour:
            starts.append(Start(replace(opening, turn=1 - opening.turn)))
    if len(starts) == 1:
        return starts[0]
    moves = draft.moves[:_TELLING_MOVES]
    return max(starts, key=lambda start: reach(start.state, moves, start.turned))


def _set_up(fen: str, variant: Variant, views: list[tuple[bool, bool]]) -> list[Start]:
    first = FIRST_TO_MOVE[variant]
    fens = [SIDES[side][0] + fen[1:] for side in (first, 1 - first)] if fen.startswith("?") else [fen]
    if _EMPTY_BOARD.fullmatch(fens[0]):  # how problem books hold the place of a missing diagram
        return [Start(State(variant, 0, 0, 0, WHITE if fens[0][0] in "Ww" else BLACK, auto_draw=False))]
    written = [notation.read_fen(text, variant, auto_draw=False) for text in fens]
    starts = [Start(_seen(state, *view), *view) for view in views for state in written]
    possible = []
    for start in starts:
        with suppress(ImpossiblePositionError):
            notation.check_position(start.state)
            possible.append(start)
    if not possible:
        notation.check_position(starts[0].state)
    return possible


def _seen(state: State, turned: bool, swapped: bool) -> State:
    white, black, kings = (
        bitboard(SQUARES[-1 - square] for square in squares_of(board)) if turned else board
        for board in state.placement
    )
    if swapped:
        white, black = black, white
    return replace(state, white=white, black=black, kings=kings, turn=state.turn ^ swapped)
