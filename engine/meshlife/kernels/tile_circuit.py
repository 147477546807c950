"""Stepping square pieces of the plane, each with a border wide enough for several generations on its own.

A tile is a word to a row, with the tile's columns in the middle bits and its border in the outer ones. Laid end to
end, the rows above and below are the same words at an offset, and the columns beside are a shift away. What is
wrong at the rim of a border moves inwards no faster than the law reaches, and the tile is read before it arrives.
"""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from operator import and_
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Words
from meshlife.kernels.circuit import Scratch, Tape, Wire, play, record
from meshlife.kernels.lattice_sums import lattice_sum, once_each
from meshlife.kernels.logic import LaneLogic, Sum
from meshlife.laws import Law
from meshlife.spaces import Lattice
from meshlife.spaces.field import planes_for

_BORDER = (
    6  # cells; a multiple of the commonest periods, so that a tile of blinkers and pulsars is seen to rest
)
_ROWS = 42
_BLOCK_WORDS = 14_000  # a block's buffers stay in cache


class TileShape(NamedTuple):
    generations: int  # between two fillings of the border
    border: int
    columns: int
    rows: int  # a multiple of the border

    @classmethod
    def of(cls, law: Law) -> "TileShape":
        generations = max(1, _BORDER // law.reach)
        border = generations * law.reach
        return cls(generations, border, 64 - 2 * border, border * round(_ROWS / border))

    def mask(self, first: int, count: int) -> int:
        """The bits of some of a tile's columns."""
        return (1 << count) - 1 << self.border + first


class TileCircuit:
    """Two buffers of bordered tiles, and the tapes that step from each into the other."""

    def __init__(self, lattice: Lattice, law: Law, shape: TileShape) -> None:
        self._lattice, self._law, self._logic = lattice, law, LaneLogic([law])
        self._height = shape.rows + 2 * shape.border
        self.capacity = _BLOCK_WORDS // self._height
        self._buffers = np.zeros((2, planes_for(law.states), self.capacity * self._height), np.uint64)
        self._scratch = Scratch()
        self._tapes: dict[tuple[int, int], Tape] = {}

    def tiles(self, count: int, side: int = 0) -> Words:
        """(planes, tiles, bordered rows) of one buffer."""
        return self._buffers[side, :, : count * self._height].reshape(-1, count, self._height)

    def _inner(self, count: int) -> slice:
        return slice(self._law.reach, count * self._height - self._law.reach)

    def _count(self, alive: Words, inner: slice, radius: int) -> Sum:
        rows = Wire.of(alive[inner.start - radius : inner.stop + radius])
        return lattice_sum(self._lattice, radius, rows.shifted, 1, inner.stop - inner.start)

    def _tape(self, count: int, side: int) -> Tape:
        """One for a few more tiles may serve, so that a growing pattern seldom needs a new one."""
        coarse = max(0, count.bit_length() - 4)
        count = min(-(-count >> coarse) << coarse, self.capacity)
        if (count, side) not in self._tapes:
            source, inner = self._buffers[side], self._inner(count)
            planes = self._logic.step(
                list(map(Wire.of, source[:, inner])), once_each(partial(self._count, source[0], inner))
            )
            outputs = zip(planes, self._buffers[1 - side, :, inner], strict=True)
            self._tapes[count, side] = record(outputs, self._scratch)
        return self._tapes[count, side]

    def run(self, count: int, generations: int) -> Iterator[Words]:
        """Steps the first buffer's tiles, and gives them after each generation."""
        sides = [
            (self._tape(count, side), self.tiles(count, 1 - side)) for side in range(min(generations, 2))
        ]
        for generation in range(generations):
            tape, result = sides[generation % 2]
            play(tape)
            yield result

    def risen(self, count: int) -> Words:
        """(levels but the first, tiles, bordered rows), for the first buffer's tiles."""
        alive, inner = self._buffers[0, 0], self._inner(count)
        passed = self._logic.passed(Wire.of(alive[inner]), once_each(partial(self._count, alive, inner)))
        results = np.zeros((len(passed), count * self._height), np.uint64)
        play(record(zip(accumulate(passed, and_), results[:, inner], strict=True), self._scratch))
        return results.reshape(len(passed), count, self._height)
