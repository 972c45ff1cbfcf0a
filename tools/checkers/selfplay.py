"""Games of the engine against itself, turned into labelled positions for training.

A label is the side to move's expected result, from 0 to 1. It blends the search's score of the position
with the label of the next one, and so with all that followed: temporal-difference learning, TD(lambda).
"""

from collections.abc import Callable
from math import exp
from typing import Any, NamedTuple

import numpy as np
from numba import float64, from_dtype, int64, types, void
from numpy.typing import NDArray

from engines.checkers import rules
from engines.checkers.engine import bridge
from engines.checkers.engine.board import POSITION, Position, material, piece_count, play
from engines.checkers.engine.draw_counters import (
    ONE_PLY,
    allow,
    draw_counters_after,
    fresh_draw_counters,
    quiet_plies,
)
from engines.checkers.engine.evaluation import Network, inputs_of, phase_of
from engines.checkers.engine.movegen import capturers
from engines.checkers.engine.root import search_to_depth, set_root
from engines.checkers.engine.scores import DECISIVE, LOGIT, MAN, WIN
from engines.checkers.engine.transposition import key_of
from engines.checkers.engine.workspace import WORKSPACE_TYPE, HashTable, Parameters, Workspace, new_workspace
from engines.checkers.openings import BALLOT_PLIES
from engines.checkers.state import Variant, opening_position
from engines.core import Progress
from engines.core.intrinsics import shift_right
from engines.core.jit import helper, inlined, kernel
from engines.core.seeded_random import SeededRandom

SAMPLE = np.dtype(
    [
        ("men", "<i8"),
        ("kings", "<i8"),
        ("label", "<f4"),
        ("material", "<i2"),
        ("phase", "u1"),
        ("kind", "u1"),
    ],
    align=True,
)
Samples = NDArray[Any]
Games = NDArray[Any]  # a SAMPLE for every ply, game after game, labelled by its own search alone
_CAPTURING, _EXPLORING, _LAST = 1, 2, 4  # the flags of `kind`

_LONGEST_GAME = 200
_LONGEST_PROOF = 12  # plies. A win's exact distance takes a search with no pruning, which can last for hours
LAMBDA = 0.85  # the share of a label that comes from the next one
_HOPELESS = 250  # the score at which most games are given up
_STALLED_PLIES = 24  # after so many quiet plies a game ends, with half of its apparent advantage
# Wins are graded by their distance, so that the evaluation learns to make progress without the tablebases.
_QUICKEST_WIN, _SLOWEST_WIN, _SCORE_A_PLY = 540, 240, 4
# An exploring move is the best of a shallow search with noise: (chance in 100, noise).
_OPENING_PLIES, _OPENING_EXPLORATION, _LATER_EXPLORATION = 8, (70, 110), (22, 220)
# Openings repeat and endings are long, so most games give no samples of their first few plies, and have
# this chance in 100 of being abandoned at each ply of an ending with kings.
_COMMON_PLIES, _ENDING_PIECES, _ABANDONING_CHANCE = 6, 8, 7
_WHOLE_GAMES = 6  # one in so many is played and sampled from end to end
_QUICK_ENTRIES, _DEEP_ENTRIES = 1 << 14, 1 << 16  # of the transposition table
_DEEP_SKIPPED_PLIES, _DEEP_SKIPPED_STATES = range(3, 10), 100  # after the ballot
_DEEP_MARGIN = 70  # deep searches are best spent on games that are still open
# A network that saw only the won positions of the tablebases would misjudge the drawn ones without them.
_DEEP_DRAWN_PLIES = 12


class _Plan(NamedTuple):
    """How one game is played."""

    states: int  # for a move
    skipped_plies: int  # at the start, which give no samples
    skipped_states: int  # for each of those
    opening_plies: int  # which explore as an opening does
    drawn_plies: int  # for which the game goes on once it is proven a draw
    margin: int  # the score at which most games are given up until their first sample


_PLAN = types.NamedUniTuple(int64, len(_Plan._fields), _Plan)


@inlined
def _random(seed: int, ply: int, draw: int, bound: int) -> int:
    return shift_right(key_of((seed, ply, draw)), 32) * bound >> 32


@inlined
def _should_abandon(position: Position, score: int, plan: _Plan, seed: int, ply: int) -> bool:
    is_ending = position[2] != 0 and piece_count(position) <= _ENDING_PIECES
    margin = plan.margin if ply <= plan.skipped_plies else _HOPELESS
    return abs(score) > margin or (is_ending and _random(seed, ply, -1, 100) < _ABANDONING_CHANCE)


@inlined
def _expectation(score: int) -> float:
    if abs(score) > DECISIVE:
        graded = max(_SLOWEST_WIN, _QUICKEST_WIN - _SCORE_A_PLY * (WIN - abs(score)))
        score = graded if score > 0 else -graded
    return 1 / (1 + exp(-score / LOGIT))


@helper
def _search(work: Workspace, position: Position, draw_counters: int, states: int) -> bool:
    """Deepen until the states are spent, and say whether the score is solved."""
    enough = work.states + states
    for depth in range(1, 32):
        if search_to_depth(work, position, draw_counters, depth, 1):
            return True
        is_decided = abs(work.root[work.ranking[0]].score) > DECISIVE
        if work.states >= enough or (is_decided and depth >= _LONGEST_PROOF):
            break
    return False


@helper
def _explore(
    work: Workspace, position: Position, draw_counters: int, plan: _Plan, seed: int, ply: int
) -> None:
    """Now and then, put a plausible move ahead of the best."""
    chance, noise = _OPENING_EXPLORATION if ply < plan.opening_plies else _LATER_EXPLORATION
    if _random(seed, ply, 0, 100) < chance:
        for index in range(work.root_count):
            work.root[index].bonus = _random(seed, ply, 1 + index, noise)
        search_to_depth(work, position, draw_counters, 2, 1)


@kernel(int64(WORKSPACE_TYPE, POSITION, int64, _PLAN, from_dtype(SAMPLE)[::1]))
def _play_game(work: Workspace, position: Position, seed: int, plan: _Plan, game: Games) -> int:
    """Write a sample for each ply and return their number."""
    draw_counters = fresh_draw_counters(position, work.russian)
    is_whole, drawn_plies = seed % _WHOLE_GAMES == 0, 0
    for ply in range(_LONGEST_GAME):
        sample = game[ply]
        sample.men, sample.kings = inputs_of(position)
        sample.material = material(position, MAN, work.evaluator.network.king_value)
        sample.phase, sample.kind = phase_of(position), _CAPTURING if capturers(position, work.russian) else 0
        set_root(work, position)
        if not work.root_count or not allow(draw_counters, ONE_PLY):
            sample.label = 0.5 if work.root_count else _expectation(-WIN)
            break
        sample.label = -1  # no score: a forced capture is not searched
        if work.root_count > 1 or not sample.kind or ply == _LONGEST_GAME - 1:
            states = plan.skipped_states if ply < plan.skipped_plies else plan.states
            solved = _search(work, position, draw_counters, states)
            best = work.ranking[0]
            score = work.root[best].score
            sample.label = _expectation(score)
            drawn_plies += solved and score == 0
            if drawn_plies > plan.drawn_plies or (
                not is_whole and _should_abandon(position, score, plan, seed, ply)
            ):
                break
            if abs(score) < DECISIVE and quiet_plies(draw_counters, work.russian) >= _STALLED_PLIES:
                sample.label = (sample.label + 0.5) / 2
                break
            _explore(work, position, draw_counters, plan, seed, ply)
            sample.kind |= _EXPLORING if work.ranking[0] != best else 0
        move = work.root[work.ranking[0]].pv[0]
        after = play(position, move)
        draw_counters = draw_counters_after(draw_counters, position, move, after, work.russian)
        position = after
    game[ply].kind |= _LAST
    return ply + 1


@kernel(void(from_dtype(SAMPLE)[::1], float64))
def _back_up_labels(games: Games, blend: float) -> None:
    """Blend each label with the next, except across an exploring move, which was not the search's choice."""
    for ply in range(len(games) - 2, -1, -1):
        if not games[ply].kind & (_EXPLORING | _LAST):
            share = 1.0 if games[ply].label < 0 else blend
            games[ply].label += share * (1 - games[ply + 1].label - games[ply].label)


def samples_of(games: Games, blend: float = LAMBDA) -> Samples:
    """The positions without a capture. `blend` is the share of a label that comes from the next one."""
    games = games.copy()
    _back_up_labels(games, blend)
    return games.compress(games["kind"] & _CAPTURING == 0)


def _play_games(
    variant: Variant,
    network: Network,
    count: int,
    entries: int,
    rng: SeededRandom,
    set_up: Callable[[bool], tuple[Position, _Plan]],
) -> Games:
    """Games that hold at least `count` samples. `set_up` is told whether the next game is a whole one."""
    table, progress = HashTable.of_size(entries), Progress()
    work = new_workspace(variant, Parameters(network), table, progress, tables=True)
    game, games = np.zeros(_LONGEST_GAME, SAMPLE), []
    while count > 0:
        table.entries[:] = 0
        seed = rng.below(2**63)
        start, plan = set_up(seed % _WHOLE_GAMES == 0)
        plies = _play_game(work, start, seed, plan, game)
        games.append(game[plan.skipped_plies : plies].copy())
        count -= int(np.count_nonzero(games[-1]["kind"] & _CAPTURING == 0))
    return np.concatenate(games, dtype=SAMPLE)


def play_samples(variant: Variant, network: Network, count: int, states: int, rng: SeededRandom) -> Samples:
    """`count` labelled positions without a capture, from quick games of about `states` a move."""
    start = bridge.position_of(opening_position(variant))

    def set_up(is_whole: bool) -> tuple[Position, _Plan]:
        return start, _Plan(states, 0 if is_whole else _COMMON_PLIES, 1, _OPENING_PLIES, 0, _HOPELESS)

    return samples_of(_play_games(variant, network, count, _QUICK_ENTRIES, rng, set_up))[:count]


def ballot_positions(variant: Variant) -> list[Position]:
    """Every position three plies from the start."""
    states = [opening_position(variant)]
    for _ in range(BALLOT_PLIES):
        states = [rules.advance(state, move) for state in states for move in rules.moves(state)]
    return sorted(set(map(bridge.position_of, states)))


def play_deep_games(variant: Variant, network: Network, count: int, states: int, rng: SeededRandom) -> Games:
    """Games from the ballots, with at least `count` samples. Cheap moves first make each game a new one."""
    ballots = ballot_positions(variant)

    def set_up(is_whole: bool) -> tuple[Position, _Plan]:
        skipped = 0 if is_whole else rng.choice(_DEEP_SKIPPED_PLIES)
        opening = max(skipped, _OPENING_PLIES - BALLOT_PLIES)
        return rng.choice(ballots), _Plan(
            states, skipped, _DEEP_SKIPPED_STATES, opening, _DEEP_DRAWN_PLIES, _DEEP_MARGIN
        )

    return _play_games(variant, network, count, _DEEP_ENTRIES, rng, set_up)
