"""A hash set of non-zero integers, in buckets that each fill one cache line.

A bucket is compared with a key all at once, so a look-up costs one cache miss and seldom a wrongly
predicted branch. Keys fill a bucket from its start, and overflow into the next. A key's name, which is
some or all of its bits, decides its bucket.
"""

import numpy as np
from numba import int64, void
from numpy.typing import NDArray

from engines.core.intrinsics import count_bits, lowest_bit, shift_right, swap_shared
from engines.core.jit import inlined, kernel
from engines.ricochet.engine.cache_lines import LINE, cache_aligned, matches_in_line

Keys = NDArray[np.int64]
WHOLE_KEY = -1  # as naming bits
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D


def empty_keys(places: int) -> Keys:
    return cache_aligned((places // LINE + 1) * LINE)


@inlined
def bucket_of(keys: Keys, name: int) -> int:
    """The first place of the bucket in which the search for a name starts."""
    return shift_right(shift_right(name * _HASH_MULTIPLIER, 32) * len(keys), 32) & -LINE


@inlined
def _next_bucket(keys: Keys, bucket: int) -> int:
    return bucket + LINE if bucket + LINE < len(keys) else 0


@inlined
def place_of(keys: Keys, name: int, naming_bits: int) -> int:
    """The place of the first key of this name, or the empty one where it belongs."""
    bucket = bucket_of(keys, name)
    while True:
        places = matches_in_line(keys, bucket, naming_bits, name) | matches_in_line(
            keys, bucket, WHOLE_KEY, 0
        )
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
    while not matches_in_line(keys, bucket, WHOLE_KEY, key):
        namesakes += count_bits(matches_in_line(keys, bucket, naming_bits, key & naming_bits))
        if namesakes >= 2:
            break
        empty = matches_in_line(keys, bucket, WHOLE_KEY, 0)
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
            empty = matches_in_line(keys, bucket, WHOLE_KEY, 0)
            if not empty:
                bucket = _next_bucket(keys, bucket)
            elif swap_shared(keys, bucket + lowest_bit(empty), 0, key):
                break
