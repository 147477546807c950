"""The Voronoi mesh of one's own points, cut off at a frame a little outside them."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meshlife.base.arrays import Floats, Indices, next_in_runs, owners_of, ranks_of, run_starts
from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job, portion
from meshlife.base.wording import counted
from meshlife.laws import Counting
from meshlife.spaces.delaunay import PlaneTriangulation, triangulate
from meshlife.spaces.geometry import Geometry
from meshlife.spaces.globe import Globe
from meshlife.spaces.own.features import Features, FrameFeatures, is_frame
from meshlife.spaces.own.maps import Placing, placed_points, scale_of_degrees
from meshlife.spaces.own.space import (
    Adjacency,
    OwnSpace,
    cell_name,
    refuse_frame_options,
    require_points,
    require_scale,
)
from meshlife.spaces.own.world import globe_of_map, is_world

_SIDE = 1 << 40  # The points are rounded to whole numbers up to this, so that tests on them are exact.
_SLIVER = 1e-6
"""An edge shorter than this share of the distance between its sites is rounding, where four cells meet in a corner."""


def first_equal(places: Floats | Indices) -> Indices:
    """For each of (coordinates, points), the index of the first point that equals it, which may be its own."""
    order = np.lexsort(places)
    is_new = np.any([run_starts(axis[order]) for axis in places], axis=0)
    firsts = np.empty_like(order)
    firsts[order] = order[is_new][ranks_of(is_new)]
    return firsts


def refuse_repeats(firsts: Indices, noun: str, names: Sequence[object], where: str = "") -> None:
    """Refuses two points in one place, given the index of the first point in the place of each."""
    if len(repeats := np.flatnonzero(firsts != np.arange(len(firsts)))):
        cell = int(repeats[0])
        first, second = cell_name(noun, int(firsts[cell]), names), cell_name(noun.lower(), cell, names)
        raise MeshlifeError(f"{first} and {second} are in the same place{where}. Remove one.")


class Framed(NamedTuple):
    """Points inside a frame whose corner is at (0, 0)."""

    sites: Floats
    extent: tuple[float, float]
    integers: Indices  # the sites as whole numbers from 0 to _SIDE

    @classmethod
    def of(cls, points: Floats, noun: str, names: Sequence[object]) -> "Framed":
        """Puts a margin round the points. Two in one place are refused, in a message that calls them by `noun`."""
        width, height = np.ptp(points, axis=0).tolist()
        # The margin is about half the distance between neighbours, even if they all lie on a line.
        margin = max(sqrt(width * height / len(points)), max(width, height) / len(points)) / 2 or 1
        sites, extent = points - points.min(axis=0) + margin, (width + 2 * margin, height + 2 * margin)
        integers = np.rint(sites * (_SIDE / max(extent))).astype(np.int64)
        refuse_repeats(first_equal(integers.T), noun, names)
        return cls(sites, extent, integers)

    def triangulating(self) -> Job[PlaneTriangulation]:
        return triangulate(self.integers, _SIDE)


class _ConvexCells(NamedTuple):
    """Convex polygons, with their corners concatenated."""

    corners: Floats
    across: Indices  # the cell beyond the edge that leaves each corner, or -1
    starts: Indices

    def clipped(self, axis: int, bound: float, sign: int) -> "_ConvexCells":
        """The part of each polygon in which `sign` × (its coordinate on `axis` − `bound`) is not negative."""
        corners, across, starts = self
        inside, following = sign * (corners[:, axis] - bound) >= 0, next_in_runs(starts)
        crosses = inside != inside[following]
        (cut,) = crosses.nonzero()
        # A crossing is measured from the end that is inside, so that the cell across the edge gets the same one.
        near, far = corners[np.where(inside[cut], [cut, following[cut]], [following[cut], cut])]
        crossings = near + (far - near) * ((bound - near[:, axis]) / (far[:, axis] - near[:, axis]))[:, None]
        crossings[:, axis] = bound
        copies = inside.astype(np.intp) + crosses
        ends = np.cumsum(copies)
        corners, across = corners.repeat(copies, axis=0), across.repeat(copies)
        corners[ends[cut] - 1], across[ends[cut[inside[cut]]] - 1] = crossings, -1
        return _ConvexCells(corners, across, np.append(0, ends)[starts])


class Points(OwnSpace):
    """The Voronoi mesh of some points: pairs of x and y, or a GeoDataFrame, which is read as a map's file is.

    As on any Voronoi mesh, a count stands for a share of six sides. y runs downwards, once multiplied by `scale`.
    """

    kind = "points"

    def __init__(self, points: ArrayLike, names: Sequence[object] = (), scale: ArrayLike = (1, 1)) -> None:
        if is_frame(points):
            refuse_frame_options(names, scale)
            self._copy_from(self.of_features(FrameFeatures(points)))
            return
        self._set_source(
            {"points": require_points("The points", points), "scale": require_scale(scale)}, names
        )
        self._framed()  # refuses two points in one place

    @classmethod
    def of_map(
        cls, points: ArrayLike, names: Sequence[object], placing: Placing
    ) -> tuple["Points", list[int]]:
        """The space of a map's points, and the cell of each. Points in one place are merged into the first of them."""
        given, scale = placed_points(require_points("The points", points), placing)
        kept, cells = np.unique(first_equal(given.T), return_inverse=True)
        return cls(given[kept], names and [names[each] for each in kept], scale), cells.tolist()

    @classmethod
    def of_features(cls, features: Features) -> "Points":
        if not features.are_points:
            raise MeshlifeError("There are no points here. For polygons, use Polygons.")
        numbers = list(features.shapes)
        places: list[Any] = [shape.get("coordinates") for shape in features.shapes.values()]
        places = [place[:2] if isinstance(place, list | tuple) else place for place in places]
        space, cells = cls.of_map(places, features.names_of(numbers), features.placing)
        space.table = features.table(numbers, cells)
        space.report = features.report(space.table)
        return space

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], names: Sequence[str]) -> "Points":
        return cls(arrays["points"].reshape(-1, 2), names, arrays["scale"])

    @property
    def size(self) -> int:
        return len(self.source.arrays["points"])

    @property
    def sides(self) -> int:
        return 6

    @property
    def counting(self) -> Counting:
        return Counting(self.sides, "shares")

    @property
    def description(self) -> str:
        return f"Voronoi mesh of {counted(self.size, 'given point')}"

    @property
    def globe(self) -> Globe | None:
        points, scale = self.source.arrays["points"], self.source.arrays["scale"]
        # Plain x and y may be in the range of degrees too, but they were not given the scale of degrees.
        if not is_world(points, scale) or tuple(scale) != scale_of_degrees(points):
            return None
        origin = points[0] - self.geometry.centres[0] / scale
        return globe_of_map(self.geometry, tuple(origin), tuple(scale), is_framed=True)

    def _framed(self) -> Framed:
        return Framed.of(self.source.arrays["points"] * self.source.arrays["scale"], "Point", self.names)

    def _building(self) -> Job[tuple[Adjacency, Geometry]]:
        framed = self._framed()
        mesh = yield from portion(framed.triangulating(), 0, 0.8)
        (corners, across, starts), (width, height) = mesh.cells(), framed.extent
        cells = _ConvexCells(corners * (max(framed.extent) / _SIDE), across, starts)
        for axis, bound, sign in ((0, 0.0, 1), (1, 0.0, 1), (0, width, -1), (1, height, -1)):
            yield 0.9
            cells = cells.clipped(axis, bound, sign)
        geometry = Geometry(cells.corners, cells.starts, framed.sites, framed.extent)
        return self._adjacency(geometry, cells.across), geometry

    def _adjacency(self, geometry: Geometry, across: Indices) -> Adjacency:
        owners = owners_of(geometry.starts)
        edges = np.flatnonzero((across > owners) & (across < self.size))
        steps = geometry.corners[next_in_runs(geometry.starts)[edges]] - geometry.corners[edges]
        gaps = geometry.centres[across[edges]] - geometry.centres[owners[edges]]
        real = edges[np.abs(steps).max(axis=1) > _SLIVER * np.abs(gaps).max(axis=1)]
        return Adjacency.of_pairs(self.size, owners[real], across[real])
