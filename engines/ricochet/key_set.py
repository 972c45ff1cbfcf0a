"""A hash set of non-zero integers, in buckets that each fill one cache line.

A bucket is compared with a key all at once, so a look-up costs one cache miss and seldom a wrongly
predicted branch. Keys fill a bucket from its start, and overflow into the next. A key's name, which is
some or all of its bits, decides its bucket.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import int64, types, void
from numba.extending import intrinsic
from numpy.typing import NDArray

from engines.core.intrinsics import count_bits, lowest_bit, shift_right, swap_shared
from engines.core.jit import inlined, kernel

Keys = NDArray[np.int64]
BUCKET = 8
WHOLE_KEY = -1  # as naming bits
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D


def cache_aligned(words: int) -> NDArray[np.int64]:
    """Zeros, from the start of a cache line."""
    memory = np.zeros(words + BUCKET, np.int64)
    start = -memory.ctypes.data // memory.itemsize % BUCKET
    return memory[start : start + words]


def empty_keys(places: int) -> Keys:
    return cache_aligned((places // BUCKET + 1) * BUCKET)


def _compare_bucket(_typing: Any, keys: Any, bucket: Any, bits: Any, key: Any) -> Any:
    """A bit for each place of a bucket whose `bits` equal `key`. numba would compare them one by one."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(64), BUCKET)

        def repeated(value: Any) -> Any:
            copies = ir.Constant(vector, None)
            for place in range(BUCKET):
                copies = builder.insert_element(copies, value, ir.IntType(32)(place))
            return copies

        data = context.make_array(keys)(context, builder, arguments[0]).data
        held = builder.load(builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer()), align=8)
        equal = builder.icmp_signed("==", builder.and_(held, repeated(arguments[2])), repeated(arguments[3]))
        return builder.zext(builder.bitcast(equal, ir.IntType(BUCKET)), ir.IntType(64))

    return types.int64(keys, types.int64, types.int64, types.int64), generate


_matches = cast(Callable[[Keys, int, int, int], int], intrinsic(_compare_bucket))


@inlined
def bucket_of(keys: Keys, name: int) -> int:
    """The first place of the bucket in which the search for a name starts."""
    return shift_right(shift_right(name * _HASH_MULTIPLIER, 32) * len(keys), 32) & -BUCKET


@inlined
def _next_bucket(keys: Keys, bucket: int) -> int:
    return bucket + BUCKET if bucket + BUCKET < len(keys) else 0


@inlined
def place_of(keys: Keys, name: int, naming_bits: int) -> int:
    """The place of the first key of this name, or the empty one where it belongs."""
    bucket = bucket_of(keys, name)
    while True:
        places = _matches(keys, bucket, naming_bits, name) | _matches(keys, bucket, WHOLE_KEY, 0)
        if places:
            return bucket + lowest_bit(places)
        bucket = _next_bucket(keys, bucket)


@inlined
def has_key(keys: Keys, key: int) -> bool:
    return bool(keys[place_of(keys, key, WHOLE_KEY)] != 0)


@inlined
def add_key(keys: Keys, key: int, naming_bits: int) -> bool:
    """Add a key, unless it is there or two others have its name. Says whether it was added."""
    bucket, namesakes = bucket_of(keys, key & naming_bits), 0
    while not _matches(keys, bucket, WHOLE_KEY, key):
        namesakes += count_bits(_matches(keys, bucket, naming_bits, key & naming_bits))
        if namesakes >= 2:
            break
        empty = _matches(keys, bucket, WHOLE_KEY, 0)
        if empty:
            keys[bucket + lowest_bit(empty)] = key
            return True
        bucket = _next_bucket(keys, bucket)
    return False


@kernel(void(int64[::1], int64, int64[::1]))
def copy_keys(keys: Keys, naming_bits: int, some: Keys) -> None:
    """Copy part of a smaller set into this one. Several threads may each copy a part."""
    for key in some:
        bucket = bucket_of(keys, key & naming_bits)
        while key:
            empty = _matches(keys, bucket, WHOLE_KEY, 0)
            if not empty:
                bucket = _next_bucket(keys, bucket)
            elif swap_shared(keys, bucket + lowest_bit(empty), 0, key):
                break
