"""A grid's circuits, a bit to a cell.

The field is (rows, columns, words) inside a border that repeats the far side of the torus. Laid
flat, each neighbour is then the same array at an offset, and no bit ever moves within a word.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from meshlife.base.arrays import Indices, Words
from meshlife.kernels.adders import total
from meshlife.kernels.circuit import Scratch, Signal, Tape, Wire, record
from meshlife.kernels.logic import LaneLogic
from meshlife.laws.law import Law
from meshlife.spaces import Grid

_BLOCK_WORDS = 14_000  # a block's buffers stay in cache


class BorderedField:
    """A field with its border, and the circuits that read it."""

    def __init__(self, grid: Grid, laws: Sequence[Law], rows: int) -> None:
        self._grid = grid
        self._logic = LaneLogic(laws, grid.sides)
        self._scratch = Scratch()
        self.reach = reach = laws[0].reach
        self.cells = np.zeros((rows + 2 * reach, grid.width + 2 * reach, self._logic.words), np.uint64)
        self.columns = self.cells[:, reach:-reach]
        self.inside = self.columns[reach:-reach]
        self._across, self._down = self._logic.words, self.cells[0].size

    def wrap_columns(self) -> Tape:
        reach, cells = self.reach, self.cells
        return [
            (np.copyto, (cells[:, :reach], cells[:, -2 * reach : -reach])),
            (np.copyto, (cells[:, -reach:], cells[:, reach : 2 * reach])),
        ]

    def _blocks(self) -> Iterator[slice]:
        """Stretches of the flat field that together cover every cell inside the border."""
        margin = self.reach * (self._down + self._across)
        cells = (self.cells.size - 2 * margin) // self._across
        # No block is shorter than the margin, so each reads only into the blocks beside it.
        pieces = max(1, cells * self._across // max(_BLOCK_WORDS, margin + self._across))
        for piece in range(pieces):
            yield slice(*(margin + cells * end // pieces * self._across for end in (piece, piece + 1)))

    def _count(self, block: slice, radius: int) -> list[Signal]:
        """The living cells within `radius` steps of each cell of a block."""
        flat, length = self.cells.ravel(), block.stop - block.start
        offsets = self._grid.offsets(radius)

        def moved(dx: int, dy: int, extra: int = 0) -> list[Signal]:
            first = block.start + dx * self._across + dy * self._down
            return [Wire.of(flat[first : first + length + extra])]

        if self._grid.hexagonal:
            return total((moved(dx, dy) for dx, dy in offsets), len(offsets))
        # A square is its columns side by side, and neighbouring squares share those sums.
        span, extra = range(-radius, radius + 1), 2 * radius * self._across
        middle = total((moved(-radius, dy, extra) for dy in span if dy), 2 * radius)
        column = total([middle, moved(-radius, 0, extra)], 2 * radius + 1)

        def at(dx: int, planes: list[Signal]) -> list[Signal]:
            offset = (dx + radius) * self._across
            return [plane.part(offset, length) for plane in planes if isinstance(plane, Wire)]

        return total((at(dx, column if dx else middle) for dx in span), len(offsets))

    def _readings(self, block: slice) -> tuple[list[Signal], list[Signal], Indices]:
        """For a block's cells: whether they pass each gate, their counts of neighbours, and their degrees."""
        radii, cells = self._logic.radii, (block.stop - block.start) // self._across
        counts = {radius: self._count(block, radius) for radius in (*radii, 1)}
        sizes = {radius: np.broadcast_to(len(self._grid.offsets(radius)), cells) for radius in counts}
        passed = [
            self._logic.passed(gate, counts[radius], sizes[radius]) for gate, radius in enumerate(radii)
        ]
        return passed, counts[1], sizes[1]

    def step(self) -> Tape:
        """Replaces the inside by its next state, and spoils the border.

        A block's result waits aside until the next block has read the old cells, and is still in cache then.
        """
        flat, blocks = self.cells.ravel(), list(self._blocks())
        waiting = np.empty((2, max(block.stop - block.start for block in blocks)), np.uint64)
        tape: Tape = []
        write_back: Tape = []
        for number, block in enumerate(blocks):
            passed, count, degrees = self._readings(block)
            lives = self._logic.next_state(Wire.of(flat[block]), count, passed, degrees)
            result = waiting[number % 2, : block.stop - block.start]
            tape += record([(lives, result)], self._scratch) + write_back
            write_back = [(np.copyto, (flat[block], result))]
        return tape + write_back

    def gates(self) -> tuple[Tape, Words]:
        """The tape that finds who passes the first gate and who passes both, and the two fields that it fills."""
        results = np.empty((2, *self.cells.shape), np.uint64)
        tape: Tape = []
        for block in self._blocks():
            (first, second), _, _ = self._readings(block)
            arrays = results.reshape(2, -1)[:, block]
            tape += record(zip((first, first & second), arrays, strict=True), self._scratch)
        return tape, results[:, self.reach : -self.reach, self.reach : -self.reach]
