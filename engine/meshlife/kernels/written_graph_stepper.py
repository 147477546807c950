"""One universe on a graph under a written law. Its circuit works on the lowest bits of eight cells' bytes at once."""

from functools import cache

import numpy as np

from meshlife.base.jobs import finish
from meshlife.kernels.cell_sets import CellSet, in_states
from meshlife.kernels.circuits import has_circuit, neighbourhood_sizes
from meshlife.kernels.graph_stepper import PatchStepper, has_small_neighbourhoods
from meshlife.kernels.logic import Sum
from meshlife.kernels.loops import Circuit, Step
from meshlife.kernels.patches import Patches
from meshlife.kernels.stepper import State
from meshlife.kernels.throws import ThrowLayout, Throws, advancing_dice
from meshlife.kernels.wires import Wire
from meshlife.kernels.written_logic import WrittenLogic
from meshlife.laws import Input, Law
from meshlife.spaces import Space


class WrittenGraphStepper(PatchStepper):
    @classmethod
    def supports(cls, space: Space, law: Law) -> bool:
        if not (law.as_transitions and has_small_neighbourhoods(space, law) and has_circuit(space, law)):
            return False
        # A count must fit in a byte.
        return all(neighbourhood_sizes(space, radius)[-1] < 255 for radius in law.counted)

    def _generation(self, patches: Patches) -> list[Step]:
        law = self.law.as_transitions
        assert law
        steps: list[Step] = []
        words = self._fields.view(np.uint64)
        own = list(map(Wire.of, words))

        @cache
        def count(each: Input) -> Sum:
            """An input's count. The steps that work it out are added to `steps`."""
            masks, marked = finish(patches.masks(each.radius)), in_states(own, each.states)
            marks, counts = np.zeros((2, patches.slots), np.uint8)
            if marked in own:
                marks = self._fields[own.index(marked)]
            else:
                steps.append(Circuit([(marked, marks.view(np.uint64))]))
            packing, total = masks.counting(marks)
            steps.extend([packing, Circuit([(total, counts)])])
            bits = range(int(masks.sizes.max()).bit_length())
            return Sum([Wire.of(counts.view(np.uint64)).shifted(bit) for bit in bits], masks.sizes)

        cells, is_real = np.zeros(patches.slots, np.intp), np.zeros(patches.slots, np.uint8)
        cells[self._slots], is_real[self._slots] = np.arange(self.space.size), 1
        real = Wire.of(is_real.view(np.uint64))
        throws = Throws(ThrowLayout(self.dice, cells, in_bytes=True), real) if law.chances else None
        planes = WrittenLogic([law], in_bytes=True).step(own, count, throws)
        deciding = Circuit(zip([plane & real for plane in planes], words, strict=True))
        return [*steps, *throws.steps, deciding, advancing_dice(self.dice)] if throws else [*steps, deciding]

    def risen(self, state: State) -> list[CellSet]:
        return []
