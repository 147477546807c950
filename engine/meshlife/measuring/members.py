"""What the two passes over a batch share: its universes, their starts, and the results so far."""

from collections.abc import Callable, Sequence

import numpy as np

from meshlife.base.arrays import Cells, Indices, Words
from meshlife.base.jobs import Job
from meshlife.kernels import Lanes, bits
from meshlife.kernels.adders import Tally
from meshlife.kernels.lanes import packed_rows
from meshlife.laws import Law
from meshlife.measuring.objects.found import Cycling
from meshlife.measuring.score import Ending, Measurement
from meshlife.spaces import Space
from meshlife.universes.start import Start, states_of_each
from meshlife.universes.universe import Universe


class Members:
    """Universes of one space whose laws can share a circuit. A *member* is an index into that list."""

    def __init__(self, universes: Sequence[Universe], scores: bool, keeps_cycles: bool) -> None:
        self.universes, self.scores, self.keeps_cycles = universes, scores, keeps_cycles
        self.space, self.law = universes[0].space, universes[0].law
        self.reached_rim = np.zeros(len(universes), bool)
        self.results: dict[int, Measurement] = {}
        self.cycles: dict[int, Cycling | None] = {}

    def preparing(self, kernel: Callable[[Space, Sequence[Law]], Lanes]) -> Job[None]:
        """Get ready to run in lanes. A start that several members share is drawn once."""
        row_of_start: dict[Start, int] = {}
        self._row_of_member = np.array(
            [row_of_start.setdefault(each.start, len(row_of_start)) for each in self.universes]
        )
        rows = []
        for states in states_of_each(list(row_of_start), self.space, self.law):
            rows.append(packed_rows(states, self.law))
            yield 0
        self._kernel, self._rows = kernel, np.concatenate(rows)

    def empty_lanes(self, members: Indices) -> Lanes:
        return self._kernel(self.space, [self.universes[member].law for member in members.tolist()])

    def starts(self, members: Indices | int) -> Words:
        """In the form that `Lanes.load` takes."""
        rows: Words = self._rows[self._row_of_member[members]]
        return rows

    def conclude(self, member: int, ending: Ending, alive: int, changed: int, in_cycle: int = 0) -> None:
        """From the totals over the tail, and over the cycle."""
        reached_rim = bool(self.reached_rim[member]) if self.space.has_rim else None
        self.results[member] = (
            ending.measurement(alive, changed, in_cycle, self.space.size, reached_rim)
            if self.scores
            else ending.without_shares(None, reached_rim)
        )


class Totals:
    """Each lane's count of the cells that are alive, that changed, and that are alive in its cycle."""

    def __init__(self, generations: int) -> None:
        self.alive: Tally[Words] = Tally(generations)
        self.changed: Tally[Words] = Tally(generations)
        self.in_cycle: Tally[Words] = Tally(generations)

    def by_lane(self, lanes: int) -> Indices:
        """(3, lanes)."""
        tallies = self.alive, self.changed, self.in_cycle
        return np.stack([bits.column_sums(tally.planes(), lanes) for tally in tallies])


def any_set(field: Words, lanes: int) -> Cells:
    """For each lane, whether it has a bit set."""
    words = np.bitwise_or.reduce(field.reshape(-1, field.shape[-1]))
    found: Cells = bits.unpack(words[None], lanes)[0].view(bool)
    return found
