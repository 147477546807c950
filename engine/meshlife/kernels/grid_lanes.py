"""Many universes on a grid: a word's bits are different universes."""

from collections.abc import Sequence

import numpy as np

from meshlife.kernels.bordered import BorderedField
from meshlife.kernels.grid_stepper import is_table_on_torus
from meshlife.kernels.lanes import Lanes
from meshlife.laws import Law
from meshlife.spaces import Space


class GridLanes(Lanes):
    def __init__(self, space: Space, laws: Sequence[Law]) -> None:
        super().__init__(space, laws)
        assert space.lattice
        bordered = BorderedField(space.lattice, laws, space.lattice.rows)
        field, reach = self.field.reshape(bordered.inside.shape), bordered.reach
        self._tape = [
            (np.copyto, (bordered.inside, field)),
            (np.copyto, (bordered.columns[:reach], field[0, -reach:])),
            (np.copyto, (bordered.columns[-reach:], field[0, :reach])),
            *bordered.wrap_columns(),
            *bordered.step(),
            (np.copyto, (self._following[:, : space.size].reshape(field.shape), bordered.inside)),
        ]

    @classmethod
    def supports(cls, space: Space, law: Law) -> bool:
        return is_table_on_torus(space, law)
