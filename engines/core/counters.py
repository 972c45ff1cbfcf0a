"""The compiled side of a Progress: how a kernel reports its work and learns that it must stop."""

import numpy as np
from numpy.typing import NDArray

from engines.core.intrinsics import add_shared, call_address, load_shared, store_shared
from engines.core.jit import inlined
from engines.core.progress import (
    DEPTH_SLOT,
    HOOK_SLOT,
    STATE_LIMIT_SLOT,
    STATES_SLOT,
    STOP_SLOT,
    STRIDE_SLOT,
    Progress,
    shared_block,
)

Counters = NDArray[np.int64]  # int64[::1] in a kernel's signature


def counters_of(progress: Progress) -> Counters:
    return np.frombuffer(shared_block(progress), dtype=np.int64)


@inlined
def is_time_to_tick(counters: Counters, new_states: int) -> bool:
    """A search that is held to a slow pace ticks more often."""
    return bool(new_states >= counters[STRIDE_SLOT])


@inlined
def tick(counters: Counters, new_states: int) -> bool:
    """Count the states visited since the last call, and say whether the search must stop."""
    hook = load_shared(counters, HOOK_SLOT)
    if hook:
        new_states = call_address(hook, new_states)
    total = add_shared(counters, STATES_SLOT, new_states) + new_states
    return bool(load_shared(counters, STOP_SLOT) != 0 or total >= counters[STATE_LIMIT_SLOT])


@inlined
def report_depth(counters: Counters, depth: int) -> None:
    store_shared(counters, DEPTH_SLOT, depth)
