"""The workspaces of one search: setting them up, and running all but the first on threads of their own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from engines.checkers.engine import bridge, evaluation, root, tablebase_files, tablebase_index
from engines.checkers.engine.evaluation import Network
from engines.checkers.engine.memory import Table
from engines.checkers.engine.transposition import AGES
from engines.checkers.engine.workspace import Workspace, blank_workspace
from engines.checkers.state import State
from engines.core import Progress
from engines.core.counters import counters_of
from engines.core.options import Options
from engines.core.seeded_random import SeededRandom


def prepare(variant: str, network: Network, table: Table, progress: Progress, *, tables: bool) -> Workspace:
    """A workspace without a root. `table` and `progress` must outlive it."""
    work = blank_workspace()
    work["russian"], work["counters"] = variant == "russian", counters_of(progress).ctypes.data
    work["transpositions"] = table.entries.ctypes.data, len(table.entries) // 2 - 1, table.age % AGES
    work["remembers"] = True
    evaluation.install(work["evaluator"], network)
    tablebase_index.attach(work["tablebases"], variant, tablebase_files.ready(variant) if tables else [])
    return work


def team_for(
    network: Network, state: State, count: int, table: Table, progress: Progress, options: Options
) -> list[Workspace]:
    """Workspaces with the same root and the same table, which must outlive them."""
    team = [prepare(state.variant, network, table, progress, tables=options["tables"]) for _ in range(count)]
    for work in team:
        root.set_root(work, bridge.position_of(state))
        work["remembers"] = options["hash"] > 0
        for position, parity in bridge.seen_twice(state):
            root.add_repeat(work, position, parity)
        moves, noise, rng = int(work["root_count"]), options["noise"], SeededRandom(options["seed"] or 0)
        if options["seed"] is not None and options["purpose"] == "play":  # ties then cost no time to break
            work["ranking"][:moves] = rng.shuffled(range(moves))
        work["root"]["bonus"][:moves] = [rng.below(noise + 1) for _ in range(moves)]
    return team


@contextmanager
def lazy_smp(helpers: list[Workspace], state: State, last_depth: int) -> Iterator[None]:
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
