"""Checkers' leaves, scored on material. With the usual values, its plain searches score them alike."""

from engines.checkers import State
from engines.checkers.engine.scores import MAN, WIN
from engines.tracing.figures import figure
from engines.tracing.game_trees import Evaluation

USUAL_MAN, USUAL_KING = 1, 3


def material(man: float = USUAL_MAN, king: float = USUAL_KING) -> Evaluation:
    def worth(state: State, side: int) -> int:
        pieces, kings = state.pieces(side).bit_count(), (state.pieces(side) & state.kings).bit_count()
        return round(MAN * (man * (pieces - kings) + king * kings))

    def evaluate(state: State) -> int:
        return worth(state, state.turn) - worth(state, 1 - state.turn)

    return Evaluation(
        evaluate, f"so it counts {figure(man)} for a man and {figure(king)} for a king", WIN, MAN
    )
