"""Many universes on any space. A neighbour is a gather of rows, and a count is a tree of adders."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from meshlife.base.arrays import Indices
from meshlife.kernels.adders import total
from meshlife.kernels.circuit import Scratch, Signal, Wire, record
from meshlife.kernels.lanes import Lanes
from meshlife.kernels.logic import LaneLogic
from meshlife.laws.law import Law
from meshlife.spaces import Space

_MOST_WORDS = 14_000  # in a block: its buffers then stay in cache
_FEWEST_WORDS = 1_200  # below this, numpy's cost for each call outweighs a shorter tree of adders


@lru_cache(maxsize=1)
def _sorted_by_degree(space: Space, radii: tuple[int, ...]) -> tuple[Indices, list[Indices]]:
    """The cells in order of degree; and in that numbering their neighbours, then each gate's neighbourhoods."""
    order = np.argsort(space.degrees(), kind="stable")
    row_of_cell = np.full(space.size + 1, space.size, np.int32)
    row_of_cell[order] = np.arange(space.size)
    tables = [space.neighbours(order), *(space.within(order, radius) for radius in radii)]
    return order, [row_of_cell[table] for table in tables]


def _blocks(degrees: Indices, words: int) -> Iterator[slice]:
    """Runs of rows that share a circuit: one degree to a run, unless that would leave a run very small."""
    cuts = [0]
    for cut in (np.flatnonzero(np.diff(degrees)) + 1).tolist():
        if min(cut - cuts[-1], len(degrees) - cut) * words >= _FEWEST_WORDS:
            cuts.append(cut)
    for first, last in pairwise([*cuts, len(degrees)]):
        pieces = min(last - first, -(-(last - first) * words // _MOST_WORDS))
        for begin, end in pairwise(first + (last - first) * piece // pieces for piece in range(pieces + 1)):
            yield slice(begin, end)


class GraphLanes(Lanes):
    def __init__(self, space: Space, laws: Sequence[Law]) -> None:
        logic = LaneLogic(laws, space.sides)
        order, (neighbours, *neighbourhoods) = _sorted_by_degree(space, logic.radii)
        super().__init__(order, logic.words)
        following = np.empty_like(self.field)
        scratch = Scratch()
        self.tape = []
        for block in _blocks(space.degrees()[order], logic.words):
            passed = [
                logic.passed(gate, *self._count(rows[block])) for gate, rows in enumerate(neighbourhoods)
            ]
            count, degrees = self._count(neighbours[block])
            lives = logic.next_state(Wire.of(self.field[block].ravel()), count, passed, degrees)
            self.tape += record([(lives, following[block].ravel())], scratch)
        self.tape.append((np.copyto, (self.field, following)))

    def _count(self, rows: Indices) -> tuple[list[Signal], Indices]:
        """How many of each row's cells are alive, and how many cells each row has."""
        sizes = (rows < len(self.field)).sum(axis=1)
        most = int(sizes.max())
        return total(([Wire.gathered(self._padded, column)] for column in rows.T[:most]), most), sizes
