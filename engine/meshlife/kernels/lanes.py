"""Stepping many universes of one space at once: each bit of a word belongs to another universe."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import chain
from operator import or_, xor

import numpy as np

from meshlife.base.arrays import Bytes, Indices, Words, set_bits
from meshlife.kernels import bits
from meshlife.kernels.adders import total
from meshlife.kernels.cell_sets import in_states
from meshlife.kernels.loops import Circuit, Folding, Program, Step
from meshlife.kernels.throws import ThrowLayout, Throws, advancing_dice
from meshlife.kernels.wires import Signal, Wire
from meshlife.laws import Law
from meshlife.spaces import Space
from meshlife.spaces.field import bit_planes, planes_for, states_of

# A fingerprint folds the rows by these two periods, which are coprime and add up to 64. A blinker's phases look alike
# on a grid whose width is next to a multiple of each, and the least such width for these is 349.
_FOLDS = (35, 29)
GROUP = 15  # `step_and_count` adds up at most so many cells into one number.
_FEWEST_WORDS_TO_GROUP = 15_000  # In a smaller field, the calls that add up a group cost more than they save.


def packed_rows(states: Bytes, law: Law, dice: Sequence[int] = ()) -> Words:
    """Pack (universes, cells) of states and, under chance, each one's dice into the rows that `Lanes.load` takes."""
    rows = np.stack([bits.pack(plane) for plane in bit_planes(states, planes_for(law.states))], axis=1)
    return _with_dice(rows, np.array(dice, np.uint64)) if law.chances else rows


def _with_dice(rows: Words, dice: Words) -> Words:
    """The rows with each lane's dice appended to every plane as one more word."""
    return np.concatenate([rows, np.broadcast_to(dice[:, None, None], (*rows.shape[:2], 1))], axis=2)


class Lanes(ABC):
    """One universe, called a lane, for each of some laws with the same `circuit_shape`.

    `field` is (planes, cells, words), and lane 64·w + b is bit b of word w. A kernel may store the cells in an order
    of its own, which "this layout" means below.
    """

    _steps: list[Step]  # These fill `_following` with the next generation.

    def __init__(self, space: Space, laws: Sequence[Law]) -> None:
        self._space, self._laws = space, laws
        self._order = self._cell_order()
        self._row_of_cell = np.argsort(self._order)
        planes, words = planes_for(laws[0].states), bits.words_for(len(laws))
        # Each plane ends in dead rows. Padded neighbourhoods read them, and folds and groups may run over into them.
        self._padded, self._following = np.zeros((2, planes, space.size + max(_FOLDS), words), np.uint64)
        self.field: Words = self._padded[:, : space.size]
        self._dice, self._throws = np.zeros(64 * words, np.uint64), list[Throws]()
        self._counters: dict[bool, tuple[Program, Words]] = {}

    @classmethod
    @abstractmethod
    def supports(cls, space: Space, law: Law) -> bool: ...

    def _cell_order(self) -> Indices:
        """The cell that each row of `field` holds."""
        return np.arange(self._space.size)

    def _new_throws(self, cells: Indices, real: Signal = True) -> Throws:
        """The throws for a circuit whose rows are the given cells."""
        self._throws.append(Throws(ThrowLayout(self._dice, cells), real, watches=True))
        return self._throws[-1]

    def load(self, rows: Words) -> None:
        """Start each lane from its row of `packed_rows`."""
        for plane, packed in zip(self.field, rows.swapaxes(0, 1), strict=True):
            plane[:] = bits.transpose(packed)[self._order]
        if self._throws:
            self._dice[: len(rows)] = rows[:, 0, -1]

    def rows(self) -> Words:
        """The present states and dice as `packed_rows`, from which `load` can resume."""
        rows = np.stack([self.by_lane(plane)[: len(self._laws)] for plane in self.field], axis=1)
        return _with_dice(rows, self._dice[: len(rows)]) if self._throws else rows

    def occupied(self) -> Words:
        """A new (cells, words) plane in this layout, of the cells in any state but 0."""
        occupied: Words = np.bitwise_or.reduce(self.field)
        return occupied

    def by_lane(self, plane: Words) -> Words:
        """Transpose a (cells, words) plane in this layout into a row for each lane, whose bit k is cell k."""
        return bits.transpose(plane.take(self._row_of_cell, axis=0))

    def states(self) -> Bytes:
        """Every cell's state, as (lanes, cells)."""
        planes = [bits.unpack(plane, self._space.size).ravel() for plane in self.rows().swapaxes(0, 1)]
        return states_of(np.stack(planes)).reshape(len(self._laws), -1)

    def members(self, plane: Words) -> tuple[Indices, Indices]:
        """The lane and the cell of each set bit of a plane in this layout, sorted by lane and then by cell."""
        by_lane = self.by_lane(plane)
        word, bit = set_bits(by_lane.ravel())
        lanes, words = np.divmod(word, by_lane.shape[1])
        return lanes, 64 * words + bit

    def states_at(self, field: Words, lanes: Indices, cells: Indices) -> Bytes:
        """The state at each pair of a lane and a cell, in a field with this layout."""
        octets = field.view(np.uint8)[:, self._row_of_cell[cells], lanes >> 3]
        return states_of((octets >> (lanes & 7).astype(np.uint8) & 1).view(np.uint8))

    @cached_property
    def _taking_over(self) -> list[Step]:
        """The steps that make the following generation the present one."""
        copying = Circuit([(Wire.of(self._following.ravel()), self._padded.ravel())])
        return [copying, advancing_dice(self._dice)] if self._throws else [copying]

    @cached_property
    def _stepping(self) -> Program:
        return Program([*self._steps, *self._taking_over])

    def step(self) -> None:
        self._stepping.play()

    def _counter(self, by_state: bool) -> tuple[Program, Words]:
        """The program that `step_and_count` plays, and the array of counts that it fills."""
        _, size, words = self.field.shape
        group = GROUP if size * words >= _FEWEST_WORDS_TO_GROUP else 1
        length = -(-size // group) * words
        old, new = (
            [
                list(map(Wire.of, field.reshape(len(field), -1)[:, k * length :][:, :length]))
                for k in range(group)
            ]
            for field in (self._padded, self._following)
        )
        alive, *others = (
            total(([in_states(cell, state.stages)] for cell in new), group)
            for state in self._laws[0].named_states[1 : None if by_state else 2]
        )
        changed = total(([reduce(or_, map(xor, *pair))] for pair in zip(old, new, strict=True)), group)
        counts = np.zeros((2 + len(others), group.bit_length(), length // words, words), np.uint64)
        circuit = Circuit(zip(chain(alive, changed, *others), counts.reshape(-1, length), strict=True))
        return Program([*self._steps, circuit, *self._taking_over]), counts

    def step_and_count(self, by_state: bool = False) -> Words:
        """Step, and count the cells that are now alive and those that changed, by groups of cells.

        `by_state` adds a count for each named state after the living one.
        Gives (counts, bit planes, groups, words), in a new array.
        """
        if by_state not in self._counters:
            self._counters[by_state] = self._counter(by_state)
        program, counts = self._counters[by_state]
        program.play()
        return counts.copy()

    def populations(self, field: Words, lanes: int) -> Indices:
        """(lanes, states): the cells in each named state but the first, from a field in this layout."""
        states = self._laws[0].named_states[1:]
        return np.stack([bits.column_sums([in_states(field, each.stages)], lanes) for each in states], axis=1)

    def watcher(self, cells: Indices) -> Callable[[], Words]:
        """A function that gives a bit for each lane: whether any of these cells is now in a `noticed` state."""
        rows, noticed = self._row_of_cell[cells], self._laws[0].noticed
        planes = self.field[: 1 if len(noticed) == 1 else None]
        return lambda: np.bitwise_or.reduce(in_states(planes[:, rows], noticed))

    @cached_property
    def _watching(self) -> tuple[Program, Words]:
        """The program that `were_restless` plays, and the array that it fills."""
        words = self.field.shape[2]
        found = np.zeros((len(self._throws), words), np.uint64)
        pairs = zip(self._throws, found, strict=True)
        return Program([Folding(each.restless.reshape(-1, words), out, "or") for each, out in pairs]), found

    def were_restless(self) -> Words:
        """Under chance, a bit for each lane: whether any throws could have changed it in the last step."""
        program, found = self._watching
        program.play()
        restless: Words = np.bitwise_or.reduce(found)
        return restless

    @cached_property
    def _folding(self) -> tuple[Program, Words]:
        """The program that `fingerprint` plays, and the array that it fills."""
        flat, prints = self._padded.ravel(), np.zeros((64, self._padded.shape[2]), np.uint64)
        parts = [part.ravel() for part in np.split(prints, _FOLDS[:1])]
        rows = [flat[: len(flat) // len(part) * len(part)].reshape(-1, len(part)) for part in parts]
        return Program(list(map(Folding, rows, parts))), prints

    def fingerprint(self, out: Words) -> None:
        """Fill (64, words) with a 64-bit hash of each lane, made of parities. An empty field gives zeros."""
        program, prints = self._folding
        program.play()
        out[:] = prints
