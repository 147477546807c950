"""Birth and survival rules as a circuit on bit planes of counts."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, zip_longest
from operator import and_, or_, xor

import numpy as np

from meshlife.base.arrays import Indices
from meshlife.kernels.logic import Counter, Logic, Sum
from meshlife.kernels.synthesis import Synthesis
from meshlife.kernels.throws import Throws
from meshlife.kernels.wires import Signal, Wire
from meshlife.laws import Input, TableLaw

_LARGEST_TABLE = 15  # neighbours; with more, comparing takes fewer gates when the lanes' rules differ


class TableLogic(Logic[TableLaw]):
    def _at_least(self, count: Sum, classes: list[int], needed: Indices, tie: Signal = True) -> Signal:
        """Whether the count is above `needed`, which is (classes, distinct laws), or equals it where `tie` is set."""
        weights = np.arange(max(1, len(count.planes), int(needed.max()).bit_length()))
        _, constant = self._constants(classes, count.sizes)
        enough = tie
        # From the lowest bit up: enough = majority(have, not needed, enough so far).
        for have, mask in zip_longest(count.planes, self._masks(needed >> weights[:, None, None] & 1 == 0)):
            spare = constant(mask)
            enough = ((have or False) & (spare | enough)) | (spare & enough)
        return enough

    def passed(self, alive: Signal, count: Counter) -> list[Signal]:
        passed = []
        for level, radius in enumerate(self.laws[0].radii):
            found = count(Input(radius))
            classes = _distinct(found.sizes)
            needed = np.stack([law.needed(level, np.array(classes)) for law in self.laws], axis=1)
            passed.append(self._at_least(found, classes, needed, alive ^ True if found.with_own else True))
        return passed

    def step(self, own: Sequence[Wire], count: Counter, throws: Throws | None = None) -> list[Signal]:
        law = self.laws[0]
        found = count(Input(law.rule_radius))
        classes = _distinct(found.sizes)
        lives = (self._by_table if classes[-1] <= _LARGEST_TABLE else self._by_comparing)(
            own[0], found, classes, self.passed(own[0], count)
        )
        return aged(own, lives, law.states)

    def _edges_of(self, size: int) -> Indices:
        """The padded counts at which birth and survival begin or cease, as (levels, 2, edges, distinct laws)."""
        spans = [[rule.spans(size) for rule in law.rules] for law in self.laws]
        most = max(len(row) for law in spans for rule in law for row in rule)
        edges = np.full((len(spans), len(spans[0]), 2, 2 * most), size + 1)
        for law, level, alive in np.ndindex(edges.shape[:3]):
            row = [edge for low, high in spans[law][level][alive] for edge in (low, high + 1)]
            edges[law, level, alive, : len(row)] = row
        return np.moveaxis(edges, 0, -1)

    def _by_comparing(
        self, alive: Signal, count: Sum, classes: list[int], passed: Sequence[Signal]
    ) -> Signal:
        """Whether each cell lives, by comparisons. A count is in a span if it has reached an odd number of edges."""
        by_class = [self._edges_of(size) for size in classes]
        most = max(each.shape[2] for each in by_class)
        edges = np.stack(
            [
                np.pad(each, ((0, 0), (0, 0), (0, most - each.shape[2]), (0, 0)), constant_values=size + 1)
                for size, each in zip(classes, by_class, strict=True)
            ],
            axis=-2,
        )
        unreachable = np.array(classes)[:, None] + 1

        def in_span(row: Indices, alive: int) -> Signal:
            reachable = (edge for edge in row if (edge < unreachable).any())
            passes = (self._at_least(count, classes, edge + alive * count.with_own) for edge in reachable)
            return reduce(xor, passes, False)

        by_level = [_chosen(alive, in_span(birth, 0), in_span(survival, 1)) for birth, survival in edges]
        lives = by_level.pop()
        for rises in reversed(passed):
            lives = _chosen(rises, by_level.pop(), lives)
        return lives

    def _by_table(self, alive: Signal, found: Sum, classes: list[int], passed: Sequence[Signal]) -> Signal:
        """Whether each cell lives, from a truth table over the levels passed, the count's bits and its own state."""
        count = found.planes
        levels, counts = len(passed) + 1, 1 << len(count)
        tables = np.zeros((levels, counts, 2, len(classes), len(self.laws)), bool)
        for place, degree in enumerate(classes):
            table = np.stack([law.table(degree) for law in self.laws], axis=-1)
            tables[:, : degree + 1, :, place] = table.swapaxes(1, 2)[:, :counts]
        masks = self._masks(tables.reshape(-1, len(classes), len(self.laws)))
        synthesis = Synthesis([*passed, *reversed(count), alive], *self._constants(classes, found.sizes))
        rows = [
            tuple(
                masks[(level * counts + others) * 2 + state] if 0 <= others <= classes[-1] else None
                for living in range(counts)
                for state, others in enumerate((living, living - found.with_own))
            )
            for level in range(levels)
        ]
        # Where a cell does not rise from a level, what it would do at the higher ones does not matter.
        truths = rows.pop()
        for row in reversed(rows):
            truths = row * (len(truths) // len(row)) + truths
        return synthesis.build(truths)[0]


def _chosen(switch: Signal, off: Signal, on: Signal) -> Signal:
    return off ^ (switch & (off ^ on))


def aged(own: Sequence[Signal], lives: Signal, states: int) -> list[Signal]:
    """The next bit planes, given the cells that would live if none were dying. Dying cells age until they are dead."""
    alive, *age = own
    if not age:
        return [lives]
    last = states - 2
    # No age exceeds the last, so an age that has all of its set bits is the last.
    is_last = reduce(and_, (plane for bit, plane in enumerate(age) if last >> bit & 1))

    def wrapped(plane: Signal, bit: int) -> Signal:
        """Clear a bit that adding one to the last age would set, so that the age returns to 0."""
        if not last + 1 >> bit & 1:
            return plane
        return False if plane is is_last else plane ^ is_last

    older: Signal = reduce(or_, age[1:], False)
    planes = [
        lives & ((older | age[0]) ^ True),
        (wrapped(older, 0) & (age[0] ^ True)) | (alive & (lives ^ True)),
    ]
    for bit, carry in enumerate(accumulate(age[:-1], and_), 1):
        planes.append(wrapped(age[bit], bit) ^ carry)
    return planes


def _distinct(values: Indices) -> list[int]:
    return [int(value) for value in np.flatnonzero(np.bincount(values))]
