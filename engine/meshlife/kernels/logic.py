"""The base of the classes that turn laws into circuits, for every bit-parallel kernel.

Each bit of a word is a lane, and lanes may have different laws. An entry of a law's table is then not a
yes or no but a *mask*: an integer with a bit for every lane. Where the cells of one circuit differ
in degree, it has those bits once for each degree. A mask of all ones or all zeros is a constant and
folds away, so one law on a grid costs a handful of gates, and a thousand laws about twenty-five.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from meshlife.base.arrays import Cells, Indices
from meshlife.kernels import bits
from meshlife.kernels.throws import Throws
from meshlife.kernels.wires import Signal, Wire
from meshlife.laws import Input, Law

Kind = TypeVar("Kind", bound=Law)


class Sum(NamedTuple):
    """How many cells of a neighbourhood are in the states that are counted, as bit planes."""

    planes: Sequence[Signal]
    sizes: Indices  # for each cell, how many others its neighbourhood has
    with_own: bool = False  # whether the cell itself is counted too, which can take fewer gates


Counter: TypeAlias = Callable[[Input], Sum]


class Logic(ABC, Generic[Kind]):
    """Builds the circuit for some laws, one to a lane. `laws` keeps the distinct ones.

    A signal is (cells, words), flattened. With `in_bytes` there is one law, and a cell is the lowest bit of a byte. A
    *class* is a set of cells whose neighbourhoods have the same size, and which so share a table.
    """

    def __init__(self, laws: Sequence[Kind], in_bytes: bool = False) -> None:
        self.words, self._in_bytes = bits.words_for(len(laws)), in_bytes
        # Many lanes have the very same law, and comparing laws is slow.
        identities = np.fromiter(map(id, laws), np.uint64, len(laws))
        _, firsts, law_of_lane = np.unique(identities, return_index=True, return_inverse=True)
        self.laws = [laws[lane] for lane in firsts.tolist()]
        # Spare lanes copy the last law, so that they spoil no constant.
        self._law_of_lane = law_of_lane.take(np.arange(64 * self.words), mode="clip")

    @abstractmethod
    def step(self, own: Sequence[Wire], count: Counter, throws: Throws | None = None) -> list[Signal]:
        """Each cell's next bit planes, from its present ones. A law with chance needs `throws`."""

    def passed(self, alive: Signal, count: Counter) -> list[Signal]:
        """For each level but the last, whether enough cells are alive to rise from it."""
        return []

    def _masks(self, truths: Cells) -> list[int]:
        """Turn (entries, classes, distinct laws) of truth values into a mask for each entry."""
        lanes = np.packbits(truths.take(self._law_of_lane, axis=2), bitorder="little")
        return [int.from_bytes(row.tobytes(), "little") for row in lanes.reshape(len(truths), -1)]

    def _constants(
        self, classes: Sequence[int], class_of_cell: Indices
    ) -> tuple[int, Callable[[int], Signal]]:
        """The mask of all ones, and a function from a mask to its signal. A uniform mask becomes a bool."""
        ones = (1 << 64 * self.words * len(classes)) - 1
        is_alike = len(classes) == 1
        rows = (
            np.broadcast_to(np.intp(0), len(class_of_cell))
            if is_alike
            else np.searchsorted(classes, class_of_cell)
        )

        def constant(mask: int) -> Signal:
            if mask in {0, ones}:
                return mask == ones
            table = np.frombuffer(mask.to_bytes(8 * self.words * len(classes), "little"), np.uint64)
            if self._in_bytes:
                return Wire.of(table.astype(np.uint8)[rows].view(np.uint64))
            return Wire.constant(table.reshape(len(classes), self.words), rows)

        return ones, constant
