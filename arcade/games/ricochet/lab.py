"""Ricochet Robots in the lab."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from itertools import pairwise, takewhile
from math import inf

from arcade.drawing import Canvas, Theme
from arcade.games.lab_kit import Contest, Kind, LabKit, Tour
from arcade.games.ricochet.drawing import Marks, Slide, draw
from arcade.storage.settings import ON_OFF, Setting
from engines.core.query import AnyGame
from engines.core.seeded_random import SeededRandom
from engines.deals import LONGEST_PUZZLE
from engines.ricochet import Move, State, rules, stop_anywhere
from engines.ricochet.board import DIRECTIONS, OPPOSITE, Board, Target, build_walls, cell_at
from engines.ricochet.rules import retarget, targets_in_turn
from engines.tracing.problems import PuzzleProblem, SearchSettings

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
_LAST_FIRST = Setting(
    "last_first", "Last robot first", "Try the moves of the robot that has just moved first", ON_OFF, False
)
_BACKWARDS = Setting(
    "backwards",
    "Backwards from the target",
    "Find the cells from which the goal robot can finish alone. Moves to those go first, and A* counts them",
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


def distances_back(state: State, robot: str) -> dict[int, int]:
    """Breadth-first from the target: a robot's moves to it from each cell, if the others stand still."""
    return _search_back(state.board, state.target.cell, robot, frozenset(state.cells) - {state.robots[robot]})


@lru_cache(1024)
def _search_back(board: Board, target: int, robot: str, others: frozenset[int]) -> dict[int, int]:
    def run_from(cell: int, direction: str) -> list[int]:
        return list(takewhile(lambda ahead: ahead not in others, board.route(robot, cell, direction)))

    queue = [] if target in others else [target]
    found = dict.fromkeys(queue, 0)
    for cell in queue:
        for direction in DIRECTIONS:
            if not run_from(cell, direction):  # so a slide from the other side stops here
                for source in run_from(cell, OPPOSITE[direction]):
                    if source not in found and source not in board.barrier_on:
                        found[source] = found[cell] + 1
                        queue.append(source)
    return found


def _moves_alone(state: State) -> float:
    takers = filter(state.target.accepts, state.colours)
    return min(distances_back(state, robot).get(state.robots[robot], inf) for robot in takers)


class RicochetProblem(PuzzleProblem):
    """With the matching settings, a trace visits the same states as the teaching solvers, dfs to astar."""

    cost_is = "cells travelled"
    small_nodes = 700
    _SMALL_SIDE, _SMALL_WALLS = 4, 5

    def __init__(self, game: AnyGame, start: State) -> None:
        super().__init__(game, start)
        self._distances = stop_anywhere.distances(start.board, start.target)
        self._has_locks = start.last or any(map(start.board.has_loop, rules.tracks_in_doubt(start)))

    @classmethod
    def deal_small(cls, game: AnyGame, rng: SeededRandom) -> State:
        """A 4x4 board with two helpers. The goal robot is not the first, so that every setting matters."""
        cells = rng.shuffled(cell_at(x, y) for x in range(cls._SMALL_SIDE) for y in range(cls._SMALL_SIDE))
        red, green, blue, *walled = cells[: 3 + cls._SMALL_WALLS]
        walls = build_walls(cls._SMALL_SIDE, [(cell, rng.choice(DIRECTIONS)) for cell in walled])
        board = Board(cls._SMALL_SIDE, walls)
        state = rules.new_state(board, {"red": red, "green": green, "blue": blue}, Target(walled[0], "green"))
        return cls.deal_small(game, rng) if rules.tracks_in_doubt(state) else state

    def moves(self, state: State, settings: SearchSettings) -> Sequence[Move]:
        moves = rules.moves(state)
        if settings.goal_first:
            moves.sort(key=lambda move: move.robot != state.target.colour)
        if settings.last_first and (last := state.last):
            moves.sort(key=lambda move: move.robot != last.robot)
        if settings.backwards:
            moves.sort(key=lambda move: _moves_alone(rules.play(state, move)))
        return moves

    def key(self, state: State, settings: SearchSettings) -> Hashable:
        """The last move counts only where it can bar a useful move. Helpers differ if there are barriers."""
        tracks, robots = rules.tracks_in_doubt(state), []
        last = state.last if self._has_locks and state.ricochet_rule else None
        for colour, cell in state.robots.items():
            lock = rules.AXES[state.heading] if last and last.robot == colour else 0
            robots.append((state.target.accepts(colour), cell, tracks.get(colour, ()), lock))
        return tuple(sorted(robots) if settings.interchangeable and not state.board.barriers else robots)

    def cost(self, before: State, move: Move, after: State) -> int:
        return len(rules.path(before, move)) - 1

    def bound(self, state: State, settings: SearchSettings) -> float:
        """Searching backwards adds a little: unless the goal robot finishes alone, a helper needs a move."""
        least = stop_anywhere.bound(self._distances, state)
        return min(_moves_alone(state), least + 1) if settings.backwards else least


def _targets(state: State) -> dict[str, Callable[[State], State]]:
    return {target.name: partial(retarget, target=target) for target in targets_in_turn(state)}


def _draw_with_trails(
    path: Sequence[State], width: int, height: int, theme: Theme, bounds: SearchSettings | None
) -> Canvas:
    state, latest = path[-1], path[-_MOST_TRAILS - 1 :]
    trails = [Slide.of(before, after.last) for before, after in pairwise(latest) if after.last]
    distances = stop_anywhere.distances(state.board, state.target) if bounds else {}
    if bounds and bounds.backwards and state.target.colour in state.colours:
        distances = distances_back(state, state.target.colour)
    return draw(state, width, height, theme, Marks(trails, bounds=distances))


_TOUR = Tour(17, "Rc is the red circle", _targets)
KIT = LabKit(
    contest=Contest(Kind.WORK, "puzzles", _LADDER_QUESTION, _LADDER),
    match=Contest(Kind.WORK, "17-chip match", _TOUR_QUESTION, _LADDER, count=1, tour=_TOUR),
    depth_means=f"The longest solution tried. Unset, dealt puzzles take up to {LONGEST_PUZZLE}",
    unset_depth="unset",
    example=_EXAMPLE,
    tree_settings=(_GOAL_FIRST, _INTERCHANGEABLE, _LAST_FIRST, _BACKWARDS),
    puzzle=RicochetProblem,
    draw_node=_draw_with_trails,
    draws_bounds=True,
)
