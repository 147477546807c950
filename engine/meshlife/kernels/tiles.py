"""How the plane is cut into tiles and bands, and which tiles are adjacent.

A tile has a word for each row, with its columns in the middle bits. The outer bits are left for a border, with which a
word can run alone for a round of several generations. A tile's rows fall into bands as high as the border is wide, so
in one round a change is felt only in the eight bands round its own. Tiles are sorted down each column. So the band
below is the next one, and a run of bands needs a border only at its two ends.
"""

from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Cells, Indices, Words, distinct, positions
from meshlife.laws import Law

COLUMN_SHIFT = 32
"""A tile's key is its column, shifted by this, plus its row."""

_BORDER = 6  # cells; a multiple of the commonest periods, so that blinkers and pulsars are seen to rest
_ROWS = 42
_ACROSS = np.arange(-1, 2, dtype=np.int64)[:, None] << COLUMN_SHIFT
_AROUND = (_ACROSS + np.arange(-1, 2)).reshape(9, 1)


class ChangedBands(NamedTuple):
    """The bands that a round has changed, with an item for each in every array."""

    keys: Indices  # the key of its tile
    places: Indices  # its index from the top of the tile
    columns: Words  # a mask of the columns that changed


class TileShape(NamedTuple):
    """The dimensions of a tile, which depend on how far a law reaches."""

    generations: int  # in a round
    border: int
    columns: int
    bands: int

    @classmethod
    def of(cls, law: Law) -> "TileShape":
        generations = max(1, _BORDER // law.reach)
        border = generations * law.reach
        return cls(generations, border, 64 - 2 * border, round(_ROWS / border))

    @property
    def rows(self) -> int:
        return self.bands * self.border

    @property
    def own(self) -> int:
        """A mask of the bits that hold a tile's own columns."""
        return (1 << self.columns) - 1 << self.border

    @property
    def edges(self) -> tuple[int, int]:
        """Masks of the columns that the tiles to the left and to the right can feel within a round."""
        first = (1 << self.border) - 1 << self.border
        return first, first << self.columns - self.border

    def all_changed(self, keys: Indices, tiles: Words) -> ChangedBands:
        """The changes if the cells in (planes, keys, rows) of tiles had all just appeared."""
        rows = np.bitwise_or.reduce(tiles).reshape(-1, self.border)
        columns = rows[:, 0].copy()
        for row in rows.T[1:]:
            columns |= row
        (bands,) = (columns != 0).nonzero()
        tile, places = np.divmod(bands, self.bands)
        return ChangedBands(keys[tile], places, columns[bands])

    def exposed(self, keys: Indices) -> Cells:
        """(keys, bands): a mask of the bands within two of a missing tile above or below, which a change would need."""
        exposed, apart = np.ones((len(keys), self.bands), bool), np.diff(keys)[:, None] != 1
        exposed[:, 2:-2], exposed[1:, :2], exposed[:-1, -2:] = False, apart, apart
        return exposed


def room_to_grow(changes: ChangedBands) -> Indices:
    """The keys of the changed tiles and of the eight round each, with repeats."""
    return (distinct(changes.keys) + _AROUND).ravel()


def left_and_right(keys: Indices) -> Indices:
    """(2, keys): the index of the tile to the left of each, and of the one to the right, or -1."""
    found, right = np.full((2, len(keys)), -1), positions(keys, keys + _ACROSS[2])
    paired = np.flatnonzero(right < len(keys))
    found[1, paired], found[0, right[paired]] = right[paired], paired
    return found
