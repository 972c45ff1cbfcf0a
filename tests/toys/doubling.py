"""A toy puzzle: reach a number by adding one (a) or doubling (d). A position is "1 to 10"."""

import re
from collections import deque
from typing import NamedTuple

from arcade.games.spec import GameSpec
from engines.core import Game, Outcome, Result, UnreadableError
from engines.core.search import Algorithm
from tests.toys.common import PICTURE, count_state, drawn, legal


class State(NamedTuple):
    number: int
    goal: int


class Doubling(Game[State, str]):
    name = "doubling"
    title = "Doubling"
    _algorithms = {  # noqa: RUF012
        "bfs": Algorithm("Finds a shortest way", __name__, tuned_by=None),
        "greedy": Algorithm("Doubles while it can", __name__, tuned_by=None),
    }

    def _parse(self, text, options):
        found = re.fullmatch(r"([1-9][0-9]{0,2}) to ([1-9][0-9]{0,2})", text.lower())
        if not found or int(found[1]) > int(found[2]):
            raise UnreadableError("a position is a number and a goal above it, such as 1 to 10")
        return State(int(found[1]), int(found[2]))

    def _deal(self, seed, options):
        return State(1, 10 + seed % 30)

    def format(self, state):
        return f"{state.number} to {state.goal}"

    def moves(self, state):
        return ["a"] * (state.number < state.goal) + ["d"] * (2 * state.number <= state.goal)

    def play(self, state, move):
        return State(state.number + (1 if legal(self, state, move) == "a" else state.number), state.goal)

    def outcome(self, state):
        return Outcome(0, "the goal is reached") if state.number == state.goal else None

    def parse_move(self, state, text):
        return legal(self, state, text.strip().lower())

    def format_move(self, state, move):
        return move


GAME = Doubling()


def search(state, algorithm, limits, progress, options):
    queue, seen = deque([(state, ())]), {state}
    while not progress.stopped_by:
        state, line = queue.popleft()
        count_state(progress)
        if GAME.outcome(state):
            return Result(status="solved", moves=line, depth=len(line), optimal=algorithm == "bfs")
        for move in GAME.moves(state)[-1 if algorithm == "greedy" else 0 :]:
            if (after := GAME.play(state, move)) not in seen:
                seen.add(after)
                queue.append((after, (*line, move)))
    return Result(status="stopped", stopped_by=progress.stopped_by)


SPEC = GameSpec(
    game=GAME,
    tagline="Add one, or double",
    picture=PICTURE,
    draw=lambda state, width, height, theme: drawn(f"At {state.number}, going to {state.goal}"),
)
