"""Grids, a bit to a cell.

The field is (rows, columns, words) inside a border that repeats the far side of the torus. Laid
flat, each neighbour is then the same array at an offset, and no bit ever moves within a word.

In a search, a word's bits are different universes. For one universe they are different strips of
the field: bit b of row j is row b·rows + j, so only the border's rows need shifting.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from meshlife.arrays import Bytes, Cells, Indices, Words
from meshlife.kernels import bits
from meshlife.kernels.adders import total
from meshlife.kernels.circuit import Scratch, Signal, Tape, Wire, play, record
from meshlife.kernels.lanes import Lanes
from meshlife.kernels.logic import LaneLogic
from meshlife.kernels.stepper import State, Stepper, words_of
from meshlife.law import Law
from meshlife.spaces import Grid

_BLOCK_WORDS = 14_000  # a block's buffers stay in cache


class _BorderedField:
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


class GridLanes(Lanes):
    def __init__(self, grid: Grid, laws: Sequence[Law]) -> None:
        super().__init__(np.arange(grid.size), bits.words_for(len(laws)))
        bordered = _BorderedField(grid, laws, grid.height)
        field, reach = self.field.reshape(bordered.inside.shape), bordered.reach
        self.tape = [
            (np.copyto, (bordered.inside, field)),
            (np.copyto, (bordered.columns[:reach], field[-reach:])),
            (np.copyto, (bordered.columns[-reach:], field[:reach])),
            *bordered.wrap_columns(),
            *bordered.step(),
            (np.copyto, (field, bordered.inside)),
        ]


class GridStepper(Stepper):
    def __init__(self, grid: Grid, law: Law) -> None:
        self._grid = grid
        self._layered = bool(law.gates)
        self._rows = rows = bits.words_for(grid.height)
        self.pace = max(1, 4000 // ((15 + grid.size // 8000) * law.reach**2))
        self._bordered = bordered = _BorderedField(grid, [law], rows)
        # The last strip may run past the last row of the grid. In a state, only real cells' bits are set.
        real = [2 ** len(range(row, grid.height, rows)) - 1 for row in range(rows)]
        self._real = np.array(real, np.uint64).repeat(grid.width).reshape(bordered.inside.shape)
        self._wrap = self._wrap_rows() + bordered.wrap_columns()
        self._tape = self._wrap + bordered.step()

    def _borrowed(self, row: int) -> dict[tuple[int, int], int]:
        """The strips whose row number `row` is another strip's: a mask of them for each source row and shift."""
        height, rows = self._grid.height, self._rows
        masks: dict[tuple[int, int], int] = defaultdict(int)
        for strip in range(-(-height // rows)):
            wanted = strip * rows + row
            if wanted < height + self._bordered.reach and not (0 <= row < rows and wanted < height):
                source_strip, source_row = divmod(wanted % height, rows)
                masks[source_row, strip - source_strip] |= 1 << strip
        return masks

    def _wrap_rows(self) -> Tape:
        """Give each strip the rows above and below it."""
        bordered, every_bit = self._bordered, 2**64 - 1
        piece = np.empty_like(bordered.inside[0])
        tape: Tape = []
        for row, target in enumerate(bordered.columns, -bordered.reach):
            masks = self._borrowed(row)
            own = int(self._real[row, 0, 0]) if 0 <= row < self._rows else 0
            meant, blank = own | sum(masks.values()), not own
            if own and masks:
                tape.append((np.bitwise_and, (target, np.array(own, np.uint64), target)))
            for (source_row, shift), mask in masks.items():
                out = target if blank else piece
                move, reached = (
                    (np.left_shift, every_bit << shift)
                    if shift > 0
                    else (np.right_shift, every_bit >> -shift)
                )
                tape.append((move, (bordered.inside[source_row], np.array(abs(shift), np.uint64), out)))
                if reached & meant != mask:
                    tape.append((np.bitwise_and, (out, np.array(mask, np.uint64), out)))
                if not blank:
                    tape.append((np.bitwise_or, (target, piece, target)))
                blank = False
        return tape

    def pack(self, cells: Cells) -> State:
        strip = self._rows * self._grid.width
        strips = np.pad(cells, (0, -len(cells) % strip)).reshape(-1, strip)
        return bits.transpose(bits.pack(strips))[:strip].tobytes()

    def unpack(self, state: State) -> Bytes:
        words = words_of(state)
        return bits.unpack(bits.transpose(words[:, None]), len(words)).ravel()[: self._grid.size]

    def _load(self, state: State) -> None:
        self._bordered.inside[:] = np.ndarray(self._real.shape, np.uint64, state)

    def advance(self, state: State, generations: int = 1) -> State:
        self._load(state)
        for _ in range(generations):
            play(self._tape)
        return (self._bordered.inside & self._real).tobytes()

    @cached_property
    def _gate_circuit(self) -> tuple[Tape, Words]:
        return self._bordered.gates()

    def gates(self, state: State) -> list[State]:
        if not self._layered:
            return []
        tape, results = self._gate_circuit
        self._load(state)
        play(self._wrap + tape)
        return [(passed & self._real).tobytes() for passed in results]
