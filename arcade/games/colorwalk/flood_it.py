"""Flood-It's way to play: the start has a colour, the flood takes each pick's, and moves run out."""

import secrets
from dataclasses import replace

from engines.colorwalk import State, rules

_USUAL_LIMIT, _USUAL_SIZE = 25, (14 + 14) * 6  # moves, and the sides times the colours


def with_coloured_start(start: State) -> State:
    """A dealt board's blank cell gets a colour, and its whole region is the flood."""
    cells = start.cells.replace(rules.CLEARED, secrets.choice(rules.DIGITS[: start.colours]))
    flooded = rules.with_region_cleared(replace(start, cells=cells), rules.origin(start))
    return flooded if rules.cells_left(flooded) else start


def move_limit(state: State) -> int:
    """25 on the usual board, and in proportion on another."""
    return max(_USUAL_LIMIT * (state.columns + state.rows) * state.colours // _USUAL_SIZE, 1)


def flood_colour(state: State) -> int | None:
    """The last pick. At the start it is a colour that the flood does not touch, as the start's own is."""
    untouched = (colour for colour in rules.moves(state) if not rules.gain(state, colour))
    return state.last_colour or next(untouched, None)
