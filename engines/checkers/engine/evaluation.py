"""The evaluation: material, plus a small efficiently updatable neural network (NNUE) in integers.

The network's inputs are the pieces on their squares. Its first layer, the accumulator, is kept up to date
by adding and removing only the pieces that differ from the last position evaluated. Its units are
multiplied in pairs, which lets one respond to two things at once. The second layer and the output come in
a version for each phase of the game.
"""

from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from engines.checkers.engine.board import Position, material, piece_count, without_gaps
from engines.checkers.engine.scores import MAN
from engines.core.files import asset
from engines.core.intrinsics import Builder, Value, call_llvm, instruction, lowest_bit
from engines.core.jit import helper, inlined, record

INPUTS_A_WORD, FIRST_UNITS, SECOND_UNITS, PHASES = 64, 512, 16, 8
PRODUCTS = FIRST_UNITS // 2
# The weights are fixed-point numbers, in which these stand for 1. The first layer's is the largest whose
# square fits 16 bits.
FIRST_ONE, ONE = 181, 256
_LARGEST_CORRECTION = 20 * MAN
# By whether there are kings, and by the number of pieces: four phases each way, from many pieces to few.
PHASE_OF = np.array([np.digitize(range(33), [20, 16, 12]), 4 + np.digitize(range(33), [13, 10, 7])])

NETWORK = record(
    first_weights=("<i2", (2, INPUTS_A_WORD + 1, FIRST_UNITS)),  # each word's last row is zeros
    first_bias=("<i2", FIRST_UNITS),
    second_weights=("<i2", (PHASES, SECOND_UNITS, PRODUCTS)),
    second_bias=("<i4", (PHASES, SECOND_UNITS)),
    output_weights=("<i4", (PHASES, SECOND_UNITS)),
    output_bias=("<i4", PHASES),
    king_value="<i8",
    padding=("<i8", 3),  # to whole cache lines
)
# The first layer's sums, for the inputs that `men` and `kings` have set.
_ACCUMULATOR = record(values=(np.int16, FIRST_UNITS), men=np.int64, kings=np.int64, padding=(np.int64, 6))
# Each side has its own accumulator, because each sees the board from its own end.
EVALUATOR = record(network=NETWORK, accumulators=(_ACCUMULATOR, 2), products=(np.int16, PRODUCTS))
Evaluator = Any  # one record of EVALUATOR
Network = NDArray[np.void]  # one element of NETWORK


@instruction(types.int32)
def _dot(builder: Builder, left: Value, right: Value) -> Value:
    """The dot product of two rows of PRODUCTS int16, in vector instructions. The result fits int32."""
    narrow, wide = (ir.VectorType(ir.IntType(bits), PRODUCTS) for bits in (16, 32))
    rows = (builder.load(builder.bitcast(row, narrow.as_pointer()), align=2) for row in (left, right))
    products = builder.mul(*(builder.sext(row, wide) for row in rows))
    return call_llvm(builder, f"vector.reduce.add.v{PRODUCTS}i32", wide.element, products)


@cache
def learned_network(variant: str) -> Network:
    network: Network = np.load(asset("weights", f"{variant}.npy"))
    return network


def install(evaluator: Evaluator, network: Network) -> None:
    """Copy in the weights, and reset the accumulators to an empty board."""
    evaluator["network"] = network[0]
    sums = evaluator["accumulators"]
    sums["values"], sums["men"], sums["kings"] = network[0]["first_bias"], 0, 0


@inlined
def inputs_of(position: Position) -> tuple[int, int]:
    """A bit for each input, in two words: the men, then the kings, each with the mover's first."""
    mover, opponent, kings = position
    pieces, kings = without_gaps(mover) | without_gaps(opponent) << 32, without_gaps(kings)
    kings = pieces & (kings | kings << 32)
    return pieces ^ kings, kings


@inlined
def phase_of(position: Position) -> int:
    return int(PHASE_OF[int(position[2] != 0), piece_count(position)])


@inlined
def _update(values: NDArray[np.int16], weights: NDArray[np.int16], old: int, new: int) -> None:
    """Each pass adds one piece and removes one. Where either has run out, it uses the row of zeros."""
    added, removed = new & ~old, old & ~new
    while added | removed:
        plus, minus = weights[lowest_bit(added)], weights[lowest_bit(removed)]
        added, removed = added & added - 1, removed & removed - 1
        for unit in range(FIRST_UNITS):
            values[unit] += plus[unit] - minus[unit]


@inlined
def _clipped(value: np.int16) -> np.int16:
    return min(max(value, np.int16(0)), np.int16(FIRST_ONE))


@helper
def evaluate(evaluator: Evaluator, position: Position, side: int) -> int:
    """The score of a position with no capture to make. `side` picks the accumulator to update."""
    network, sums, products = evaluator.network, evaluator.accumulators[side], evaluator.products
    men, kings = inputs_of(position)
    _update(sums.values, network.first_weights[0], sums.men, men)
    _update(sums.values, network.first_weights[1], sums.kings, kings)
    sums.men, sums.kings = men, kings
    for unit in range(PRODUCTS):
        products[unit] = _clipped(sums.values[unit]) * _clipped(sums.values[PRODUCTS + unit])

    phase, total = phase_of(position), 0
    for unit in range(SECOND_UNITS):
        activation = _dot(products, network.second_weights[phase, unit]) + network.second_bias[phase, unit]
        total += max(activation, 0) * network.output_weights[phase, unit]
    correction = total // (FIRST_ONE * ONE) ** 2 + network.output_bias[phase]
    correction = min(max(correction, -_LARGEST_CORRECTION), _LARGEST_CORRECTION)
    return material(position, MAN, network.king_value) + correction
