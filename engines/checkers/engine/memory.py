"""How large a transposition table is, and how one is kept from search to search."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.checkers.engine.workspace import WORKSPACE
from engines.core import Limits
from engines.core.progress import TICK_STATES

_MEGABYTE = 1 << 20
_ENTRY_BYTES = 8
_STATES_A_SECOND = 8_000_000  # generously
_STATES_AN_ENTRY = 3
_SEARCHES_KEPT = 4  # a kept table has room for so many


class Table(NamedTuple):
    """`age` counts the searches that have used the entries before."""

    entries: NDArray[np.int64]
    age: int = 0


Memory = dict[object, Table]  # what one search leaves for the next: its table, under its terms


def _entry_count(limits: Limits, megabytes: int, searches: int) -> int:
    """Within the limits, and no more than the searches can use: fresh memory is slow to touch."""
    room = min(
        megabytes * _MEGABYTE, (limits.memory - 1) * _MEGABYTE - (limits.threads + 1) * WORKSPACE.itemsize
    )
    states = min(
        limits.states or np.inf,
        (limits.time or np.inf) * _STATES_A_SECOND * limits.threads,
        TICK_STATES << limits.depth if limits.depth else np.inf,
    )
    count = max(TICK_STATES, int(min(room // _ENTRY_BYTES, searches * states / _STATES_AN_ENTRY)))
    return 1 << count.bit_length() - 1


def empty_table(limits: Limits, megabytes: int, searches: int = 1) -> Table:
    return Table(np.zeros(_entry_count(limits, megabytes, searches), dtype=np.int64))


def kept_table(memory: Memory, limits: Limits, megabytes: int, rules: object) -> Table:
    """The last search's table, unless it is too small or was filled on other terms.

    The depth is among the terms, or a weak level would see as far as the strong one before it.
    """
    terms = (rules, megabytes, limits.memory, limits.depth)
    table = memory.get(terms)
    if table is None or len(table.entries) < _entry_count(limits, megabytes, 1):
        memory.clear()
        table = empty_table(limits, megabytes, _SEARCHES_KEPT)
    memory[terms] = table._replace(age=table.age + 1)
    return table
