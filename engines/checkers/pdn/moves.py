"""Finds the legal move that a text means, looking ahead where it could mean several."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engines.checkers import notation, rules
from engines.checkers.pdn.tokens import Token, splits
from engines.checkers.state import SQUARES, Move, State, file_and_rank
from engines.core import AmbiguousMoveError, IllegalMoveError, UnreadableError

_FILE_AND_SQUARE = re.compile(r"([a-h])[-x:]?([a-h][1-8])", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _spellings(text: str, turned: bool) -> tuple[tuple[int, ...], ...]:
    """The squares that a text may mean. Russian books may give only the file of the start: `cd4`."""
    if turned:
        return tuple(tuple(SQUARES[-1 - square] for square in squares) for squares in _spellings(text, False))
    if short := _FILE_AND_SQUARE.fullmatch(text):
        file, end = ord(short[1].lower()) - ord("a"), notation.parse_square(short[2])
        return tuple((start, end) for start in SQUARES if file_and_rank(start)[0] == file)
    if text.isdigit() and (pairs := splits(text)):
        return tuple(pairs)
    return (notation.parse_squares(text),)


def _readings(state: State, text: str, turned: bool) -> list[Move]:
    found = []
    for squares in _spellings(text, turned):
        found += notation.readings(state, squares)
    return found


def choose(state: State, moves: Sequence[Token], index: int, turned: bool) -> Move:
    """The move that `moves[index]` means. Of several, the one that lets the line go on furthest.

    `turned` says that the text sees the board from the other end.
    """
    found = _readings(state, moves[index].text, turned)
    if len(found) == 1:
        return found[0]
    squares, *others = _spellings(moves[index].text, turned)
    if not found:
        rules.require_unfinished(state)
        raise IllegalMoveError("no such move is legal" if others else notation.why_illegal(state, squares))
    reaches = [reach(rules.advance(state, move), moves[index + 1 :], turned) for move in found]
    best = [move for move, length in zip(found, reaches, strict=True) if length == max(reaches)]
    if len(best) > 1 and (others or best[0].path != squares):
        raise AmbiguousMoveError(notation.why_ambiguous(state, best))
    return best[0]


def reach(state: State, moves: Sequence[Token], turned: bool) -> int:
    """How many of these moves can be played in turn, under any reading of them."""
    states = {state}
    for played, token in enumerate(moves):
        try:
            states = {rules.advance(at, move) for at in states for move in _readings(at, token.text, turned)}
        except UnreadableError:
            return played
        if not states:
            return played
    return len(moves)
