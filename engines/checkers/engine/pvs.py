"""Principal variation search below the root, and its move ordering.

Scores are fail-soft: one outside the window is a bound. A score beyond DECISIVE is always proven,
draw rules included, because neither the evaluation nor pruning can produce one.
"""

from math import log

import numpy as np
from numba import int64

from engines.checkers.engine import transposition
from engines.checkers.engine.board import (
    BITS,
    MOVE_BITS,
    POSITION,
    Position,
    captured_by,
    moves_king,
    piece_count,
    play,
)
from engines.checkers.engine.draw_counters import ONE_PLY, allow, draw_counters_after, quiet_plies
from engines.checkers.engine.evaluation import evaluate
from engines.checkers.engine.movegen import (
    MoveList,
    can_step,
    capturers,
    generate,
    is_threatened,
    update_pv,
)
from engines.checkers.engine.scores import DECISIVE, FADING_BITS, MAN, MOST_PLIES, WIN
from engines.checkers.engine.tablebase_probe import DRAWN, look_up, score_of
from engines.checkers.engine.transposition import EXACT, LOWER_BOUND, NO_MOVE, NO_SCORE, UPPER_BOUND
from engines.checkers.engine.workspace import FROM_TO_PAIRS, WORKSPACE_TYPE, Workspace
from engines.core.counters import is_time_to_tick, tick
from engines.core.intrinsics import count_bits, words_at
from engines.core.jit import inlined, kernel

_PROBCUT_DEPTH = 4
# log(depth + 1) * log(moves tried + 1), in sixty-fourths.
_LATENESS = np.array(
    [[int(64 * log(depth + 1) * log(tried + 1)) for tried in range(16)] for depth in range(32)]
)
_LARGEST_LEAD, _LARGEST_DEFICIT = 30, 60  # against alpha, that count towards a reduction

# A ranked move has its priority in its top bits, then its place in the generated list, then the move.
# The transposition table stores that place.
_PRIORITY_SHIFT = MOVE_BITS + NO_MOVE.bit_length()
_HASH_PRIORITY, _KILLER_PRIORITY, _QUIET_PRIORITY = 255, 254, 126
_HISTORY_BITS = 14  # history stays within this many, plus a sign
_HISTORY_PER_PRIORITY = 135
_LARGEST_BONUS = 3000


@inlined
def _move_of(ranked: int) -> int:
    return ranked & (1 << MOVE_BITS) - 1


@inlined
def _place_of(ranked: int) -> int:
    return ranked >> MOVE_BITS & NO_MOVE


@inlined
def _from_to(move: int) -> int:
    return move >> BITS & FROM_TO_PAIRS - 1


@inlined
def _history_of(work: Workspace, ply: int, move: int) -> int:
    return int(work.history[ply & 1, _from_to(move)])


@inlined
def _rank_moves(work: Workspace, position: Position, ply: int, hash_place: int) -> None:
    """The hash move comes first. Then the largest captures, or else the killer and the best history."""
    found, killer = work.lists[ply], work.frames[ply].killer
    for place in range(found.count):
        move = found.moves[place]
        captured = captured_by(move)
        if captured:
            priority = 2 * count_bits(captured) + count_bits(captured & position[2])
        else:
            priority = _QUIET_PRIORITY + _history_of(work, ply, move) // _HISTORY_PER_PRIORITY
            priority = _KILLER_PRIORITY if move == killer else priority
        priority = _HASH_PRIORITY if place == hash_place != NO_MOVE else priority
        found.moves[place] = priority << _PRIORITY_SHIFT | min(place, NO_MOVE) << MOVE_BITS | move


@inlined
def _next_move(found: MoveList, tried: int) -> int:
    """Bring the best of the untried moves forward. Most lists are abandoned too soon to be worth sorting."""
    best = found.moves[tried]
    for index in range(tried + 1, found.count):
        other = found.moves[index]
        best, found.moves[index] = max(best, other), min(best, other)
    found.moves[tried] = best
    return int(best)


@inlined
def _update_history(work: Workspace, ply: int, tried: int, depth: int) -> None:
    """After a beta cutoff by a quiet move: make it the killer, and raise its history over the others'."""
    found, history = work.lists[ply], work.history[ply & 1]
    work.frames[ply].killer = _move_of(found.moves[tried])
    a_ply = work.constants.history_bonus if tried else work.constants.first_move_bonus
    bonus = min(a_ply * depth, _LARGEST_BONUS)
    for index in range(tried + 1):
        from_to = _from_to(found.moves[index])
        history[from_to] += (bonus if index == tried else -bonus) - (
            history[from_to] * bonus >> _HISTORY_BITS
        )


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
def _known_score(work: Workspace, position: Position, draw_counters: int, ply: int) -> int:
    """The score by the draw rules or the tablebases, or NO_SCORE."""
    if not allow(draw_counters, ONE_PLY) or _repeats(work, ply):
        return 0
    if piece_count(position) > work.tablebases.pieces:
        return NO_SCORE
    code, needed = look_up(work.tablebases, position)
    # The quickest win passes only through smaller codes. So it can meet a position that the game has seen
    # twice only if one of those has a smaller code than this.
    may_repeat = work.frames[ply].reversible == ply and code > work.nearest_repeat
    return (
        score_of(code, ply)
        if code == DRAWN or (allow(draw_counters, needed) and not may_repeat)
        else NO_SCORE
    )


@inlined
def _static_evaluation(work: Workspace, position: Position, draw_counters: int, ply: int) -> int:
    work.estimated = True
    score = transposition.cached_evaluation(work.transpositions, work.frames[ply].key)
    if score == NO_SCORE:
        score = evaluate(work.evaluator, position, ply & 1)
        transposition.cache_evaluation(work.transpositions, work.frames[ply].key, score)
    return score - (score * quiet_plies(draw_counters, work.russian) >> FADING_BITS)


@inlined
def _transposition_cutoff(work: Workspace, entry: int, key: int, depth: int, ply: int, beta: int) -> int:
    """The entry's score if that settles the null window (beta - 1, beta), or NO_SCORE."""
    score = transposition.score_in(entry, ply)
    if not transposition.bound_in(entry) & (LOWER_BOUND if score >= beta else UPPER_BOUND):
        return NO_SCORE
    if score >= max(beta, DECISIVE) or score < min(beta, -DECISIVE):
        return score
    if transposition.depth_in(entry) < depth or (work.full_width and transposition.is_for(entry, key)):
        return NO_SCORE
    work.estimated = True
    return score


@inlined
def lateness(depth: int, tried: int) -> int:
    return int(_LATENESS[min(depth, 31), min(tried, 15)])


@inlined
def _late_move_reduction(
    work: Workspace, depth: int, tried: int, history: int, deficit: int, is_pv_node: bool
) -> int:
    """The plies by which to reduce the first search of a quiet move that comes late in the order."""
    constants = work.constants
    parts = constants.reduction * lateness(depth, tried) >> 6
    parts += constants.reduction_for_deficit * min(max(deficit, -_LARGEST_LEAD), _LARGEST_DEFICIT) * 4 // MAN
    parts -= (
        constants.reduction_for_history * history >> _HISTORY_BITS
    ) + constants.reduction_for_pv * is_pv_node
    return 0 if work.full_width else int(max(0, min(parts >> 6, depth - 1)))


@inlined
def make_move(
    work: Workspace, position: Position, draw_counters: int, move: int, ply: int
) -> tuple[Position, int]:
    """Play a move from `ply` and set up the next frame."""
    after, frame = play(position, move), work.frames[ply + 1]
    frame.move, frame.key = move, transposition.key_of(after)
    transposition.prefetch_entries(work.transpositions, frame.key)
    is_reversible = moves_king(position, move) and not captured_by(move)
    frame.reversible = work.frames[ply].reversible + 1 if is_reversible else 0
    return after, draw_counters_after(draw_counters, position, move, after, work.russian)


@kernel(int64(WORKSPACE_TYPE, POSITION, int64, int64, int64, int64, int64))
def pvs(
    work: Workspace, position: Position, draw_counters: int, depth: int, ply: int, alpha: int, beta: int
) -> int:
    """The score of the position that `make_move` has set up. It is meaningless once `work.stopped`."""
    _count_state(work, ply)
    work.pv_length[ply] = 0
    is_pv_node = beta - alpha > 1

    # 1. The game may be over, or its result known.
    jumpers = capturers(position, work.russian)
    if not jumpers and not can_step(position):
        return ply - WIN
    score = _known_score(work, position, draw_counters, ply)
    if score != NO_SCORE:
        return score
    if alpha >= WIN - ply - 1 or beta <= ply + 2 - WIN:  # mate distance pruning: a quicker win is known
        return WIN - ply - 1 if alpha > 0 else ply + 2 - WIN

    # 2. Quiescence: past the horizon only captures are searched. They are compulsory: no standing pat.
    if (depth <= 0 and not jumpers) or ply == MOST_PLIES - 1:
        return _static_evaluation(work, position, draw_counters, ply)

    # 3. The transposition table may have the answer, or at least a good move.
    key = work.frames[ply].key
    proof_key = transposition.proof_key_of(
        key, work.repeats_key[ply & 1] + 2 * draw_counters + work.full_width
    )
    entry = transposition.probe(work.transpositions, key, proof_key) if depth > 0 else NO_MOVE
    score = NO_SCORE if is_pv_node else _transposition_cutoff(work, entry, key, depth, ply, beta)
    if score != NO_SCORE:
        return score

    # 4. Prune a position far above beta: by its evaluation (reverse futility pruning), or by a shallow
    # search (ProbCut). One far below it is searched less deeply (razoring).
    constants, static = work.constants, NO_SCORE
    if not is_pv_node and depth > 0 and abs(beta) < DECISIVE:
        if not jumpers and not is_threatened(position, work.russian):
            static = _static_evaluation(work, position, draw_counters, ply)
            if static >= beta + constants.futility_margin + constants.futility_margin_a_ply * depth:
                return static
            if static < beta - constants.razor_margin - constants.razor_margin_a_ply * depth:
                depth -= 1
                if not depth:
                    return static
        if depth >= _PROBCUT_DEPTH and (static == NO_SCORE or static >= beta + constants.probcut_gate):
            margin = constants.probcut_margin + constants.probcut_margin_per_4_plies * depth // 4
            shallow = depth * constants.probcut_depth >> 6
            score = pvs(work, position, draw_counters, shallow, ply, beta + margin - 1, beta + margin)
            if score >= beta + margin:
                return score if score > DECISIVE else score - margin

    # 5. The first move gets the full window, and the rest a null window and late move reductions.
    count = generate(work.lists[ply], position, jumpers, work.russian)
    if count > 1:
        _rank_moves(work, position, ply, transposition.move_in(entry))
    remaining = max(0, depth if count == 1 else depth - 1)  # a single reply is extended
    best, best_place, bound = -WIN, transposition.move_in(entry), UPPER_BOUND
    for tried in range(count):
        ranked = _next_move(work.lists[ply], tried)
        after, later = make_move(work, position, draw_counters, _move_of(ranked), ply)
        score = NO_SCORE
        if tried:
            history = _history_of(work, ply, _move_of(ranked))
            deficit = 0 if static == NO_SCORE else alpha - static
            reduction = (
                0 if jumpers else _late_move_reduction(work, depth, tried, history, deficit, is_pv_node)
            )
            score = -pvs(work, after, later, remaining - reduction, ply + 1, -alpha - 1, -alpha)
            if score > alpha and reduction:
                score = -pvs(work, after, later, remaining, ply + 1, -alpha - 1, -alpha)
        if not tried or alpha < score < beta:
            score = -pvs(work, after, later, remaining, ply + 1, -beta, -alpha)
        if work.stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_place, bound = score, _place_of(ranked), LOWER_BOUND if score >= beta else EXACT
            if is_pv_node:
                update_pv(work, ply, _move_of(ranked))
            if score >= beta:
                if not jumpers and depth > 0:
                    _update_history(work, ply, tried, depth)
                break

    # 6. Store the result in the transposition table.
    if depth > 0 and work.uses_hash:
        packed = transposition.pack(best, ply, depth, bound, best_place)
        transposition.store(
            work.transpositions, key, proof_key, work.full_width or abs(best) > DECISIVE, packed
        )
    return best
