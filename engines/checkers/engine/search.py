"""The default search, `pvs`: the book, then iterative deepening on one thread or several."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

from engines.checkers import openings, rules
from engines.checkers.engine import bridge, evaluation, root, tablebase_files
from engines.checkers.engine.root import ShortWinSearch
from engines.checkers.engine.scores import DECISIVE, WIN
from engines.checkers.engine.tablebase_probe import probe_root
from engines.checkers.engine.time_management import TimeManager
from engines.checkers.engine.workspace import (
    HashTable,
    Memory,
    Parameters,
    RootMoves,
    Workspace,
    empty_table,
    kept_table,
    new_workspace,
)
from engines.checkers.levels import to_finish
from engines.checkers.state import Move, State, piece_count
from engines.core import Limits, Line, Progress, Result
from engines.core.options import Options
from engines.core.progress import report
from engines.core.search import DEPTH, final_result, result_of, share_of_clock
from engines.core.seeded_random import SeededRandom
from engines.core.watching import SearchSnapshot, count_states, showing, states_by_pass, watcher_of

_EASY_DEPTH = 10  # enough when there is no choice to make, or only one among drawing moves
_UNSEEN_SECONDS = 0.05  # lines that are replaced so soon are not worth writing out


def _workspaces(
    parameters: Parameters, state: State, count: int, table: HashTable, progress: Progress, options: Options
) -> list[Workspace]:
    """Workspaces with the same root and the same table, which must outlive them."""
    workspaces = [
        new_workspace(state.variant, parameters, table, progress, tables=options["tables"])
        for _ in range(count)
    ]
    for work in workspaces:
        root.set_root(work, bridge.position_of(state))
        work["uses_hash"] = options["hash"] > 0
        for position, parity in bridge.seen_twice(state):
            root.add_repeat(work, position, parity)
        moves, noise, rng = int(work["root_count"]), options["noise"], SeededRandom(options["seed"] or 0)
        if options["seed"] is not None and options["purpose"] == "play":  # breaks ties at no cost
            work["ranking"][:moves] = rng.shuffled(range(moves))
        work["root"]["bonus"][:moves] = [rng.below(noise + 1) for _ in range(moves)]
        if noise:  # such a level has time to spare, and these two would hide its short combinations
            work["constants"]["root_reduction"], work["constants"]["razor_margin"] = 0, WIN
    return workspaces


@contextmanager
def _lazy_smp(helpers: list[Workspace], state: State, last_depth: int) -> Iterator[None]:
    """Lazy SMP: more threads search the same root meanwhile, and fill the shared transposition table."""
    position, draw_counters = bridge.position_of(state), bridge.draw_counters_of(state)

    def run(work: Workspace, first_depth: int) -> None:
        for depth in range(first_depth, last_depth + 1):
            if work["stopped"] or root.search_to_depth(work, position, draw_counters, depth, 1):
                return

    threads = [
        threading.Thread(target=run, args=(work, 2 + number % 2), daemon=True)
        for number, work in enumerate(helpers)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        for work in helpers:
            work["stopped"] = True
        for thread in threads:
            thread.join()


def _best_moves(work: Workspace, wanted: int) -> RootMoves:
    """A copy, which the next depth will not change."""
    return work["root"][work["ranking"][: min(wanted, work["root_count"])]]


def _lines(ranked: RootMoves, state: State, *, drawn: bool) -> list[Line[Move]]:
    lines = []
    # Each line is searched on its own, so a later one can come out a little better than an earlier.
    for found in sorted(
        ranked, key=lambda found: -found["score"] - found["bonus"] * (abs(found["score"]) < DECISIVE)
    ):
        score = 0 if drawn else int(found["score"])
        proven = drawn or (bool(found["solved"]) and score == 0)
        lines.append(bridge.line_of(state, found["pv"][: found["length"]], score, proven=proven))
    return lines


def _extended(state: State, line: Line[Move]) -> Line[Move]:
    """A proven line, continued through the tablebases as far as they agree with it."""
    if line.plies is None:
        return line
    moves, loaded = list(line.moves), tablebase_files.ready(state.variant)
    for move in moves:
        state = rules.advance(state, move)
    while piece_count(state) <= len(loaded) + 1 and not rules.outcome(state):
        best = probe_root(state, loaded)[1]
        if best is None or len(moves) >= line.plies:
            break
        moves.append(best)
        state = rules.advance(state, best)
    return replace(line, moves=tuple(moves))


def _is_won(state: State) -> bool:
    """Whether the tablebases of the usual size give the side to move a win."""
    if piece_count(state) > tablebase_files.USUAL_PIECES:
        return False
    loaded = tablebase_files.ready(state.variant)
    return piece_count(state) <= len(loaded) + 1 and probe_root(state, loaded)[0] > 0


def _break_tie(work: Workspace, state: State, depth: int, rng: SeededRandom) -> None:
    """After a search, rank first a random one of the moves with the best score.

    Shuffling the moves beforehand would change what is pruned, and so the score.
    """
    position, draw_counters = bridge.position_of(state), bridge.draw_counters_of(state)
    ranking, last = work["ranking"], int(work["root_count"]) - 1
    best = work["root"][ranking[0]]
    score, work["estimated"] = int(best["score"]), False
    for index in takewhile(lambda index: index != ranking[0], rng.shuffled(ranking[: last + 1].tolist())):
        ranking[last] = index
        is_equal = root.search_root(work, position, draw_counters, last, depth, score - 1, score + 1) == score
        if is_equal and not (best["solved"] and score == 0 and work["estimated"]):  # a draw must stay proven
            ranking[0], work["root"][index]["solved"] = index, best["solved"]
            return


def _snapshot(work: Workspace, state: State, progress: Progress, starts: dict[int, int]) -> SearchSnapshot:
    line = work["frames"]["move"][1 : work["ticked_at"] + 1]
    by_depth = states_by_pass(starts, int(work["states"]))
    return SearchSnapshot(line=bridge.moves_of(state, line), values=progress.lines, states_by_depth=by_depth)


def search(
    state: State,
    algorithm: str,
    limits: Limits,
    progress: Progress,
    options: Options,
    memory: Memory | None = None,
    parameters: Parameters | None = None,
) -> Result[Move]:
    """`memory` is that of a remembering game. `parameters` replace the shipped ones, for a match."""
    count_states(progress, 1)
    if outcome := rules.outcome(state):
        return final_result(outcome.winner, WIN)
    if options["book"] and (lines := openings.book_lines(state, options["seed"])[: options["lines"]]):
        report(progress, moves=lines[0].moves, score=lines[0].score, lines=lines)
        return result_of(lines, depth=0)
    limits, options = to_finish(state, limits, options, is_won=options["finish"] and _is_won(state))
    if memory is None:
        table = empty_table(limits, options["hash"])
    else:
        table = kept_table(memory, limits, options["hash"], (state.variant, options["tables"]))
    parameters = parameters or Parameters(evaluation.learned_network(state.variant))
    return _iterative_deepening(parameters, state, table, limits, progress, options)


def _iterative_deepening(
    parameters: Parameters,
    state: State,
    table: HashTable,
    limits: Limits,
    progress: Progress,
    options: Options,
) -> Result[Move]:
    position, draw_counters = bridge.position_of(state), bridge.draw_counters_of(state)
    wanted, is_analysis = options["lines"], options["purpose"] == "analysis"
    work, *helpers = workspaces = _workspaces(parameters, state, limits.threads, table, progress, options)
    short_wins = None
    if is_analysis:
        own_table = empty_table(limits, 1)  # named, since a workspace holds only its address
        workspaces += _workspaces(parameters, state, 1, own_table, progress, options)
        short_wins = ShortWinSearch(workspaces[-1], position, draw_counters)
    share = share_of_clock(limits)
    time_manager = None if share is None else TimeManager(share)

    last_depth = limits.depth or int(DEPTH.maximum)
    # To the tablebases all drawing moves are alike, so the evaluation chooses the one with most chances.
    drawn = wanted == 1 and root.keep_drawing_moves(work, position)
    if drawn:
        work["tablebases"]["pieces"], helpers = 0, []
    if drawn or (work["root_count"] == 1 and not is_analysis):
        last_depth = min(last_depth, _EASY_DEPTH)

    extended = cache(partial(_extended, state))  # each depth finds much the same wins

    def reported(ranked: RootMoves, depth: int) -> Result[Move]:
        result = result_of([*map(extended, _lines(ranked, state, drawn=drawn))], depth)
        report(progress, moves=result.moves, score=result.score, lines=result.lines)
        return result

    ranked, finished = _best_moves(work, 1), 0
    starts: dict[int, int] = {}
    snapshot = partial(_snapshot, work, state, progress, starts)
    with showing(progress, snapshot), _lazy_smp(helpers, state, last_depth):
        for depth in range(1, last_depth + 1):
            starts[depth] = int(work["states"])
            # The first depth is instant, and without it there would be no sensible move.
            work["stopped"] |= depth > 1 and progress.stopped_by is not None
            if short_wins and not drawn:
                short_wins.catch_up(work, depth)
            solved = root.search_to_depth(work, position, draw_counters, depth, wanted)
            if work["stopped"]:
                break
            ranked, finished = _best_moves(work, wanted), depth
            if progress.seconds > _UNSEEN_SECONDS or watcher_of(progress):
                reported(ranked, depth)
            report(progress, depth=depth)
            if solved or (time_manager and time_manager.should_stop(work, progress.seconds)):
                break
    was_stopped = bool(work["stopped"])
    if is_analysis and options["seed"] is not None and wanted == 1 and not (was_stopped or options["noise"]):
        _break_tie(work, state, finished, SeededRandom(options["seed"]))
    count_states(progress, sum(int(each["states"] - each["reported"]) for each in workspaces))

    if not finished:
        result = Result(status="stopped", moves=_lines(ranked, state, drawn=drawn)[0].moves)
    else:  # an unfinished depth may have found a better move already
        result = reported(_best_moves(work, 1) if wanted == 1 else ranked, finished)
    return bridge.cut_short(result, progress) if was_stopped else result
