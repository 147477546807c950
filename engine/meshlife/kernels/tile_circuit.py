"""Stepping bands of the plane for a round.

Laid end to end, the rows above and below are the same words at an offset, and the columns beside are a shift away.
What is wrong at the rim of a border moves inwards no faster than the law reaches, and a band is read before it arrives.
"""

from functools import cache
from itertools import accumulate
from operator import and_

import numpy as np

from meshlife.base.arrays import Words
from meshlife.kernels.lattice_logic import LatticeLogic, Lines
from meshlife.kernels.tape import BLOCK_WORDS, Lengths, Scratch, Tape, play, record
from meshlife.kernels.tiles import TileShape
from meshlife.kernels.wires import Wire
from meshlife.laws import Law
from meshlife.spaces import Lattice
from meshlife.spaces.field import planes_for

_BANDS_TO_A_TAPE = 32


class TileCircuit:
    """Two buffers of bordered bands, and the tapes that step from each into the other."""

    def __init__(self, lattice: Lattice, law: Law, shape: TileShape) -> None:
        self._law, self._logic = law, LatticeLogic(lattice, [law])
        self._height = shape.border
        self.capacity = BLOCK_WORDS // self._height
        self._buffers = np.zeros((2, planes_for(law.states), self.capacity * self._height), np.uint64)
        self._scratch = Scratch()
        self._spare = [self._scratch.buffer(slot, self._buffers[0].size) for slot in range(2)]
        self._tapes = cache(lambda side: Lengths(self._recorded(side)))

    def bands(self, count: int, side: int = 0) -> Words:
        """(planes, bands, rows) of one buffer."""
        return self._buffers[side, :, : count * self._height].reshape(-1, count, self._height)

    def spare(self, count: int) -> list[Words]:
        """Two more such arrays, which last until a tape is played. They are in cache, since the tapes use them."""
        shape = self._buffers.shape[1], count, self._height
        return [np.ndarray(shape, np.uint64, buffer) for buffer in self._spare]

    def _inner(self, count: int) -> slice:
        return slice(self._law.reach, count * self._height - self._law.reach)

    def _lines(self, alive: Words, inner: slice) -> Lines:
        def along(radius: int, columns: int) -> Wire:
            return Wire.of(alive[inner.start - radius : inner.stop + radius]).shifted(columns)

        return Lines(along, 1, inner.stop - inner.start, run_through_bits=True)

    def _recorded(self, side: int) -> Tape:
        source, inner = self._buffers[side], self._inner(self.capacity)
        planes = self._logic.step(list(map(Wire.of, source[:, inner])), self._lines(source[0], inner))
        return record(zip(planes, self._buffers[1 - side, :, inner], strict=True), self._scratch)

    def _tape(self, count: int, side: int) -> Tape:
        """One for a few more bands serves too, so that a growing pattern seldom needs a new one."""
        spare = (self.capacity - count) // _BANDS_TO_A_TAPE * _BANDS_TO_A_TAPE
        return self._tapes(side).less(spare * self._height)

    def run(self, count: int, generations: int, side: int = 0) -> Words:
        """Steps one buffer's bands, and gives them. They change sides in each generation."""
        tapes = [self._tape(count, (side + each) % 2) for each in range(min(generations, 2))]
        for generation in range(generations):
            play(tapes[generation % 2])
        return self.bands(count, (side + generations) % 2)

    def risen(self, count: int) -> Words:
        """(levels but the first, bands, rows), for the first buffer's bands."""
        alive, inner = self._buffers[0, 0], self._inner(count)
        passed = self._logic.passed(Wire.of(alive[inner]), self._lines(alive, inner))
        results = np.zeros((len(passed), count * self._height), np.uint64)
        play(record(zip(accumulate(passed, and_), results[:, inner], strict=True), self._scratch))
        return results.reshape(len(passed), count, self._height)
