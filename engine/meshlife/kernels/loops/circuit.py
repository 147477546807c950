"""The step that evaluates gates and stores their results."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meshlife.kernels.loops.stages import loop_of
from meshlife.kernels.loops.steps import WHOLE, Extent, Loop, Step, require
from meshlife.kernels.loops.tape import Tapes
from meshlife.kernels.wires import Access, Place, Wire, needed_gates


class Circuit(Step):
    """Stores each of some values in its place. The value True sets every bit.

    An item may be read at the very place where it is written, and is then read first. Nothing else that is read may be
    written. With an `extent`, only the part in use is worked on.
    """

    def __init__(
        self, outputs: Iterable[tuple[Wire | int, Place | NDArray[Any]]], extent: Extent = WHOLE
    ) -> None:
        placed = [(value, each if isinstance(each, Place) else Place(each)) for value, each in outputs]
        for number, (value, place) in enumerate(placed):
            if value is True:
                placed[number] = int(np.iinfo(place.array.dtype).max), place
            elif len(placed) > 1 and isinstance(value, Wire) and not value.gate.inputs:
                # Through a gate, it is read before another output can overwrite it.
                placed[number] = value.through(np.positive), place
        stores = [Access(place, value) for value, place in placed]
        self._gates = needed_gates(stores)
        self.gates, self.length = len(self._gates), stores[0].length
        self._extent = extent
        require(all(store.length == self.length for store in stores), "its outputs differ in length")

    @cached_property
    def _tapes(self) -> Tapes:
        return Tapes(self._gates, self.length, self.length // self._extent.most, self.scratch)

    def play(self) -> None:
        for operation, arguments in self._tapes[self._extent.count.item()]:
            operation(*arguments)

    def loop(self) -> Loop:
        return loop_of(self._gates, self.length, self._extent)
