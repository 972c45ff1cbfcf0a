"""How much of a game's clock one move may take."""

from dataclasses import replace

from engines.core.search import TIME, Limits

MOVES_TO_GO = 16  # the clock is shared as if so many choices were always left
_LONGEST_THOUGHT = 4  # shares
_LARGEST_PART = 0.3  # of the clock, whatever the increment


def share_of_clock(limits: Limits) -> float | None:
    """The seconds that a move of ordinary difficulty deserves, if there is a clock."""
    return None if limits.clock is None else limits.clock / MOVES_TO_GO + limits.increment


def within_clock(limits: Limits) -> Limits:
    """The limits with a time at which any search must stop, so that its flag never falls."""
    share = share_of_clock(limits)
    if share is None or limits.clock is None:
        return limits
    longest = min(_LONGEST_THOUGHT * share, _LARGEST_PART * limits.clock, limits.time or TIME.maximum)
    return replace(limits, time=max(longest, TIME.minimum))
