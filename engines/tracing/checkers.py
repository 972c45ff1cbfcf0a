"""Checkers' leaves, scored on material as its plain searches score them."""

from engines.checkers import State
from engines.checkers.engine.scores import MAN, WIN
from engines.checkers.game import KING_VALUE, MAN_VALUE
from engines.tracing.figures import figure
from engines.tracing.game_trees import Evaluation


def material(man: int = MAN_VALUE.default, king: int = KING_VALUE.default) -> Evaluation:
    """The values are in hundredths, like the engine's options of the same names."""

    def worth(state: State, side: int) -> int:
        pieces, kings = state.pieces(side).bit_count(), (state.pieces(side) & state.kings).bit_count()
        return man * (pieces - kings) + king * kings

    def evaluate(state: State) -> int:
        return worth(state, state.turn) - worth(state, 1 - state.turn)

    reason = f"so it counts {figure(man / MAN)} for a man and {figure(king / MAN)} for a king"
    return Evaluation(evaluate, reason, WIN, MAN)
