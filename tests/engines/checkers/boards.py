"""Positions drawn as boards, and short ways to play on them."""

from engines.checkers import Checkers
from engines.checkers.notation import format_route
from engines.checkers.state import square_at

GAME = Checkers()


def drawn(variant, turn, picture):
    """Rows from rank 8 down: w and b are men, W and B kings."""
    pieces = {"w": [], "b": []}
    rows = picture.strip().splitlines()
    assert len(rows) == 8
    for row, line in enumerate(rows):
        for file, mark in enumerate(line.split()):
            if mark != ".":
                pieces[mark.lower()].append("K" * mark.isupper() + str(square_at(file, 7 - row) + 1))
    return GAME.parse(f"{turn}:W{','.join(pieces['w'])}:B{','.join(pieces['b'])}", variant=variant)


def legal(state):
    return {format_route(state.variant, move) for move in GAME.moves(state)}


def moves_of(state, line):
    moves = []
    for text in line.split():
        moves.append(GAME.parse_move(state, text))
        state = GAME.play(state, moves[-1])
    return tuple(moves)


def after(state, line):
    for move in moves_of(state, line):
        state = GAME.play(state, move)
    return state
