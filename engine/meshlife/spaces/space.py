"""What every space offers. Searching, anatomy, drawing and links know no more than this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import numpy as np

from meshlife.base.arrays import Floats, Indices
from meshlife.base.jobs import Job
from meshlife.laws.law import Law
from meshlife.spaces.geometry import Geometry

_CELLS_AT_ONCE = 4096


class Space(ABC):
    """Cells are numbered from 0. Rows of cell numbers are padded with `size`, which names no cell."""

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of cells."""

    @property
    @abstractmethod
    def sides(self) -> int:
        """The usual number of neighbours, in which rules are counted."""

    @property
    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """The shape of an array that holds a value for each cell."""

    @property
    @abstractmethod
    def description(self) -> str:
        """A few words that tell this space from others."""

    @abstractmethod
    def link_fields(self) -> dict[str, str]:
        """The keys of a link that name this space."""

    @abstractmethod
    def adopt(self, law: Law) -> Law:
        """The law in the one form that it takes on this space, or an error that says why it does not fit."""

    @abstractmethod
    def neighbours(self, cells: Indices) -> Indices:
        """A padded row of neighbours for each of `cells`, one for each shared edge."""

    @abstractmethod
    def degrees(self) -> Indices:
        """How many neighbours each cell has."""

    @abstractmethod
    def lattice_places(self) -> tuple[Indices, Indices, int]:
        """Each cell's column and row, about a cell apart, and the number of columns.

        The two arrays broadcast to `shape`.
        """

    @property
    @abstractmethod
    def extent(self) -> tuple[float, float]:
        """The width and height of the torus as it is drawn."""

    @property
    def twist(self) -> float:
        """How far to the right the drawing moves when it repeats downwards."""
        return 0

    @abstractmethod
    def centres(self) -> Floats:
        """(size, 2): where each cell is drawn, inside `extent`, with y downwards."""

    @abstractmethod
    def polygons(self) -> list[Floats]:
        """Each cell's corners, round its centre. Cells at an edge reach outside `extent`."""

    @property
    @abstractmethod
    def geometry(self) -> Geometry:
        """Where the cells are drawn."""

    @abstractmethod
    def tiling(self) -> Mapping[str, object]:
        """What the page needs to draw the space."""

    def prepare(self) -> Job[None]:
        """Do, with progress, whatever is slow about the first use of this space."""
        yield from ()

    def edges(self) -> Indices:
        """(edges, 2): each pair of neighbours, lower number first, once for each shared edge."""
        cells = np.arange(self.size)
        rows = self.neighbours(cells)
        owners, places = np.nonzero((rows > cells[:, None]) & (rows < self.size))
        return np.stack([owners, rows[owners, places]], axis=1)

    def within(self, cells: Indices, radius: int) -> Indices:
        """A padded row for each of `cells`: every other cell within `radius` steps, once."""
        chunks = [
            self._spread(cells[first : first + _CELLS_AT_ONCE], radius)
            for first in range(0, len(cells), _CELLS_AT_ONCE)
        ]
        width = max(chunk.shape[1] for chunk in chunks)
        return np.concatenate(
            [
                np.pad(chunk, ((0, 0), (0, width - chunk.shape[1])), constant_values=self.size)
                for chunk in chunks
            ]
        )

    def _spread(self, cells: Indices, radius: int) -> Indices:
        own = cells[:, None].astype(np.int32)
        reached: Indices = own
        for _ in range(radius):
            # Padding stands in for the cell itself, whose neighbours are reached anyway.
            around = self.neighbours(np.where(reached == self.size, own, reached).ravel())
            reached = np.sort(np.concatenate([reached, around.reshape(len(cells), -1)], axis=1), axis=1)
            kept = (reached != own) & (reached < self.size)
            kept[:, 1:] &= reached[:, 1:] != reached[:, :-1]
            sizes, distinct = kept.sum(axis=1), reached[kept]
            reached = np.full((len(cells), sizes.max()), self.size, np.int32)
            reached[np.arange(sizes.max()) < sizes[:, None]] = distinct
        return reached
