"""Principal variation search below the root.

Scores are fail-soft: one outside the window is a bound. A score beyond DECISIVE is always proven,
draw rules included, for neither the evaluation nor pruning can produce one.
"""

from math import log

import numpy as np
from numba import int64

from engines.checkers.engine import transposition
from engines.checkers.engine.board import POSITION, Position, captured_by, moves_king, piece_count, play
from engines.checkers.engine.draw_counters import ONE_PLY, allow, draw_counters_after, quiet_plies
from engines.checkers.engine.evaluation import evaluate
from engines.checkers.engine.intrinsics import words_at
from engines.checkers.engine.lines import record_line
from engines.checkers.engine.movegen import can_step, capturers, generate, is_threatened
from engines.checkers.engine.ordering import (
    HISTORY_BITS,
    history_of,
    move_of,
    next_move,
    place_of,
    rank_moves,
    reward,
)
from engines.checkers.engine.scores import DECISIVE, MOST_PLIES, WIN
from engines.checkers.engine.tablebase_index import DRAWN, look_up, score_of
from engines.checkers.engine.transposition import EXACT, LOWER_BOUND, UPPER_BOUND
from engines.checkers.engine.workspace import WORKSPACE_TYPE, Workspace
from engines.core.counters import is_time_to_tick, tick
from engines.core.jit import inlined, kernel

UNKNOWN = WIN + 1
_FADING_BITS = 7  # the evaluation fades by 1/128 with each ply of no progress
# How far above beta a position must score to be pruned, in hundredths of a man. Matches chose these figures.
_FUTILITY_DEPTH, _FUTILITY_MARGIN, _FUTILITY_MARGIN_A_PLY = 4, 10, 13
_PROBCUT_DEPTH, _PROBCUT_MARGIN, _PROBCUT_MARGIN_A_PLY = 4, 12, 4
_PROBCUT_SIXTEENTHS = 7  # of the depth
# Late move reductions in sixteenths of a ply, by depth and by the number of moves tried.
_REDUCTIONS = np.array(
    [[int(22 * log(depth + 1) * log(tried + 1)) for tried in range(16)] for depth in range(32)]
)
_HISTORY_SIXTEENTHS = 24  # which the best history takes off a reduction, and the worst adds


@inlined
def _count_state(work: Workspace, ply: int) -> None:
    work.states += 1
    if is_time_to_tick(words_at(work.counters), work.states - work.reported):
        work.ticked_at = ply
        if tick(words_at(work.counters), work.states - work.reported):
            work.stopped = True
        work.reported, work.ticked_at = work.states, 0


@inlined
def _repeats(work: Workspace, ply: int) -> bool:
    """Whether the position repeats one of this line, or one that the game has seen twice."""
    frame = work.frames[ply]
    for back in range(4, frame.reversible + 1, 2):
        if work.frames[ply - back].key == frame.key:
            return True
    if frame.reversible == ply:
        for index in range(work.repeat_count):
            if work.repeats[index] == frame.key + (ply & 1):
                return True
    return False


@inlined
def _certain_score(work: Workspace, position: Position, draw_counters: int, ply: int) -> int:
    """The score by the draw rules or the tablebases, or UNKNOWN."""
    if not allow(draw_counters, ONE_PLY) or _repeats(work, ply):
        return 0
    if piece_count(position) > work.tablebases.pieces:
        return UNKNOWN
    code, needed = look_up(work.tablebases, position)
    # The quickest win passes only through smaller codes, so it can meet no repetition below the nearest.
    may_repeat = work.frames[ply].reversible == ply and code > work.nearest_repeat
    return (
        score_of(code, ply) if code == DRAWN or (allow(draw_counters, needed) and not may_repeat) else UNKNOWN
    )


@inlined
def _static_evaluation(work: Workspace, position: Position, draw_counters: int, ply: int) -> int:
    work.guessed = True
    score = evaluate(work.evaluator, position, ply & 1)
    return score - (score * quiet_plies(draw_counters, work.russian) >> _FADING_BITS)


@inlined
def _transposition_cutoff(work: Workspace, entry: int, key: int, depth: int, ply: int, beta: int) -> int:
    """The entry's score if that settles the null window (beta - 1, beta), or UNKNOWN."""
    score = transposition.score_in(entry, ply)
    if not transposition.bound_in(entry) & (LOWER_BOUND if score >= beta else UPPER_BOUND):
        return UNKNOWN
    if score >= max(beta, DECISIVE) or score < min(beta, -DECISIVE):
        return score
    if transposition.depth_in(entry) < depth or (work.exhaustive and transposition.is_for(entry, key)):
        return UNKNOWN
    work.guessed = True
    return score


@inlined
def _late_move_reduction(work: Workspace, depth: int, tried: int, history: int, principal: bool) -> int:
    """The plies by which to reduce the first search of a quiet move that comes late in the order."""
    sixteenths = _REDUCTIONS[min(depth, 31), min(tried, 15)] - (history * _HISTORY_SIXTEENTHS >> HISTORY_BITS)
    return 0 if work.exhaustive else int(max(0, min((sixteenths >> 4) - principal, depth - 2)))


@inlined
def enter(
    work: Workspace, position: Position, draw_counters: int, move: int, ply: int
) -> tuple[Position, int]:
    """Play a move from `ply` and set up the next frame."""
    after, frame = play(position, move), work.frames[ply + 1]
    frame.move, frame.key = move, transposition.key_of(after)
    transposition.prefetch_bucket(work.transpositions, frame.key)
    is_reversible = moves_king(position, move) and not captured_by(move)
    frame.reversible = work.frames[ply].reversible + 1 if is_reversible else 0
    return after, draw_counters_after(draw_counters, position, move, after, work.russian)


@kernel(int64(WORKSPACE_TYPE, POSITION, int64, int64, int64, int64, int64))
def pvs(
    work: Workspace, position: Position, draw_counters: int, depth: int, ply: int, alpha: int, beta: int
) -> int:
    """The score of the position just entered. The result is meaningless once `work.stopped`."""
    _count_state(work, ply)
    work.line_length[ply] = 0
    principal = beta - alpha > 1

    # 1. The game may be over, or its result known.
    jumpers = capturers(position, work.russian)
    if not jumpers and not can_step(position):
        return ply - WIN
    score = _certain_score(work, position, draw_counters, ply)
    if score != UNKNOWN:
        return score
    if alpha >= WIN - ply - 1 or beta <= ply + 2 - WIN:  # mate distance pruning: a quicker win is known
        return WIN - ply - 1 if alpha > 0 else ply + 2 - WIN

    # 2. Quiescence: past the horizon only captures are searched. They are compulsory, so none stands pat.
    if (depth <= 0 and not jumpers) or ply == MOST_PLIES - 1:
        return _static_evaluation(work, position, draw_counters, ply)

    # 3. The transposition table may have the answer, or at least a good move.
    key = work.frames[ply].key
    proof_key = transposition.proof_key_of(
        key, work.repeats_key[ply & 1] + 2 * draw_counters + work.exhaustive
    )
    entry = transposition.probe(work.transpositions, key, proof_key) if depth > 0 else transposition.NO_MOVE
    score = UNKNOWN if principal else _transposition_cutoff(work, entry, key, depth, ply, beta)
    if score != UNKNOWN:
        return score

    # 4. Prune a position far above beta: by its evaluation (reverse futility pruning), or by a
    # shallow search (ProbCut).
    if not principal and depth > 0 and abs(beta) < DECISIVE:
        if depth <= _FUTILITY_DEPTH and not jumpers and not is_threatened(position, work.russian):
            score = _static_evaluation(work, position, draw_counters, ply)
            if score >= beta + _FUTILITY_MARGIN + _FUTILITY_MARGIN_A_PLY * depth:
                return score
        if depth >= _PROBCUT_DEPTH:
            margin, shallow = (
                _PROBCUT_MARGIN + _PROBCUT_MARGIN_A_PLY * depth,
                depth * _PROBCUT_SIXTEENTHS // 16,
            )
            score = pvs(work, position, draw_counters, shallow, ply, beta + margin - 1, beta + margin)
            if score >= beta + margin:
                return score if score > DECISIVE else score - margin

    # 5. The first move gets the full window, and the rest a null window and late move reductions.
    count = generate(work.lists[ply], position, jumpers, work.russian)
    if count > 1:
        rank_moves(work, position, ply, transposition.move_in(entry))
    remaining = max(0, depth if count == 1 else depth - 1)  # a single reply is extended
    best, best_place, bound = -WIN, transposition.move_in(entry), UPPER_BOUND
    for tried in range(count):
        ranked = next_move(work.lists[ply], tried)
        after, later = enter(work, position, draw_counters, move_of(ranked), ply)
        score = UNKNOWN
        if tried:
            history = history_of(work, ply, move_of(ranked))
            reduction = 0 if jumpers else _late_move_reduction(work, depth, tried, history, principal)
            score = -pvs(work, after, later, remaining - reduction, ply + 1, -alpha - 1, -alpha)
            if score > alpha and reduction:
                score = -pvs(work, after, later, remaining, ply + 1, -alpha - 1, -alpha)
        if not tried or alpha < score < beta:
            score = -pvs(work, after, later, remaining, ply + 1, -beta, -alpha)
        if work.stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_place, bound = score, place_of(ranked), LOWER_BOUND if score >= beta else EXACT
            if principal:
                record_line(work, ply, move_of(ranked))
            if score >= beta:
                if not jumpers and depth > 0:
                    reward(work, ply, tried, depth)
                break

    # 6. Store the result in the transposition table.
    if depth > 0 and work.remembers:
        packed = transposition.pack(best, ply, depth, bound, best_place)
        transposition.store(
            work.transpositions, key, proof_key, work.exhaustive or abs(best) > DECISIVE, packed
        )
    return best
