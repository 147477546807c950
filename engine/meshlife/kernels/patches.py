"""Counting living neighbours with few gathers, which are numpy's slowest step.

Cells are grouped into small compact patches. The cells that a patch can see are gathered once and
packed into a word or two. Each cell of the patch has a mask of its own neighbours among those bits,
and its count is the number of bits set in `word & mask`.
"""

from collections.abc import Callable
from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from meshlife.base.arrays import Bytes, Indices, Words
from meshlife.base.jobs import Job
from meshlife.spaces import Space

_PATCH = 24  # cells; with the ring round them they fit one word
_PATCHES_AT_ONCE = 200
_KEPT_MASKS = 3
_WORD = np.dtype(np.uint64)


def _seen_and_masks(rows: Indices, nobody: int) -> tuple[Indices, Words]:
    """From (patches, cells, width) of padded rows: what each patch sees, and (patches, cells, words) of masks."""
    patches, _, width = rows.shape
    # A cell that a row names twice is seen twice, and so counts twice.
    rows = np.sort(rows, axis=2)
    keys = rows.astype(np.int64) * width
    for lag in range(1, width):
        repeated = (rows[..., lag:] == rows[..., :-lag]) & (rows[..., lag:] < nobody)
        if not repeated.any():
            break
        keys[..., lag:] += repeated

    # Sorting a patch's keys, each with its position, numbers the distinct ones: those are its bits.
    entries = _PATCH * width
    keys, position = np.divmod(np.sort(keys.reshape(patches, -1) * entries + np.arange(entries)), entries)
    bit = np.cumsum(np.diff(keys, prepend=keys[:, :1]) > 0, axis=1)
    patch = np.arange(patches)[:, None]
    seen = np.full((patches, (bit.max() // 64 + 1) * 64), nobody)
    seen[patch, bit] = keys // width
    marks = np.zeros((patches, _PATCH, seen.shape[1]), bool)
    marks[patch, position // width, bit] = keys < nobody * width
    return seen, np.packbits(marks, axis=2).view(_WORD)


class NeighbourMasks(NamedTuple):
    """Whom each cell counts."""

    seen: Indices  # the slot behind each bit of the patches' words
    masks: Words  # (words, cells to a patch, patches)
    sizes: Indices  # how many cells each slot counts, those beyond a rim included

    def counter(self, field: Bytes, counts: NDArray[Any]) -> Callable[[], None]:
        """What fills `counts` with the number of living cells that each slot counts in `field`."""
        seen, masks, _ = self
        words, shared = np.empty_like(masks[:, :1]), np.empty_like(masks)
        word_bytes, in_bytes = words.data.cast("B"), counts.itemsize == 1
        direct = in_bytes and len(masks) == 1
        partial = counts.reshape(masks.shape) if direct else np.empty(masks.shape, np.uint8)
        # Where no count passes a byte, eight are added as one word.
        terms = partial.reshape(len(masks), -1).view(_WORD if in_bytes else np.uint8)
        sums = counts.view(_WORD) if in_bytes else counts

        def count() -> None:
            # Under Pyodide, indexing is about twice as fast as `take`.
            word_bytes[:] = np.packbits(field[seen]).data
            np.bitwise_and(words, masks, shared)
            np.bitwise_count(shared, partial)
            if not direct:
                np.add.reduce(terms, dtype=sums.dtype, out=sums)

        return count


class SmallMasks(NamedTuple):
    """The same for up to eight neighbours each, where the field's bits fit the table of `bytes.translate`.

    A slot's word takes a byte of the packed field for each neighbour. Under Pyodide that is twice as fast as gathering.
    """

    octets: bytearray
    masks: Words
    sizes: Indices

    def counter(self, field: Bytes, counts: NDArray[Any]) -> Callable[[], None]:
        octets, masks, _ = self
        table, words = bytearray(256), np.empty_like(masks)
        packed, word_bytes = memoryview(table)[: len(field) // 8], words.data.cast("B")

        def count() -> None:
            packed[:] = np.packbits(field).data
            word_bytes[:] = octets.translate(table)
            np.bitwise_and(words, masks, words)
            np.bitwise_count(words, counts)

        return count


def _compact_order(space: Space, patches: int) -> Indices:
    """The cells in strips across the drawing, so that each run of a patch's length lies close together."""
    if space.geometry is None:
        return np.arange(space.size)
    x, y = space.centres().T
    by_height = np.argsort(y)
    strips = np.arange(space.size) // _PATCH * isqrt(patches) // patches
    return by_height[np.argsort(strips + x[by_height] / (2 * space.extent[0]))]


class Patches:
    """A field has a byte for each *slot*: the first cells of all the patches, then the second cells, and so on."""

    def __init__(self, space: Space) -> None:
        self._space = space
        count = space.size // _PATCH + 1  # so there is always a slot that holds no cell
        cells = np.full(count * _PATCH, space.size)
        cells[: space.size] = _compact_order(space, count)
        self._cells = cells.reshape(count, _PATCH)
        self.slots = len(cells)
        self.slot_of_cell = np.empty(space.size + 1, np.intp)
        self.slot_of_cell[self._cells.T.ravel()] = np.arange(len(cells))
        self._masks: dict[int, NeighbourMasks | SmallMasks] = {}

    def masks(self, radius: int) -> Job[NeighbourMasks | SmallMasks]:
        """For the cells that `Space.within` gives. The last few are kept."""
        masks = self._masks.pop(radius, None) or self._small(radius) or (yield from self._building(radius))
        self._masks = dict([*self._masks.items(), (radius, masks)][-_KEPT_MASKS:])
        return masks

    def _small(self, radius: int) -> SmallMasks | None:
        if self.slots > 8 * 256 or radius > 1:
            return None
        found = self._space.within(np.arange(self._space.size), radius)
        if found.lengths.max() > 8:
            return None
        seen, sizes = np.full((self.slots, 8), self.slot_of_cell[-1]), np.zeros(self.slots, np.intp)
        rows = self.slot_of_cell[found.padded(self._space.size)]
        seen[self.slot_of_cell[:-1], : rows.shape[1]], sizes[self.slot_of_cell[:-1]] = rows, found.sizes
        masks = (128 >> (seen & 7)).astype(np.uint8).ravel().view(_WORD)
        return SmallMasks(bytearray((seen >> 3).astype(np.uint8)), masks, sizes)

    def _building(self, radius: int) -> Job[NeighbourMasks]:
        space, count = self._space, len(self._cells)
        at_once = _PATCHES_AT_ONCE // (radius or 1) ** 2
        pieces, sizes = {}, np.zeros(self.slots, np.intp)
        for first in range(0, count, at_once):
            cells = self._cells[first : first + at_once].ravel()
            found = space.within(np.minimum(cells, space.size - 1), radius)
            sizes[self.slot_of_cell[cells]] = np.where(cells < space.size, found.sizes, 0)
            rows = found.padded(space.size)
            rows[cells == space.size] = space.size
            pieces[first] = _seen_and_masks(rows.reshape(-1, _PATCH, rows.shape[1]), space.size)
            yield first / count
        words = max(masks.shape[2] for _, masks in pieces.values())
        all_seen = np.full((count, 64 * words), space.size)
        all_masks = np.zeros((words, _PATCH, count), _WORD)
        for first, (seen, masks) in pieces.items():
            all_seen[first : first + at_once, : seen.shape[1]] = seen
            all_masks[: masks.shape[2], :, first : first + at_once] = masks.T
        return NeighbourMasks(
            self.slot_of_cell[all_seen.reshape(count, words, 64).swapaxes(0, 1).ravel()], all_masks, sizes
        )
