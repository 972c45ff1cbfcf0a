"""What a comparison says of people's own algorithms: how their code failed, and how they were marked."""

from collections import Counter

from arcade.drawing.text import counted
from arcade.lab.compare.plan import Plan
from arcade.lab.compare.standings import Standing
from engines.core.plugins.algorithm import MOST_MOVES


def failures(standing: Standing) -> list[str]:
    """Each different way in which its code failed, with the first position on which it did."""
    times = Counter(error.cause for error in standing.errors)
    first = {error.cause: error for error in reversed(standing.errors)}
    name = standing.entrant.label
    return [f"{name} failed {counted(count, 'time')}: {first[cause]}" for cause, count in times.items()]


def endless(standing: Standing) -> str | None:
    """Of a strategy that goes on and on."""
    count = sum(trial.stopped_by == "depth" for trial in standing.trials)
    if not (standing.entrant.own and count):
        return None
    return (
        f"{standing.entrant.label} had not finished {counted(count, 'position')} after {MOST_MOVES:,} moves."
    )


def marking(plan: Plan, standing: Standing) -> str | None:
    if not standing.marked:
        return None
    entrant, mistakes = standing.entrant, len(standing.mistakes)
    if plan.game.is_puzzle:
        who, fault, which = entrant.label, "overestimates", "on shortest solutions"
    else:
        depth = plan.playing_depth(entrant)
        who = f"{entrant.label} at depth {depth}" if depth and not entrant.depth else entrant.label
        fault = "throws away a win or a draw"
        which = "that it can meet" if all(marks.is_whole for marks in standing.marks) else "that were checked"
    share = f"{mistakes:,}" if mistakes else "none"
    return f"{who} {fault} in {share} of the {counted(standing.marked, 'position')} {which}."
