"""Quick games of the engine against itself, turned into labelled positions for training.

A label is the side to move's expected result, from 0 to 1. It blends the search's score of the position
with the label of the next one, and so with all that followed: temporal-difference learning, TD(lambda).
"""

from math import exp
from typing import Any

import numpy as np
from numba import from_dtype, int64
from numpy.typing import NDArray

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
from engines.checkers.engine.workspace import WORKSPACE_TYPE, HashTable, Workspace, new_workspace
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
_CAPTURING, _EXPLORING = 1, 2  # the flags of `kind`

_LONGEST_GAME = 200
_LAMBDA = 0.85  # the share of a label that comes from the next one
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
_TRANSPOSITION_ENTRIES = 1 << 14


@inlined
def _random(seed: int, ply: int, draw: int, bound: int) -> int:
    return shift_right(key_of((seed, ply, draw)), 32) * bound >> 32


@inlined
def _should_abandon(position: Position, score: int, seed: int, ply: int) -> bool:
    is_ending = position[2] != 0 and piece_count(position) <= _ENDING_PIECES
    return abs(score) > _HOPELESS or (is_ending and _random(seed, ply, -1, 100) < _ABANDONING_CHANCE)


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
        if work.states >= enough:
            break
    return False


@helper
def _explore(work: Workspace, position: Position, draw_counters: int, seed: int, ply: int) -> None:
    """Now and then, put a plausible move ahead of the best."""
    chance, noise = _OPENING_EXPLORATION if ply < _OPENING_PLIES else _LATER_EXPLORATION
    if _random(seed, ply, 0, 100) < chance:
        for index in range(work.root_count):
            work.root[index].bonus = _random(seed, ply, 1 + index, noise)
        search_to_depth(work, position, draw_counters, 2, 1)


@helper
def _back_up_labels(game: Samples, plies: int) -> None:
    """Blend each label with the next, except across an exploring move, which was not the search's choice."""
    for ply in range(plies - 2, -1, -1):
        if not game[ply].kind & _EXPLORING:
            share = 1.0 if game[ply].label < 0 else _LAMBDA
            game[ply].label += share * (1 - game[ply + 1].label - game[ply].label)


@kernel(int64(WORKSPACE_TYPE, POSITION, int64, int64, from_dtype(SAMPLE)[::1]))
def _play_game(work: Workspace, position: Position, seed: int, states: int, game: Samples) -> int:
    """Write a sample for each ply and return their number."""
    draw_counters = fresh_draw_counters(position, work.russian)
    is_whole = seed % _WHOLE_GAMES == 0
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
            solved = _search(work, position, draw_counters, states if is_whole or ply >= _COMMON_PLIES else 1)
            best = work.ranking[0]
            score = work.root[best].score
            sample.label = _expectation(score)
            if (solved and score == 0) or (not is_whole and _should_abandon(position, score, seed, ply)):
                break
            if abs(score) < DECISIVE and quiet_plies(draw_counters, work.russian) >= _STALLED_PLIES:
                sample.label = (sample.label + 0.5) / 2
                break
            _explore(work, position, draw_counters, seed, ply)
            sample.kind |= _EXPLORING if work.ranking[0] != best else 0
        move = work.root[work.ranking[0]].pv[0]
        after = play(position, move)
        draw_counters = draw_counters_after(draw_counters, position, move, after, work.russian)
        position = after
    _back_up_labels(game, ply + 1)
    return ply + 1


def play_samples(variant: Variant, network: Network, count: int, states: int, rng: SeededRandom) -> Samples:
    """`count` labelled positions without a capture, from games of about `states` a move."""
    table, progress = HashTable(np.zeros(_TRANSPOSITION_ENTRIES, dtype=np.int64)), Progress()
    work = new_workspace(variant, network, table, progress, tables=True)
    start, game = bridge.position_of(opening_position(variant)), np.zeros(_LONGEST_GAME, SAMPLE)
    samples, filled = np.zeros(count + _LONGEST_GAME, SAMPLE), 0
    while filled < count:
        table.entries[:] = 0
        seed = rng.below(2**63)
        plies = _play_game(work, start, seed, states, game)
        played = game[_COMMON_PLIES if seed % _WHOLE_GAMES else 0 : plies]
        quiet = played[played["kind"] & _CAPTURING == 0]
        samples[filled : filled + len(quiet)] = quiet
        filled += len(quiet)
    return samples[:count]
