"""What the toy games share."""

from arcade.drawing import Canvas
from arcade.games.spec import Picture
from engines.core import IllegalMoveError
from engines.core.errors import quoted
from engines.core.progress import STATES_SLOT, shared_block

PICTURE = Picture(art="\n".join(["x" * 14] * 14), colours={"x": "#808080"}, ascii="\n".join(["toy"] * 7))


def drawn(*lines):
    canvas = Canvas(max(map(len, lines)), len(lines))
    for y, line in enumerate(lines):
        canvas.write(0, y, line)
    return canvas


def count_state(progress):
    shared_block(progress)[STATES_SLOT] += 1


def legal(game, state, move):
    if move not in game.moves(state):
        raise IllegalMoveError(f"{quoted(move)} is not a legal move")
    return move
