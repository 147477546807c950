"""One universe on any space, a byte to a cell: count the neighbours, and look the count up.

At a few hundred cells the cost is numpy's for each call, so buffers and their views are made once,
and eight cells' bytes go through as one word wherever they cannot carry.
"""

from functools import lru_cache

import numpy as np

from meshlife.base.arrays import Bytes, Cells
from meshlife.base.jobs import Job, finish, portion
from meshlife.kernels.patches import Patches
from meshlife.kernels.stepper import State, Stepper
from meshlife.laws.law import Law
from meshlife.spaces import Space

_LOWEST_BITS = np.array(0x0101010101010101, np.uint64)

# Trying one law after another on a space is common.
_patches_of = lru_cache(maxsize=2)(Patches)


def prepare_graph(space: Space, law: Law) -> Job[None]:
    """The slow part of making a stepper, with progress."""
    radii = (None, *law.radii)
    for done, radius in enumerate(radii):
        yield from portion(_patches_of(space).sight(radius), done / len(radii), (done + 1) / len(radii))


class GraphStepper(Stepper):
    def __init__(self, space: Space, law: Law) -> None:
        self.pace = max(1, 120_000 // (space.size * law.reach**2))
        patches = _patches_of(space)
        self._places = patches.place_of_cell[:-1]
        # `translate`, the fastest lookup that there is, belongs to bytes and not to arrays.
        self._entries = bytearray(patches.places)
        counts = np.frombuffer(self._entries, np.uint8)
        self._field, self._outcomes = np.zeros((2, patches.places), np.uint8)
        self._bytes = self._field.data, self._outcomes.data
        self._words = [each.view(np.uint64) for each in (self._field, self._outcomes, counts)]

        neighbours = finish(patches.sight(None))
        self._count = neighbours.counter(self._field, counts)
        self._counts = counts
        self._gates = []
        for gate in law.gates:
            sight = finish(patches.sight(gate.radius))
            needed = gate.needed(sight.sizes, space.sides).astype(np.uint8)
            self._gates.append((sight.counter(self._field, counts), needed))

        # The table has a byte for each degree and count; its bit 2·level + alive says whether the cell lives.
        # Entry 0 is for places without a cell, which have no neighbours and stay dead.
        degrees, table = neighbours.sizes, bytearray(1)
        first_entries = np.zeros(degrees.max() + 1, np.uint8)
        for degree in np.flatnonzero(np.bincount(degrees))[1:].tolist():
            first_entries[degree] = len(table)
            table += np.packbits(
                law.table(degree).reshape(-1, degree + 1), axis=0, bitorder="little"
            ).tobytes()
        self._table = bytes(table).ljust(256, b"\0")
        self._first_entry = first_entries[degrees].view(np.uint64)

    def pack(self, cells: Cells) -> State:
        field = np.zeros_like(self._field)
        field[self._places] = cells
        return field.tobytes()

    def unpack(self, state: State) -> Bytes:
        return np.frombuffer(state, np.uint8)[self._places]

    def _passing(self) -> list[Bytes]:
        passing: list[Bytes] = []
        for count, needed in self._gates:
            count()
            passed = (self._counts >= needed).view(np.uint8)
            passing.append(passed & passing[-1] if passing else passed)
        return passing

    def gates(self, state: State) -> list[State]:
        self._bytes[0][:] = state
        return [passed.tobytes() for passed in self._passing()]

    def advance(self, state: State, generations: int = 1) -> State:
        field_bytes, outcome_bytes = self._bytes
        field_words, outcome_words, entry_words = self._words
        field_bytes[:] = state
        for _ in range(generations):
            bit = self._field
            if self._gates:
                first, second = self._passing()
                level = first + second
                bit = bit + level + level
            self._count()
            np.add(entry_words, self._first_entry, entry_words)
            outcome_bytes[:] = self._entries.translate(self._table)
            np.right_shift(self._outcomes, bit, self._outcomes)
            np.bitwise_and(outcome_words, _LOWEST_BITS, field_words)
        return field_bytes.tobytes()
