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

from meshlife.arrays import Bytes, Cells, Words
from meshlife.kernels import bits
from meshlife.kernels.adders import total
from meshlife.kernels.circuit import Scratch, Signal, Tape, Wire, play, record
from meshlife.kernels.lanes import Lanes
from meshlife.kernels.logic import LaneLogic
from meshlife.kernels.stepper import State, Stepper, words_of
from meshlife.law import Law
from meshlife.spaces import Grid

_BLOCK_WORDS = 6_000  # a block's buffers stay in cache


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
        pieces = min(cells, -(-cells * self._across // _BLOCK_WORDS))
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

    def circuit(self, gates_only: bool = False) -> tuple[Tape, list[Words]]:
        """The tape that computes the next state, or else the gates, and the arrays that it fills."""
        logic, reach = self._logic, self.reach
        results = [np.empty_like(self.cells) for _ in range(len(logic.radii) if gates_only else 1)]
        tape: Tape = []
        for block in self._blocks():
            cells = (block.stop - block.start) // self._across
            counts = {radius: self._count(block, radius) for radius in (*logic.radii, 1)}
            sizes = {radius: np.broadcast_to(len(self._grid.offsets(radius)), cells) for radius in counts}
            passed = [
                logic.passed(gate, counts[radius], sizes[radius]) for gate, radius in enumerate(logic.radii)
            ]
            if gates_only:
                signals = [passed[0], passed[0] & passed[1]]
            else:
                signals = [logic.next_state(Wire.of(self.cells.ravel()[block]), counts[1], passed, sizes[1])]
            tape += record(
                zip(signals, (each.ravel()[block] for each in results), strict=True), self._scratch
            )
        return tape, [each[reach:-reach, reach:-reach] for each in results]


class GridLanes(Lanes):
    def __init__(self, grid: Grid, laws: Sequence[Law]) -> None:
        super().__init__(np.arange(grid.size), bits.words_for(len(laws)))
        bordered = _BorderedField(grid, laws, grid.height)
        field, reach = self.field.reshape(bordered.inside.shape), bordered.reach
        circuit, (following,) = bordered.circuit()
        self.tape = [
            (np.copyto, (bordered.inside, field)),
            (np.copyto, (bordered.columns[:reach], field[-reach:])),
            (np.copyto, (bordered.columns[-reach:], field[:reach])),
            *bordered.wrap_columns(),
            *circuit,
            (np.copyto, (field, following)),
        ]


class GridStepper(Stepper):
    def __init__(self, grid: Grid, law: Law) -> None:
        self._grid = grid
        self._layered = bool(law.gates)
        self._rows = rows = bits.words_for(grid.height)
        self.pace = max(1, 1000 // ((25 + grid.size // 6000) * law.reach**2))
        self._bordered = bordered = _BorderedField(grid, [law], rows)
        # The last strip may run past the last row of the grid; those bits stay clear.
        self._real = words_of(self.pack(np.ones(grid.size, bool))).reshape(bordered.inside.shape)
        self._field = np.zeros_like(self._real)
        self._flat = self._field.ravel().data.cast("B")
        self._fill: Tape = [
            (np.copyto, (bordered.inside, self._field)),
            *self._wrap_rows(),
            *bordered.wrap_columns(),
        ]
        circuit, (following,) = bordered.circuit()
        self._tape: Tape = [*self._fill, *circuit, (np.bitwise_and, (following, self._real, self._field))]

    def _wrap_rows(self) -> Tape:
        """Give each strip the rows above and below it, which are other bits of other rows."""
        height, rows, reach = self._grid.height, self._rows, self._bordered.reach
        piece = np.empty_like(self._field[0])
        tape: Tape = []
        for row in range(-reach, rows + reach):
            masks: dict[tuple[int, int], int] = defaultdict(int)
            for strip in range(-(-height // rows)):
                wanted = strip * rows + row
                if wanted < height + reach and not (0 <= row < rows and wanted < height):
                    source_strip, source_row = divmod(wanted % height, rows)
                    masks[source_row, strip - source_strip] |= 1 << strip
            target = self._bordered.columns[row + reach]
            blank = not 0 <= row < rows
            for (source_row, shift), mask in masks.items():
                out = target if blank else piece
                move = np.left_shift if shift >= 0 else np.right_shift
                tape.append((move, (self._field[source_row], np.array(abs(shift), np.uint64), out)))
                if (
                    int(move(self._real[source_row, 0, 0], np.uint64(abs(shift))))
                    & ~mask
                    & 2 ** -(-height // rows) - 1
                ):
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

    def advance(self, state: State, generations: int = 1) -> State:
        self._flat[:] = state
        for _ in range(generations):
            play(self._tape)
        return self._field.tobytes()

    @cached_property
    def _gate_circuit(self) -> tuple[Tape, list[Words]]:
        return self._bordered.circuit(gates_only=True)

    def gates(self, state: State) -> list[State]:
        if not self._layered:
            return []
        tape, results = self._gate_circuit
        self._flat[:] = state
        play(self._fill + tape)
        return [(passed & self._real).tobytes() for passed in results]
