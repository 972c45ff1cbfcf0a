"""Small games that define only what a new game must, and so have the default searches."""

import re
from typing import NamedTuple

from engines.core import Game, IllegalMoveError, Outcome, UnreadableError
from engines.core.seeded_random import SeededRandom, seed_for


def numbers_in(text, count):
    if not re.fullmatch(" ".join(["[0-9]{1,9}"] * count), text):
        raise UnreadableError(f"a position is {count} numbers")
    return map(int, text.split())


class Node(NamedTuple):
    number: int
    height: int
    turn: int


class RandomTree(Game[Node, str]):
    """A duel on a tree drawn from a seed. Games end at any depth, and a side sometimes moves twice."""

    name, title, sides = "tree", "Random tree", ("Left", "Right")

    def _parse(self, text, options):
        number, height, turn = numbers_in(text, 3)
        return Node(number, height, turn % 2)

    def _deal(self, seed, options):
        return Node(seed % 10**8 * 7 + 1, 6, 0)

    def format(self, state):
        return " ".join(map(str, state))

    def turn(self, state):
        return state.turn

    def moves(self, state):
        return [] if self.outcome(state) else ["a", "b", "c"][: 2 + state.number % 2]

    def play(self, state, move):
        if move not in self.moves(state):
            raise IllegalMoveError("there is no such branch")
        number = SeededRandom(state.number * 128 + ord(move)).below(10**9)
        return Node(number, state.height - 1, state.turn if number % 11 == 0 else 1 - state.turn)

    def outcome(self, state):
        if state.height and state.number % 7:
            return None
        return Outcome((0, 1, None, None, None)[state.number % 5], "the tree ends")


class JudgedTree(RandomTree):
    def _evaluate(self, state):
        return state.number % 13 - 6


class Place(NamedTuple):
    seed: int
    room: int


class RandomMaze(Game[Place, int]):
    """A puzzle of one-way doors drawn from a seed. Room 0 is the way out, and room 1 is a trap."""

    name, title = "maze", "Random maze"
    rooms = 40

    def _parse(self, text, options):
        return Place(*numbers_in(text, 2))

    def _deal(self, seed, options):
        return Place(seed % 10**9, 2)

    def format(self, state):
        return f"{state.seed} {state.room}"

    def moves(self, state):
        rng = SeededRandom(seed_for(*state))
        doors = {rng.below(self.rooms), rng.below(self.rooms)} - {state.room}
        return [] if self.outcome(state) else sorted(doors) or [1]

    def play(self, state, move):
        if move not in self.moves(state):
            raise IllegalMoveError("no door leads there")
        return Place(state.seed, int(move))

    def outcome(self, state):
        return {0: Outcome(0, "you are out"), 1: Outcome(None, "you are trapped")}.get(state.room)
