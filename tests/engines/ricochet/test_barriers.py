"""Barriers: the rule, its notation, and every search against one that shares no code with the product."""

import json
from collections import Counter
from dataclasses import replace
from itertools import accumulate

import pytest

from engines.core import GameError, IllegalMoveError, Limits, Progress
from engines.deals import deal_positions
from engines.ricochet import Move, rules
from engines.ricochet.board import coordinates
from engines.ricochet.puzzles import find_puzzle
from engines.ricochet.quick_puzzles import EASY_MOVES, easy_puzzle
from engines.ricochet.rules import corners_of
from engines.ricochet.ways import find_fork, ways_to_see
from tests.engines.ricochet.boards import GAME, drawn, finishes, played, random_position

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
BENT = r"""
    .  .  .  .
    R  .  g/ .
    G  .  r\ .
    .  .  .  .
"""
RING = r"""
    b/ R  b\ .
    .  .  .  .
    b\ .  b/ .
    .  .  .  G
"""


class Table:
    """The game from its JSON. A node is each robot's track, cell by cell, and the step that would go back."""

    def __init__(self, state):
        board = json.loads(GAME.format(state))
        self.size, self.must_turn, self.colours = board["size"], state.ricochet_rule, list(board["robots"])
        self.walls = {frozenset([(x, y), (x + 1, y)]) for x, y in board["walls_east"]}
        self.walls |= {frozenset([(x, y), (x, y + 1)]) for x, y in board["walls_south"]}
        self.barriers = {tuple(each["at"]): each for each in board.get("barriers", ())}
        self.target, self.taker = tuple(board["target"]["at"]), board["target"]["robot"]
        self.start = tuple((tuple(at),) for at in board["robots"].values()), None

    def after(self, node, robot, way):
        (tracks, back), index, (dx, dy) = node, self.colours.index(robot), WAYS[way]
        track, others = tracks[index], {each[-1] for each in tracks} - {tracks[index][-1]}
        for _ in range(4 * self.size**2):
            x, y = track[-1]
            ahead = x + dx, y + dy
            is_inside = 0 <= min(ahead) <= max(ahead) < self.size
            if not is_inside or ahead in others or frozenset([(x, y), ahead]) in self.walls:
                break
            track = track[:-1] if track[-2:-1] == (ahead,) else (*track, ahead)
            if ahead in self.barriers and self.barriers[ahead]["colour"] != robot:
                dx, dy = (-dy, -dx) if self.barriers[ahead]["slant"] == "/" else (dy, dx)
        else:
            return None
        if track[-1] in (tracks[index][-1], *self.barriers) or back == (robot, WAYS[way]):
            return None
        return (*tracks[:index], track, *tracks[index + 1 :]), (robot, (-dx, -dy)) if self.must_turn else None

    def is_won(self, node):
        return any(
            track[-1] == self.target
            and self.taker in (robot, "any")
            and (not self.must_turn or all(len(set(axis)) > 1 for axis in zip(*track, strict=True)))
            for robot, track in zip(self.colours, node[0], strict=True)
        )

    def key(self, node):
        """A robot that starts off the target's row and column has a corner whenever it arrives."""
        tracks, back = node
        in_line = (self.target[0] == track[0][0] or self.target[1] == track[0][1] for track in tracks)
        counts = (self.must_turn and self.taker in (robot, "any") for robot in self.colours)
        return back, *(t if a and b else t[-1] for t, a, b in zip(tracks, in_line, counts, strict=True))

    def breadth_first(self, start, most_states):
        seen, layer, depth = {self.key(start)}, [start], 0
        while layer:
            if any(map(self.is_won, layer)):
                return "solved", depth
            if len(seen) > most_states or depth == 20:
                return "longer", depth
            children = (
                self.after(node, each, way) for node in layer for each in self.colours for way in WAYS
            )
            fresh = {key: child for child in filter(None, children) if (key := self.key(child)) not in seen}
            seen.update(fresh)
            layer, depth = list(fresh.values()), depth + 1
        return "unsolvable", None


def held_to_the_table(seed, most_states):
    """Returns what kinds of case it was."""
    state = random_position(seed, barriers=1 + seed % 7)
    state = rules.new_state(state.board, state.robots, state.target, state.ricochet_rule)
    table = Table(state)
    node = table.start
    for _ in range(seed % 5 // 2 * (not table.is_won(node))):
        legal = [Move(robot, way) for robot in table.colours for way in WAYS if table.after(node, robot, way)]
        assert GAME.moves(state) == ([] if table.is_won(node) else legal), seed
        if GAME.moves(state):
            move = legal[seed % len(legal)]
            state, node = GAME.play(state, move), table.after(node, *move)
    verdict, length = table.breadth_first(node, most_states)
    for algorithm in (name for name in GAME.algorithms if name != "dfs" or verdict == "solved"):
        result = GAME.search(state, algorithm, limits=Limits(depth=length if verdict == "longer" else None))
        if verdict == "solved":
            end = node
            for move in result.moves:
                end = table.after(end, *move)
            assert (len(result.moves), result.optimal, table.is_won(end)) == (length, True, True), seed
        else:
            assert result.status == "unsolvable" or (verdict == "longer" and result.lower_bound > length), (
                seed
            )
    if verdict != "solved" or not length:
        return [verdict]
    kinds = {
        "bounce": has_bounce(state, result.moves),
        "vortex": state.target.colour == "any",
        "in doubt": rules.tracks_in_doubt(state),
        "vortex in doubt": state.target.colour == "any" and rules.tracks_in_doubt(state),
        "mid-play": state.last,
        "no rule": not state.ricochet_rule,
        "five robots": len(state.cells) == 5,
    }
    return [kind for kind, holds in kinds.items() if holds]


def has_bounce(state, moves):
    return any(map(corners_of, map(rules.path, accumulate(moves, rules.play, initial=state), moves)))


def test_every_algorithm_agrees_with_plain_breadth_first_search():
    kinds = Counter(kind for seed in range(240) for kind in held_to_the_table(seed, most_states=250))
    assert len(kinds) == 10 and min(kinds.values()) >= 5, kinds


def test_the_default_agrees_with_the_breadth_first_kernel_on_the_real_boards():
    changed = 0
    for seed in range(50):
        state = GAME.deal(seed, barriers=True, robots=4 + seed % 2)
        found, plain = (GAME.search(state, name, limits=Limits(depth=7)) for name in (None, "wall-stops"))
        assert (found.optimal, len(found.moves)) == (plain.optimal, len(plain.moves)), seed
        assert not found.optimal or finishes(state, found.moves)
        bare = replace(state, board=replace(state.board, barriers=()))
        changed += len(found.moves) != len(GAME.search(bare, limits=Limits(depth=7)).moves)
    assert changed >= 3


@pytest.mark.parametrize(
    ("picture", "move", "stop"),
    [
        (BENT, "red right", (2, 0)),
        (BENT, "green right", (2, 3)),
        (BENT.replace("R", "S").replace("G", "R"), "red right", (3, 2)),
        (BENT.replace("R", "S").replace("G", "R"), "silver right", (2, 0)),
        (RING.replace(".  .  .  .", "B  .  .  ."), "red right", None),
        (RING.replace(r"b\ .  b/", r"b\ B  b/").replace("b/ R", ".  R"), "red left", (0, 0)),
    ],
)
def test_a_robot_passes_its_own_colour_and_bounces_off_the_others(picture, move, stop):
    state = drawn(picture, target=(3, 1))
    move = Move(*move.split())
    assert coordinates(rules.stop(state, move)) == (stop or coordinates(state.robots[move.robot]))


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (RING, "only bring it back"),
        (BENT.replace(".  .  .  .", ".  .  ._ .", 1), "stop on a barrier"),
        (BENT.replace(".  .  .  .", ".  .  B  .", 1), "stop on a barrier"),
    ],
)
def test_a_slide_that_never_ends_or_ends_on_a_barrier_is_no_move(picture, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        GAME.play(drawn(picture, target=(3, 1)), Move("red", "right"))


def test_a_bounce_is_a_corner_and_a_reversal_leaves_by_the_way_that_it_came():
    assert GAME.outcome(played(drawn(BENT, target=(2, 0)), "red right"))
    bounced = played(drawn(BENT, target=(3, 3)), "red right")
    assert [move.direction for move in GAME.moves(bounced) if move.robot == "red"] == ["left", "right"]


def test_a_plain_id_has_no_barriers_and_one_with_b_has_those_of_its_faces():
    plain, barred = (GAME.parse(text) for text in ("CD65+40+2F21BD0F+93", "cd65+40+2f21bd0f+93 +b"))
    assert not plain.board.barriers and GAME.format(plain) == "CD65+40+2F21BD0F+93"
    assert [(*coordinates(each.cell), each.colour, each.slant) for each in barred.board.barriers] == [
        (4, 1, "green", "/"),
        (5, 7, "yellow", "\\"),
        (14, 2, "blue", "\\"),
        (11, 7, "red", "/"),
    ]
    assert GAME.format(barred) == "CD65+40+2F21BD0F+93+B"
    assert GAME.parse(GAME.format(plain), barriers=True) == barred


def test_a_custom_board_keeps_its_barriers_as_text():
    state = drawn(BENT, target=(3, 3))
    assert GAME.parse(GAME.format(state)) == state and len(state.board.barriers) == 2


@pytest.mark.parametrize(
    ("barriers", "cause"),
    [
        ({}, '"barriers"'),
        ([[2, 2]], "should be like"),
        ([{"at": [4, 0], "colour": "red", "slant": "/"}], "entry 1"),
        ([{"at": [2, 2], "colour": "pink", "slant": "/"}], "not 'pink'"),
        ([{"at": [2, 2], "colour": "red", "slant": "|"}], "the slant"),
        ([{"at": [2, 2], "slant": "/"}], '"colour"'),
        ([{"at": [2, 2], "colour": "red", "slant": "/"}] * 2, r"two at \[2, 2\]"),
        ([{"at": [0, 1], "colour": "red", "slant": "/"}], "red cannot be on a barrier"),
        ([{"at": [3, 3], "colour": "red", "slant": "/"}], "the target cannot be on a barrier"),
    ],
)
def test_bad_barriers_are_refused_with_their_cause(barriers, cause):
    board = json.loads(GAME.format(drawn(BENT, target=(3, 3))))
    with pytest.raises(GameError, match=cause):
        GAME.parse(json.dumps(board | {"barriers": barriers}))


@pytest.mark.parametrize(
    ("right", "typed", "cause"),
    [("barriers", "barrier", 'should be "barriers"'), ("\\\\", "\\", "must be written")],
)
def test_a_slip_in_typing_the_barriers_is_named(right, typed, cause):
    with pytest.raises(GameError, match=cause):
        GAME.parse(GAME.format(drawn(BENT, target=(3, 3))).replace(right, typed))


def test_puzzles_that_are_asked_for_with_barriers_use_them():
    for seed in range(2):
        puzzle = find_puzzle(5, 7, seed=seed, barriers=True)
        assert 5 <= len(puzzle.solution) <= 7 and has_bounce(puzzle.state, puzzle.solution)
        easy = easy_puzzle(seed, 4, True, barriers=True)
        moves = GAME.search(easy).moves
        assert len(moves) == EASY_MOVES and has_bounce(easy, moves)
    assert all(state.board.barriers for state in deal_positions(GAME, 3, barriers=True))


def test_rivals_see_and_reviews_judge_ways_among_barriers():
    puzzle = find_puzzle(6, 6, seed=1, barriers=True)
    best, *longer = ways_to_see(puzzle.state, puzzle.solution)
    assert best == puzzle.solution and len(longer[-1]) > 6
    assert all(finishes(puzzle.state, way) for way in longer)
    fork = find_fork(puzzle.state, longer[-1], best, Progress())
    assert fork.kept < len(fork.best) == 6 and finishes(puzzle.state, fork.best)
