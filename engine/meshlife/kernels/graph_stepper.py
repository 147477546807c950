"""One universe on any space, a byte to a cell: gather the neighbours, add, look up."""

import numpy as np

from meshlife.arrays import Bytes, Cells, Indices, Words
from meshlife.kernels.stepper import State, Stepper
from meshlife.law import Law
from meshlife.spaces import Space

_MOST_IN_A_BYTE = 255


class _Counter:
    """Counts the living cells in each row of cell numbers, adding eight cells' bytes in one word."""

    def __init__(self, rows: Indices, length: int) -> None:
        cells, width = rows.shape
        self._index = np.full((width, length), cells, np.intp)
        self._index[:, :cells] = rows.T
        self._gathered = np.empty((width, length), np.uint8)
        self._words = self._gathered.view(np.uint64)

    def __call__(self, field: Bytes) -> Words:
        field.take(self._index, None, self._gathered, "wrap")
        counts: Words = np.add.reduce(self._words)
        return counts


class GraphStepper(Stepper):
    def __init__(self, space: Space, law: Law) -> None:
        self._size = size = space.size
        self._length = length = size // 8 * 8 + 8  # whole words, and a dead cell for padding to read
        self.pace = max(1, 100_000 // (size * law.reach**2))
        cells, degrees = np.arange(size), space.degrees()
        self._neighbours = _Counter(space.neighbours(cells), length)

        self._gates = []
        for gate in law.gates:
            rows = space.within(cells, gate.radius)
            assert rows.shape[1] < _MOST_IN_A_BYTE
            needed = np.pad(
                gate.needed((rows < size).sum(axis=1), space.sides), (0, length - size), constant_values=1
            )
            self._gates.append((_Counter(rows, length), needed.astype(np.uint8)))

        # One flat table, by degree, level, own state and count. Padding has a degree of its own, always dead.
        most = int(degrees.max())
        table = np.zeros((most + 2, len(law.rules), 2, most + 1), np.uint8)
        for degree in np.flatnonzero(np.bincount(degrees)).tolist():
            table[degree, ..., : degree + 1] = law.table(degree)
        self._table = table.ravel()
        self._row = np.array(most + 1, np.uint64)
        self._first_entry = np.pad(degrees, (0, length - size), constant_values=most + 1) * table[0].size

    def pack(self, cells: Cells) -> State:
        return cells.tobytes().ljust(self._length, b"\0")

    def unpack(self, state: State) -> Bytes:
        return np.frombuffer(state, np.uint8, self._size).copy()

    def _passing(self, field: Bytes) -> list[Words]:
        passing: list[Words] = []
        for count, needed in self._gates:
            passed = (count(field).view(np.uint8) >= needed).view(np.uint64)
            passing.append(passed & passing[-1] if passing else passed)
        return passing

    def gates(self, state: State) -> list[State]:
        return [passed.tobytes() for passed in self._passing(np.frombuffer(state, np.uint8))]

    def advance(self, state: State, generations: int = 1) -> State:
        field = np.frombuffer(state, np.uint8)
        for _ in range(generations):
            row = field.view(np.uint64)
            if self._gates:
                first, second = self._passing(field)
                row = row + 2 * (first + second)
            entry = self._neighbours(field) + row * self._row
            field = self._table.take(self._first_entry + entry.view(np.uint8))
        return field.tobytes()
