"""Hundreds of states at once, one to each bit of a vector register.

A *row* is one state: a bitset in int64 words. A *block* is LANES rows turned on their side: entry `n` holds
bit `n` of every state, so that one instruction asks or changes something in all of them. Compiled code
treats an entry as a wide integer with `&`, `|`, `^` and `~`; `<<` and `>>` shift each word by itself.
LLVM splits it to suit the processor.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from engines.core.intrinsics import LINE, VECTOR, Builder, Value, instruction, lowest_bit, repeated
from engines.core.jit import helper, inlined

LANE_WORDS = LINE
LANES = 64 * LANE_WORDS
_WHOLE = ir.IntType(LANES)

Lanes = int
Block = NDArray[np.int64]  # entries by LANE_WORDS
Rows = NDArray[np.int64]  # states by words
Numbers = NDArray[np.int64]
ROWS, FLAT = types.int64[:, ::1], types.int64[::1]  # in a kernel's signature
DROPPED = -1  # in a list of the places of rows


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, VECTOR))


def _define_operator(function: Callable[..., Any], method: str) -> None:
    type_callable(function)(lambda _: lambda left, right: _LANES if left == right == _LANES else None)
    lower_builtin(function, _LANES, _LANES)(
        lambda _context, builder, _signature, operands: getattr(builder, method)(*operands)
    )


_METHODS = {"and": "and_", "or": "or_", "xor": "xor", "lshift": "shl", "rshift": "lshr"}  # by operator
for _name, _method in _METHODS.items():
    _define_operator(getattr(operator, f"__{_name}__"), _method)
    _define_operator(getattr(operator, f"__i{_name}__"), _method)
type_callable(operator.invert)(lambda _: lambda value: _LANES if value == _LANES else None)
lower_builtin(operator.invert, _LANES)(lambda _context, builder, _signature, value: builder.not_(*value))


def _entry(builder: Builder, block: Value, index: Value) -> Value:
    return builder.gep(builder.bitcast(block, VECTOR.as_pointer()), [index])


@instruction(_LANES)
def load(builder: Builder, block: Value, index: Value) -> Value:
    return builder.load(_entry(builder, block, index), align=8)


@instruction(types.void)
def store(builder: Builder, block: Value, index: Value, lanes: Value) -> None:
    builder.store(lanes, _entry(builder, block, index), align=8)


in_each_word = instruction(_LANES)(repeated)


@instruction(types.boolean)
def any_lane(builder: Builder, lanes: Value) -> Value:
    return builder.icmp_unsigned("!=", builder.bitcast(lanes, _WHOLE), _WHOLE(0))


@instruction()
def count_lanes(builder: Builder, lanes: Value) -> Value:
    return builder.trunc(builder.ctpop(builder.bitcast(lanes, _WHOLE)), VECTOR.element)


@instruction(_LANES)
def first_lanes(builder: Builder, count: Value) -> Value:
    """`count` is from 1 to LANES."""
    spare = builder.sub(_WHOLE(LANES), builder.zext(count, _WHOLE))
    return builder.bitcast(builder.lshr(_WHOLE(-1), spare), VECTOR)


@instruction()
def _word_in(builder: Builder, lanes: Value, word: Value) -> Value:
    return builder.extract_element(lanes, word)


@inlined
def no_lanes() -> Lanes:
    return in_each_word(0)


@inlined
def has_lane(lanes: Lanes, lane: int) -> bool:
    return bool(_word_in(lanes, lane >> 6) >> (lane & 63) & 1)


@inlined
def flip_lane(block: Block, index: int, lane: int) -> None:
    block[index, lane >> 6] ^= 1 << (lane & 63)


@helper
def list_lanes(lanes: Lanes, numbers: Numbers) -> int:
    """Write the lanes' numbers, and return how many there are."""
    count = 0
    for word in range(LANE_WORDS):
        bits = _word_in(lanes, word)
        while bits:
            numbers[np.uint64(count)] = 64 * word + lowest_bit(bits)
            count, bits = count + 1, bits & bits - 1
    return count


@helper
def transpose(block: Block, words: int) -> None:
    """Turn each square of 64 entries by 64 lanes on its side. `word_of` then reads the block by lane."""
    for first in range(0, 64 * words, 64):
        side, low_bits = 32, 0xFFFFFFFF
        while side:  # in each square of twice that side along the diagonal, swap the two quarters off it
            shift, mask = in_each_word(side), in_each_word(low_bits)
            for pair in range(32):
                upper = first + pair + (pair & -side)
                above, below = load(block, upper), load(block, upper + side)
                difference = (above >> shift ^ below) & mask
                store(block, upper, above ^ difference << shift)
                store(block, upper + side, below ^ difference)
            side >>= 1
            low_bits ^= low_bits << side


@inlined
def word_of(block: Block, lane: int, word: int) -> int:
    return int(block[np.uint64(64 * word + (lane & 63)), np.uint64(lane >> 6)])


@helper
def fill_block(block: Block, rows: Rows, places: Numbers) -> None:
    """Take the rows at up to LANES places. The spare lanes are left empty.

    It goes through the lanes for each word: one lane's words are 4 KB apart, and so compete for the cache.
    """
    for word in range(rows.shape[1]):
        for entry in range(64 * word, 64 * word + 64):
            store(block, entry, no_lanes())
        for lane in range(len(places)):
            bits = rows[np.uint64(places[lane]), word]
            block[np.uint64(64 * word + (lane & 63)), np.uint64(lane >> 6)] = bits
    transpose(block, rows.shape[1])


@helper
def tally(digits: Block, addends: Block, count: int) -> None:
    """Add to each lane's number how many of the first `count` addends have that lane. Spoils `addends`.

    Entry `n` of `digits` is binary digit `n` of all the numbers. Full adders fold the addends into it two
    at a time, and their carries are the addends of the next digit.
    """
    digit = 0
    while count > 1 or (count == 1 and any_lane(load(addends, 0))):
        store(addends, count, no_lanes())
        count = (count + 1) >> 1
        total = load(digits, digit)
        for pair in range(count):
            left, right = load(addends, 2 * pair), load(addends, 2 * pair + 1)
            store(addends, pair, left & right | total & (left ^ right))
            total ^= left ^ right
        store(digits, digit, total)
        digit += 1
