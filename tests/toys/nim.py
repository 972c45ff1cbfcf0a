"""A toy duel: take one, two or three sticks, and win by taking the last. A position is "9 First"."""

import re
from typing import NamedTuple

from arcade.games.spec import GameSpec
from engines.core import Game, Outcome, Result, UnreadableError
from engines.core.search import Algorithm
from tests.toys.common import PICTURE, count_state, drawn, legal

WIN = 100


class State(NamedTuple):
    sticks: int
    turn: int


class Nim(Game[State, str]):
    name = "nim"
    title = "Nim"
    sides = ("First", "Second")
    _algorithms = {  # noqa: RUF012
        "minimax": Algorithm("Tries every move and every reply", __name__),
        "timid": Algorithm("Always takes one", __name__, tuned_by=None),
    }

    def _parse(self, text, options):
        if not (found := re.fullmatch(r"([0-9]{1,2}) (first|second)", text.lower())):
            raise UnreadableError("a position is a number of sticks and a side, such as 9 First")
        return State(int(found[1]), self.sides.index(found[2].title()))

    def _deal(self, seed, options):
        return State(9 + seed % 3, 0)

    def format(self, state):
        return f"{state.sticks} {self.sides[state.turn]}"

    def turn(self, state):
        return state.turn

    def moves(self, state):
        return ["1", "2", "3"][: state.sticks]

    def play(self, state, move):
        return State(state.sticks - int(legal(self, state, move)), 1 - state.turn)

    def outcome(self, state):
        return None if state.sticks else Outcome(1 - state.turn, "the last stick is taken")

    def parse_move(self, state, text):
        return legal(self, state, text.strip())

    def format_move(self, state, move):
        return move


GAME = Nim()


def _negamax(state, depth, progress):
    """A score and its line."""
    count_state(progress)
    if not (state.sticks and depth):
        return (0 if state.sticks else -WIN), ()
    found = []
    for move in GAME.moves(state):
        score, line = _negamax(GAME.play(state, move), 0 if progress.stopped_by else depth - 1, progress)
        found.append((-score, (move, *line)))
    return max(found, key=lambda pair: pair[0])


def search(state, algorithm, limits, progress, options):
    if algorithm == "timid":
        count_state(progress)
        return Result(status="solved", moves=tuple(GAME.moves(state)[:1]), depth=1, score=0)
    depth = limits.depth or state.sticks
    score, line = _negamax(state, depth, progress)
    if progress.stopped_by:
        return Result(status="stopped", moves=line, stopped_by=progress.stopped_by)
    verdict = {WIN: "win", -WIN: "loss"}.get(score)
    return Result(status="solved", moves=line, depth=depth, score=score, verdict=verdict)


SPEC = GameSpec(
    game=GAME,
    tagline="Take the last stick",
    picture=PICTURE,
    draw=lambda state, width, height, theme: drawn(f"Sticks: {state.sticks}", "|" * state.sticks),
)
