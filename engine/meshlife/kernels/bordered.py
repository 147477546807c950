"""A grid's circuits, a bit to a cell.

The field is (rows, columns, words) inside a border that repeats the far side of the torus. Laid
flat, each neighbour is then the same array at an offset, and no bit ever moves within a word.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import and_

import numpy as np

from meshlife.base.arrays import Words
from meshlife.base.batches import even_pieces
from meshlife.kernels.lattice_logic import LatticeLogic, Lines
from meshlife.kernels.tape import BLOCK_WORDS, Scratch, Tape, record
from meshlife.kernels.wires import Wire
from meshlife.laws import Law
from meshlife.spaces import Lattice
from meshlife.spaces.field import planes_for


class BorderedField:
    """A field's bit planes, and the circuits that read them. Only the first plane's border is read."""

    def __init__(self, lattice: Lattice, laws: Sequence[Law], rows: int) -> None:
        self._logic = LatticeLogic(lattice, laws)
        self._levels = laws[0].levels
        self._scratch = Scratch()
        self.reach = reach = laws[0].reach
        shape = (planes_for(laws[0].states), rows + 2 * reach, lattice.columns + 2 * reach, self._logic.words)
        self._planes = np.zeros(shape, np.uint64)
        self._flat = self._planes.reshape(len(self._planes), -1)
        self.columns = self._planes[0, :, reach:-reach]
        self.inside = self._planes[:, reach:-reach, reach:-reach]
        self._across, self._down = self._logic.words, self._planes[0, 0].size

    def wrap_columns(self) -> Tape:
        reach, cells = self.reach, self._planes[0]
        return [
            (np.copyto, (cells[:, :reach], cells[:, -2 * reach : -reach])),
            (np.copyto, (cells[:, -reach:], cells[:, reach : 2 * reach])),
        ]

    def _blocks(self) -> Iterator[slice]:
        """Stretches of the flat field that together cover every cell inside the border."""
        margin = self.reach * (self._down + self._across)
        cells = (self._flat.shape[1] - 2 * margin) // self._across
        # No block is shorter than the margin, so each reads only into the blocks beside it.
        words = cells * self._across
        pieces = max(1, min(-(-words // BLOCK_WORDS), words // (margin + self._across)))
        for piece in even_pieces(range(cells), pieces):
            yield slice(margin + piece.start * self._across, margin + piece.stop * self._across)

    def _lines(self, block: slice) -> Lines:
        def along(radius: int, rows: int) -> Wire:
            extra, shift = radius * self._across, rows * self._down
            return Wire.of(self._flat[0, block.start + shift - extra : block.stop + shift + extra])

        return Lines(along, self._across, block.stop - block.start)

    def step(self) -> Tape:
        """Replaces the inside by its next state, and spoils the border.

        A block's result waits aside until the next block has read the old cells, and is still in cache then.
        """
        blocks = list(self._blocks())
        waiting = np.empty((2, len(self._flat), max(block.stop - block.start for block in blocks)), np.uint64)
        tape: Tape = []
        write_back: Tape = []
        for number, block in enumerate(blocks):
            planes = self._logic.step(list(map(Wire.of, self._flat[:, block])), self._lines(block))
            results = waiting[number % 2, :, : block.stop - block.start]
            tape += record(zip(planes, results, strict=True), self._scratch) + write_back
            write_back = [(np.copyto, (self._flat[:, block], results))]
        return tape + write_back

    def risen(self) -> tuple[Tape, Words]:
        """The tape that finds who rises to each level but the first, and the fields that it fills."""
        results = np.empty((self._levels - 1, *self._planes.shape[1:]), np.uint64)
        tape: Tape = []
        for block in self._blocks():
            passed = self._logic.passed(Wire.of(self._flat[0, block]), self._lines(block))
            arrays = results.reshape(len(results), -1)[:, block]
            tape += record(zip(accumulate(passed, and_), arrays, strict=True), self._scratch)
        return tape, results[:, self.reach : -self.reach, self.reach : -self.reach]
