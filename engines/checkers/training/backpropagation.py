"""The evaluation's network in floating point: its answer for a sample, and the gradient of its loss."""

from math import exp, log
from typing import Any

import numpy as np
from numba import float64, from_dtype

from engines.checkers.engine.evaluation import FIRST_UNITS, INPUTS_A_WORD, PHASES, PRODUCTS, SECOND_UNITS
from engines.checkers.engine.intrinsics import dot_product
from engines.checkers.engine.scores import MAN
from engines.checkers.training.selfplay import LOGIT, SAMPLE, Samples
from engines.core.intrinsics import lowest_bit
from engines.core.jit import helper, inlined, kernel

LAYERS = np.dtype(
    [
        ("first_weights", np.float32, (2, INPUTS_A_WORD, FIRST_UNITS)),
        ("first_bias", np.float32, FIRST_UNITS),
        ("second_weights", np.float32, (PHASES, SECOND_UNITS, PRODUCTS)),
        ("second_bias", np.float32, (PHASES, SECOND_UNITS)),
        ("output_weights", np.float32, (PHASES, SECOND_UNITS)),
        ("output_bias", np.float32, PHASES),
        ("padding", np.float32, 8),  # to whole cache lines
    ]
)
MODEL = np.dtype(
    [
        ("weights", LAYERS),
        ("gradients", LAYERS),
        # Of the sample in hand. An error is the loss's derivative by that value.
        ("first", np.float32, FIRST_UNITS),
        ("first_errors", np.float32, FIRST_UNITS),
        ("products", np.float32, PRODUCTS),
        ("product_errors", np.float32, PRODUCTS),
        ("second", np.float32, SECOND_UNITS),
    ]
)
Model = Any  # one record of MODEL
# The sigmoid hides errors in lopsided positions, so a little of the loss is on the score itself.
_SCORE_LOSS = 0.004
_SUREST_LABEL = 1 - 1e-5
_ZERO, _ONE = np.float32(0), np.float32(1)

_dot = dot_product(PRODUCTS)


@inlined
def _add(totals: Any, factor: np.float32, values: Any) -> None:
    for unit in range(len(totals)):
        totals[unit] += factor * values[unit]


@helper
def _forward(model: Model, sample: Any) -> float:
    """The log-odds of the sample's result."""
    weights, first, phase = model.weights, model.first, sample.phase
    for unit in range(FIRST_UNITS):
        first[unit] = weights.first_bias[unit]
    for word, inputs in enumerate((sample.men, sample.kings)):
        while inputs:
            _add(first, _ONE, weights.first_weights[word, lowest_bit(inputs)])
            inputs &= inputs - 1
    for unit in range(FIRST_UNITS):
        first[unit] = min(max(first[unit], _ZERO), _ONE)
    for unit in range(PRODUCTS):
        model.products[unit] = first[unit] * first[PRODUCTS + unit]
    men = weights.output_bias[phase]
    for unit in range(SECOND_UNITS):
        excitement = (
            _dot(model.products, weights.second_weights[phase, unit]) + weights.second_bias[phase, unit]
        )
        model.second[unit] = max(excitement, _ZERO)
        men += model.second[unit] * weights.output_weights[phase, unit]
    return float((sample.material + MAN * men) / LOGIT)


@helper
def _backward(model: Model, sample: Any, error: np.float32) -> None:
    weights, gradients, first, phase = model.weights, model.gradients, model.first, sample.phase
    gradients.output_bias[phase] += error
    _add(gradients.output_weights[phase], error, model.second)
    model.product_errors[:] = 0
    for unit in range(SECOND_UNITS):
        if model.second[unit] > 0:
            second_error = error * weights.output_weights[phase, unit]
            gradients.second_bias[phase, unit] += second_error
            _add(gradients.second_weights[phase, unit], second_error, model.products)
            _add(model.product_errors, second_error, weights.second_weights[phase, unit])
    for unit in range(PRODUCTS):
        left, right, product_error = first[unit], first[PRODUCTS + unit], model.product_errors[unit]
        model.first_errors[unit] = product_error * right * np.float32((left > 0) & (left < 1))
        model.first_errors[PRODUCTS + unit] = product_error * left * np.float32((right > 0) & (right < 1))
    _add(gradients.first_bias, _ONE, model.first_errors)
    for word, inputs in enumerate((sample.men, sample.kings)):
        while inputs:
            _add(gradients.first_weights[word, lowest_bit(inputs)], _ONE, model.first_errors)
            inputs &= inputs - 1


@kernel(float64(from_dtype(MODEL), from_dtype(SAMPLE)[::1]))
def backpropagate(model: Model, batch: Samples) -> float:
    """Add the batch's gradients to the model's, and return the mean squared miss of its expectations."""
    squares = 0.0
    for index in range(len(batch)):
        sample = batch[index]
        log_odds, label = _forward(model, sample), min(max(sample.label, 1 - _SUREST_LABEL), _SUREST_LABEL)
        miss = 1 / (1 + exp(-log_odds)) - label
        _backward(model, sample, np.float32(miss + _SCORE_LOSS * (log_odds - log(label / (1 - label)))))
        squares += miss * miss
    return squares / len(batch)
