"""Packs a long array of numbers, most of them zero or repeated, so that any one can be read at once.

The packed form is 64-bit words: a directory with one word for each block of numbers, then the blocks.
A block of zeros takes no room, and its directory word is 0. Any other block has three parts:

- a bitmap of the numbers that are not zero, 48 to a word, below a count of those in the earlier words;
- a palette of the distinct numbers among them;
- the place of each in the palette, in as few bits as the palette's length needs.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engines.core.intrinsics import count_bits, shift_right, words_at
from engines.core.jit import inlined

_FLAGS_A_WORD, _BITMAP_WORDS = 48, 320
BLOCK = _FLAGS_A_WORD * _BITMAP_WORDS  # smaller blocks repeat their palettes, and larger need wider places
# A directory word has, from its lowest byte: the bits of a place, the bits of a number, the words of the
# palette (in two bytes), and the word at which the block starts.
_NUMBER_BITS, _PALETTE_WORDS, _START = 8, 16, 32

Numbers = NDArray[np.uint32]
Words = NDArray[np.int64]


def _bit_fields(numbers: NDArray[np.integer], width: int) -> Words:
    """The numbers end to end, from the lowest bit."""
    bits = np.unpackbits(numbers.astype("<u4").view(np.uint8).reshape(-1, 4), 1, width, "little").ravel()
    return np.packbits(np.pad(bits, (0, -len(bits) % 64)), bitorder="little").view("<i8").astype(np.int64)


def _bitmap(block: Numbers) -> Words:
    flags = np.pad(block != 0, (0, BLOCK - len(block))).reshape(_BITMAP_WORDS, _FLAGS_A_WORD)
    counts = flags.sum(axis=1)
    words: Words = flags @ (1 << np.arange(_FLAGS_A_WORD, dtype=np.int64))
    words |= counts.cumsum() - counts << _FLAGS_A_WORD
    return words


def pack(numbers: Numbers, packed: bytearray) -> Iterator[float]:
    """Fill the empty `packed`, yielding the fraction done after each block."""
    directory = np.zeros(-(-len(numbers) // BLOCK), dtype=np.int64)
    packed += directory.data
    for number in range(len(directory)):
        block = numbers[number * BLOCK : (number + 1) * BLOCK]
        if block.any():
            distinct, places = np.unique(block[block != 0], return_inverse=True)
            number_bits, place_bits = int(distinct[-1]).bit_length(), (len(distinct) - 1).bit_length()
            palette, start = _bit_fields(distinct, number_bits), len(packed) // directory.itemsize
            directory[number] = (
                start << _START | len(palette) << _PALETTE_WORDS | number_bits << _NUMBER_BITS | place_bits
            )
            packed += np.concatenate([_bitmap(block), palette, _bit_fields(places, place_bits)]).data
        yield (number + 1) / len(directory)
    packed[: directory.nbytes] = directory.tobytes()
    packed += bytes(2 * directory.itemsize)  # `_bit_field` reads two words even for a field of no bits


@inlined
def _bit_field(words: Words, start: int, nth: int, width: int) -> int:
    word, shift = start + (nth * width >> 6), nth * width & 63
    return int((shift_right(words[word], shift) | words[word + 1] << 1 << 63 - shift) & (1 << width) - 1)


@inlined
def unpack(address: int, index: int) -> int:
    """One of the numbers that are packed at an address."""
    words = words_at(address)
    block = words[index // BLOCK]
    if not block:
        return 0
    start, flag = block >> _START, 1 << index % _FLAGS_A_WORD
    bitmap = words[start + index % BLOCK // _FLAGS_A_WORD]
    if not bitmap & flag:
        return 0
    nth = (bitmap >> _FLAGS_A_WORD) + count_bits(bitmap & flag - 1)
    palette = start + _BITMAP_WORDS
    place = _bit_field(words, palette + (block >> _PALETTE_WORDS & 0xFFFF), nth, block & 0xFF)
    return _bit_field(words, palette, place, block >> _NUMBER_BITS & 0xFF)
