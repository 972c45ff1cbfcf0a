"""Checkers' leaves, scored on material as its plain searches score them."""

from engines.checkers import State
from engines.checkers.engine.scores import MAN, WIN
from engines.tracing.game_trees import Evaluation


def _material(state: State) -> int:
    def worth(side: int) -> int:
        return state.pieces(side).bit_count() + 2 * (state.pieces(side) & state.kings).bit_count()

    return MAN * (worth(state.turn) - worth(1 - state.turn))


MATERIAL = Evaluation(WIN, MAN, _material, "so it counts 1 for a man and 3 for a king")
