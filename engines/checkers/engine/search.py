"""The default search: sets up the kernels, deepens until a limit, and reports lines."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from engines.checkers import rules
from engines.checkers.engine import bridge, evaluation, root, tablebase_files, tablebase_index
from engines.checkers.engine.evaluation import Network
from engines.checkers.engine.scores import DECISIVE
from engines.checkers.engine.short_wins import ShortWinSearch
from engines.checkers.engine.tablebase_probe import consult
from engines.checkers.engine.workspace import WORKSPACE, Workspace, blank_workspace
from engines.checkers.state import Move, State, opening_position
from engines.core import Limits, Line, Progress, Result
from engines.core.counters import counters_of
from engines.core.dice import Dice
from engines.core.options import Options
from engines.core.progress import TICK_STATES, report
from engines.core.search import DEPTH
from engines.core.watching import Glimpse, count_states, showing

_MEGABYTE = 1 << 20
_STATES_A_SECOND = 8_000_000  # generously, to size the transposition table
_STATES_AN_ENTRY = 3
_FIRST_MOVE_NOISE = 30  # with a seed, so that games vary from the start
_EASY_DEPTH = 10  # enough when there is no choice to make, or only one among drawing moves


def prepare(
    variant: str, network: Network, entries: NDArray[np.int64], progress: Progress, *, tables: bool
) -> Workspace:
    """A workspace without a root. `entries` and `progress` must outlive it."""
    work = blank_workspace()
    work["russian"], work["counters"] = variant == "russian", counters_of(progress).ctypes.data
    work["transpositions"] = entries.ctypes.data, len(entries) // 2 - 1
    work["remembers"] = True
    evaluation.install(work["evaluator"], network)
    tablebase_index.attach(work["tablebases"], variant, tablebase_files.ready(variant) if tables else [])
    return work


def _transposition_entries(limits: Limits, megabytes: int) -> NDArray[np.int64]:
    """Within the limits, and no more than the search can use: fresh memory is slow to touch."""
    room = min(
        megabytes * _MEGABYTE, (limits.memory - 1) * _MEGABYTE - (limits.threads + 1) * WORKSPACE.itemsize
    )
    states = min(
        limits.states or np.inf,
        (limits.time or np.inf) * _STATES_A_SECOND * limits.threads,
        TICK_STATES << limits.depth if limits.depth else np.inf,
    )
    count = max(TICK_STATES, int(min(room // 8, states / _STATES_AN_ENTRY)))
    return np.zeros(1 << count.bit_length() - 1, dtype=np.int64)


def _set_root(work: Workspace, state: State, options: Options) -> None:
    root.set_root(work, bridge.position_of(state))
    work["remembers"] = options["hash"] > 0
    for position, parity in bridge.seen_twice(state):
        root.add_repeat(work, position, parity)
    count, noise, dice = int(work["root_count"]), options["noise"], Dice(options["seed"] or 0)
    if options["seed"] is not None:
        work["ranking"][:count] = dice.shuffled(range(count))
        if state.pieces(state.turn) == opening_position(state.variant).pieces(state.turn):
            noise = max(noise, _FIRST_MOVE_NOISE)
    work["root"]["bonus"][:count] = [dice.below(noise + 1) for _ in range(count)]


def _lines(work: Workspace, state: State, wanted: int, *, drawn: bool) -> list[Line[Move]]:
    ranked = [work["root"][index] for index in work["ranking"][: min(wanted, work["root_count"])]]
    lines = []
    # Each line is searched on its own, so a later one can come out a little better than an earlier.
    for found in sorted(
        ranked, key=lambda found: -found["score"] - found["bonus"] * (abs(found["score"]) < DECISIVE)
    ):
        score = 0 if drawn else int(found["score"])
        proven = drawn or (bool(found["settled"]) and score == 0)
        lines.append(bridge.line_of(state, found["line"][: found["length"]], score, proven=proven))
    return lines


def _played_out(state: State, line: Line[Move]) -> Line[Move]:
    """A proven line, continued through the tablebases as far as they agree with it."""
    if line.plies is None:
        return line
    moves, loaded = list(line.moves), tablebase_files.ready(state.variant)
    for move in moves:
        state = rules.advance(state, move)
    while (state.white | state.black).bit_count() <= len(loaded) + 1 and not rules.outcome(state):
        best = consult(state, loaded)[1]
        if best is None or len(moves) >= line.plies:
            break
        moves.append(best)
        state = rules.advance(state, best)
    return replace(line, moves=tuple(moves))


def _glimpse(work: Workspace, state: State, progress: Progress) -> Glimpse:
    line = work["frames"]["move"][1 : work["ticked_at"] + 1]
    return Glimpse(line=bridge.moves_of(state, line), values=progress.lines)


@contextmanager
def _lazy_smp(helpers: list[Workspace], state: State, last_depth: int) -> Iterator[None]:
    """Lazy SMP: more threads search the same root meanwhile, and fill the shared transposition table."""
    position, draw_counters = bridge.position_of(state), bridge.draw_counters_of(state)

    def help_out(work: Workspace, first_depth: int) -> None:
        for depth in range(first_depth, last_depth + 1):
            if work["stopped"] or root.deepen(work, position, draw_counters, depth, 1):
                return

    threads = [
        threading.Thread(target=help_out, args=(work, 2 + number % 2), daemon=True)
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


def search(
    state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
) -> Result[Move]:
    return search_with(evaluation.learned_network(state.variant), state, limits, progress, options)


def search_with(
    network: Network, state: State, limits: Limits, progress: Progress, options: Options
) -> Result[Move]:
    count_states(progress, 1)
    if final := bridge.final_result(state):
        return final
    position, draw_counters = bridge.position_of(state), bridge.draw_counters_of(state)
    wanted = options["lines"]
    entries = _transposition_entries(limits, options["hash"])
    work, *helpers = team = [
        prepare(state.variant, network, entries, progress, tables=options["tables"])
        for _ in range(limits.threads)
    ]
    short_win_entries = _transposition_entries(limits, 1)
    team.append(prepare(state.variant, network, short_win_entries, progress, tables=options["tables"]))
    short_wins = ShortWinSearch(team[-1], position, draw_counters)
    for member in team:
        _set_root(member, state, options)

    last_depth = limits.depth or int(DEPTH.maximum)
    # To the tablebases all drawing moves are alike, so the evaluation chooses the one with most chances.
    drawn = wanted == 1 and root.keep_drawing_moves(work, position)
    if drawn:
        work["tablebases"]["pieces"], helpers = 0, []
    if drawn or (work["root_count"] == 1 and options["seed"] is not None):
        last_depth = min(last_depth, _EASY_DEPTH)

    result: Result[Move] = Result(status="stopped", moves=_lines(work, state, 1, drawn=drawn)[0].moves)
    with showing(progress, lambda: _glimpse(work, state, progress)), _lazy_smp(helpers, state, last_depth):
        for depth in range(1, last_depth + 1):
            # The first depth is instant, and without it there would be no sensible move.
            work["stopped"] |= depth > 1 and progress.stopped_by is not None
            if options["seed"] is None and not drawn:
                short_wins.assist(work, depth)
            settled = root.deepen(work, position, draw_counters, depth, wanted)
            if work["stopped"]:
                break
            result = bridge.result_of(_lines(work, state, wanted, drawn=drawn), depth)
            report(progress, depth=depth, moves=result.moves, score=result.score, lines=result.lines)
            if settled:
                break
    count_states(progress, sum(int(member["states"] - member["reported"]) for member in team))

    if result.lines:
        # An unfinished depth may have found a better move already.
        best, *others = _lines(work, state, 1, drawn=drawn) if wanted == 1 else result.lines
        result = bridge.result_of([_played_out(state, best), *others], result.depth)
    return bridge.cut_short(result, progress) if work["stopped"] else result
