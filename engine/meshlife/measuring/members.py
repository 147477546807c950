"""What the two passes over a batch share: its universes, their starts, and the results so far."""

from collections.abc import Callable, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Cells, Indices, Words
from meshlife.base.jobs import Job
from meshlife.kernels import Lanes, bits
from meshlife.kernels.adders import RunningSum
from meshlife.kernels.lanes import GROUP, packed_rows
from meshlife.laws import Law
from meshlife.measuring.gliders.in_lanes import TravelWatch
from meshlife.measuring.objects.found import FieldInCycle
from meshlife.measuring.score import Ending, Measurement, tail_length
from meshlife.measuring.shares import Shares, shares_of
from meshlife.spaces import Field, Space
from meshlife.universes.start import states_of_each
from meshlife.universes.universe import Universe


class Checkpoint(NamedTuple):
    """The members that had not ended by some generation, sorted, and a row of bits for each one's state."""

    generation: int
    members: Indices
    rows: Words


class Wanted(NamedTuple):
    """What is found besides how each universe ends. Each of these takes time."""

    scores: bool = True  # the means over the tail, and the ash
    cycles: bool = False  # the cells of the final cycle
    shares: bool = False  # of each named state
    travel: bool = False  # how many gliders there were, and how far they went
    last_fields: bool = False  # of those that have not settled by the horizon


class Counts(NamedTuple):
    """One lane's numbers of cells. Those that are not wanted are 0 or empty."""

    tail: Sequence[int]  # totals, in the order that `Lanes.step_and_count` gives them
    final: Sequence[int]  # in each named state but the first, at the last generation
    in_cycle: int = 0  # the total of living cells over the cycle


class Members:
    """Universes of one space whose laws can share a circuit. A *member* is an index into that list."""

    def __init__(self, universes: Sequence[Universe], wanted: Wanted) -> None:
        self.universes, self.wanted = universes, wanted
        self.space, self.law = universes[0].space, universes[0].law
        self.reached_rim = np.zeros(len(universes), bool)
        self.checkpoints: list[Checkpoint] = []
        self.results: dict[int, Measurement] = {}
        self.cycles: dict[int, FieldInCycle | None] = {}
        self.last_fields: dict[int, Field] = {}
        self.shares: dict[int, Shares] = {}
        self.travels: TravelWatch | None = None
        self.tail_counts = len(self.law.named_states) if wanted.shares else 2

    def preparing(self, kernel: Callable[[Space, Sequence[Law]], Lanes]) -> Job[None]:
        """Get ready to run in lanes. A shared start is drawn once, and starts of one seed are drawn together."""
        starts = sorted(dict.fromkeys(each.start for each in self.universes), key=attrgetter("seed"))
        row_of_start = {start: row for row, start in enumerate(starts)}
        self._row_of_member = np.array([row_of_start[each.start] for each in self.universes])
        rows, dice = [], (start.dice(self.law) for start in starts)
        for states in states_of_each(starts, self.space, self.law):
            rows.append(
                packed_rows(states, self.law, list(islice(dice, len(states))) if self.law.chances else ())
            )
            yield None
        self._laws = np.fromiter((each.law for each in self.universes), object)
        self._kernel, self._rows = kernel, np.concatenate(rows)
        if self.wanted.travel:
            self.travels = TravelWatch(self.space, self.law, len(self.universes))

    def empty_lanes(self, members: Indices) -> Lanes:
        """New lanes with these members' laws, in which every cell is dead."""
        return self._kernel(self.space, self._laws[members].tolist())

    def lanes(self, members: Indices, rows: Words) -> Lanes:
        """New lanes with these members' laws, loaded with a state for each."""
        (lanes := self.empty_lanes(members)).load(rows)
        return lanes

    def starts(self, members: Indices | int) -> Words:
        """These members' states at generation 0, in the form that `Lanes.load` takes."""
        rows: Words = self._rows[self._row_of_member[members]]
        return rows

    def latest_states(self, members: Indices, limits: Indices) -> tuple[Indices, Words]:
        """The generation and the state of each member's last checkpoint up to its limit, which precedes its end."""
        generations, rows = np.zeros_like(limits), self.starts(members)
        for checkpoint in self.checkpoints:
            usable = limits >= checkpoint.generation
            generations[usable] = checkpoint.generation
            rows[usable] = checkpoint.rows[checkpoint.members.searchsorted(members[usable])]
        return generations, rows

    def final_counts(self, lanes: Lanes, field: Words, count: int) -> Indices:
        """`Counts.final` for each of the first `count` lanes, from a field in those lanes' layout."""
        return lanes.populations(field, count) if self.wanted.shares else np.zeros((count, 0), np.intp)

    def conclude(self, member: int, ending: Ending, counts: Counts) -> None:
        """Records a member's measurement, and its shares if they are wanted."""
        (alive, changed, *others), cells = counts.tail, self.space.size
        reached_rim = bool(self.reached_rim[member]) if self.space.has_rim else None
        self.results[member] = (
            ending.measurement(alive, changed, counts.in_cycle, cells, reached_rim)
            if self.wanted.scores
            else ending.without_shares(None, reached_rim)
        )
        if self.wanted.shares:
            whole = cells * tail_length(ending.generations)
            mean = shares_of([alive, *others], whole) if self.wanted.scores else []
            self.shares[member] = Shares(shares_of(counts.final, cells), mean)


class Total:
    """Each lane's sum, over so many generations, of a count that `Lanes.step_and_count` gives."""

    def __init__(self, generations: int) -> None:
        self._tally: RunningSum[Words] = RunningSum(generations * GROUP)

    def add(self, count: Words, lanes: Words | None = None) -> None:
        """Adds one generation's count to the lanes in a mask, or by default to all."""
        self._tally.add_number(count if lanes is None else count & lanes)

    def by_lane(self, lanes: int) -> Indices:
        return bits.column_sums(self._tally.planes(), lanes)


def any_set(field: Words, lanes: int) -> Cells:
    """For each lane, whether it has a bit set."""
    words = np.bitwise_or.reduce(field.reshape(-1, field.shape[-1]))
    found: Cells = bits.unpack(words[None], lanes)[0].view(bool)
    return found
