"""The law's table as a circuit on bit planes of counts. Every bit-parallel kernel uses it.

Each bit of a word is a lane, and lanes may have different laws. An entry of the table is then not a
yes or no but a *mask*: an integer with a bit for every lane. Where the cells of one circuit differ
in degree, it has those bits once for each degree. A mask of all ones or all zeros is a constant and
folds away, so one law on a grid costs a handful of gates, and a thousand laws about twenty-five.
"""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TypeAlias

import numpy as np

from meshlife.base.arrays import Cells, Indices
from meshlife.kernels import bits
from meshlife.kernels.circuit import Signal, Wire
from meshlife.laws.law import Gate, Law

Truths: TypeAlias = tuple[int | None, ...]
"""A mask for each setting of some inputs, the first input varying slowest; None where it cannot occur."""


class _Synthesis:
    """Builds a function of some inputs by splitting its truth table on one input after another."""

    def __init__(self, inputs: Sequence[Signal], ones: int, constant: Callable[[int], Signal]) -> None:
        self._inputs = inputs
        self._ones = ones
        self._constant = constant
        self._built: dict[Truths, tuple[Signal, tuple[int, ...]]] = {}

    def build(self, truths: Truths) -> tuple[Signal, tuple[int, ...]]:
        """The signal, and its truth table with every free entry settled."""
        if truths not in self._built:
            signal, settled = self._split(truths)
            self._built[truths] = self._built[settled] = signal, settled
        return self._built[truths]

    def _split(self, truths: Truths) -> tuple[Signal, tuple[int, ...]]:
        if len(truths) == 1:
            return self._constant(truths[0] or 0), (truths[0] or 0,)
        half = len(truths) // 2
        off, on = truths[:half], truths[half:]
        switch = self._inputs[-half.bit_length()]
        if all(a is None or b is None or a == b for a, b in zip(off, on, strict=True)):
            signal, settled = self.build(tuple(b if a is None else a for a, b in zip(off, on, strict=True)))
            return signal, settled * 2
        zeros, ones = (0,) * half, (self._ones,) * half
        if set(off) <= {None, 0}:
            signal, settled = self.build(on)
            return switch & signal, zeros + settled
        if set(on) <= {None, self._ones}:
            signal, settled = self.build(off)
            return switch | signal, settled + ones
        if set(on) <= {None, 0}:
            signal, settled = self.build(off)
            return (switch ^ True) & signal, settled + zeros
        if set(off) <= {None, self._ones}:
            signal, settled = self.build(on)
            return (switch ^ True) | signal, ones + settled
        # f = f₀ ^ (switch & (f₀ ^ f₁)): two gates, where a multiplexer takes three.
        base, settled = self.build(off)
        change, flips = self.build(
            tuple(None if b is None else a ^ b for a, b in zip(settled, on, strict=True))
        )
        return base ^ (switch & change), settled + tuple(a ^ b for a, b in zip(settled, flips, strict=True))


class LaneLogic:
    """The circuits of a law for each lane. Signals are (cells, words), flattened."""

    def __init__(self, laws: Sequence[Law], sides: int) -> None:
        self.words = bits.words_for(len(laws))
        self.radii = laws[0].radii
        self._sides = sides
        by_identity = {id(law): law for law in laws}
        numbers = {identity: number for number, identity in enumerate(by_identity)}
        self._laws = list(by_identity.values())
        # Spare lanes copy the last law, so that they spoil no constant.
        spare = 64 * self.words - len(laws)
        self._law_of_lane = np.pad([numbers[id(law)] for law in laws], (0, spare), mode="edge")
        self._tables: dict[int, Cells] = {}

    def _masks(self, truths: Cells) -> list[int]:
        """(entries, classes, distinct laws) of truth values as a mask for each entry."""
        lanes = np.packbits(truths.take(self._law_of_lane, axis=2), bitorder="little")
        return [int.from_bytes(row.tobytes(), "little") for row in lanes.reshape(len(truths), -1)]

    def _constants(self, classes: list[int], class_of_cell: Indices) -> tuple[int, Callable[[int], Signal]]:
        """The mask of all ones, and what turns a mask into a signal."""
        ones = (1 << 64 * self.words * len(classes)) - 1

        def constant(mask: int) -> Signal:
            if mask in {0, ones}:
                return mask == ones
            rows = np.frombuffer(mask.to_bytes(8 * self.words * len(classes), "little"), np.uint64)
            cells = np.searchsorted(classes, class_of_cell)
            return Wire.of(rows.reshape(len(classes), self.words).take(cells, axis=0).ravel())

        return ones, constant

    def passed(self, gate: int, alive: Sequence[Signal], sizes: Indices) -> Signal:
        """Whether `alive` cells pass a gate, in neighbourhoods of these sizes."""
        classes = _distinct(sizes)
        gates: list[Gate] = [law.gates[gate] for law in self._laws]
        needed = np.array([[each.needed(size, self._sides) for each in gates] for size in classes])
        weights = np.arange(max(len(alive), int(needed.max()).bit_length()))
        _, constant = self._constants(classes, sizes)
        enough: Signal = True
        # From the lowest bit up: enough = majority(have, not needed, enough so far).
        for have, mask in zip_longest(alive, self._masks(needed >> weights[:, None, None] & 1 == 0)):
            spare = constant(mask)
            enough = ((have or False) & (spare | enough)) | (spare & enough)
        return enough

    def next_state(
        self, own: Signal, count: Sequence[Signal], passed: Sequence[Signal], degrees: Indices
    ) -> Signal:
        """Whether each cell lives next, from its state, its count of neighbours and its gates."""
        classes = _distinct(degrees)
        levels, counts = len(passed) + 1, 1 << len(count)
        tables = np.zeros((levels, counts, 2, len(classes), len(self._laws)), bool)
        for place, degree in enumerate(classes):
            if degree not in self._tables:
                self._tables[degree] = np.stack([law.table(degree) for law in self._laws], axis=-1)
            tables[:, : degree + 1, :, place] = self._tables[degree].swapaxes(1, 2)
        masks = self._masks(tables.reshape(-1, len(classes), len(self._laws)))
        rows = [
            tuple(
                masks[(level * counts + alive) * 2 + state] if alive <= classes[-1] else None
                for alive in range(counts)
                for state in (0, 1)
            )
            for level in range(levels)
        ]
        # Where the first gate is not passed, the second does not matter.
        truths = rows[0] * 2 + rows[1] + rows[2] if passed else rows[0]
        inputs = [*passed, *reversed(count), own]
        return _Synthesis(inputs, *self._constants(classes, degrees)).build(truths)[0]


def _distinct(values: Indices) -> list[int]:
    if values.strides == (0,):  # one value, broadcast
        return [int(values[0])]
    return [int(value) for value in np.flatnonzero(np.bincount(values))]
