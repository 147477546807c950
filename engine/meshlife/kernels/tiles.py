"""The plane's cells as tiles, and which parts of those must be stepped.

A tile is a word to a row, with its columns in the middle bits. The outer bits are left for a border, in which a word
can run alone for a round of several generations. A tile's rows fall into bands as high as the border is wide, so in
one round a change is felt only in the eight bands round its own. Tiles go in order down each column. So the band
below is the next one, and a run of bands needs a border only at its two ends.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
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


class TileShape(NamedTuple):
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

    def mask(self, first: int, count: int) -> int:
        """The bits of some of a tile's columns."""
        return (1 << count) - 1 << self.border + first


def _columns_in_use(words: Words) -> Words:
    """From (planes, bands, rows), each band's rows in one word."""
    words = reduce(or_, words)
    if words.shape[1] % 2 == 0:  # longer strides are slower
        pairs = words.ravel()
        words = (pairs[::2] | pairs[1::2]).reshape(len(words), words.shape[1] // 2)
    columns: Words = reduce(or_, words.T)
    return columns


class Changes(NamedTuple):
    bands: Indices
    columns: Words  # in which each has changed

    @classmethod
    def where(cls, differences: Words) -> "Changes":
        columns = _columns_in_use(differences)
        (bands,) = (columns != 0).nonzero()
        return cls(bands, columns[bands])

    @classmethod
    def joined(cls, parts: Sequence["Changes"]) -> "Changes":
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))


class Awake(NamedTuple):
    """Runs of bands to step. The two at the ends of each run are only its border, and come out wrong."""

    bands: Indices
    inner: Cells  # which are not at an end


class Region:
    """Tiles that are being stepped, with room round their `changes`. At first, all that they hold is a change."""

    def __init__(self, shape: TileShape, keys: Indices, tiles: Words) -> None:
        self._shape = shape
        edges = shape.mask(0, shape.border), shape.mask(shape.columns - shape.border, shape.border)
        self._edges = np.array(edges, np.uint64)[:, None]
        self._own, self._across = (
            np.array(shape.mask(0, shape.columns), np.uint64),
            np.array(shape.columns, np.uint64),
        )
        # As one item each, bands are moved several times faster.
        self._band = np.dtype((np.void, 8 * shape.border))
        self.keys, self._words = keys, tiles.reshape(len(tiles), -1, shape.border)
        self.wake_all()
        self._lay_out(keys, tiles, self._needed_tiles())

    @property
    def tiles(self) -> Words:
        """(planes, keys, rows)."""
        return self._words.reshape(len(self._words), -1, self._shape.rows)[:, : len(self.keys)]

    def wake_all(self) -> None:
        self.changes = Changes.where(self._words)

    def _felt_beside(self) -> Cells:
        """(2, changes): whether each is near enough to the left and the right edge."""
        felt: Cells = self.changes.columns & self._edges != 0
        return felt

    def _needed_tiles(self) -> Indices:
        """For one round after the changes."""
        tile, place = np.divmod(self.changes.bands, self._shape.bands)
        keys, felt = self.keys[tile], self._felt_beside()
        down = (place >= self._shape.bands - 2).astype(np.int64) - (place < 2)
        beside = (keys + _ACROSS[::2]).compress(felt.ravel())
        return np.concatenate([keys + down, beside, (keys + down + _ACROSS[::2]).compress(felt.ravel())])

    def _spread(self) -> None:
        """Drops the empty tiles, and makes room for a whole one each way, which will soon be wanted."""
        used = np.flatnonzero(self.tiles.any(axis=(0, 2)))
        changing = distinct(self.keys[self.changes.bands // self._shape.bands], in_runs=True)
        self._lay_out(self.keys[used], self.tiles[:, used], (changing + _AROUND).ravel())

    def _lay_out(self, keys: Indices, tiles: Words, more_keys: Indices) -> None:
        count, wanted = self._shape.bands, distinct(np.concatenate([keys, more_keys]), in_runs=True)
        tile, place = np.divmod(self.changes.bands, count)
        self.changes = self.changes._replace(bands=wanted.searchsorted(self.keys)[tile] * count + place)
        # One more tile stays empty, and stands for all that are missing.
        words = np.zeros((len(tiles), len(wanted) + 1, self._shape.rows), np.uint64)
        words[:, wanted.searchsorted(keys)] = tiles
        self.keys, self._words = wanted, words.reshape(len(tiles), -1, self._shape.border)

        beside = np.full((2, len(wanted)), len(wanted))
        beside[1] = positions(wanted, wanted + _ACROSS[2])
        paired = np.flatnonzero(beside[1] < len(wanted))
        beside[0, beside[1, paired]] = paired
        # For each band, the one to its left and the one to its right.
        self._beside = (beside * count).repeat(count, axis=1)
        self._beside += np.tile(np.arange(count), len(wanted))
        # Where a change would wake a band, or need a border, in a tile that is missing.
        exposed, apart = np.ones((len(wanted) + 1, count), bool), np.diff(wanted)[:, None] != 1
        exposed[:-1, 2:-2], exposed[1:-1, :2], exposed[:-2, -2:] = False, apart, apart
        self._exposed = exposed.ravel()

    def _stirred(self) -> Cells:
        stirred, bands = np.zeros(len(self._exposed), bool), self.changes.bands
        stirred[bands] = True
        stirred[self._beside.take(bands, axis=1).compress(self._felt_beside().ravel())] = True
        return stirred

    def woken(self) -> Awake:
        """What can feel the changes within a round."""
        if np.count_nonzero((stirred := self._stirred()) & self._exposed):
            self._spread()
            stirred = self._stirred()
        awake = _widened(stirred)
        (loaded,) = _widened(awake).nonzero()
        return Awake(loaded, awake.take(loaded))

    def load(self, bands: Indices, bordered: Words, spare: Sequence[Words]) -> None:
        """Fills (planes, bands, rows) with those bands and their borders, by way of two more such arrays."""
        (left, right), (first, second) = self._beside.take(bands, axis=1), spare
        # In its default mode, take goes through a second buffer.
        np.right_shift(self._words.take(left, 1, first, "clip"), self._across, first)
        np.left_shift(self._words.take(right, 1, second, "clip"), self._across, second)
        first |= second
        np.bitwise_or(first, self._words.take(bands, 1, second, "clip"), bordered)

    def compared(self, awake: Awake, bordered: Words, spare: Words) -> tuple[Changes, list[Words]]:
        """How some bands differ from what they have become, and the new words of those that do."""
        differences = self._words.take(awake.bands, 1, spare, "clip")
        differences ^= bordered
        columns = _columns_in_use(differences)
        columns &= self._own
        (changed,) = (awake.inner & (columns != 0)).nonzero()
        # From all planes at once, take would first copy them whole.
        words = [plane.view(self._band).take(changed) for plane in bordered]
        for plane in words:
            np.bitwise_and(plane.view(np.uint64), self._own, plane.view(np.uint64))
        return Changes(awake.bands.take(changed), columns.take(changed)), words

    def update(self, news: Sequence[tuple[Changes, list[Words]]]) -> None:
        """Takes in all that `compared` has found in a round."""
        planes = self._words.view(self._band)
        for changes, words in news:
            for plane, bands in zip(planes, words, strict=True):
                plane.put(changes.bands, bands)
        self.changes = Changes.joined([changes for changes, _ in news])

    def replace(self, keys: Indices, tiles: Words) -> bool:
        """Takes these tiles in place of its own, unless it has no room for them, or far too much."""
        places = positions(self.keys, keys)
        if (places == len(self.keys)).any() or len(self.keys) > 20 * len(keys):
            return False
        old, self._words = self._words, np.zeros_like(self._words)
        self.tiles[:, places] = tiles
        old ^= self._words
        self.changes = Changes.joined([self.changes, Changes.where(old)])
        return True

    def scattered(self, awake: Awake, results: Words) -> Words:
        """From (…, bands, rows) for the awake bands, (…, keys, rows) with the rest empty."""
        tiles = np.zeros(
            (*results.shape[:-2], len(self.keys) * self._shape.bands, self._shape.border), np.uint64
        )
        tiles[..., awake.bands[awake.inner], :] = results.compress(awake.inner, axis=-2) & self._own
        return tiles.reshape(*results.shape[:-2], len(self.keys), self._shape.rows)


def _widened(bands: Cells) -> Cells:
    wider = bands.copy()
    wider[1:] |= bands[:-1]
    wider[:-1] |= bands[1:]
    return wider
