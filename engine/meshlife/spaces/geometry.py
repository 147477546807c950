"""Where a space's cells are drawn: the one description that the canvas, SVG and image files all read."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Floats, Indices, ranges


class Repeats(NamedTuple):
    """The polygons are drawn again at `i · across + j · down`, for all whole i and j.

    Of n polygons, number k in that copy shows cell `(row · columns + column) · n + k`, where column is
    `(i + origin) mod columns` and row is `(j + origin) mod rows`.
    """

    across: tuple[float, float]
    down: tuple[float, float]
    columns: int = 1
    rows: int = 1
    origin: int = 0


@dataclass(frozen=True, eq=False)
class Geometry:
    """Simple polygons, convex or not, that do not overlap, with y downwards. Without repeats, polygon k is cell k.

    A mesh is all its cells, repeated by the sides of the torus. A grid is one cell, repeated by its steps.
    """

    corners: Floats  # (corners, 2), in order round each polygon
    starts: Indices  # polygon k has the corners from starts[k] up to starts[k + 1]
    centres: Floats  # (polygons, 2): a point inside each
    extent: tuple[float, float] | None  # from (0, 0), the box that shows every cell; None on the plane
    repeats: Repeats | None = None

    @classmethod
    def of_polygons(cls, polygons: list[Floats], centres: Floats) -> "Geometry":
        """Polygons that do not repeat, moved to touch both axes."""
        corners = np.concatenate(polygons)
        lowest = corners.min(axis=0)
        width, height = np.ptp(corners, axis=0).tolist()
        return cls(corners - lowest, np.cumsum([0, *map(len, polygons)]), centres - lowest, (width, height))

    @property
    def pitch(self) -> float:
        """The side of a square with a cell's mean area."""
        following = np.arange(1, len(self.corners) + 1)
        following[self.starts[1:] - 1] = self.starts[:-1]
        x, y = self.corners.T
        areas = np.add.reduceat(x * y[following] - y * x[following], self.starts[:-1]) / 2
        return sqrt(np.abs(areas).mean())

    def _shifts(self, cells: Indices) -> Floats:
        """How far each cell lies from its polygon. Of a cell's copies, the one inside `extent` is taken."""
        if self.repeats is None:
            return np.zeros((len(cells), 2))
        across, down, columns, _, origin = self.repeats
        copy, polygon = np.divmod(cells, len(self.centres))
        row, column = np.divmod(copy, columns)
        shifts: Floats = np.outer(column - origin, across) + np.outer(row - origin, down)
        if self.extent is not None:
            shifts[:, 0] -= (self.centres[polygon, 0] + shifts[:, 0]) // self.extent[0] * self.extent[0]
        return shifts

    def centres_of(self, cells: Indices) -> Floats:
        """(cells, 2)."""
        centres: Floats = self.centres[cells % len(self.centres)] + self._shifts(cells)
        return centres

    def polygons_of(self, cells: Indices) -> list[Floats]:
        """Each cell's corners, round its centre."""
        polygons = cells % len(self.centres)
        lengths = np.diff(self.starts)[polygons]
        corners = self.corners[ranges(self.starts[polygons], lengths)]
        return np.split(corners + self._shifts(cells).repeat(lengths, axis=0), np.cumsum(lengths)[:-1])
