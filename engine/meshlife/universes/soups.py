"""Random starts: a soup everywhere, a patch of it in the middle, or three densities side by side."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import isqrt

import numpy as np

from meshlife.base import streams
from meshlife.base.arrays import Bytes, Cells, Indices
from meshlife.spaces import Space

DRAWS_AT_ONCE = 1 << 15

# These are per-mille in each third of the width, on even rows and on odd ones. Uniform noise is seldom crowded
# nearby and sparse further out, which the middle level of a layered law needs; stripes are.
_THREE_DENSITIES = np.array([(250, 250), (950, 50), (800, 800)], np.int16)


def soups(seeds: Sequence[str], densities: Indices, size: int) -> Cells:
    """A row for each seed: whether each cell's draw is below its density. Densities broadcast to the rows."""
    numbers: dict[str, int] = {}
    rows = [numbers.setdefault(f"soup:{seed}", len(numbers)) for seed in seeds]
    cells = np.empty((len(seeds), size), bool)
    for first in range(0, size, DRAWS_AT_ONCE):
        chunk = cells[:, first : first + DRAWS_AT_ONCE]
        per_mille = densities if densities.shape[1] == 1 else densities[:, first : first + DRAWS_AT_ONCE]
        # A sweep tries one seed at many densities, and its draws are made once.
        draws = streams.draws_of_each(list(numbers), chunk.shape[1], first)
        np.less(draws if len(draws) == len(rows) else draws[rows], per_mille / 1000 * 2.0**32, out=chunk)
    return cells


def mixed(seed: str, weights: Sequence[int], size: int) -> Bytes:
    """A state from 1 up for each cell, by weight. It has its own draws, so it never changes which are occupied."""
    ends = [(end << 32) // sum(weights) for end in accumulate(weights)]
    states = np.array(ends, np.int64).searchsorted(streams.draws(f"mix:{seed}", size), "right") + 1
    return states.astype(np.uint8)


@lru_cache(maxsize=1)
def middle_cell(space: Space) -> Indices:
    """A patch of one cell. It goes round the cache of patches, so that a spark does not displace its own patch."""
    return patch_cells.__wrapped__(space, 1)


@lru_cache(maxsize=1)
def patch_cells(space: Space, side: int) -> Indices:
    """The cells of a patch, in the order of their draws: row by row on a grid, and elsewhere from the middle out."""
    if space.lattice:
        return space.lattice.cells_in(space.lattice.centred(side, side)).ravel()
    return space.nearest_middle(side * side)


def three_densities(space: Space) -> Indices:
    """Each cell's density in the start `three`. A space that is no grid is cut into rows about a cell high."""
    if space.lattice:
        columns = space.lattice.columns
        column, row = np.arange(columns), np.arange(space.lattice.rows)[:, None]
    else:
        columns = isqrt(space.size)
        column, row = (space.flat_centres() / space.extent * columns).T.astype(np.intp) % columns
    return _THREE_DENSITIES[3 * column // columns, row % 2].ravel()
