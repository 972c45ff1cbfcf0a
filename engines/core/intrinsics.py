"""Machine instructions that numba lacks, on one int64 or on a cache line of them, for compiled code only."""

import math
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

_INT32, _INT64 = ir.IntType(32), ir.IntType(64)
_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)
Emitter = Callable[..., Any]


def _on_integers(emit: Emitter, count: int) -> tuple[Any, Emitter]:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    return types.int64(*[types.int64] * count), generate


def _on_element(emit: Emitter, result: Any, array: Any, values: int = 0) -> tuple[Any, Emitter]:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        return emit(builder, builder.gep(data, [arguments[1]]), *arguments[2:])

    return result(array, *[types.int64] * (1 + values)), generate


def instruction(typer: Emitter) -> Callable[..., int]:
    """numba's `intrinsic`, with a type that mypy can use."""
    return cast(Callable[..., int], intrinsic(typer))


@instruction
def count_bits(_typing: Any, bits: Any) -> Any:
    return _on_integers(lambda builder, value: builder.ctpop(value), 1)


@instruction
def lowest_bit(_typing: Any, bits: Any) -> Any:
    """The index of the lowest set bit; 64 if there is none."""
    return _on_integers(lambda builder, value: builder.cttz(value, _ZERO_IS_DEFINED), 1)


@instruction
def leading_zeros(_typing: Any, bits: Any) -> Any:
    return _on_integers(lambda builder, value: builder.ctlz(value, _ZERO_IS_DEFINED), 1)


@instruction
def shift_right(_typing: Any, bits: Any, count: Any) -> Any:
    """A shift that brings in zeros, where `>>` would copy the sign."""
    return _on_integers(lambda builder, value, places: builder.lshr(value, places), 2)


@instruction
def load_shared(_typing: Any, array: Any, index: Any) -> Any:
    """Read an int64 that another thread writes. LLVM would hoist a plain read out of its loop."""
    return _on_element(lambda builder, at: builder.load_atomic(at, "monotonic", 8), types.int64, array)


@instruction
def store_shared(_typing: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(builder: Any, at: Any, stored: Any) -> Any:
        builder.store_atomic(stored, at, "monotonic", 8)
        return stored

    return _on_element(emit, types.int64, array, values=1)


@instruction
def add_shared(_typing: Any, array: Any, index: Any, amount: Any) -> Any:
    """Add to an int64 that other threads add to, and return what it held before."""

    def emit(builder: Any, at: Any, added: Any) -> Any:
        return builder.atomic_rmw("add", at, added, "monotonic")

    return _on_element(emit, types.int64, array, values=1)


@instruction
def swap_shared(_typing: Any, array: Any, index: Any, expected: Any, value: Any) -> Any:
    """Compare and swap: write an int64 only if it still holds what is expected, and return 1 if so."""

    def emit(builder: Any, at: Any, old: Any, new: Any) -> Any:
        return builder.zext(builder.extract_value(builder.cmpxchg(at, old, new, "monotonic"), 1), new.type)

    return _on_element(emit, types.int64, array, values=2)


@instruction
def fence(_typing: Any) -> Any:
    """An acquire and release barrier: reads and writes do not move across it."""

    def emit(builder: Any) -> Any:
        builder.fence("acq_rel")
        return ir.Constant(_INT64, 0)

    return _on_integers(emit, 0)


def _add_to_field(_typing: Any, record: Any, field: Any, amount: Any) -> Any:
    """`add_shared` for the field of a record that a constant string names."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        at = cgutils.get_record_member(builder, arguments[0], record.offset(field.literal_value), _INT64)
        return builder.atomic_rmw("add", at, arguments[2], "monotonic")

    return types.int64(record, field, types.int64), generate


add_to_field = cast(Callable[[Any, str, int], int], intrinsic(prefer_literal=True)(_add_to_field))


@instruction
def call_address(_typing: Any, address: Any, argument: Any) -> Any:
    """Call a C function from int64 to int64. A kernel that named it could not be cached."""

    def emit(builder: Any, at: Any, value: Any) -> Any:
        shape = ir.FunctionType(value.type, [value.type])
        return builder.call(builder.inttoptr(at, shape.as_pointer()), [value])

    return _on_integers(emit, 2)


def _prefetching(array: Any, for_writing: bool) -> tuple[Any, Emitter]:
    def emit(builder: Any, at: Any) -> Any:
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        purpose, keep_close, as_data = (ir.Constant(_INT32, value) for value in (int(for_writing), 3, 1))
        builder.call(function, [builder.bitcast(at, cgutils.voidptr_t), purpose, keep_close, as_data])
        return ir.Constant(_INT64, 0)

    return _on_element(emit, types.int64, array)


@instruction
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start loading an element of a flat array into the processor's cache."""
    return _prefetching(array, for_writing=False)


@instruction
def prefetch_for_writing(_typing: Any, array: Any, index: Any) -> Any:
    """Also start taking it out of the other cores' caches, for which a write would have to wait."""
    return _prefetching(array, for_writing=True)


# Whole cache lines, which numba alone would handle word by word.

LINE = 8  # words
VECTOR = ir.VectorType(_INT64, LINE)


def aligned(shape: tuple[int, ...], kind: DTypeLike, allocate: Callable[..., Any] = np.empty) -> NDArray[Any]:
    """For Python: an array that starts on a cache line, so that no vector in it straddles two."""
    line_bytes = 8 * LINE
    raw = allocate(math.prod(shape) * np.dtype(kind).itemsize + line_bytes, np.uint8)
    return np.ndarray(shape, kind, raw, offset=-raw.ctypes.data % line_bytes)


def aligned_zeros(words: int) -> NDArray[np.int64]:
    return aligned((words,), np.int64, np.zeros)


def _line_at(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), VECTOR.as_pointer())


def repeated(builder: Any, word: Any) -> Any:
    """Emit a vector that has the word in every place."""
    copies = ir.Constant(VECTOR, None)
    for place in range(LINE):
        copies = builder.insert_element(copies, word, _INT32(place))
    return copies


@instruction
def matches_in_line(_typing: Any, words: Any, start: Any, mask: Any, wanted: Any) -> Any:
    """A bit for each word of a line that, under the mask, is the one wanted."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        line = builder.load(_line_at(context, builder, words, *arguments[:2]), align=8)
        masks, copies = (repeated(builder, word) for word in arguments[2:])
        equal = builder.icmp_signed("==", builder.and_(line, masks), copies)
        return builder.zext(builder.bitcast(equal, ir.IntType(LINE)), _INT64)

    return types.int64(words, types.int64, types.int64, types.int64), generate


@instruction
def merge_line(_typing: Any, words: Any, start: Any, sources: Any, source: Any, mask: Any, shift: Any) -> Any:
    """For each word of a line: word |= (its source & mask) << shift."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        place = _line_at(context, builder, words, *arguments[:2])
        line = builder.load(_line_at(context, builder, sources, *arguments[2:4]), align=8)
        masks, shifts = (repeated(builder, word) for word in arguments[4:])
        added = builder.shl(builder.and_(line, masks), shifts)
        builder.store(builder.or_(builder.load(place, align=8), added), place, align=8)

    return types.void(words, types.int64, sources, types.int64, types.int64, types.int64), generate
