"""The transposition table. An entry is one word, so threads share the table without locks.

From the top, an entry has 32 bits that check the key, the score, the depth, the kind of bound, the age of
its search, and the best move's place in the generated list. Of a bucket's two entries the first is
depth-preferred within one search, and the second is always replaced.

A proven score is only good for the draw counters and repeated positions that it was proven with, since a
draw rule might cut the same win short. Such entries are checked against a key that includes those.

Beside it is a smaller table of static evaluations. Each is one word too: 48 bits of the key, and the score.
"""

from typing import Any

import numpy as np

from engines.checkers.engine.board import Position
from engines.checkers.engine.scores import DECISIVE
from engines.core.intrinsics import load_shared, prefetch, shift_right, store_shared, words_at
from engines.core.jit import inlined, record

TRANSPOSITION_TABLE = record(
    address=np.int64, bucket_mask=np.int64, age=np.int64, evaluations=np.int64, evaluation_mask=np.int64
)
TranspositionTable = Any  # one record of TRANSPOSITION_TABLE

LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3
NO_MOVE = 31
AGES = 4
NO_SCORE = 1 << 15
_MIXERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85, 0x27BB2EE687B0B0FD)


@inlined
def key_of(position: Position) -> int:
    mover, opponent, kings = position
    mixed = mover * _MIXERS[0] + opponent * _MIXERS[1] + kings * _MIXERS[2]
    mixed = (mixed ^ shift_right(mixed, 32)) * _MIXERS[3]
    return mixed ^ shift_right(mixed, 32)


@inlined
def proof_key_of(key: int, circumstances: int) -> int:
    return key ^ circumstances * _MIXERS[0] >> 32 << 32


@inlined
def _bucket(table: TranspositionTable, key: int) -> int:
    return int(2 * (key & table.bucket_mask))


@inlined
def prefetch_entries(table: TranspositionTable, key: int) -> None:
    prefetch(words_at(table.evaluations), key & table.evaluation_mask)
    prefetch(words_at(table.address), _bucket(table, key))


@inlined
def cached_evaluation(table: TranspositionTable, key: int) -> int:
    entry = load_shared(words_at(table.evaluations), key & table.evaluation_mask)
    return entry << 48 >> 48 if (entry ^ key) >> 16 == 0 else NO_SCORE


@inlined
def cache_evaluation(table: TranspositionTable, key: int, score: int) -> None:
    store_shared(words_at(table.evaluations), key & table.evaluation_mask, key >> 16 << 16 | score & 0xFFFF)


@inlined
def is_for(entry: int, key: int) -> bool:
    return (entry ^ key) >> 32 == 0


@inlined
def probe(table: TranspositionTable, key: int, proof_key: int) -> int:
    """The entry for either key, or one with no bound and no move."""
    entries = words_at(table.address)
    for slot in range(2):
        entry = load_shared(entries, _bucket(table, key) + slot)
        if is_for(entry, key) or is_for(entry, proof_key):
            return entry
    return NO_MOVE


@inlined
def depth_in(entry: int) -> int:
    return entry >> 9 & 127


@inlined
def bound_in(entry: int) -> int:
    return entry >> 7 & 3


@inlined
def move_in(entry: int) -> int:
    return entry & NO_MOVE


@inlined
def _age_in(entry: int) -> int:
    return entry >> 5 & AGES - 1


@inlined
def _with_plies(score: int, plies: int) -> int:
    """Adjust a win's distance: an entry counts it from its own position, and the search from the root."""
    return score + plies if score > DECISIVE else score - plies if score < -DECISIVE else score


@inlined
def score_in(entry: int, ply: int) -> int:
    return _with_plies(entry << 32 >> 48, -ply)


@inlined
def pack(score: int, ply: int, depth: int, bound: int, move_index: int) -> int:
    return (_with_plies(score, ply) & 0xFFFF) << 16 | depth << 9 | bound << 7 | min(move_index, NO_MOVE)


@inlined
def store(table: TranspositionTable, key: int, proof_key: int, is_proof: bool, packed: int) -> None:
    entries, bucket = words_at(table.address), _bucket(table, key)
    deeper = load_shared(entries, bucket)
    is_replaceable = depth_in(packed) >= depth_in(deeper) or _age_in(deeper) != table.age
    slot = 0 if is_replaceable or is_for(deeper, key) or is_for(deeper, proof_key) else 1
    entry = (proof_key if is_proof else key) >> 32 << 32 | packed | table.age << 5
    store_shared(entries, bucket + slot, entry)
