"""Stepping one universe. What a state's bytes mean is known here and nowhere else."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple, TypeAlias

import numpy as np

from meshlife.base.arrays import Bytes, Cells, Indices, Words
from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job
from meshlife.base.limits import MAX_PLANE_CELLS
from meshlife.kernels.adders import RunningSum
from meshlife.kernels.cell_sets import CellSet, aligned, in_states
from meshlife.laws import Law
from meshlife.spaces import Field, Space
from meshlife.spaces.field import bit_planes, planes_for, states_of
from meshlife.spaces.lattice import MAX_COORDINATE, TOO_FAR
from meshlife.universes.start import usual_background

State: TypeAlias = bytes
"""A field in a stepper's own layout. Equal fields are equal bytes; that is all that other code may rely on."""


class Outgrown(MeshlifeError):
    """A pattern on the plane passed a limit. `state` is where that was noticed, after `done` generations."""

    def __init__(self, message: str, state: State = b"", done: int = 0) -> None:
        super().__init__(message)
        self.state, self.done = state, done


class Leap(NamedTuple):
    """A state, with the number of its living cells and of the cells that changed in the last generation."""

    state: State
    alive: int
    changed: int


class Stepper(ABC):
    """Steps one law on one space. Its answers depend on their arguments alone, whatever it caches."""

    round = 1  # A leap is fastest when it is a multiple of so many generations.

    def __init__(self, space: Space, law: Law) -> None:
        self.space, self.law = space, law
        self._planes, self._alive = planes_for(law.states), law.alive
        # These are the dice for the next step. `WithChance` sets them from the state.
        self.dice = np.zeros(1, np.uint64)

    @classmethod
    @abstractmethod
    def supports(cls, space: Space, law: Law) -> bool: ...

    @classmethod
    def prepare(cls, space: Space, law: Law) -> Job[None]:
        """Do the slow part of constructing a stepper ahead of time, as a job that reports progress."""
        yield from ()

    @abstractmethod
    def pace(self, state: State) -> int:
        """About how many generations from here make a few milliseconds' work."""

    @abstractmethod
    def pack(self, field: Field) -> State: ...

    @abstractmethod
    def advance(self, state: State, generations: int = 1) -> State:
        """The state that many generations later."""

    def film(self, state: State, generations: int) -> list[State]:
        """The states that follow this one: at least one, and about `generations` where that is faster."""
        return [self.advance(state)]

    def leap(self, state: State, generations: int) -> Leap:
        """`advance`, with the numbers of living and of changed cells at its end."""
        before = self.advance(state, generations - 1) if generations > 1 else state
        alive, changed = self.counts([before, after := self.advance(before)])
        return Leap(after, int(alive[0]), int(changed[0]))

    @abstractmethod
    def risen(self, state: State) -> list[CellSet]:
        """For each level above the first, the cells whose next step follows that level's rule or a higher one's.

        On the plane, only the cells within reach of the pattern are considered.
        """

    @abstractmethod
    def _bit_planes(self, state: State) -> list[CellSet]:
        """The state's planes as sets, in the order of `bit_planes`."""

    @abstractmethod
    def _bits(self, planes: Sequence[Words], keys: Indices | None) -> tuple[Bytes, Indices | None]:
        """Unpack planes into a new (planes, cells) array of 0 and 1, with those cells' numbers on the plane."""

    @property
    @abstractmethod
    def empty(self) -> State:
        """The state without a pattern."""

    def background(self, state: State) -> int:
        """The state of the plane's cells far from the pattern. It is 0 on a finite space."""
        return 0

    def unpack(self, state: State) -> Field:
        keys, planes = aligned(self._bit_planes(state))
        bits, cells = self._bits(planes, keys)
        return Field(states_of(bits), cells, self.background(state))

    def alive(self, state: State) -> CellSet:
        return self.cells_in(state, self._alive)

    def cells_in(self, state: State, states: range) -> CellSet:
        """The cells whose state is in a range that excludes 0."""
        return in_states(self._bit_planes(state), states)

    def populations(self, state: State) -> list[int]:
        """The number of cells in each named state but the first."""
        return [len(self.cells_in(state, each.stages)) for each in self.law.named_states[1:]]

    def occupied(self, state: State) -> CellSet:
        """The cells that are alive or dying."""
        return reduce(or_, self._bit_planes(state))

    def visiting(self, state: State, generations: int) -> Job[CellSet]:
        """The cells that are occupied now, or in any of so many generations to come."""
        ever = self.occupied(state)
        for generation in range(generations):
            state = self.advance(state)
            ever |= self.occupied(state)
            yield generation / generations
        return ever

    def differing(self, first: State, second: State) -> CellSet:
        pairs = zip(self._bit_planes(first), self._bit_planes(second), strict=True)
        return reduce(or_, (one ^ other for one, other in pairs))

    def tally(self, numbers: Sequence[Sequence[CellSet | None]], most: int = 1) -> Field:
        """A field of each cell's sum of some numbers, which must not exceed `most`.

        Each number is given as the sets that hold its bits, lowest first. None stands for an empty set.
        """
        weighted = [
            (weight, each) for number in numbers for weight, each in enumerate(number) if each is not None
        ]
        keys, planes = aligned([each for _, each in weighted])
        sum_: RunningSum[Words] = RunningSum(most)
        for (weight, _), plane in zip(weighted, planes, strict=True):
            sum_.add(plane, weight)
        bits, cells = self._bits(sum_.planes(), keys)
        sums = bits[-1]
        for plane in bits[-2::-1]:
            sums += sums
            sums += plane
        return Field(sums, cells)

    def counts(self, states: Sequence[State]) -> tuple[Indices, Indices]:
        """For each of some consecutive states but the first, how many cells are alive and how many have changed."""
        alive = [len(self.alive(state)) for state in states[1:]]
        return np.array(alive), np.array([len(self.differing(*pair)) for pair in pairwise(states)])


class FiniteStepper(Stepper):
    """A state is its bit planes concatenated, each in whole words. Bits that belong to no cell are 0."""

    _pace: int
    _words_to_a_plane: int

    @abstractmethod
    def _packed(self, cells: Bytes) -> bytes:
        """One plane's bytes, from 0 or 1 for each cell."""

    @abstractmethod
    def _unpacked(self, words: Words) -> Bytes:
        """0 or 1 for each cell, from one plane's words."""

    def pace(self, state: State) -> int:
        return self._pace

    @property
    def empty(self) -> State:
        return bytes(8 * self._planes * self._words_to_a_plane)

    def pack(self, field: Field) -> State:
        return b"".join(map(self._packed, bit_planes(field.values, self._planes)))

    def _bit_planes(self, state: State) -> list[CellSet]:
        return list(map(CellSet, np.frombuffer(state, np.uint64).reshape(self._planes, -1)))

    def _bits(self, planes: Sequence[Words], keys: Indices | None) -> tuple[Bytes, None]:
        return np.stack(list(map(self._unpacked, planes))), None

    def counts(self, states: Sequence[State]) -> tuple[Indices, Indices]:
        words = np.frombuffer(b"".join(states), np.uint64).reshape(len(states), self._planes, -1)
        differences = reduce(or_, (words[1:] ^ words[:-1]).swapaxes(0, 1))
        living = in_states(words[1:].swapaxes(0, 1), self._alive)
        alive, changed = (
            np.bitwise_count(rows).sum(axis=1, dtype=np.int32) for rows in (living, differences)
        )
        return alive, changed


class SparseStepper(Stepper):
    """A stepper for the plane, which it cuts into *pieces* that each have a key.

    A state is the background, the sorted keys of the occupied pieces, and each bit plane's words for those.
    """

    _words_to_a_key: int

    def _joined(self, background: int, keys: Indices, planes: Words) -> State:
        return background.to_bytes(8, "little") + keys.tobytes() + planes.tobytes()

    def _split(self, state: State) -> tuple[int, Indices, Words]:
        """A state's background, its keys, and its words as (planes, keys, words)."""
        count = (len(state) // 8 - 1) // (1 + self._planes * self._words_to_a_key)
        words = np.frombuffer(state, np.uint64)
        planes = words[1 + count :].reshape(self._planes, count, self._words_to_a_key)
        return state[0], words[1 : 1 + count].view(np.int64), planes

    @property
    def empty(self) -> State:
        return usual_background(self.space, self.law).to_bytes(8, "little")

    def background(self, state: State) -> int:
        return state[0]

    @abstractmethod
    def _corners(self, keys: Indices) -> Indices:
        """The number of each piece's first cell. No piece is more than 64 cells across or down."""

    def pieces(self, state: State) -> tuple[Indices, Indices]:
        """The first cell of each piece in use, and how many of its cells are not dead."""
        occupied = self.occupied(state)
        assert occupied.keys is not None
        return self._corners(occupied.keys), np.bitwise_count(occupied.words).sum(axis=1, dtype=np.intp)

    def keeping(self, state: State, kept: Cells) -> State:
        """The state with only the pieces in a mask, which is in the order of `pieces`."""
        background, keys, planes = self._split(state)
        return self._joined(background, keys[kept], planes.compress(kept, axis=1))

    def _limit_exceeded(self, count: int, outermost: Indices) -> str | None:
        """The message for a limit that a pattern exceeds, or None, from its number of cells and its outermost ones."""
        assert self.space.lattice
        if count > MAX_PLANE_CELLS:
            return f"On the plane a pattern is limited to {MAX_PLANE_CELLS:,} cells."
        if any(
            np.abs(axis).max(initial=0) > MAX_COORDINATE for axis in self.space.lattice.coordinates(outermost)
        ):
            return TOO_FAR
        return None

    def _bit_planes(self, state: State) -> list[CellSet]:
        _, keys, planes = self._split(state)
        return [CellSet(plane, keys) for plane in planes]
