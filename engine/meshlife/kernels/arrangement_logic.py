"""Isotropic non-totalistic rules as a circuit on the features of a neighbourhood."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from meshlife.kernels.arrangement_features import features
from meshlife.kernels.logic import Counter, Logic
from meshlife.kernels.synthesis import Synthesis
from meshlife.kernels.table_logic import aged
from meshlife.kernels.throws import Throws
from meshlife.kernels.wires import Signal, Wire
from meshlife.laws.arrangements import ARRANGEMENTS
from meshlife.laws.isotropic import IsotropicLaw


@cache
def _settings() -> list[int]:
    """For each entry of a rule's flattened table, the values of the features as the bits of a number, first highest."""
    squares = np.zeros((3, 3, 2, len(ARRANGEMENTS)), bool)
    squares[1, 1, 1] = True
    for number, cells in enumerate(ARRANGEMENTS.values()):
        for x, y in cells:
            squares[x + 1, y + 1, :, number] = True
    left, middle, right = squares.reshape(3, 3, -1)
    truths = features(left, middle, right, lambda plane, number: plane[number])
    settings: list[int] = ((1 << np.arange(len(truths))[::-1]) @ truths).tolist()
    return settings


class ArrangementLogic(Logic[IsotropicLaw]):
    """Each lane looks up its own rule's table by the features."""

    def step(self, own: Sequence[Wire], count: Counter, throws: Throws | None = None) -> list[Signal]:
        found = count(self.laws[0].inputs[0])
        masks = self._masks(np.stack([law.table.reshape(-1, 1) for law in self.laws], axis=-1))
        by_setting = dict(zip(_settings(), masks, strict=True))
        synthesis = Synthesis(found.planes, *self._constants([8], found.sizes))
        lives, _ = synthesis.build(tuple(map(by_setting.get, range(1 << len(found.planes)))))
        return aged(own, lives, self.laws[0].states)
