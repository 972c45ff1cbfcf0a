"""Learns a variant's weights from nothing: play, fit, and play again with what was learned."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from engines.checkers.engine import tablebase
from engines.checkers.engine.evaluation import Network, material_network
from engines.checkers.state import Variant
from engines.checkers.training.fitting import Learner
from engines.checkers.training.selfplay import SAMPLE, Samples, play_samples
from engines.core.seeded_random import SeededRandom

# States a move. A wide network needs many positions more than it needs deep labels, so those come last.
_FIRST_STATES, _LAST_STATES, _DEEP_STATES = 80, 400, 3000
_DEEP_SHARE = 0.04  # the deep samples, to all the others
_MEMORY = 0.7  # the share of the samples, the latest, that are still learned from
_DRAWS_A_SAMPLE, _RATE, _RESTING_RATE = 3, 4e-3, 3e-4
_FINAL_EPOCHS, _DEEP_EPOCHS = 8, 2
_CHECKED_SAMPLES = 30_000
_PARTS = 8  # of a generation, each with its own seed, so that the number of threads changes nothing


class Generation(NamedTuple):
    """`error` is how far the network missed this generation's labels before it had seen them."""

    number: int
    error: float
    network: Network


def train(
    variant: Variant, seed: int, generations: int, samples_each: int, threads: int = 1
) -> Iterator[Generation]:
    """The network after each generation. The last is fitted for longer, and one more is labelled deeply."""
    tablebase.build(variant)
    learner, rng, network = Learner(seed), SeededRandom(seed), material_network(variant)

    def play(count: int, states: int) -> Samples:
        def part(seed: int) -> Samples:
            return play_samples(variant, network, -(-count // _PARTS), states, SeededRandom(seed))

        with ThreadPoolExecutor(threads) as pool:
            return np.concatenate([*pool.map(part, [rng.below(2**63) for _ in range(_PARTS)])], dtype=SAMPLE)[
                :count
            ]

    samples = np.zeros(generations * samples_each, SAMPLE)
    for number, states in enumerate(np.geomspace(_FIRST_STATES, _LAST_STATES, generations), 1):
        end = number * samples_each
        fresh = samples[end - samples_each : end] = play(samples_each, int(states))
        error = learner.error(fresh[:_CHECKED_SAMPLES])
        recent = samples[int(end * (1 - _MEMORY)) : end]
        if number < generations:
            learner.fit(recent, _DRAWS_A_SAMPLE * samples_each, _RATE, _RESTING_RATE)
        else:
            learner.fit(recent, _FINAL_EPOCHS * len(recent), _RATE, 0)
        network = learner.network(variant)
        yield Generation(number, error, network)

    deep = play(int(_DEEP_SHARE * len(samples)), _DEEP_STATES)
    error = learner.error(deep[:_CHECKED_SAMPLES])
    learner.fit(deep, _DEEP_EPOCHS * len(deep), _RESTING_RATE, 0)
    yield Generation(generations + 1, error, learner.network(variant))
