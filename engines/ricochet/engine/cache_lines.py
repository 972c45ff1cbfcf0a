"""Work on a whole cache line of int64s at once, which numba alone would do word by word."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

LINE = 8  # words
Words = NDArray[np.int64]
_VECTOR = ir.VectorType(ir.IntType(64), LINE)


def cache_aligned(words: int) -> Words:
    """Zeros, from the start of a cache line."""
    memory = np.zeros(words + LINE, np.int64)
    start = -memory.ctypes.data // memory.itemsize % LINE
    return memory[start : start + words]


def _line_at(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


def _repeated(builder: Any, word: Any) -> Any:
    copies = ir.Constant(_VECTOR, None)
    for place in range(LINE):
        copies = builder.insert_element(copies, word, ir.IntType(32)(place))
    return copies


def _matches_in_line(_typing: Any, words: Any, start: Any, mask: Any, wanted: Any) -> Any:
    """A bit for each word of a line that, under the mask, is the one wanted."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        line = builder.load(_line_at(context, builder, words, *arguments[:2]), align=8)
        masks, copies = (_repeated(builder, word) for word in arguments[2:])
        equal = builder.icmp_signed("==", builder.and_(line, masks), copies)
        return builder.zext(builder.bitcast(equal, ir.IntType(LINE)), ir.IntType(64))

    return types.int64(words, types.int64, types.int64, types.int64), generate


def _merge_line(
    _typing: Any, words: Any, start: Any, sources: Any, source: Any, mask: Any, shift: Any
) -> Any:
    """For each word of a line: word |= (its source & mask) << shift."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        place = _line_at(context, builder, words, *arguments[:2])
        line = builder.load(_line_at(context, builder, sources, *arguments[2:4]), align=8)
        masks, shifts = (_repeated(builder, word) for word in arguments[4:])
        added = builder.shl(builder.and_(line, masks), shifts)
        builder.store(builder.or_(builder.load(place, align=8), added), place, align=8)

    return types.void(words, types.int64, sources, types.int64, types.int64, types.int64), generate


matches_in_line = cast(Callable[[Words, int, int, int], int], intrinsic(_matches_in_line))
merge_line = cast(Callable[[Words, int, Words, int, int, int], None], intrinsic(_merge_line))
