"""The memory of the principal variation search: a workspace for each thread, and the table that they share.

A workspace is a single record, so that the recursive kernel needs only one argument for it.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype
from numpy.typing import NDArray

from engines.checkers.engine import tablebase_files
from engines.checkers.engine.constants import SearchConstants
from engines.checkers.engine.evaluation import EVALUATOR, Network, install
from engines.checkers.engine.movegen import MOST_MOVES, MOVE_LIST, PV_FIELDS
from engines.checkers.engine.scores import MOST_PLIES
from engines.checkers.engine.tablebase_probe import TABLEBASES, attach
from engines.checkers.engine.transposition import AGES, TRANSPOSITION_TABLE
from engines.checkers.rules import QUIET_MOVES
from engines.core import Limits, Progress
from engines.core.counters import counters_of
from engines.core.intrinsics import aligned_zeros
from engines.core.jit import record
from engines.core.progress import TICK_STATES

FROM_TO_PAIRS = 1 << 12  # the size of a history table, which a move's origin and target index
_MEGABYTE = 1 << 20
_ENTRY_BYTES = 8
_STATES_A_SECOND = 8_000_000  # an upper estimate
_STATES_AN_ENTRY = 3
_MOST_EVALUATIONS = _MEGABYTE // _ENTRY_BYTES  # so that they stay in the processor's cache
_SEARCHES_KEPT = 4  # a kept table has room for so many

_FRAME = record(
    key=np.int64,
    reversible=np.int64,  # plies of kings' quiet moves that led here, at most back to the root
    move=np.int64,  # that led here
    killer=np.int64,  # the quiet move that last refuted a position at this ply
)
_ROOT_MOVE = record(
    bonus=np.int64,  # added to the score when moves are compared, to vary or weaken play
    score=np.int64,
    solved=np.int64,  # whether no deeper search can change the score
    effort=np.int64,  # the states visited below it
    length=np.int64,
    pv=(np.int64, MOST_PLIES),  # starts with the move itself
)
WORKSPACE = record(
    evaluator=EVALUATOR,
    constants=record(**dict.fromkeys(SearchConstants._fields, np.int64)),
    russian=np.bool_,
    stopped=np.bool_,
    estimated=np.bool_,  # whether a static evaluation has gone into the current score
    full_width=np.bool_,  # whether a distance is being proven, so that nothing may be pruned
    uses_hash=np.bool_,  # whether results go into the transposition table
    states=np.int64,  # in all
    reported=np.int64,  # of those
    ticked_at=np.int64,  # the ply of the tick under way
    counters=np.int64,  # an address
    transpositions=TRANSPOSITION_TABLE,
    tablebases=TABLEBASES,
    # The positions that the game has seen twice, as keys plus the parity of their ply, and the
    # least code that the tablebases give any of them.
    repeat_count=np.int64,
    repeats=(np.int64, max(QUIET_MOVES.values())),
    nearest_repeat=np.int64,
    repeats_key=(np.int64, 2),  # stands for them all, at even and at odd plies
    frames=(_FRAME, MOST_PLIES + 1),
    history=(np.int16, (2, FROM_TO_PAIRS)),  # how well each side's quiet moves have done
    root_count=np.int64,
    ranking=(np.int64, MOST_MOVES),  # indexes of `root`, the best first
    **PV_FIELDS,
    lists=(MOVE_LIST, MOST_PLIES),
    root=(_ROOT_MOVE, MOST_MOVES),
)
WORKSPACE_TYPE = from_dtype(WORKSPACE)
Workspace = Any  # one record of WORKSPACE
RootMoves = Any  # an array of _ROOT_MOVE


class Parameters(NamedTuple):
    """All that training and tuning decide."""

    network: Network
    constants: SearchConstants = SearchConstants()


class HashTable(NamedTuple):
    """The entries of a transposition table. `age` counts the searches that have used them before."""

    entries: NDArray[np.int64]
    evaluations: NDArray[np.int64]
    age: int = 0

    @classmethod
    def of_size(cls, entries: int) -> "HashTable":
        return cls(np.zeros(entries, np.int64), np.zeros(min(entries, _MOST_EVALUATIONS), np.int64))


Memory = dict[object, HashTable]  # what one search leaves for the next: its table, by its settings


def _entry_count(limits: Limits, megabytes: int, searches: int) -> int:
    """A power of two within the limits. It is no more than the searches can fill: new memory is slow."""
    room = min(
        megabytes * _MEGABYTE, (limits.memory - 2) * _MEGABYTE - (limits.threads + 1) * WORKSPACE.itemsize
    )
    states = min(
        limits.states or np.inf,
        (limits.time or np.inf) * _STATES_A_SECOND * limits.threads,
        TICK_STATES << limits.depth if limits.depth else np.inf,
    )
    count = max(TICK_STATES, int(min(room // _ENTRY_BYTES, searches * states / _STATES_AN_ENTRY)))
    return 1 << count.bit_length() - 1


def empty_table(limits: Limits, megabytes: int, searches: int = 1) -> HashTable:
    return HashTable.of_size(_entry_count(limits, megabytes, searches))


def kept_table(memory: Memory, limits: Limits, megabytes: int, rules: object) -> HashTable:
    """The last search's table, unless it is too small or was filled under other settings.

    The depth is one of those, or a weak level would see as far as the strong one before it.
    """
    settings = (rules, megabytes, limits.memory, limits.depth)
    table = memory.get(settings)
    if table is None or len(table.entries) < _entry_count(limits, megabytes, 1):
        memory.clear()
        table = empty_table(limits, megabytes, _SEARCHES_KEPT)
    memory[settings] = table._replace(age=table.age + 1)
    return table


def new_workspace(
    variant: str, parameters: Parameters, table: HashTable, progress: Progress, *, tables: bool
) -> Workspace:
    """A workspace without a root. `table` and `progress` must outlive it."""
    work = aligned_zeros(1, WORKSPACE)[0]  # so the rows of the network at its start are aligned too
    work["russian"], work["counters"] = variant == "russian", counters_of(progress).ctypes.data
    entries = table.entries.ctypes.data, len(table.entries) // 2 - 1, table.age % AGES
    work["transpositions"] = *entries, table.evaluations.ctypes.data, len(table.evaluations) - 1
    work["uses_hash"], work["constants"] = True, tuple(parameters.constants)
    install(work["evaluator"], parameters.network)
    attach(work["tablebases"], variant, tablebase_files.ready(variant) if tables else [])
    return work
