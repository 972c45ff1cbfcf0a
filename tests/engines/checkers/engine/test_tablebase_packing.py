import numpy as np
import pytest
from numba import njit

from engines.checkers.engine.tablebase_packing import BLOCK, pack, unpack


@njit
def unpack_into(numbers, address):
    for index in range(len(numbers)):
        numbers[index] = unpack(address, index)


def packed_form(numbers):
    packed = bytearray()
    assert list(pack(numbers, packed))[-1] == 1
    return np.frombuffer(packed, dtype=np.uint8)


def a_block(kinds, share, bits):
    """`share` of its numbers are drawn from `kinds` that have up to `bits`, and the rest are zero."""
    rng = np.random.default_rng(kinds)
    return rng.choice(rng.integers(1, 1 << bits, kinds), BLOCK) * (rng.random(BLOCK) < share)


@pytest.mark.parametrize("cut", [0, 1, BLOCK - 1])
def test_every_number_comes_back(cut):
    blocks = [a_block(1, 1, 1), a_block(1, 0, 8), a_block(2, 0.01, 32), a_block(300, 0.5, 15)]
    blocks += [np.arange(BLOCK) + (1 << 32) - BLOCK, a_block(1, 1, 23)]
    numbers = np.concatenate(blocks)[: len(blocks) * BLOCK - cut].astype(np.uint32)
    packed = packed_form(numbers)
    unpacked = np.full(len(numbers), -1)
    unpack_into(unpacked, packed.ctypes.data)
    assert np.array_equal(unpacked, numbers)


def test_zeros_and_repeats_take_little_room():
    assert len(packed_form(np.zeros(BLOCK, dtype=np.uint32))) < 32
    assert len(packed_form(a_block(16, 0.5, 32).astype(np.uint32))) < BLOCK / 2
