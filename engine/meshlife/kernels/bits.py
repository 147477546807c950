"""Matrices of bits, held as rows of 64-bit words with the lowest bit first."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meshlife.base.arrays import Bytes, Indices, Words

_SWAPS = [
    (span, np.array(span, np.uint64), np.array((2**64 - 1) // (2**span + 1), np.uint64))
    for span in (32, 16, 8, 4, 2, 1)
]


def words_for(bits: int) -> int:
    return -(-bits // 64)


def pack(bits: NDArray[Any]) -> Words:
    """Pack (rows, columns) of truth values into (rows, words)."""
    rows, columns = bits.shape
    packed = np.zeros((rows, 8 * words_for(columns)), np.uint8)
    packed[:, : -(-columns // 8)] = np.packbits(bits, axis=1, bitorder="little")
    return packed.view(np.uint64)


def unpack(words: Words, columns: int) -> Bytes:
    """Unpack (rows, words) into (rows, columns) of 0 and 1."""
    return np.unpackbits(np.ascontiguousarray(words).view(np.uint8), axis=1, count=columns, bitorder="little")


def transpose(matrix: Words) -> Words:
    """Exchange rows and bit columns: (rows, words) becomes (64·words, rows / 64 rounded up).

    All the 64 × 64 tiles are turned together, by swapping their off-diagonal halves, then quarters, and so on.
    """
    rows, words = matrix.shape
    whole, rest = divmod(rows, 64)
    tiles = np.zeros((64, words_for(rows), words), np.uint64)
    tiles[:, :whole] = matrix[: 64 * whole].reshape(whole, 64, words).swapaxes(0, 1)
    if rest:
        tiles[:rest, whole] = matrix[64 * whole :]
    for span, shift, mask in _SWAPS:
        upper, lower = tiles.reshape(32 // span, 2, -1).swapaxes(0, 1)
        differences = upper >> shift
        differences ^= lower
        differences &= mask
        lower ^= differences
        differences <<= shift
        upper ^= differences
    return np.ascontiguousarray(tiles.transpose(2, 0, 1)).reshape(64 * words, -1)


def column_sums(planes: Sequence[Words], columns: int) -> Indices:
    """The sum of each bit column of a matrix of numbers, which is given as (rows, words) planes, lowest first."""
    if not planes:
        return np.zeros(columns, np.int64)
    counts = np.bitwise_count(transpose(np.hstack(planes))).sum(axis=1, dtype=np.int64)
    weights = 1 << np.arange(len(planes), dtype=np.int64)
    sums: Indices = weights @ counts.reshape(len(planes), -1)
    return sums[:columns]
