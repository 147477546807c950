"""The cells within some steps of others, on any graph."""

from collections.abc import Callable

import numpy as np

from meshlife.base.arrays import Indices, distinct, positions
from meshlife.spaces.rows import Rows

_CELLS_AT_ONCE = 1024


def spread(neighbours: Callable[[Indices], Rows], size: int, cells: Indices, radius: int) -> Rows:
    """For each of `cells`, every other cell within `radius` steps, once. All of them are numbered below `size`."""
    groups = np.array_split(cells, len(cells) // _CELLS_AT_ONCE + 1)
    pieces = [_spread_together(neighbours, size, group, radius) for group in groups]
    return Rows(
        np.concatenate([each.lengths for each in pieces]), np.concatenate([each.cells for each in pieces])
    )


def _spread_together(neighbours: Callable[[Indices], Rows], size: int, cells: Indices, radius: int) -> Rows:
    """Breadth first from all the cells at once. A key is a row's number, shifted, plus a cell it has reached."""
    shift = size.bit_length()
    kind: type[np.int32 | np.int64] = np.int32 if len(cells) << shift < 2**31 else np.int64
    cell_bits = (1 << shift) - 1
    rings: list[Indices] = [((np.arange(len(cells)) << shift) + cells).astype(kind)]
    for _ in range(radius):
        around = neighbours(rings[-1] & cell_bits)
        reached = distinct((rings[-1] & ~cell_bits).repeat(around.lengths) + around.cells.astype(kind))
        # A neighbour of the last ring lies in it, in the one before, or in the next.
        for ring in rings[-2:]:
            reached = reached[positions(ring, reached) == len(ring)]
        rings.append(reached)
    keys = np.sort(np.concatenate(rings[1:]))
    return Rows(np.bincount(keys >> shift, minlength=len(cells)), keys & cell_bits)
