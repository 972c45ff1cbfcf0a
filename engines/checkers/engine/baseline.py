"""Plain minimax and alpha-beta on material: the searches that people learn from.

Both are negamax over the moves in the order of `Checkers.moves`, and count each position that they
visit once, the root included. A position scores, for the side to move and by the first rule that fits:

1. with no legal move, its plies from the root less WIN;
2. drawn by the rules, 0;
3. at the full depth, the option `man` (100) for each man and `king` (300) for each king, less the opponent's;
4. otherwise the best of its moves, the first of equals. Alpha-beta starts with the window (-WIN, WIN),
   skips the remaining moves once the best reaches beta, and returns that best even outside the window.

Given only a depth they make one pass. Under a limit of time or states they make a pass for each depth
from 1, and the counts add up.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64

from engines.checkers import rules
from engines.checkers.engine import bridge
from engines.checkers.engine.board import POSITION, STEPS, Position, material, play
from engines.checkers.engine.draw_counters import ENDLESS, ONE_PLY, allow, draw_counters_after
from engines.checkers.engine.movegen import (
    MOVE_LIST,
    PV_FIELDS,
    add_captures,
    add_steps,
    can_step,
    capturers,
    update_pv,
)
from engines.checkers.engine.scores import MOST_PLIES, WIN
from engines.checkers.rules import QUIET_MOVES
from engines.checkers.state import WHITE, Move, State
from engines.core import Limits, Line, Progress, Result
from engines.core.counters import counters_of, is_time_to_tick, tick
from engines.core.intrinsics import leading_zeros, words_at
from engines.core.jit import inlined, kernel, record
from engines.core.options import Options
from engines.core.progress import report
from engines.core.search import DEPTH, final_result, result_of
from engines.core.seeded_random import shuffled_by
from engines.core.watching import SearchSnapshot, count_states, showing, states_by_pass

_ROOT = 2 * max(QUIET_MOVES.values())  # the root's place in `path`, after the longest history

_TREE = record(
    russian=np.bool_,
    cuts=np.bool_,  # whether alpha-beta may skip moves
    estimated=np.bool_,  # whether any line reached the full depth with the game still on
    stopped=np.bool_,
    counters=np.int64,  # an address
    states=np.int64,  # not yet reported
    ticked_at=np.int64,  # the ply of the tick under way
    man=np.int64,
    king=np.int64,
    trying=(np.int64, MOST_PLIES + 1),  # by ply, the move that led there
    path=(np.int64, (_ROOT + MOST_PLIES, 3)),
    **PV_FIELDS,
    lists=(MOVE_LIST, MOST_PLIES),
)
Tree = Any  # one record of _TREE


@kernel(int64(from_dtype(_TREE), POSITION, int64))
def _list_in_order(tree: Tree, position: Position, ply: int) -> int:
    """List the moves as the rules do. White's board is rotated, so its lists run backwards."""
    found, jumpers = tree.lists[ply], capturers(position, tree.russian)
    found.count = 0
    pieces = jumpers if jumpers else position[0]
    while pieces:
        piece = 1 << 63 - leading_zeros(pieces) if found.backwards else pieces & -pieces
        pieces ^= piece
        if jumpers:
            add_captures(found, position, piece, tree.russian)
        else:
            for step in STEPS:
                add_steps(found, position, piece, -step if found.backwards else step, tree.russian)
    return int(found.count)


@inlined
def _is_third_time(tree: Tree, position: Position, ply: int) -> bool:
    """Add the position to the path, and count its repeats back to the last capture or move of a man."""
    mover, opponent, kings = position
    here = tree.path[_ROOT + ply]
    here[0], here[1], here[2] = position
    times = 1
    for earlier in range(_ROOT + ply - 2, -1, -2):
        there = tree.path[earlier]
        if (there[0] | there[1]) ^ there[2] != (mover | opponent) ^ kings or not there[2]:
            break
        times += (there[0], there[1], there[2]) == position
    return times >= 3


@inlined
def _count_state(tree: Tree, move: int, ply: int) -> None:
    tree.trying[np.uint8(ply)] = move
    tree.states += 1
    if is_time_to_tick(words_at(tree.counters), tree.states):
        tree.ticked_at = ply
        tree.stopped = tick(words_at(tree.counters), tree.states)
        tree.states = tree.ticked_at = 0


@kernel(int64(from_dtype(_TREE), POSITION, int64, int64, int64, int64, int64, int64))
def _score_move(
    tree: Tree, before: Position, draw_counters: int, move: int, depth: int, ply: int, alpha: int, beta: int
) -> int:
    """Visit the position after a move, `ply` from the root, and score it for its own side to move."""
    position = play(before, move)
    draw_counters = draw_counters_after(draw_counters, before, move, position, tree.russian)
    tree.pv_length[ply] = 0
    _count_state(tree, move, ply)
    if not can_step(position) and not capturers(position, tree.russian):
        return ply - WIN
    if draw_counters != ENDLESS and (
        _is_third_time(tree, position, ply) or not allow(draw_counters, ONE_PLY)
    ):
        return 0
    if depth == 0:
        tree.estimated = True
        return material(position, tree.man, tree.king)

    best = -WIN
    for index in range(_list_in_order(tree, position, ply)):
        reply = tree.lists[ply].moves[index]
        score = -_score_move(
            tree, position, draw_counters, reply, depth - 1, ply + 1, -beta, -max(alpha, best)
        )
        if score > best:
            best = score
            update_pv(tree, ply, reply)
        if tree.stopped or (tree.cuts and best >= beta):
            break
    return best


def _new_tree(state: State, algorithm: str, progress: Progress, options: Options) -> Tree:
    tree = np.zeros(1, _TREE)[0]
    tree["russian"], tree["cuts"] = state.variant == "russian", algorithm == "alphabeta"
    tree["man"], tree["king"] = options["man"], options["king"]
    tree["counters"] = counters_of(progress).ctypes.data
    tree["lists"]["backwards"][int(state.turn != WHITE) :: 2] = True
    path = [*bridge.earlier_positions(state), bridge.position_of(state)]
    tree["path"][_ROOT + 1 - len(path) : _ROOT + 1] = path
    return tree


def _one_pass(
    tree: Tree,
    state: State,
    moves: list[int],
    depth: int,
    wanted: int,
    progress: Progress,
    starts: dict[int, int],
) -> list[Line[Move]]:
    """The best `wanted` lines among the moves that were searched to the end."""
    starts[depth] = progress.states
    position, draw_counters = bridge.position_of(state), bridge.draw_counters_of(state)
    scored: list[tuple[int, list[int]]] = []
    tree["estimated"], tree["stopped"] = False, progress.stopped_by is not None

    def snapshot() -> SearchSnapshot:
        """A move keeps its score from the last pass until this pass has searched it."""
        lines = [
            *progress.lines,
            *(bridge.line_of(state, line, score, proven=False) for score, line in scored),
        ]
        trying = bridge.moves_of(state, tree["trying"][1 : tree["ticked_at"] + 1])
        values = tuple({line.moves[0]: line for line in lines}.values())
        by_depth = states_by_pass(starts, progress.states)
        return SearchSnapshot(line=trying, values=values, states_by_depth=by_depth)

    with showing(progress, snapshot):
        for move in moves:
            floor = scored[-1][0] if len(scored) == wanted else -WIN
            score = -_score_move(tree, position, draw_counters, move, depth - 1, 1, -WIN, -floor)
            if tree["stopped"]:
                break
            line = [move, *tree["pv"][1, : tree["pv_length"][1]]]
            scored = sorted([*scored, (score, line)], key=lambda pair: -pair[0])[:wanted]
        count_states(progress, 1 + int(tree["states"]))
    tree["states"] = 0
    proven = not (tree["estimated"] or tree["stopped"])
    return [bridge.line_of(state, line, score, proven=proven) for score, line in scored]


def search(
    state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
) -> Result[Move]:
    if outcome := rules.outcome(state):
        count_states(progress, 1)
        return final_result(outcome.winner, WIN)
    tree = _new_tree(state, algorithm, progress, options)
    moves = tree["lists"][0]["moves"][: _list_in_order(tree, bridge.position_of(state), 0)].tolist()
    moves = shuffled_by(options["seed"], moves)
    last_depth = limits.depth or int(DEPTH.maximum)
    result: Result[Move] = Result(status="stopped", moves=bridge.moves_of(state, moves[:1]))
    starts: dict[int, int] = {}
    for depth in range(1 if limits.time or limits.states else last_depth, last_depth + 1):
        report(progress, depth=depth)
        lines = _one_pass(tree, state, moves, depth, options["lines"], progress, starts)
        if tree["stopped"]:
            return bridge.cut_short(result, progress)
        result = result_of(lines, depth)
        report(progress, moves=result.moves, score=result.score, lines=lines)
        if all(line.verdict for line in lines):
            break
    return result
