"""Names for the array types that the engine passes around, and the operations on them that numpy lacks.

Many lists of unequal lengths are stored concatenated in one array, so that numpy can work on all of them at once. Each
list is then a *run*. The runs are described by their `lengths`, or by their `starts`, which end with the total length.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.float64]


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """The ranges start, start + 1, … of the given lengths, concatenated."""
    joined: Indices = np.repeat(starts - offsets_of(lengths), lengths) + np.arange(lengths.sum())
    return joined


def run_starts(values: NDArray[Any]) -> Cells:
    """A mask of the values that differ from the one before, which includes the first."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def offsets_of(lengths: Indices) -> Indices:
    """The index at which each run starts: [2, 0, 3] gives [0, 2, 2]."""
    offsets: Indices = np.cumsum(lengths) - lengths
    return offsets


def starts_of(lengths: Indices) -> Indices:
    """The offsets of the runs, followed by their total length: [2, 0, 3] gives [0, 2, 2, 5]."""
    return np.concatenate([[0], np.cumsum(lengths)])


def run_indices(lengths: Indices | list[int]) -> Indices:
    """For each entry, the index of its run: [2, 0, 3] gives [0, 0, 2, 2, 2]."""
    return np.arange(len(lengths)).repeat(lengths)


def owners_of(starts: Indices) -> Indices:
    """`run_indices` for runs that are described by their starts."""
    return run_indices(np.diff(starts))


def places_in_runs(lengths: Indices) -> Indices:
    """For each entry, its index within its run: [2, 0, 3] gives [0, 1, 0, 1, 2]."""
    return ranges(np.zeros_like(lengths), lengths)


def next_in_runs(starts: Indices) -> Indices:
    """For each entry, the index of the next one in its run. A run's first entry follows its last."""
    following = np.arange(1, starts[-1] + 1)
    following[starts[1:] - 1] = starts[:-1]
    return following


def ranks_of(mask: Cells) -> Indices:
    """Numbers the true entries from 0. A false entry gets the number of the last true one before it."""
    ranks: Indices = np.cumsum(mask) - 1
    return ranks


def grouped(labels: Indices, count: int = 0) -> tuple[Indices, Indices]:
    """The stable order that puts equal labels into runs, and each run's length, for at least `count` labels from 0."""
    return np.argsort(labels, kind="stable"), np.bincount(labels, minlength=count)


def distinct(values: Indices) -> Indices:
    """The values, sorted and without repeats. For whole numbers this is several times faster than `np.unique`."""
    ordered = np.sort(values, axis=None)
    return ordered[run_starts(ordered)]


def positions(ordered: Indices, wanted: Indices) -> Indices:
    """The index of each wanted value in a sorted array, or that array's length if the value is absent."""
    found: Indices = ordered.searchsorted(wanted)
    if len(ordered):
        found[ordered.take(found, mode="clip") != wanted] = len(ordered)
    return found


class Lookup:
    """Finds values in a sorted array, faster than `positions` when many more are wanted than the array holds.

    It is a hash table that falls back on binary search in the slots where two values collide.
    """

    def __init__(self, ordered: Indices) -> None:
        self._ordered, self._slots = ordered, 8 * len(ordered) + 1
        slots, places = self._slots_of(ordered), np.arange(len(ordered), dtype=np.int32)
        self._table = np.zeros(self._slots, np.int32)
        self._table[slots] = places
        self._table[slots[self._table[slots] != places]] = -1

    def _slots_of(self, values: Indices) -> Indices:
        slots: Indices = values - values // self._slots * self._slots  # several times faster than %
        return slots

    def pairs(self, wanted: Indices) -> tuple[Indices, Indices]:
        """For the wanted values that are present: their indices in `wanted`, and in the sorted array."""
        if not len(self._ordered):
            return np.zeros(0, np.intp), np.zeros(0, np.intp)
        found = self._table.take(self._slots_of(wanted)).astype(np.intp)
        collided = np.flatnonzero(found < 0)
        found[collided] = self._ordered.searchsorted(wanted[collided])
        present = np.flatnonzero(self._ordered.take(found, mode="clip") == wanted)
        return present, found.take(present)


def set_bits(words: Words) -> tuple[Indices, Indices]:
    """For each set bit, in order: which word it is in, and which bit of that word it is."""
    octets = np.ascontiguousarray(words).view(np.uint8)
    used = np.flatnonzero(octets != 0)
    found = np.flatnonzero(np.unpackbits(octets[used], bitorder="little").view(bool))
    octet = used[found >> 3]
    return octet >> 3, (octet & 7) << 3 | found & 7
