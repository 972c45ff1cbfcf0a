"""The root of the principal variation search: aspiration windows, and the search for short wins."""

from numba import boolean, int64, void

from engines.checkers.engine import transposition
from engines.checkers.engine.board import POSITION, Position, piece_count, play
from engines.checkers.engine.movegen import capturers, generate
from engines.checkers.engine.pvs import lateness, make_move, pvs
from engines.checkers.engine.scores import DECISIVE, WIN
from engines.checkers.engine.tablebase_probe import DRAWN, look_up
from engines.checkers.engine.workspace import WORKSPACE_TYPE, Workspace
from engines.core.jit import helper, inlined, kernel

_WIDEST_WINDOW = 1000  # beyond which it opens fully
_ASPIRATION_DEPTH = 4  # shallower scores swing too much to guess
_NO_REPEAT = 256  # above every code of the tablebases
_SHORT_WIN_SHARE = 8  # the search for short wins deepens once the main one has this many times its states


@kernel(void(WORKSPACE_TYPE, POSITION))
def set_root(work: Workspace, position: Position) -> None:
    """List the moves of a new root, in a game that has repeated nothing."""
    work.frames[0].key = transposition.key_of(position)
    work.repeat_count, work.nearest_repeat = 0, _NO_REPEAT
    work.repeats_key[0] = work.repeats_key[1] = 0
    work.root_count = generate(work.lists[0], position, capturers(position, work.russian), work.russian)
    for index in range(work.root_count):
        candidate = work.root[index]
        candidate.pv[0], candidate.length = work.lists[0].moves[index], 1
        candidate.bonus = candidate.score = candidate.solved = candidate.effort = 0
        work.ranking[index] = index


@kernel(void(WORKSPACE_TYPE, POSITION, int64))
def add_repeat(work: Workspace, position: Position, parity: int) -> None:
    """Note a position that the game has seen twice."""
    work.repeats[work.repeat_count] = transposition.key_of(position) + parity
    work.repeat_count += 1
    work.repeats_key[parity] += transposition.key_of(position)
    work.repeats_key[1 - parity] -= transposition.key_of(position)
    if piece_count(position) <= work.tablebases.pieces:
        code = look_up(work.tablebases, position)[0]
        if code != DRAWN:
            work.nearest_repeat = min(work.nearest_repeat, code)


@kernel(boolean(WORKSPACE_TYPE, POSITION))
def keep_drawing_moves(work: Workspace, position: Position) -> bool:
    """If the tablebases call the root a draw, drop the moves that lose and return True."""
    if piece_count(position) > work.tablebases.pieces or look_up(work.tablebases, position)[0] != DRAWN:
        return False
    kept = 0
    for rank in range(work.root_count):
        index = work.ranking[rank]
        if look_up(work.tablebases, play(position, work.root[index].pv[0]))[0] == DRAWN:
            work.ranking[kept] = index
            kept += 1
    work.root_count = kept
    return True


@inlined
def _with_bonus(score: int, bonus: int) -> int:
    """A proven score takes no bonus."""
    return score + bonus if abs(score) < DECISIVE else score


@inlined
def _promote(work: Workspace, rank: int, first: int, score: int) -> None:
    """Give the move just searched its score and line, and the first place."""
    index = work.ranking[rank]
    for place in range(rank, first, -1):
        work.ranking[place] = work.ranking[place - 1]
    work.ranking[first] = index
    candidate = work.root[index]
    candidate.score, candidate.length = score, work.pv_length[1] + 1
    for ply in range(work.pv_length[1]):
        candidate.pv[ply + 1] = work.pv[1, ply]


@kernel(int64(WORKSPACE_TYPE, POSITION, int64, int64, int64, int64, int64))
def search_root(
    work: Workspace, position: Position, draw_counters: int, first: int, depth: int, alpha: int, beta: int
) -> int:
    """Search the moves from rank `first` on, and bring the best to that rank. Scores include bonuses."""
    for rank in range(first, work.root_count):
        candidate = work.root[work.ranking[rank]]
        after, later = make_move(work, position, draw_counters, candidate.pv[0], 0)
        candidate.effort -= work.states
        floor, ceiling = _with_bonus(alpha, -candidate.bonus), _with_bonus(beta, -candidate.bonus)
        reduction = min(work.constants.root_reduction * lateness(depth, rank - first) >> 12, depth - 2)
        score = WIN
        if reduction > 0 and not work.full_width:
            score = -pvs(work, after, later, depth - 1 - reduction, 1, -floor - 1, -floor)
        if rank > first and score > floor:
            score = -pvs(work, after, later, depth - 1, 1, -floor - 1, -floor)
        if score > floor and not work.stopped:
            score = -pvs(work, after, later, depth - 1, 1, -ceiling, -floor)
        candidate.effort += work.states
        if work.stopped:
            break
        if score > floor:
            _promote(work, rank, first, score)
            alpha = _with_bonus(score, candidate.bonus)
            if alpha >= beta:
                break
    return alpha


@helper
def _aspiration_search(
    work: Workspace, position: Position, draw_counters: int, rank: int, depth: int
) -> None:
    """Find the best move from `rank` on, in an aspiration window that widens until the score is inside."""
    candidate = work.root[work.ranking[rank]]
    guess, width = _with_bonus(candidate.score, candidate.bonus), work.constants.aspiration_window
    alpha, beta = (guess - width, guess + width) if depth >= _ASPIRATION_DEPTH else (-WIN, WIN)
    if abs(guess) > DECISIVE:
        alpha, beta = (guess - 1, WIN) if guess > 0 else (-WIN, guess + 1)
    while not work.stopped:
        work.estimated = False
        work.full_width = (alpha > DECISIVE or beta < -DECISIVE) and depth >= WIN - abs(guess)
        score = search_root(work, position, draw_counters, rank, depth, alpha, beta)
        if alpha < score < beta:
            solved = not work.stopped and (work.full_width or not work.estimated)
            work.root[work.ranking[rank]].solved = solved
            return
        width *= 3
        is_wide = width > _WIDEST_WINDOW or abs(score) > DECISIVE
        if score >= beta:
            beta = WIN if is_wide else score + width
        else:
            alpha = -WIN if is_wide else score - width


@kernel(boolean(WORKSPACE_TYPE, POSITION, int64, int64, int64))
def search_to_depth(work: Workspace, position: Position, draw_counters: int, depth: int, lines: int) -> bool:
    """Rank the best `lines` moves at a depth, and say whether all of them are solved."""
    solved = True
    for rank in range(min(lines, work.root_count)):
        _aspiration_search(work, position, draw_counters, rank, depth)
        solved &= work.root[work.ranking[rank]].solved != 0
    return solved and not work.stopped


class ShortWinSearch:
    """A second, full-width search for the short wins and losses that pruning and reductions hide.

    A combination that gives away pieces to leave the opponent without a good move looks bad until its
    very end. Its workspace has the main one's root, and a transposition table of its own.
    """

    def __init__(self, work: Workspace, position: Position, draw_counters: int) -> None:
        self._work, self._position, self._draw_counters = work, position, draw_counters
        self._depth = 0
        work["full_width"] = True

    def _proves_a_result(self) -> bool:
        """Go one ply deeper. Wins take an odd number of plies, and losses an even one."""
        self._depth += 1
        alpha, beta = (DECISIVE + 1, WIN) if self._depth % 2 else (-WIN, -DECISIVE - 1)
        score = search_root(self._work, self._position, self._draw_counters, 0, self._depth, alpha, beta)
        return alpha < score < beta and not self._work["stopped"]

    def catch_up(self, main: Workspace, depth: int) -> None:
        """Search up to the main search's depth. A move that is proven best goes first in its ranking."""
        if abs(main["root"][main["ranking"][0]]["score"]) > DECISIVE:
            return
        while self._depth < depth and self._work["states"] * _SHORT_WIN_SHARE < main["states"]:
            if main["stopped"] or self._work["stopped"]:
                return
            if self._proves_a_result():
                best = self._work["ranking"][0]
                main["ranking"], main["root"][best] = self._work["ranking"], self._work["root"][best]
                return
