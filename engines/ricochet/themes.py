"""A puzzle's theme: how many other robots its shortest solutions must put in place as blockers."""

from typing import NamedTuple

from engines.ricochet import rules
from engines.ricochet.board import STEPS
from engines.ricochet.rules import State
from engines.ricochet.ways import Way, helpers_of


class PuzzleTheme(NamedTuple):
    phrase: str  # as in "a puzzle with …"
    fewest_moves: int  # a slide for each blocker, and two for the robot that must turn


THEMES = {
    "alone": PuzzleTheme("no helper", 2),
    "one": PuzzleTheme("one blocker", 3),
    "more": PuzzleTheme("two or more blockers", 4),
}


def blockers_of(start: State, way: Way) -> set[str]:
    """The helpers that move, and then stop another robot's slide."""
    state, moved, met = start, set(), set()
    for move in way:
        state = rules.play(state, move)
        moved.add(move.robot)
        stop = state.robots[move.robot]
        if not state.has_wall(stop, state.heading):
            met |= {state.robot_at(stop + STEPS[state.heading])} & moved
    return {helper for helper in helpers_of(way) if helper in met}


def theme_of(start: State, way: Way) -> str | None:
    """One of THEMES, or None for a way on which a helper only steps aside."""
    helpers, blockers = len(helpers_of(way)), len(blockers_of(start, way))
    if blockers >= 2:
        return "more"
    return ("alone", "one")[blockers] if helpers == blockers else None
