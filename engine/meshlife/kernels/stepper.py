"""Stepping one universe."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from meshlife.base.arrays import Bytes, Cells, Indices, Words

State: TypeAlias = bytes
"""A field in a stepper's own layout: whole words, with one set bit for each living cell and no others.

So equal fields are equal bytes, and counting, comparing and masking need not know the layout.
"""


class Stepper(ABC):
    """One law on one space. It keeps no field of its own between calls."""

    pace: int
    """About how many generations make a few milliseconds' work."""

    @abstractmethod
    def pack(self, cells: Cells) -> State:
        """The state in which these cells are alive."""

    @abstractmethod
    def unpack(self, state: State) -> Bytes:
        """0 or 1 for each cell, in a new array."""

    @abstractmethod
    def advance(self, state: State, generations: int = 1) -> State:
        """The state that many generations later."""

    @abstractmethod
    def gates(self, state: State) -> list[State]:
        """For each gate, the cells that pass it and every gate before it."""

    def levels(self, state: State) -> Bytes:
        """The level, from 0, whose rule each cell follows out of this state."""
        gates = self.gates(state) or [bytes(len(state))]
        return sum(map(self.unpack, gates[1:]), self.unpack(gates[0]))


def words_of(state: State) -> Words:
    return np.frombuffer(state, np.uint64)


def population(state: State) -> int:
    return int(np.bitwise_count(words_of(state)).sum())


def census(states: Sequence[State]) -> tuple[Indices, Indices]:
    """For each state but the first: how many cells are alive, and how many changed on entering it."""
    words = words_of(b"".join(states)).reshape(len(states), -1)
    alive, changed = (
        np.bitwise_count(rows).sum(axis=1, dtype=np.int32) for rows in (words[1:], words[1:] ^ words[:-1])
    )
    return alive, changed
