"""The searches, against a judge and a breadth-first search that follow tracks cell by cell."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from engines.core import Limits
from engines.ricochet import Move, rules
from engines.ricochet.board import DIRECTIONS, coordinates
from engines.ricochet.engine import history
from engines.ricochet.engine.store import WHOLE_KEY
from engines.ricochet.solutions import shortest_solutions
from tests.engines.ricochet.boards import GAME, drawn, played, random_position


class Walk:
    """A state, moved without the ricochet rule, beside every cell of each robot's track."""

    def __init__(self, state, tracks=None):
        self.state, self.tracks = state, tracks or tuple((cell,) for cell in state.cells)

    def after(self, move):
        """None if the robot is blocked."""
        robot, path = self.state.colours.index(move.robot), rules.path(self.state, move)
        track = list(self.tracks[robot])
        for cell in path[1:]:
            track = track[:-1] if track[-2:-1] == [cell] else [*track, cell]
        tracks = (*self.tracks[:robot], tuple(track), *self.tracks[robot + 1 :])
        cells = tuple(each[-1] for each in tracks)
        return Walk(replace(self.state, cells=cells), tracks) if path[1:] else None

    @property
    def counting_tracks(self):
        return [
            track
            for colour, track in zip(self.state.colours, self.tracks, strict=True)
            if self.state.target.accepts(colour)
        ]

    @property
    def has_won(self):
        arrivals = (track for track in self.counting_tracks if track[-1] == self.state.target.cell)
        return any(
            all(len(set(axis)) > 1 for axis in zip(*map(coordinates, track), strict=True))
            for track in arrivals
        )


def wins(start, moves):
    walk = Walk(start)
    for move in moves:
        walk = walk and walk.after(move)
    return bool(walk and walk.has_won)


def shortest_length(start, most_states):
    """None if it is not found among that many states. Sliding straight back is allowed here."""
    moves = [Move(robot, direction) for robot in start.colours for direction in DIRECTIONS]
    queue, seen = [(Walk(start), 0)], set()
    for walk, depth in queue:
        for child in filter(None, map(walk.after, moves)):
            if child.has_won:
                return depth + 1
            if (key := (child.state.cells, *child.counting_tracks)) not in seen and len(seen) < most_states:
                seen.add(key)
                queue.append((child, depth + 1))
        if len(seen) == most_states:
            break
    return None


def starts_in_doubt(seeds):
    starts = (random_position(seed) for seed in seeds)
    return [start for start in starts if not start.last and rules.tracks_in_doubt(start)]


def test_shortest_solutions_are_those_of_plain_search_and_have_no_idle_helper_move():
    kinds = Counter()
    for start in starts_in_doubt(range(400)):
        if not (length := shortest_length(start, most_states=300)):
            continue
        for algorithm in GAME.algorithms:
            moves = GAME.search(start, algorithm).moves
            assert len(moves) == length and wins(start, moves), (GAME.format(start), algorithm)
        for line in shortest_solutions(start).lines:
            moves = line.moves
            assert len(moves) == length and wins(start, moves)
            assert not any(
                one.robot == two.robot and rules.AXES[one.direction] == rules.AXES[two.direction]
                for one, two in pairwise(moves)
            )
            helpers = [index for index, move in enumerate(moves) if move.robot != moves[-1].robot]
            assert not any(wins(start, moves[:index] + moves[index + 1 :]) for index in helpers)
            kinds["with a helper"] += bool(helpers)
        kinds["on the target" if start.target.cell in start.cells else "in line"] += 1
        kinds["vortex"] += start.target.colour == "any"
        kinds["lengthened"] += length > len(GAME.search(replace(start, ricochet_rule=False)).moves)
    assert len(kinds) == 5 and min(kinds.values()) >= 5, kinds


def test_two_tracks_to_a_position_give_what_all_tracks_give(monkeypatch):
    kinds = Counter()
    for start in starts_in_doubt(range(1000, 3000)):
        found = GAME.search(start)
        with monkeypatch.context() as patch:
            patch.setattr(history, "BUT_TRACK", WHOLE_KEY)
            plain = GAME.search(start, "astar", limits=Limits(depth=11))
        assert found.status == "unsolvable" or wins(start, found.moves)
        assert len(plain.moves) == (len(found.moves) if len(found.moves) <= 11 else 0)
        kinds["long"] += len(plain.moves) >= 9
        kinds["endless without it"] += (found.status, plain.status) == ("unsolvable", "stopped")
    assert min(kinds.values()) >= 5, kinds


def test_waiting_for_a_pointless_move_and_sliding_back_is_no_turn():
    start = GAME.parse("4AF1+41+FB246979+21")
    assert not GAME.outcome(played(start, "green left, green down, yellow right, green up"))
    result = GAME.search(start)
    assert len(result.moves) == 8 and wins(start, result.moves)


CIRCLING = drawn(". . . . .\n. . . . .\n. . R . .\n. . . . .\n. . . . B", target=(2, 2))


@pytest.mark.parametrize("algorithm", [name for name in GAME.algorithms if name != "dfs"])
def test_a_robot_that_can_circle_for_ever_but_never_get_home_is_proven_unsolvable(algorithm):
    result = GAME.search(CIRCLING, algorithm)
    assert result.status == "unsolvable" and result.states < 1000


@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
def test_a_search_that_runs_out_of_numbers_for_tracks_says_that_memory_stopped_it(algorithm, monkeypatch):
    monkeypatch.setattr(history, "_MOST_TRACKS", 20)
    result = GAME.search(CIRCLING, algorithm)
    assert (result.status, result.stopped_by) == ("stopped", "memory")
