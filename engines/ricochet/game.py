"""Ricochet Robots under the Game contract."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from typing import Any

from engines.core import Game, Limits, Outcome, Progress, Result
from engines.core.decoding import PositionText
from engines.core.options import Option, Options
from engines.core.search import Algorithm
from engines.core.seeded_random import SeededRandom
from engines.ricochet import notation, rules, stop_anywhere
from engines.ricochet.rules import Move, State

RICOCHET_RULE = Option("ricochet_rule", bool, True, "The robot that finishes must have turned")
BARRIERS = Option("barriers", bool, False, "Deal a board with diagonal barriers, or give a game ID its own")
ROBOTS = Option("robots", int, 4, "How many robots; the fifth is silver", minimum=4, maximum=5)

_SOLVER = "engines.ricochet.engine.solver"
_LADDER = "engines.ricochet.engine.ladder"
ALGORITHMS = {
    "pair-bound": Algorithm("A* that also counts the moves a helper needs to get into place", _SOLVER),
    "dfs": Algorithm("Depth-first, one move deeper each time, avoiding only cycles", _LADDER),
    "bfs": Algorithm("Breadth-first, with one set of visited states", _LADDER),
    "goal-first": Algorithm("Breadth-first, trying the goal robot before the others", _LADDER),
    "early-goal": Algorithm("Breadth-first, testing each new state for the goal at once", _LADDER),
    "wall-stops": Algorithm("Also looks up where walls stop a robot, instead of stepping", _LADDER),
    "sorted-helpers": Algorithm("Also treats the helper robots as interchangeable", _LADDER),
    "astar": Algorithm("A*, bounded by the moves needed if a robot could stop anywhere", _LADDER),
}


class Ricochet(Game[State, Move]):
    """A puzzle: bring a robot to the target in the fewest slides."""

    name = "ricochet"
    title = "Ricochet Robots"
    _algorithms = ALGORITHMS
    _hard_position = "6543+42+C0F243E0+6C"
    _rule_options = (RICOCHET_RULE, BARRIERS)
    _deal_options = (ROBOTS,)

    def _stand_in(
        self, state: State, algorithm: str, limits: Limits, progress: Progress, options: Options
    ) -> Result[Move] | None:
        from engines.core.astar import AStarSearch  # the menu does without it

        if ALGORITHMS[algorithm].module != _SOLVER:  # the others are chosen for their counts of states
            return None
        estimate = partial(stop_anywhere.bound, stop_anywhere.distances(state.board, state.target))
        if estimate(state) == inf:
            return Result(status="unsolvable")
        return AStarSearch(self, estimate, state, progress, proves=True).search(limits)

    def _parse(self, text: str, options: Options) -> State:
        return notation.parse(text, options["ricochet_rule"], options["barriers"])

    def _deal(self, seed: int, options: Options) -> State:
        return rules.deal(
            SeededRandom(seed), options["robots"], options["ricochet_rule"], options["barriers"]
        )

    def positions_in(self, text: str) -> Iterator[PositionText]:
        return super().positions_in(notation.unwrap_dumps(text))

    def format(self, state: State) -> str:
        return notation.format_position(state)

    def options(self, state: State) -> dict[str, Any]:
        return {"ricochet_rule": state.ricochet_rule}

    def moves(self, state: State) -> Sequence[Move]:
        return rules.moves(state)

    def play(self, state: State, move: Move) -> State:
        return rules.play(state, move)

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state)

    def parse_move(self, state: State, text: str) -> Move:
        return notation.parse_move(state, text)
