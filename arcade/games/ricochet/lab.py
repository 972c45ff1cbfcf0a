"""Ricochet Robots in the lab."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from arcade.drawing import Canvas, Theme
from arcade.games.lab_kit import Contest, Kind, LabKit, Tour
from arcade.games.ricochet.drawing import Marks, Slide, draw
from arcade.storage.settings import ON_OFF, Setting
from engines.deals import LONGEST_PUZZLE
from engines.ricochet import State, stop_anywhere
from engines.ricochet.rules import retarget, targets_in_turn
from engines.tracing.games import RicochetProblem

_LADDER = "dfs,bfs,goal-first,early-goal,wall-stops,sorted-helpers,astar,pair-bound"
_LADDER_QUESTION = "Each rung of the ladder adds one idea. Which saves work, and which saves time?"
_TOUR_QUESTION = "All 17 targets of one board, with the robots left where they stop."
_MOST_TRAILS = 9  # all of a depth-first path would hide the board
# Every setting of the tree makes a difference here.
_EXAMPLE = (
    '{"size": 4, "walls_east": [[0, 3]], "walls_south": [[2, 0], [0, 2]],'
    ' "robots": {"red": [1, 3], "green": [2, 3], "blue": [3, 0]}, "target": {"at": [2, 0], "robot": "green"}}'
)
_GOAL_FIRST = Setting(
    "goal_first",
    "Goal robot first",
    "Try the moves of the robot that must finish before the others",
    ON_OFF,
    False,
)
_INTERCHANGEABLE = Setting(
    "interchangeable",
    "Interchangeable helpers",
    "A state with two helpers swapped is a repeat, unless barriers tell them apart",
    ON_OFF,
    False,
)


def _targets(state: State) -> dict[str, Callable[[State], State]]:
    return {target.name: partial(retarget, target=target) for target in targets_in_turn(state)}


def _draw_with_trails(path: Sequence[State], width: int, height: int, theme: Theme, bounds: bool) -> Canvas:
    state, latest = path[-1], path[-_MOST_TRAILS - 1 :]
    trails = [Slide.of(before, after.last) for before, after in pairwise(latest) if after.last]
    distances = stop_anywhere.distances(state.board, state.target) if bounds else {}
    return draw(state, width, height, theme, Marks(trails, bounds=distances))


_TOUR = Tour(17, "Rc is the red circle", _targets)
KIT = LabKit(
    contest=Contest(Kind.WORK, "puzzles", _LADDER_QUESTION, _LADDER),
    match=Contest(Kind.WORK, "17-chip match", _TOUR_QUESTION, _LADDER, count=1, tour=_TOUR),
    depth_means=f"The longest solution tried. Unset, dealt puzzles take up to {LONGEST_PUZZLE}",
    unset_depth="unset",
    example=_EXAMPLE,
    tree_settings=(_GOAL_FIRST, _INTERCHANGEABLE),
    puzzle=RicochetProblem,
    draw_node=_draw_with_trails,
    draws_bounds=True,
)
