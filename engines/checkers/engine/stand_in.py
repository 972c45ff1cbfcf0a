"""`pvs` in plain Python, for the low levels while the kernels compile.

It has the same evaluation, extension, quiescence and noise. It leaves out the pruning, which changes few
moves at these depths.
"""

import numpy as np

from engines.checkers import rules
from engines.checkers.engine import evaluation
from engines.checkers.engine.evaluation import FIRST_ONE, ONE, PRODUCTS
from engines.checkers.engine.scores import DECISIVE, FADING_BITS, MAN, WIN, verdict_of
from engines.checkers.levels import to_finish
from engines.checkers.state import SQUARES, WHITE, Move, State, piece_count, squares_of
from engines.core import Limits, Line, Progress, Result
from engines.core.options import Options
from engines.core.search import result_of
from engines.core.seeded_random import SeededRandom
from engines.core.watching import count_states

_DEEPEST = 2


def evaluate(state: State) -> int:
    network = evaluation.learned_network(state.variant)[0]
    sums, score = network["first_bias"].astype(np.int64), 0
    for square in squares_of(state.white | state.black):
        is_king, is_opponents = state.kings >> square & 1, state.pieces(1 - state.turn) >> square & 1
        as_seen = SQUARES[-1] - square if state.turn == WHITE else square
        sums += network["first_weights"][is_king, len(SQUARES) * is_opponents + as_seen]
        score += (network["king_value"] if is_king else MAN) * (-1 if is_opponents else 1)
    first, phase = sums.clip(0, FIRST_ONE), evaluation.PHASE_OF[int(state.kings > 0), piece_count(state)]
    products = first[:PRODUCTS] * first[PRODUCTS:]
    second = (network["second_weights"][phase] @ products + network["second_bias"][phase]).clip(0)
    score += second @ network["output_weights"][phase] // (FIRST_ONE * ONE) ** 2
    return int(score + network["output_bias"][phase])


def _negamax(state: State, depth: int, ply: int, alpha: int, beta: int, progress: Progress) -> int:
    count_states(progress, 1)
    if outcome := rules.outcome(state):
        return 0 if outcome.winner is None else ply - WIN
    moves = rules.moves(state)
    if depth <= 0 and not moves[0].captured:
        score = evaluate(state)
        return score - (score * state.quiet_plies >> FADING_BITS)
    remaining = depth if len(moves) == 1 else depth - 1
    for move in moves:
        alpha = max(alpha, -_negamax(rules.advance(state, move), remaining, ply + 1, -beta, -alpha, progress))
        if alpha >= beta:
            break
    return alpha


def search(state: State, limits: Limits, progress: Progress, options: Options) -> Result[Move] | None:
    """None if the search needs more than this has."""
    limits, options = to_finish(state, limits, options)
    depth, rng = limits.depth, SeededRandom(options["seed"] or 0)
    if not depth or depth > _DEEPEST or options["tables"] or options["book"] or options["purpose"] != "play":
        return None

    def line_of(move: Move) -> Line[Move]:
        score = -_negamax(rules.advance(state, move), depth - 1, 1, -WIN, WIN, progress)
        verdict, plies = verdict_of(score, proven=False)
        return Line(moves=(move,), score=score, verdict=verdict, plies=plies)

    def with_noise(line: Line[Move]) -> int:
        return line.score + (rng.below(options["noise"] + 1) if abs(line.score) < DECISIVE else 0)

    lines = sorted(map(line_of, rng.shuffled(rules.moves(state))), key=with_noise, reverse=True)
    return result_of(lines[: options["lines"]], depth)
