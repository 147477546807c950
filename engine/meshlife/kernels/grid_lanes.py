"""Many universes on a grid: a word's bits are different universes."""

from collections.abc import Sequence

import numpy as np

from meshlife.kernels import bits
from meshlife.kernels.bordered import BorderedField
from meshlife.kernels.lanes import Lanes
from meshlife.laws.law import Law
from meshlife.spaces import Grid


class GridLanes(Lanes):
    def __init__(self, grid: Grid, laws: Sequence[Law]) -> None:
        super().__init__(np.arange(grid.size), bits.words_for(len(laws)))
        bordered = BorderedField(grid, laws, grid.height)
        field, reach = self.field.reshape(bordered.inside.shape), bordered.reach
        self.tape = [
            (np.copyto, (bordered.inside, field)),
            (np.copyto, (bordered.columns[:reach], field[-reach:])),
            (np.copyto, (bordered.columns[-reach:], field[:reach])),
            *bordered.wrap_columns(),
            *bordered.step(),
            (np.copyto, (field, bordered.inside)),
        ]
