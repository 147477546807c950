"""Where a space's cells are drawn: the one description that the canvas, SVG and image files all read."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, hypot, isclose, sqrt
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Bytes, Cells, Floats, Indices, next_in_runs, ranges, run_indices

_TOUCHING = 1e-12  # An overlap of less than this share of a period is only rounding.


class Rectangle(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Repeats(NamedTuple):
    """The polygons are drawn again at `i · across + j · down`, for all whole i and j.

    Of n polygons, number k in that copy shows cell `(row · columns + column) · n + k`, where column is
    `(i + origin) mod columns` and row is `(j + origin) mod rows`. `across` points to the right, so that
    a torus can be shown as a rectangle, and `down` points downwards, at any slant.
    """

    across: tuple[float, float]
    down: tuple[float, float]
    columns: int = 1
    rows: int = 1
    origin: int = 0

    @property
    def hexagonal(self) -> bool:
        """Whether `across`, `down` and their sum are all of one length."""
        return isclose(hypot(*self.down), self.across[0]) and isclose(self.down[0], -self.across[0] / 2)

    def shifts(self, i: Indices, j: Indices) -> Floats:
        """(copies, 2): how far these copies lie from the polygons."""
        return np.stack([i * self.across[0] + j * self.down[0], j * self.down[1]], axis=-1, dtype=float)

    def number(self, i: Indices, j: Indices) -> Indices:
        """The number of each of these copies, which is `row · columns + column`."""
        return (j + self.origin) % self.rows * self.columns + (i + self.origin) % self.columns

    def steps(self, numbers: Indices) -> tuple[Indices, Indices]:
        """The inverse of `number`: the i and j of one copy with each of these numbers."""
        row, column = np.divmod(numbers.astype(np.int64), self.columns)
        return column - self.origin, row - self.origin


class Light(NamedTuple):
    """A round glow or shadow that is laid over the cells, as an SVG's radial gradient is."""

    x: float
    y: float
    radius: float
    colour: str
    stops: tuple[tuple[float, float], ...]  # each a share of the radius, and the opacity there


def _overlapping_copies(
    low: Floats, high: Floats, period: float, start: float, length: float
) -> tuple[Indices, Indices]:
    """Finds the periodic copies of the intervals `low` to `high` that overlap a window.

    The window runs for `length` from `start`. For each such copy, the results hold the index of its interval and the
    number of periods by which it is shifted.
    """
    first = np.floor((start - high) / period + _TOUCHING).astype(np.int64) + 1
    counts = np.maximum(0, np.ceil((start + length - low) / period - _TOUCHING).astype(np.int64) - first)
    return run_indices(counts), ranges(first, counts)


def signed_areas(corners: Floats, starts: Indices, origins: Floats) -> Floats:
    """Each polygon's signed area, measured from an origin near it to keep rounding small.

    Stored digests depend on every bit of the result.
    """
    x, y = (corners - origins.repeat(np.diff(starts), axis=0)).T
    following = next_in_runs(starts)
    areas: Floats = np.add.reduceat(x * y[following] - y * x[following], starts[:-1]) / 2
    return areas


@dataclass(frozen=True, eq=False)
class Geometry:
    """Polygons, convex or not, that do not overlap, with y downwards. Without repeats, polygon k is cell k.

    A mesh is all its cells, repeated by the sides of the torus. A grid is one cell, repeated by its steps.
    """

    corners: Floats  # (corners, 2), in order round each polygon
    starts: Indices  # polygon k has the corners from starts[k] up to starts[k + 1]
    centres: Floats  # (polygons, 2): a point inside each
    extent: tuple[float, float] | None  # from (0, 0), the box that shows every cell; None on the plane
    repeats: Repeats | None = None
    # A cell of several parts, or with holes, is one closed walk, which crosses each bridge there and back.
    # These are the corners at which a bridge starts. A bridge is not drawn as an outline.
    bridges: Indices | None = None
    lines: Indices | None = None  # (lines, 2): cells to join, centre to centre, behind the polygons
    true_pitch: float | None = None  # given if a projection has changed the cells' areas, or hidden some
    lights: tuple[Light, ...] = ()
    has_rim: bool = False  # whether the repeats stop after their columns and rows

    def __post_init__(self) -> None:
        repeats = self.repeats
        if repeats and (repeats.across[1] or min(repeats.across[0], repeats.down[1]) <= 0):
            raise ValueError("Repeats must run to the right and downwards. Turn the polygons until they do.")

    @classmethod
    def of_polygons(cls, polygons: list[Floats], centres: Floats) -> "Geometry":
        """The geometry of polygons that do not repeat, moved to touch both axes."""
        corners = np.concatenate(polygons)
        lowest = corners.min(axis=0)
        width, height = np.ptp(corners, axis=0).tolist()
        return cls(corners - lowest, np.cumsum([0, *map(len, polygons)]), centres - lowest, (width, height))

    @cached_property
    def pitch(self) -> float:
        """The side of a square with a cell's mean area."""
        return self.true_pitch or sqrt(np.abs(signed_areas(self.corners, self.starts, self.centres)).mean())

    @property
    def cell_width(self) -> float:
        """The distance from column to column of a grid, and otherwise the pitch."""
        return self.repeats.across[0] if self.repeats and len(self.centres) == 1 else self.pitch

    @property
    def cell_count(self) -> int:
        """How many cells have a number."""
        return len(self.centres) * (self.repeats.columns * self.repeats.rows if self.repeats else 1)

    @property
    def is_endless(self) -> bool:
        """Whether its copies cover everything, as those of a torus and of the plane do."""
        return self.repeats is not None and not self.has_rim

    def has_copy(self, i: Indices, j: Indices) -> Cells:
        """Whether each of these copies is drawn."""
        assert self.repeats
        inside: Cells = (i >= 0) & (i < self.repeats.columns) & (j >= 0) & (j < self.repeats.rows)
        return inside | self.is_endless

    @property
    def is_square_grid(self) -> bool:
        return (
            self.repeats is not None
            and (self.repeats.across, self.repeats.down) == ((1, 0), (0, 1))
            and len(self.corners) == 4
            and sorted(self.corners.tolist()) == [[0, 0], [0, 1], [1, 0], [1, 1]]
        )

    @cached_property
    def _boxes(self) -> tuple[Floats, Floats]:
        """Each polygon's lowest x and y, and its highest."""
        firsts = self.starts[:-1]
        return np.minimum.reduceat(self.corners, firsts), np.maximum.reduceat(self.corners, firsts)

    def _shifts(self, cells: Indices) -> Floats:
        """How far each cell lies from its polygon. The copy inside `extent` is the one that counts."""
        if self.repeats is None:
            return np.zeros((len(cells), 2))
        numbers, polygons = np.divmod(cells, len(self.centres))
        i, j = self.repeats.steps(numbers)
        if self.extent is not None and self.is_endless:
            (x, y), (width, height) = self.centres[polygons].T, self.extent
            j -= ((y + self.repeats.shifts(i, j)[:, 1]) // height).astype(np.int64) * self.repeats.rows
            i -= ((x + self.repeats.shifts(i, j)[:, 0]) // width).astype(np.int64) * self.repeats.columns
        return self.repeats.shifts(i, j)

    def shows(self, cells: Indices) -> Cells:
        """Which of these cells are in sight. One behind a globe is only a point, far outside the picture."""
        polygons = cells % len(self.centres)
        shown: Cells = self.starts[polygons + 1] - self.starts[polygons] > 1
        return shown

    def centres_of(self, cells: Indices) -> Floats:
        """(cells, 2): where each of these cells is drawn."""
        centres: Floats = self.centres[cells % len(self.centres)] + self._shifts(cells)
        return centres

    def polygons_of(self, cells: Indices) -> list[Floats]:
        """The corners of each of these cells, in order round it."""
        corners, lengths = self.outlines(cells % len(self.centres), self._shifts(cells))
        return np.split(corners, np.cumsum(lengths))[:-1]

    def outlines(self, polygons: Indices, shifts: Floats) -> tuple[Floats, Indices]:
        """The corners of these polygons, shifted and concatenated, and how many each polygon has."""
        lengths = np.diff(self.starts)[polygons]
        return self.corners[ranges(self.starts[polygons], lengths)] + shifts.repeat(lengths, axis=0), lengths

    def rows_in(self, box: Rectangle) -> tuple[Indices, Indices, Floats]:
        """The rows of copies that overlap the box vertically: each row's polygon, its j and its shift."""
        (low, high), count = self._boxes, len(self.centres)
        if self.repeats is None:
            return np.arange(count), np.zeros(count, np.int64), np.zeros((count, 2))
        polygons, j = _overlapping_copies(low[:, 1], high[:, 1], self.repeats.down[1], box.top, box.height)
        return polygons, j, self.repeats.shifts(np.zeros_like(j), j)

    def cells_in(self, box: Rectangle) -> Indices:
        """The cells whose bounding boxes overlap the box, sorted."""
        low, high = self._boxes
        if self.repeats is None:
            return np.flatnonzero(((high > box[:2]) & (low < np.add(box[:2], box[2:]))).all(axis=1))
        polygons, j, shifts = self.rows_in(box)
        left, right = low[polygons, 0] + shifts[:, 0], high[polygons, 0] + shifts[:, 0]
        row, i = _overlapping_copies(left, right, self.repeats.across[0], box.left, box.width)
        cells = self.repeats.number(i, j[row]) * len(self.centres) + polygons[row]
        return np.unique(cells[self.has_copy(i, j[row])])

    def copies_in(self, box: Rectangle, cells: Indices) -> tuple[Indices, Floats]:
        """For each copy of these cells that reaches the box: its index in `cells`, and its shift."""
        if self.repeats is None or self.has_rim:
            return np.arange(len(cells)), self._shifts(cells)
        (low, high), (across, down, columns, rows, _) = self._boxes, self.repeats
        numbers, polygons = np.divmod(cells, len(self.centres))
        i, j = self.repeats.steps(numbers)
        y = self.repeats.shifts(i, j)[:, 1]
        row, laps = _overlapping_copies(
            low[polygons, 1] + y, high[polygons, 1] + y, rows * down[1], box.top, box.height
        )
        polygons, i, j = polygons[row], i[row], j[row] + laps * rows
        x = self.repeats.shifts(i, j)[:, 0]
        copy, laps = _overlapping_copies(
            low[polygons, 0] + x, high[polygons, 0] + x, columns * across[0], box.left, box.width
        )
        return row[copy], self.repeats.shifts(i[copy] + laps * columns, j[copy])

    def folded(self, box: Rectangle) -> "Geometry":
        """The same drawing on a torus just large enough that no cell shows twice in the box.

        It gives small numbers to the part of the plane that is in a picture. Each row of copies in the box is
        one unbroken run, so wrapping folds no two together, however the rows slant.
        """
        assert self.repeats
        (across, down, *_), (width, height) = self.repeats, np.ptp(self.corners, axis=0)
        columns, rows = ceil((box.width + width) / across[0]) + 1, ceil((box.height + height) / down[1]) + 1
        extent = columns * across[0], rows * down[1]
        return replace(self, extent=extent, repeats=Repeats(across, down, columns, rows), has_rim=False)

    def numbers_in(self, folded: "Geometry", cells: Indices) -> Indices:
        """The numbers that these cells have in a `folded` geometry."""
        assert self.repeats
        assert folded.repeats
        numbers, polygons = np.divmod(cells, len(self.centres))
        copies = folded.repeats.number(*self.repeats.steps(numbers))
        renumbered: Indices = copies * len(self.centres) + polygons
        return renumbered


class Kinds(NamedTuple):
    """The kind of tile that each cell is."""

    numbers: Bytes  # for each cell, an index into `names`
    names: tuple[str, ...]


class Stage(NamedTuple):
    """One step of a tiling's inflation. The tiles keep their size, so the extent grows from stage to stage."""

    geometry: Geometry
    kinds: Kinds
