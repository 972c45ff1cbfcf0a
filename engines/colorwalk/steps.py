"""How threads share a kernel: all go through its steps, and in each take the next task until none is left.

A step ends when its tasks are done, not when every thread has reached it. So a thread waits only for a task
that another has begun, which is so brief that it spins. A thread that falls behind finds nothing to do in the
steps that it missed. The result is the same however the tasks are shared out.
"""

import numpy as np
from numpy.typing import NDArray

from engines.core.counters import Counters, tick
from engines.core.intrinsics import add_shared, fence, load_shared
from engines.core.jit import inlined

Step = NDArray[np.int64]  # its tallies, which start at 0
Steps = NDArray[np.int64]  # steps by STEP_WORDS
STEP_WORDS = 8  # a cache line
_CLAIMED, _DONE, COUNT = range(3)  # COUNT is for the step's own use


@inlined
def claim(step: Step) -> int:
    """The number of a task that no other thread gets."""
    return add_shared(step, _CLAIMED, 1)


@inlined
def report_done(step: Step, amount: int) -> None:
    fence()
    add_shared(step, _DONE, amount)


@inlined
def is_done(step: Step, amount: int) -> bool:
    done = load_shared(step, _DONE)
    fence()
    return done == amount


@inlined
def wait_until_done(counters: Counters, step: Step, amount: int) -> bool:
    """False if the search was stopped first."""
    while not is_done(step, amount):
        if tick(counters, 0):
            return False
    return True
