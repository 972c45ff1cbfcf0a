"""Fits the evaluation's network to labelled positions, by Adam with weight decay."""

import numpy as np

from engines.checkers.engine.evaluation import FIRST_ONE, INPUTS_A_WORD, ONE, Network, material_network
from engines.checkers.engine.scores import MAN
from engines.checkers.engine.workspace import aligned_zeros
from engines.checkers.training.backpropagation import LAYERS, MODEL, backpropagate
from engines.checkers.training.selfplay import Samples

_BATCH = 4096
_MOMENTUM, _SMOOTHING, _TINY = 0.9, 0.999, 1e-8
_DECAY = 0.03
_LARGEST_WEIGHT = 2.5  # keeps the sums of the integer network within their types
_STARTING_SPREADS = {"first_weights": 0.08, "second_weights": 0.07, "output_weights": 0.1}
# What 1 becomes in each layer of the integer network. Its output is in hundredths of a man, and ours in men.
_SCALES = {
    "first_bias": FIRST_ONE,
    "second_weights": ONE,
    "second_bias": ONE * FIRST_ONE**2,
    "output_weights": ONE * MAN,
    "output_bias": MAN,
}


class Learner:
    """A network in floating point, and the state of its optimiser."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        memory = aligned_zeros(MODEL)
        self._model, layers = memory[0], memory[0]["weights"]
        for name, spread in _STARTING_SPREADS.items():
            layers[name] = self._random.normal(0, spread, LAYERS[name].shape)
        layers["first_bias"] = 0.5  # most units start out active
        self._weights, self._gradients = (memory[name].view(np.float32) for name in ("weights", "gradients"))
        self._means, self._squares = np.zeros_like(self._weights), np.zeros_like(self._weights)
        self._steps = 0

    def _step(self, batch: Samples, rate: float) -> None:
        self._gradients[:] = _TINY  # keeps the means of dead units out of the slow, subnormal numbers
        backpropagate(self._model, batch)
        self._steps += 1
        self._means += (1 - _MOMENTUM) * (self._gradients - self._means)
        self._squares += (1 - _SMOOTHING) * (self._gradients**2 - self._squares)
        unbiased = rate * (1 - _SMOOTHING**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        self._weights *= 1 - rate * _DECAY
        self._weights -= unbiased * self._means / (np.sqrt(self._squares) + _TINY**0.5)
        np.clip(self._weights, -_LARGEST_WEIGHT, _LARGEST_WEIGHT, out=self._weights)

    def fit(self, samples: Samples, draws: int, first_rate: float, last_rate: float) -> None:
        """Learn from `draws` samples picked at random, at a rate that falls steadily."""
        for rate in np.linspace(first_rate, last_rate, -(-draws // _BATCH)):
            self._step(samples.take(self._random.integers(len(samples), size=_BATCH)), float(rate))

    def error(self, samples: Samples) -> float:
        """The root mean square by which the network's expectations miss the labels."""
        return float(np.sqrt(backpropagate(self._model, samples)))

    def network(self, variant: str) -> Network:
        """The network in the integers that the engine uses."""
        network, layers = material_network(variant), self._model["weights"]
        network["first_weights"][0, :, :INPUTS_A_WORD] = np.rint(layers["first_weights"] * FIRST_ONE)
        for name, scale in _SCALES.items():
            network[name] = np.rint(layers[name] * scale)
        return network
