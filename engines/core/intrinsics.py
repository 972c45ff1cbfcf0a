"""Machine instructions that numba lacks, on one int64 or on a cache line of them, for compiled code only."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

_INT32, _INT64 = ir.IntType(32), ir.IntType(64)
_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)
_UNBOUNDED = 1 << 40

Builder = Any  # llvmlite's IRBuilder
Value = Any  # what it builds


def instruction(result: Any = types.int64) -> Callable[[Callable[..., Value]], Callable[..., int]]:
    """Make an instruction of a function that emits it. Its callers leave out the builder.

    The function is given each integer as an int64, and each array as a pointer to its first element.
    """

    def decorate(emit: Callable[..., Value]) -> Callable[..., int]:
        def generate(context: Any, builder: Builder, signature: Any, arguments: Any) -> Value:
            values = list(arguments)
            for place, kind in enumerate(signature.args):
                if isinstance(kind, types.Array):
                    values[place] = context.make_array(kind)(context, builder, values[place]).data
            return emit(builder, *values)

        @wraps(emit)
        def typer(_typing: Any, *given: Any) -> Any:
            kinds = (types.int64 if isinstance(kind, types.Integer) else kind for kind in given)
            return result(*kinds), generate

        return cast(Callable[..., int], intrinsic(typer))

    return decorate


@instruction()
def count_bits(builder: Builder, bits: Value) -> Value:
    return builder.ctpop(bits)


@instruction()
def lowest_bit(builder: Builder, bits: Value) -> Value:
    """The index of the lowest set bit; 64 if there is none."""
    return builder.cttz(bits, _ZERO_IS_DEFINED)


@instruction()
def leading_zeros(builder: Builder, bits: Value) -> Value:
    return builder.ctlz(bits, _ZERO_IS_DEFINED)


@instruction()
def reverse_bits(builder: Builder, bits: Value) -> Value:
    return builder.bitreverse(bits)


@instruction()
def shift_right(builder: Builder, bits: Value, count: Value) -> Value:
    """A shift that brings in zeros, where `>>` would copy the sign."""
    return builder.lshr(bits, count)


@instruction()
def load_shared(builder: Builder, array: Value, index: Value) -> Value:
    """Read an int64 that another thread writes. LLVM would hoist a plain read out of its loop."""
    return builder.load_atomic(builder.gep(array, [index]), "monotonic", 8)


@instruction(types.void)
def store_shared(builder: Builder, array: Value, index: Value, value: Value) -> None:
    builder.store_atomic(value, builder.gep(array, [index]), "monotonic", 8)


@instruction()
def add_shared(builder: Builder, array: Value, index: Value, amount: Value) -> Value:
    """Add to an int64 that other threads add to, and return what it held before."""
    return builder.atomic_rmw("add", builder.gep(array, [index]), amount, "monotonic")


@instruction()
def swap_shared(builder: Builder, array: Value, index: Value, expected: Value, value: Value) -> Value:
    """Compare and swap: write an int64 only if it still holds what is expected, and return 1 if so."""
    outcome = builder.cmpxchg(builder.gep(array, [index]), expected, value, "monotonic")
    return builder.zext(builder.extract_value(outcome, 1), _INT64)


@instruction(types.void)
def fence(builder: Builder) -> None:
    """An acquire and release barrier: reads and writes do not move across it."""
    builder.fence("acq_rel")


@instruction()
def call_address(builder: Builder, address: Value, argument: Value) -> Value:
    """Call a C function from int64 to int64. A kernel that named it could not be cached."""
    shape = ir.FunctionType(_INT64, [_INT64])
    return builder.call(builder.inttoptr(address, shape.as_pointer()), [argument])


def call_llvm(builder: Builder, name: str, result: ir.Type, *arguments: Value, **flags: Any) -> Value:
    """Emit a call of one of LLVM's own functions."""
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}")
    return builder.call(function, arguments, **flags)


@instruction(types.void)
def prefetch(builder: Builder, array: Value, index: Value) -> None:
    """Start loading an element of a flat array into the processor's cache."""
    address = builder.bitcast(builder.gep(array, [index]), cgutils.voidptr_t)
    for_reading, keep_close, as_data = map(_INT32, (0, 3, 1))
    call_llvm(builder, "prefetch.p0", ir.VoidType(), address, for_reading, keep_close, as_data)


def _add_to_field(_typing: Any, record: Any, field: Any, amount: Any) -> Any:
    """`add_shared` for the field of a record that a constant string names."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        at = cgutils.get_record_member(builder, arguments[0], record.offset(field.literal_value), _INT64)
        return builder.atomic_rmw("add", at, arguments[2], "monotonic")

    return types.int64(record, field, types.int64), generate


add_to_field = cast(Callable[[Any, str, int], int], intrinsic(prefer_literal=True)(_add_to_field))


def _words_at(_typing: Any, address: Any) -> Any:
    """The int64 array at an address.

    A record cannot hold an array whose size varies, and each array argument costs a recursive call
    seven words. So records hold addresses, and Python keeps the arrays alive.
    """
    kind = types.int64[::1]

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array = context.make_array(kind)(context, builder)
        data = builder.inttoptr(arguments[0], array.data.type)
        size, stride = (context.get_constant(types.intp, value) for value in (_UNBOUNDED, 8))
        context.populate_array(
            array, data=data, shape=[size], strides=[stride], itemsize=stride, meminfo=None
        )
        return array._getvalue()

    return kind(types.int64), generate


words_at = cast(Callable[[int], NDArray[np.int64]], intrinsic(_words_at))


# Whole cache lines, which numba alone would handle word by word.

LINE = 8  # words
VECTOR = ir.VectorType(_INT64, LINE)


def aligned(shape: tuple[int, ...], kind: DTypeLike, allocate: Callable[..., Any] = np.empty) -> NDArray[Any]:
    """For Python: an array that starts on a cache line, so that no vector in it straddles two."""
    line_bytes = 8 * LINE
    raw = allocate(math.prod(shape) * np.dtype(kind).itemsize + line_bytes, np.uint8)
    return np.ndarray(shape, kind, raw, offset=-raw.ctypes.data % line_bytes)


def aligned_zeros(length: int, kind: DTypeLike = np.int64) -> NDArray[Any]:
    return aligned((length,), kind, np.zeros)


def _line_at(builder: Builder, words: Value, start: Value) -> Value:
    return builder.bitcast(builder.gep(words, [start]), VECTOR.as_pointer())


def repeated(builder: Builder, word: Value) -> Value:
    """Emit a vector that has the word in every place."""
    copies = ir.Constant(VECTOR, None)
    for place in range(LINE):
        copies = builder.insert_element(copies, word, _INT32(place))
    return copies


@instruction()
def matches_in_line(builder: Builder, words: Value, start: Value, mask: Value, wanted: Value) -> Value:
    """A bit for each word of a line that, under the mask, is the one wanted."""
    line = builder.load(_line_at(builder, words, start), align=8)
    equal = builder.icmp_signed("==", builder.and_(line, repeated(builder, mask)), repeated(builder, wanted))
    return builder.zext(builder.bitcast(equal, ir.IntType(LINE)), _INT64)
