"""Each rung counts what docs/ricochet-engine.md says that it counts."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from engines.ricochet import rules, stop_anywhere
from tests.engines.ricochet.boards import GAME, drawn, identity, played

IN_LINE = drawn("R . . .\n. . . .\n. . . .\n. G . B", target=(3, 0))
POSITIONS = [
    GAME.parse("D0B6+41+A93FAB15+92"),
    GAME.parse("685B+40+2A435DE9+AB", ricochet_rule=False),
    IN_LINE,
    played(IN_LINE, "red down"),
    played(GAME.parse("0765+5F+0F1F2F3F4F+F0"), "yellow left, yellow up, yellow left"),
    played(GAME.parse("1607+41+EB7DFF18+E3"), "green left, green up, green left"),
]


def children(state, goal_first):
    moves = rules.moves(state)
    if goal_first:
        moves.sort(key=lambda move: move.robot != state.target.colour)
    return [rules.play(state, move) for move in moves]


def plain_key(start):
    return partial(identity, has_locks=bool(start.last))


def sorting_key(start):
    takers, plain = [colour == start.target.colour for colour in start.colours], plain_key(start)
    return lambda state: tuple(sorted(zip(takers, plain(state), strict=True)))


class Seen:
    """Keys of states, with at most two tracks to a position."""

    def __init__(self, key, start):
        self.key, self.keys, self.tracks = key, set(), Counter()
        self.add(start)

    def add(self, state):
        key, position = self.key(state), self.key(replace(state, _tracks=()))
        if is_new := key not in self.keys and self.tracks[position] < 2:
            self.keys.add(key)
            self.tracks[position] += 1
        return is_new

    def __len__(self):
        return len(self.keys)


def depth_first_count(start):
    entered, key = 0, plain_key(start)

    def enter(state, path, moves_left):
        nonlocal entered
        entered += 1
        if moves_left == 0:
            return rules.outcome(state)
        fresh = (child for child in children(state, False) if key(child) not in path)
        return any(enter(child, {*path, key(child)}, moves_left - 1) for child in fresh)

    next(limit for limit in count(1) if enter(start, {key(start)}, limit))
    return entered


def breadth_first_count(start, goal_first=False, early_goal=False, key=None):
    key = key or plain_key(start)
    queue, seen = [start], Seen(key, start)
    for state in queue:
        if rules.outcome(state):
            break
        for child in children(state, goal_first):
            if seen.add(child):
                queue.append(child)
                if early_goal and rules.outcome(child):
                    return len(seen)
    return len(seen)


def astar_count(start):
    distances = stop_anywhere.distances(start.board, start.target)
    stored, seen = [(start, 0)], Seen(sorting_key(start), start)
    limit = 0
    while True:
        limit += 1
        for state, depth in stored:
            for child in children(state, True):
                bound = min(
                    distances[at] for robot, at in child.robots.items() if child.target.accepts(robot)
                )
                if depth + 1 + bound == limit and seen.add(child):
                    stored.append((child, depth + 1))
                    if rules.outcome(child):
                        return len(seen)


@pytest.mark.parametrize("state", POSITIONS, ids=GAME.format)
def test_the_rungs_count_the_documented_states(state):
    early = breadth_first_count(state, goal_first=True, early_goal=True)
    expected = {
        "dfs": depth_first_count(state),
        "bfs": breadth_first_count(state),
        "goal-first": breadth_first_count(state, goal_first=True),
        "early-goal": early,
        "wall-stops": early,
        "sorted-helpers": breadth_first_count(
            state, goal_first=True, early_goal=True, key=sorting_key(state)
        ),
        "astar": astar_count(state),
    }
    assert {rung: GAME.search(state, rung).states for rung in expected} == expected
